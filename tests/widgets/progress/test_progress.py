import json
from base64 import b64encode
from pathlib import Path

import pytest

from cardlab.course import read_index
from cardlab_widgets import CourseMap, Progress
from cardlab_widgets.core.safe_json import read_json
from tests.learner import Learner

FILE = (Path(__file__).parents[2] / "data" / "progress-v1.json").read_text("utf-8")


def load(data):
    return Learner(Progress(), progress=["cardlab/layout/draw", "cardlab/x/y"]).send("file", b64encode(data).decode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_loads_adds_to_what_is_here_and_saves_again_the_same(encoding):
    learner = load(FILE.replace("\n", "\r\n").encode(encoding))
    assert (learner.presenter.value, "1 more finished exercise." in learner.said) == (3, True)
    assert learner.send("storage", json.dumps(learner.reply["store"])).reply["file"]["text"] == FILE
    assert "store" not in learner.reply


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FILE[:90], "stops too soon, at line 6"),
        ("", "not a cardlab progress file"),
        ("[" * 100_000, "not a cardlab progress file"),
        ('{"done": []}', "not a cardlab progress file"),
        (FILE.replace('"version": 1,\n', '"version": 2,\n'), "from a newer cardlab"),
        (FILE.replace('"cardlab/layout/draw"', "7"), "Its 'done' is missing"),
        (FILE.replace('"saved"', '"sved"'), "Its 'saved' is missing"),
    ],
    ids=range(7),
)
def test_a_damaged_file_is_refused_with_the_cause(data, cause):
    learner = load(data.encode())
    assert (cause in learner.said, "store" in learner.reply, learner.presenter.value) == (True, False, 2)


def test_starting_afresh_must_be_confirmed():
    learner = Learner(Progress(), progress=["a/b/c"])
    assert "clear" not in learner.do(("afresh",), ("keep",)).offered()
    assert "store" not in learner.send("afresh").reply
    assert (learner.send("clear").reply["store"], learner.presenter.value) == (None, 0)


def test_home_and_your_progress_give_the_same_count():
    pages = read_index()
    keys = [f"cardlab/{page.slug}/{id}" for page in pages[:4] for id in page.exercises]
    home, progress = (Learner(widget(), progress=[*keys, "cardlab/layout/gone"]) for widget in (CourseMap, Progress))
    assert f"done {len(keys)} of {sum(len(page.exercises) for page in pages)} " in home.scene["prompt"]
    assert f"remembers {len(keys)} finished exercises. It also remembers 1 " in progress.scene["prompt"]
    lessons = [f"cardlab/{page.slug}/{id}" for page in pages if page.role == "lesson" for id in page.exercises]
    assert f"every lesson, and done {len(lessons)} of" in Learner(CourseMap(), progress=lessons).scene["prompt"]


@pytest.mark.parametrize("widget", [CourseMap, Progress])
@pytest.mark.parametrize("forgetful", [True, False])
def test_only_a_browser_that_forgets_is_told_to_save_a_file(widget, forgetful):
    scene = Learner(widget(), progress=["cardlab/layout/draw"], forgetful=forgetful).scene
    assert ("Safari" in str(scene.get("story"))) is forgetful


def test_deep_nesting_never_reaches_the_json_reader_which_would_kill_pyodide():
    assert read_json(json.dumps(['\\"' + "[" * 3000])) == ['\\"' + "[" * 3000]
    for opening, closing in (("[", "]"), ('{"]":', "}")):
        with pytest.raises(ValueError, match="too deep"):
            read_json(opening * 60 + "0" + closing * 60)
