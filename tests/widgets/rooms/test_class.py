import csv
import json
import re
from itertools import groupby
from pathlib import Path

import pytest

from cardlab.course import read_index
from tests.widgets.rooms.hall import Hall, our_lessons

MIXED = "scoring#nearly"  # worth 0, though four of its cards make 41


def started(steps, *names):
    hall = Hall("class")
    teacher = hall.enter(steps=steps)
    pupils = hall.players(*names)
    return hall, teacher.press("start"), pupils


def private(hall, teacher):
    return hall.enter(teacher.token, view="private")


def spread(teacher):
    return {count["label"]: (count["count"], count["right"]) for count in teacher.table["vote"]}


def test_until_the_reveal_a_right_answer_and_a_wrong_one_look_alike():
    _, teacher, (ana, ben) = started(MIXED, "Ana", "Ben")
    ana.send("table", "solution")
    ana.send("table", "hint")
    assert "feedback" not in ana.table
    ana.send("table", "answer", "0")
    assert teacher.view["headline"] == "1 of 2 have answered"
    ben.send("table", "answer", "41")
    ben.send("table", "answer", "0")  # too late
    assert json.dumps(ana.table).replace("answer: 0", "answer: 41") == json.dumps(ben.table)
    assert "vote" not in teacher.table
    teacher.press("reveal")
    assert (ana.table["feedback"]["tone"], ben.table["feedback"]["tone"]) == ("right", "wrong")
    assert spread(teacher) == {"0": (1, True), "41": (1, False)}
    assert "You counted just one suit" in teacher.table["feedback"]["lines"][1]
    assert "Ben" not in json.dumps(teacher.table) + json.dumps(ana.heard)


def test_a_show_of_hands_is_added_to_the_phones():
    _, teacher, (ana,) = started(MIXED, "Ana")
    ana.send("table", "answer", "41")
    teacher.send("table", "vote")
    teacher.send("table", f"vote-{[count['label'] for count in teacher.table['vote']].index('41')}", 5)
    assert spread(teacher.press("reveal")) == {"0": (0, True), "41": (6, False)}


def test_an_answer_is_not_lost_to_other_news_but_one_for_an_earlier_step_is_dropped():
    hall, teacher, (ana, ben) = started(f"{MIXED}\nscoring#pictures", "Ana", "Ben")
    revision = teacher.view["controls"]["rev"]
    hall.players("Cy")
    late = {"part": "table", "name": "answer", "value": "0", "rev": ben.table["rev"]}
    ana.send("table", "answer", "0")
    for _ in range(2):
        teacher.post({"part": "controls", "name": "next", "rev": revision})
    ben.post(late)
    assert (teacher.view["place"], teacher.view["headline"]) == ("Flush scoring · 2 of 2", "0 of 3 have answered")


def test_a_pupil_cannot_act_as_the_teacher():
    hall, teacher, (ana,) = started(f"{MIXED}\nlayout#draw", "Ana")
    teacher.send("controls", "mode", "roaming")
    before, spy = dict(hall.parts), hall.enter(ana.token, view="private")
    for name in ("next", "reveal", "csv", "delete-for-ever", "remove", "lock", "seat", "pair"):
        for part in ("controls", "table"):
            assert "file" not in spy.send(part, name, "m1")
    assert (hall.parts, "grids" in spy.view) == (before, False)
    assert hall.enter(role="teacher").refused == "stranger"


def test_a_phone_becomes_the_teachers_only_when_its_number_is_typed():
    hall, teacher, _ = started(MIXED, "Ana")
    phone, prankster = hall.enter(role="candidate"), hall.enter(role="candidate")
    teacher.send("controls", "number", phone.view["headline"])
    teacher.press("pair")
    assert (phone.view["layout"], "controls" in prankster.view) == ("private", False)
    assert teacher.token not in json.dumps([teacher.heard, hall.parts])


