"""`cardlab export`, as far as the files go. tests/browser/test_static.py opens them."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import nbformat
import pytest

from cardlab import CardlabError
from cardlab.cli import main
from cardlab.cli.authoring import check_lessons
from cardlab.course import bundled_lessons
from cardlab.publish.static.folder import MANIFEST, write_site
from cardlab.publish.static.runtime import runtime_files
from tests.needs import program
from tests.notebooks import write_notebook

GOOD = "from cardlab_widgets import Deal, lesson\nlesson('good')\nDeal().predict_stock('stock')"


@pytest.fixture
def export(monkeypatch, capsys):
    """Runs the command in this process, which is much quicker than starting another."""

    def run(out, *arguments, **env):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["cardlab", "export", *map(str, (out, *arguments))])
            for name, value in env.items():
                patch.setenv(name, value)
            with pytest.raises(SystemExit) as ending:
                main()
        return subprocess.CompletedProcess([], ending.value.code or 0, *capsys.readouterr())

    return run


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def pyodide():
    program("npm")
    return runtime_files()


@pytest.fixture
def lessons(tmp_path, pyodide):
    (tmp_path / "lessons").mkdir()
    write_notebook(tmp_path / "lessons/1-good.ipynb", "Good", GOOD)
    return tmp_path / "lessons"


@pytest.mark.slow
def test_a_kernel_notebook_is_exported_and_a_second_export_is_the_same(tmp_path, lessons, export):
    shutil.copy(bundled_lessons() / "90-live-engine.ipynb", lessons)
    assert "ipywidgets need a kernel" in export(tmp_path / "site", "--lessons", lessons).stdout
    files = contents(tmp_path / "site")
    assert b"len(game.stock)" in files["live-engine.html"]
    subprocess.run([sys.executable, "-m", "cardlab", "export", tmp_path / "site", "--lessons", lessons], check=True)
    assert contents(tmp_path / "site") == files


@pytest.mark.slow
def test_a_widget_that_cannot_be_live_stops_the_export_unless_a_kernel_was_asked_for(tmp_path, lessons, export):
    assert export(tmp_path / "out", "--lessons", lessons).returncode == 0
    before = contents(tmp_path / "out")
    cells = ["import nbformat", "from cardlab_widgets import Deal\nDeal(players=nbformat.current_nbformat).explore()"]
    write_notebook(lessons / "a.ipynb", "A", *cells)
    run = export(tmp_path / "out", "--lessons", lessons)
    assert (run.returncode, contents(tmp_path / "out")) == (2, before)
    assert "a.ipynb, code cell 2: this widget needs nbformat" in run.stderr

    write_notebook(lessons / "a.ipynb", "A", *cells, "1 / 0")
    notebook = nbformat.read(lessons / "a.ipynb", 4)
    notebook.metadata.cardlab = {"needs_kernel": True}
    nbformat.write(notebook, lessons / "a.ipynb")
    run = export(tmp_path / "out", "--lessons", lessons)
    assert (run.returncode, run.stderr) == (0, "a.ipynb, code cell 3: ZeroDivisionError: division by zero\n")
    assert "The page shows a picture of it" in run.stdout
    assert "This is a still picture" in (tmp_path / "out/a.html").read_text("utf-8")


def test_a_site_with_nothing_live_holds_no_python_and_a_failed_cell_is_told_as_check_tells_it(tmp_path, export):
    (tmp_path / "answers.py").write_text("SECRET = 51")
    write_notebook(tmp_path / "a.ipynb", "A", "import answers\nanswers.SECRET - 1", "answers.missing", "'after'")
    run = export(tmp_path / "out", "--lessons", tmp_path, PATH="", XDG_CACHE_HOME=str(tmp_path), HOME=str(tmp_path))
    with pytest.raises(CardlabError) as checked:
        check_lessons(tmp_path)
    assert (run.returncode, run.stderr.splitlines()[0]) == (2, str(checked.value))
    files = contents(tmp_path / "out")
    assert all(part in files["index.html"] for part in (b">50<", b"failed to run", b"after"))
    assert not [name for name, data in files.items() if "pyodide" in name or name.endswith(".zip") or b"SECRET" in data]


@pytest.mark.slow
def test_an_authors_pictures_modules_and_plain_values_come_along(tmp_path, lessons, export):
    (lessons / "helper.py").write_text("ANSWER = '<51>'")
    (lessons / "my hand.png").write_bytes(b"picture")
    (tmp_path / "private.png").write_bytes(b"private")
    write_notebook(lessons / "2 plain.ipynb", "Plain", "import helper\nprint('printed')\nhelper.ANSWER")
    notebook = nbformat.read(lessons / "2 plain.ipynb", 4)
    notebook.cells[0].source += "\n\n![a](my%20hand.png) ![b](../private.png) [on](1-good.ipynb#stock) [off](no.ipynb)"
    nbformat.write(notebook, lessons / "2 plain.ipynb")
    assert export(tmp_path / "out", "--lessons", lessons).returncode == 0
    html = (tmp_path / "out/plain.html").read_text("utf-8")
    for part in (
        "base64,cGljdHVyZQ==",
        '<span class="site-missing">b</span>',
        '"./good.html#stock">on</a> <span>off',
        ">printed</pre>",
        "&lt;51&gt;",
    ):
        assert part in html
    assert 'data-lesson="good"' in (tmp_path / "out/index.html").read_text("utf-8")


@pytest.mark.slow
def test_the_runtime_comes_from_the_cache_a_tarball_or_a_folder_and_is_checked(tmp_path, lessons, pyodide, export):
    offline = {"PATH": "", "XDG_CACHE_HOME": str(tmp_path / "cache"), "HOME": str(tmp_path)}
    assert export(tmp_path / "out", "--lessons", lessons, PATH="").returncode == 0
    assert (
        "Install Node.js; or run 'npm pack pyodide@" in export(tmp_path / "new", "--lessons", lessons, **offline).stderr
    )
    assert not (tmp_path / "new").exists()

    (tmp_path / "package").mkdir()
    for name, data in pyodide.items():
        (tmp_path / "package" / name).write_bytes(data)
    with tarfile.open(tmp_path / "pyodide.tar", "w") as archive:
        archive.add(tmp_path / "package", "package")
    for given in ("package", "pyodide.tar"):
        assert export(tmp_path / "out", "--lessons", lessons, "--runtime", tmp_path / given, **offline).returncode == 0
    (tmp_path / "package/pyodide.mjs").write_text("altered")
    assert "wrong digest" in export(tmp_path / "out", "--runtime", tmp_path / "package").stderr


def test_a_new_export_replaces_our_files_and_keeps_other_peoples(tmp_path):
    write_site(tmp_path, {"index.html": b"1", "old/gone.js": b"1"})
    (tmp_path / "CNAME").write_text("mine")
    write_site(tmp_path, {"index.html": b"2"})
    assert sorted(path.name for path in tmp_path.iterdir()) == [MANIFEST, "CNAME", "index.html"]
    with pytest.raises(CardlabError, match="CNAME was not made by cardlab export"):
        write_site(tmp_path, {"index.html": b"3", "CNAME": b"ours"})
    assert (contents(tmp_path)["index.html"], contents(tmp_path)["CNAME"]) == (b"2", b"mine")


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "other.txt").write_text("mine")
    (tmp_path / "out" / MANIFEST).write_text(json.dumps({"version": 1, "files": ["../other.txt"]}))
    write_site(tmp_path / "out", {"index.html": b"1"})
    assert (tmp_path / "other.txt").exists()


@pytest.mark.parametrize("method", ["write_bytes", "replace"])
@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_half_way_leaves_the_earlier_site_whole(tmp_path, monkeypatch, method, failure):
    write_site(tmp_path, {"a.html": b"1", "b.html": b"1"})
    before, real = contents(tmp_path), getattr(Path, method)

    def fail_on_the_third(path, argument):
        if path.name == "new-2":
            raise failure
        return real(path, argument)

    monkeypatch.setattr(Path, method, fail_on_the_third)
    with pytest.raises(CardlabError if isinstance(failure, OSError) else KeyboardInterrupt):
        write_site(tmp_path, {"new/c.js": b"2", "a.html": b"2", "b.html": b"2"})
    assert contents(tmp_path) == before


def snapshots_of(out, files, monkeypatch):
    """Export, and return copies of the folder as a kill would have left it, just before each change."""
    copies = []

    def watched(real):
        def change(path, *arguments, **options):
            if out.exists():
                copies.append(shutil.copytree(out, out.with_name(f"{out.name}-{len(copies)}")))
            return real(path, *arguments, **options)

        return change

    with monkeypatch.context() as patch:
        for method in ("write_bytes", "replace", "unlink"):
            patch.setattr(Path, method, watched(getattr(Path, method)))
        write_site(out, files)
    return copies


@pytest.mark.parametrize("earlier", [{}, {"index.html": b"1", "gone/a.js": b"1"}])
def test_an_export_that_was_killed_at_any_point_does_not_block_the_next(tmp_path, monkeypatch, earlier):
    out, mine = tmp_path / "out", {"CNAME": b"mine"} if earlier else {}
    if earlier:
        write_site(out, earlier)
        (out / "CNAME").write_bytes(b"mine")
    killed = snapshots_of(out, {"new/b.js": b"2", "index.html": b"2", "lesson.html": b"2"}, monkeypatch)
    assert len(killed) >= 8
    last = {"new/c.js": b"4", "index.html": b"4", "lesson.html": b"4"}
    for folder in killed:
        killed_twice = snapshots_of(folder, {"new/c.js": b"3", "index.html": b"3"}, monkeypatch)
        for again in [folder, *killed_twice[::2]]:
            write_site(again, last)
            assert {name: data for name, data in contents(again).items() if name != MANIFEST} == last | mine
            assert list(again.glob(".cardlab-*")) == [again / MANIFEST]


def test_a_killed_export_does_not_make_other_peoples_files_ours(tmp_path):
    (tmp_path / ".cardlab-1234").mkdir()
    (tmp_path / ".cardlab-1234/new-0").write_bytes(b"\0asm\xff")
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(CardlabError, match="holds files that cardlab export did not make"):
        write_site(tmp_path, {"index.html": b"1"})


def test_files_are_not_staged_in_a_private_folder(tmp_path, monkeypatch):
    """On Windows, a folder made with mode 700 has a private access list, which files keep when they are moved out."""
    modes, real = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.append(mode) or real(path, mode))
    write_site(tmp_path / "out", {"index.html": b"1"})
    assert set(modes) == {0o777}


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_under_a_kernel_stops_the_export_and_blames_no_cell(tmp_path):
    write_notebook(
        tmp_path / "a.ipynb", "A", "%pwd\nimport os, time\nos.kill(int(os.environ['PID']), 2)\ntime.sleep(60)"
    )
    command = (
        "import os, signal; signal.signal(2, signal.default_int_handler); os.environ['PID'] = str(os.getpid());"
        "from cardlab.cli import main; main()"
    )
    run = subprocess.run(
        [sys.executable, "-c", command, "export", "out", "--lessons", "."], cwd=tmp_path, capture_output=True
    )
    assert (run.returncode, run.stderr, (tmp_path / "out").exists()) == (130, b"", False)
