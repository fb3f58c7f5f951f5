"""A lesson and a language belong to a widget, and never to the process."""

import json
import subprocess
import sys

import pytest

from cardlab.publish.headless.lesson import Lesson
from cardlab.text.catalogue import section
from cardlab_widgets import Hand, lesson
from tests.learner import Learner

EXERCISE = 'Hand("AS KS QS JS 2S").predict_value("x")'
IMPORT = "from cardlab_widgets import Hand, lesson"


@pytest.fixture
def french(tmp_path, monkeypatch):
    (folder := tmp_path / "translations/fr/cardlab").mkdir(parents=True)
    (folder / "tasks.po").write_text('msgctxt "tasks.hint"\nmsgid "Hint"\nmsgstr "Indice"\n')
    english = section("table")["set_aside"]
    (folder / "table.po").write_text(f'msgctxt "table.set_aside"\nmsgid "{english}"\nmsgstr "Mis de côté."', "utf-8")
    monkeypatch.chdir(tmp_path)
    return "fr"


def tools(scene):
    return [button["label"] for button in scene["tools"]]


def test_two_presenters_speak_different_languages_and_save_the_same(french):
    ours, theirs = (Hand("AS KS QS JS 2S").predict_value("x") for _ in range(2))
    english = tools(theirs.scene())
    theirs.language = french
    first, second = Learner(ours, saved="damaged"), Learner(theirs, saved="damaged")
    assert second.said == "Mis de côté." != first.said
    for learner in (first, second):
        learner.send("answer", "7")
    assert (tools(first.scene), tools(second.scene)) == (english, ["Indice", english[1]])
    assert first.saved == second.saved


def test_lessons_that_take_turns_in_one_process_keep_their_own_course_lesson_and_language(french):
    lesson("outside")
    lessons = [
        Lesson("a", [IMPORT, 'lesson("one", course="ours")', EXERCISE, EXERCISE]),
        Lesson("b", [IMPORT, 'lesson("two", course="theirs")', EXERCISE, EXERCISE], language=french),
        Lesson("c", [IMPORT, "", EXERCISE, EXERCISE]),
    ]
    for each in lessons * 2:
        each.run_next()
    for cell in (3, 4):
        scenes = [json.loads(each.answer(cell, '{"name": "hello"}'))["scene"] for each in lessons]
        assert [scene["key"] for scene in scenes] == ["ours/one/x", "theirs/two/x", "cardlab/notebook/x"]
        assert [tools(scene)[0] for scene in scenes] == ["Hint", "Indice", "Hint"]
    assert Hand("AS KS QS JS 2S").predict_value("x").lesson == "outside"
    lesson("notebook")


def test_a_plain_script_can_name_its_lesson():
    script = f'{IMPORT}\ndef start(): lesson("one")\nstart()\nprint({EXERCISE}.scene()["key"])'
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "cardlab/one/x"