def test_roaming_and_pausing():
    hall, teacher, (ana, ben) = started(f"{MIXED}\nlayout#draw", "Ana", "Ben")
    teacher.send("controls", "mode", "roaming")
    ana.send("controls", "roam", 1)
    for typed in ("41", "51"):
        ben.send("table", "answer", typed)
    assert [pupil.view["stage"] for pupil in (ana, ben)] == ["1", "0"]
    assert "May be stuck: Ben." in private(hall, teacher).view["notes"]
    teacher.press("pause")
    ben.send("table", "answer", "0")
    assert "table" not in ben.view
    teacher.press("go-on").send("controls", "mode", "paced")
    assert (ana.view["stage"], "51" in str(ben.table)) == ("0", False)


def test_the_private_view_and_its_csv_count_first_answers():
    hall, teacher, (ana, ben) = started(MIXED, "=1+1", "Ben")
    ana.send("table", "answer", "0")
    ben.send("table", "answer", "41")
    teacher.press("reveal")
    ben.send("table", "answer", "0")
    mine = private(hall, teacher)
    for grid in mine.view["grids"]:
        assert [[cell["text"] for cell in row] for row in grid["rows"]] == [["=1+1", "✓"], ["Ben", "✗"]]
    assert mine.view["notes"] == ["Teach again (1 of 2 first answers were wrong): Mixed suits are worth 0."]
    _, *rows = csv.reader(mine.send("controls", "csv")["file"]["text"].splitlines())
    assert rows == [["'=1+1", *"111111"], ["Ben", *"010101"]]


def test_renaming_removing_and_locking():
    hall, teacher, (ana, ben) = started(MIXED, "Ana", "Rude")
    assert [hall.enter(role="player", name=name).refused for name in (" ａｎａ ", "\u200b", "x" * 21, "a\u202e")] == [
        *("name_taken", "no_name", "long_name", "odd_name")
    ]
    for name, value in (
        ("who", "m3"),
        ("new-name", "Ben"),
        ("rename", "m3"),
        ("who", "m2"),
        ("remove", "m2"),
        ("lock", True),
    ):
        teacher.send("controls", name, value)
    assert (ben.view["title"], ana.refused) == ("Ben", "removed")
    assert "Ana" not in json.dumps(hall.parts)
    assert not [name for name in hall.parts if "/m2/" in name]
    assert (hall.enter(role="player", name="Cy").refused, hall.enter(ben.token).refused) == ("locked", "")


def test_the_classs_trials_pool_into_one_chart():
    hall, teacher, pupils = started("outs#one-draw", *"ABCDEF")
    for pupil in pupils:
        pupil.send("table", "choose", 0)
        pupil.send("table", "simulate", 100)  # not yet
    teacher.press("trials")
    for pupil in pupils:
        pupil.send("table", "simulate", 100)
        pupil.send("table", "count")
    shares = [pupil.table["chart"]["bars"][0]["value"] for pupil in pupils]
    assert len(set(shares)) > 1
    assert "exact" not in json.dumps([pupil.table["chart"]["bars"] for pupil in (*pupils, teacher)])
    teacher.press("reveal")
    hall.wait()
    (bar,) = teacher.table["chart"]["bars"]
    assert (bar["value"], bar["exact"]) == (pytest.approx(sum(shares) / 6), 0.2)
    assert "600 shuffles" in teacher.table["chart"]["title"]


def test_a_ticket_gives_away_no_seed_and_ends_quietly():
    hall, teacher, (ana,) = started("exit-ticket?topics=challenges", "Ana")
    widget = hall.desk.room._course.begun("m2", 0).widget
    for _ in range(5):
        widget.task.show_solution()  # as though she had asked, which a ticket does not offer
        widget.state.marks.append(False)
        widget.refresh()
        hall.desk.room.redraw()
        hall.deliver()
        ana.send("table", "next")
    assert teacher.view["headline"] == "1 of 1 have finished"
    assert ("marks" in ana.table, ana.table["panels"][0]["title"]) == (False, "See my result")
    assert str(widget.state.seed) not in json.dumps(ana.heard)


