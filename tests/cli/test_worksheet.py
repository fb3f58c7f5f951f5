import nbformat
import pytest
from typer.testing import CliRunner

from cardlab import CardlabError
from cardlab.cli import app
from cardlab_widgets import Worksheet

TOPIC = """
from pathlib import Path
from cardlab_widgets import Challenge, Topic
tied = int(Path("value.txt").read_text())
ties = Topic("Close calls", lambda seed: Challenge([tied, tied, 40], [1], seed=seed).choose_winner("x"))
"""


@pytest.fixture
def sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "")
    (own := tmp_path / "own").mkdir()
    (own / "value.txt").write_text("45")
    (own / "topics.py").write_text(TOPIC)
    (own / "broken.py").write_text("import no_such_package")
    cells = map(nbformat.v4.new_code_cell, ["display(1)", f"%matplotlib inline{TOPIC}"])
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), own / "lesson.ipynb")

    def written(*arguments):
        CliRunner().invoke(app, ["worksheet", *arguments, "--out", "a.html"], catch_exceptions=False)
        return (tmp_path / "a.html").read_text("utf-8")

    return written


def test_the_command_takes_the_same_rules_as_the_widget(sheet):
    wanted = Worksheet("challenges", rule_set="fujian", min_call=42).file("questions")["text"]
    assert sheet("challenges", "--rule-set", "fujian", "--rule", "min_call=42") == wanted


def test_a_topic_is_found_in_a_notebook_or_a_module_by_its_name_or_its_variable(sheet):
    from_module = sheet("ties", "--from", "own/topics.py", "--questions", "1", "--rule", "take_five")
    assert sheet("close calls", "--from", "own/lesson.ipynb", "--questions", "1", "--rule", "take_five") == from_module
    assert "<h1>Close calls</h1>" in from_module
    assert "House rule: you may take" in from_module


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("layout --rule zero_jokers", "not a house rule of Chinese 51"),
        ("layout --rule seed=3", "an option of its own"),
        ("layout --rule-set paris", "standard or fujian"),
        ("ties --from nowhere.py", "file that exists"),
        ("draws --from own/topics.py", "It has ties"),
        ("draws --from own/lesson.ipynb", r"It has ties\. Code cell 1 failed, which may be why: NameError"),
        ("ties --from own/broken.py", "could not be run. ModuleNotFoundError"),
        ("ties --from own/lesson.ipynb --kind scores", "Name one game"),
    ],
)
def test_a_mistake_gets_one_sentence(sheet, arguments, words):
    with pytest.raises(CardlabError, match=words):
        sheet(*arguments.split())
