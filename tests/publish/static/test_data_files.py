"""Which of an author's files a lesson's code takes to the browser."""

import json
import subprocess
import sys

import pytest

from cardlab.publish.headless.data_files import modules_imported

WATCHED = """
import glob, json, os, sys
from pathlib import Path
from cardlab.publish.headless.data_files import DataFiles
(files := DataFiles(Path(sys.argv[1]))).watch()
results = []
for cell in sys.argv[2:]:
    try:
        results.append(eval(cell))
    except Exception as fault:
        results.append(str(fault))
print(json.dumps([results, files.read]))
"""


@pytest.fixture
def folder(tmp_path):
    names = "above.txt mine/.env mine/answers.txt mine/log.txt mine/games/1.txt mine/games/2.txt mine/games/key.csv"
    for name in names.split():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    (tmp_path / "mine/out.txt").symlink_to("../above.txt")
    return tmp_path / "mine"


def run(folder, *cells):
    (scratch := folder.parent / "stage/scratch").mkdir(parents=True)
    done = subprocess.run([sys.executable, "-c", WATCHED, folder, *cells], cwd=scratch, capture_output=True, check=True)
    return json.loads(done.stdout)


def test_only_what_is_read_goes_along_however_it_is_named_and_no_original_is_changed(folder):
    results, read = run(
        folder,
        "Path('answers.txt').exists() and os.path.getsize('answers.txt')",
        "[open(name).read() for name in sorted(glob.glob('games/*.txt'))]",
        "(Path.cwd() / 'games' / f'{1}.txt').read_text()",
        "Path('log.txt').write_text('new') and open('log.txt').read()",
    )
    assert results == [16, ["mine/games/1.txt", "mine/games/2.txt"], "mine/games/1.txt", "new"]
    assert read == ["games/1.txt", "games/2.txt"]
    assert (folder / "log.txt").read_text() == "mine/log.txt"


def test_a_file_that_may_not_be_published_fails_its_cell_with_the_reason(folder):
    reasons = {
        "../above.txt": "is outside the folder",
        "games/../.env": "is hidden",
        "out.txt": "is a link to something outside",
        str(folder / "answers.txt"): "is a path on this computer",
        "nope.txt": "No such file",
    }
    results, read = run(folder, *(f"open({name!r}).read()" for name in reasons))
    assert [reason for reason, result in zip(reasons.values(), results, strict=True) if reason not in result] == []
    assert read == []


def test_only_modules_that_are_imported_go_along(folder):
    sources = {"bots.py": "from kit import deck", "kit/__init__.py": "", "kit/deck.py": "import bots", "marks.py": ""}
    for name, source in sources.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(source)
    (folder / "far.py").symlink_to("../above.txt")
    found = modules_imported(folder, ["import bots, far, json\nmarks = 1  # import marks", "%magic"])
    assert list(found) == ["bots.py", "kit/__init__.py", "kit/deck.py"]