@pytest.mark.parametrize(("pupils", "people"), [(1, [1]), (5, [2, 3]), (8, [4, 4]), (9, [3, 3, 3]), (14, [3, 3, 4, 4])])
def test_one_button_seats_everyone_at_tables_of_three_or_four(pupils, people):
    hall, teacher, everyone = started(MIXED, *(f"P{number}" for number in range(pupils)))
    tables = [[row[0]["text"] for row in grid["rows"]] for grid in teacher.press("seat").view["grids"]]
    assert sorted(sum(name.startswith("P") for name in table) for table in tables) == people
    assert {len(table) for table in tables} <= {3, 4}
    (late,) = hall.players("Late")
    assert all(pupil.table["board"]["seats"][0]["label"] == "You" for pupil in (*everyone, late))


@pytest.mark.parametrize("plan", ["lesson-plan", "probability-plan"])
def test_a_plan_is_one_deck_that_fits_its_time(plan):
    lessons, clock = our_lessons(), 0
    for _, (first, *others) in groupby(lessons.deck(plan), lambda step: step.row):
        start, end = map(int, re.match(r"Minutes (\d+)–(\d+)", lessons.advice(first)).groups())
        assert (start, end - start >= 1.5 * (1 + len(others))) == (clock, True)
        clock = end
    assert clock == 45


def test_a_teacher_lists_steps_as_they_like():
    listed = "1. https://example.org/cards/layout.html?seed=3#sweep\r\n\n- Flush scoring＃nearly \nzh/challenges#cell-2"
    assert [(step.page, step.anchor) for step in our_lessons().deck(listed)] == [
        *(("layout", "sweep"), ("scoring", "nearly"), ("challenges", "winner"))
    ]


@pytest.mark.parametrize(
    ("listed", "said"),
    [
        ("", "Choose something"),
        ("layuot", "does not name a lesson"),
        ("layout#swep", "It has draw,"),
        ("progress", "nothing that a class can do"),
        ("exit-ticket?topics=", "at least one topic"),
        ("exit-ticket?topics=nonsense", "nonsense"),
        ("layout\n" * 5, "at most 60"),
    ],
)
def test_a_list_that_will_not_do_opens_no_room(listed, said):
    hall = Hall("class")
    assert said in hall.enter(steps=listed).heard[0]["words"]
    assert hall.desk.room.is_deleted


LESSONS = [page.slug for page in read_index() if page.role in ("lesson", "route") and page.exercises]


@pytest.mark.parametrize("deck", ["lesson-plan", *(pytest.param(slug, marks=pytest.mark.slow) for slug in LESSONS)])
def test_every_step_can_be_taught_and_is_the_same_after_a_restart(deck, capfd):
    hall, teacher, (ana,) = started(deck, "Ana")
    for _ in our_lessons().deck(deck):
        for button in ana.view.get("table", {}).get("actions", [])[:1]:
            ana.send("table", button["name"], button.get("value"))
        ana.send("table", "answer", "3")
        if '"reveal"' in json.dumps(teacher.view["controls"]) and deck not in ("call-or-wait", "tournament"):
            teacher.press("reveal")
            hall.wait()
        teacher.send("controls", "next")
    again = Hall("class", hall.parts)
    assert private(again, teacher).view["grids"] == private(hall, teacher).view["grids"]
    assert capfd.readouterr().err == ""


def test_rooms_that_version_1_saved_keep_opening():
    saved = json.loads((Path(__file__).parents[2] / "data/rooms-v1.json").read_text("utf-8"))
    teacher = Hall("class", saved["class"]).enter("t" * 40)
    assert spread(teacher) == {"0": (1, True), "41": (1, False)}
    assert len(teacher.press("back-to-tables").view["grids"]) == 1
    assert Hall("together", saved["together"]).enter("t" * 40).table["board"]["seats"][1]["label"] == "Kid"
