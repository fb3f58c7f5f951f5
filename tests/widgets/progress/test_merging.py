"""Loading a progress file into a browser that has saves of its own."""

import json
from base64 import b64encode
from pathlib import Path

import pytest

from cardlab.chance import Chance
from cardlab_widgets import Deal, Drill, Exam, Play, Progress
from cardlab_widgets.progress.progress_file import PROGRESS, SAVED, SPARE, write_progress
from cardlab_widgets.progress.saved_work import UNTOUCHED, work_in
from tests.learner import Learner, right_answer
from tests.widgets.core.test_presenter import RELEASED, WIDGETS

# What the first release wrote when each of these pages was only opened.
RELEASED_UNTOUCHED = json.loads((Path(__file__).parents[2] / "data" / "untouched-v1.json").read_text("utf-8"))
SLOT = SAVED + "cardlab/whole-game/exam"


class Browser:
    """The page "Your progress", with the storage that the view would keep for it."""

    def __init__(self, stored):
        self.stored = {name: value if isinstance(value, str) else json.dumps(value) for name, value in stored.items()}
        done = [name.removeprefix(PROGRESS) for name in stored if name.startswith(PROGRESS)]
        self.page = Learner(Progress(), stored=self.stored, progress=done)

    def send(self, name, value):
        changed = self.stored | self.page.send(name, value).reply.get("store", {})
        self.stored = {name: value for name, value in changed.items() if value is not None}
        return self

    def load(self, stored):
        return self.send("file", b64encode(write_progress(Browser(stored).stored).encode()).decode())

    @property
    def in_use(self):
        return json.loads(self.stored[SLOT])

    @property
    def spares(self):
        return {name: json.loads(value) for name, value in self.stored.items() if name.startswith(SPARE)}


def answered(widget, count, seed=1):
    learner = Learner(widget, seed=seed)
    for _ in range(count):
        learner.do(*right_answer(learner.presenter.task), ("next",))
    return learner.saved


def played(turns, seed):
    learner = Learner(Play(players=2), seed=seed).do(("start",))
    for _ in range(turns):
        if len(learner.cards("hand")) == 5:
            learner.send("move", "draw")
        learner.do(("move", "discard", learner.cards("hand")[:1]))
    return learner.saved


def worked_on(name):
    """A save that is not untouched, and is unlike the one that the widget opens with."""
    learner, chance = Learner(WIDGETS[name]()), Chance(name, "work")
    for _ in range(300):
        saved = learner.send(*learner.random_event(chance)).saved
        if saved and work_in(json.dumps(saved)).level != UNTOUCHED:
            return saved
    raise AssertionError("nothing that was done counted as work")


@pytest.mark.parametrize("name", WIDGETS)
def test_a_widget_that_was_only_opened_never_outranks_work(name):
    opened, work = Learner(WIDGETS[name](), seed=5), worked_on(name)
    untouched = {SLOT: saved} if (saved := opened.saved and opened.reloaded(WIDGETS[name]()).saved) else {}
    for browser in (Browser(untouched).load({SLOT: work}), Browser({SLOT: work}).load(untouched)):
        assert (browser.in_use, browser.spares) == (work, {})


@pytest.mark.parametrize("key", RELEASED_UNTOUCHED)
def test_nor_does_one_that_the_first_release_saved(key):
    untouched = RELEASED_UNTOUCHED[key]
    name = next(name for name, saved in RELEASED.items() if saved["kind"] == json.loads(untouched)["kind"])
    work = worked_on(name)
    for browser in (Browser({SLOT: untouched}).load({SLOT: work}), Browser({SLOT: work}).load({SLOT: untouched})):
        assert (browser.in_use, browser.spares) == (work, {})


def test_an_exam_that_went_on_elsewhere_comes_back_further_on():
    four, eight = answered(Exam("chinese-51"), 4), answered(Exam("chinese-51"), 8)
    browser = Browser({SLOT: four}).load({SLOT: eight})
    assert (browser.in_use, browser.spares, "from the file in 1 place" in browser.page.said) == (eight, {}, True)
    assert (browser.load({SLOT: four}).in_use, "had got further" in browser.page.said) == (eight, True)
    assert "already has all" in browser.load({SLOT: eight}).page.said


def test_of_two_different_exams_the_longer_is_used_and_the_other_can_be_had_back():
    two, four = answered(Exam("chinese-51"), 2, seed=1), answered(Exam("chinese-51"), 4, seed=2)
    browser = Browser({SLOT: two}).load({SLOT: four})
    assert (browser.in_use, [*browser.spares.values()]) == (four, [two])
    assert "now using the file’s work" in browser.page.said
    assert browser.page.scene["panels"][0]["note"] == "In use: 4 questions tried. Spare: 2 questions tried."
    browser.send("use-spare", *browser.spares).load({SLOT: four})
    assert (browser.in_use, [*browser.spares.values()]) == (two, [four])
    assert Browser({}).load(browser.stored).stored == browser.stored  # a file carries the spare too
    assert browser.send("delete-spare", *browser.spares).spares
    assert not browser.send("delete-spare", *browser.spares).spares


def test_a_game_in_hand_stays_unless_the_file_carries_it_on_or_it_was_only_dealt():
    mine, later, other, dealt = played(1, seed=1), played(2, seed=1), played(2, seed=2), played(0, seed=3)
    for here, file, in_use, spares in (
        (mine, later, later, []),
        (mine, other, mine, [other]),
        (dealt, mine, mine, [dealt]),
        (mine, dealt, mine, [dealt]),
    ):
        browser = Browser({SLOT: here}).load({SLOT: file})
        assert (browser.in_use, [*browser.spares.values()]) == (in_use, spares)


def test_a_drills_best_streak_is_kept_whichever_copy_is_used():
    record, longer = answered(Drill("scoring"), 3, seed=1), answered(Drill("scoring"), 4, seed=2)
    longer["state"] |= {"best": 1, "streak": 1}
    for here, file in ((record, longer), (longer, record)):
        state = (browser := Browser({SLOT: here}).load({SLOT: file})).in_use["state"]
        assert (state["number"], state["best"]) == (4, 3)
        assert "already has all" in browser.load({SLOT: file}).page.said


def test_a_vote_alone_does_not_outrank_work_and_is_not_lost():
    vote = Learner(Drill("scoring"), seed=9).do(("present", True), ("vote",), ("vote-0", 12)).saved
    browser = Browser({SLOT: vote}).load({SLOT: (work := answered(Drill("scoring"), 1))})
    assert browser.in_use == work
    assert [spare["presented"] for spare in browser.spares.values()] == [vote["presented"]]


def test_a_solved_exercise_replaces_a_wrong_try():
    wrong, right = (Learner(Deal(4).predict_stock("x")).send("answer", typed).saved for typed in ("3", "31"))
    assert Browser({SLOT: wrong}).load({SLOT: right, SLOT.replace(SAVED, PROGRESS): "{}"}).in_use == right


@pytest.mark.parametrize(
    "odd",
    ["", "{oops", "[" * 3000 + "]" * 3000, '{"version":1,"kind":[],"state":{}}', '"\ud800"']
    + [json.dumps({**saved, "state": dict.fromkeys(saved["state"], 1e308)}) for saved in RELEASED.values()],
    ids=lambda _: "odd",
)
def test_an_odd_save_in_a_file_never_displaces_work(odd):
    work = answered(Exam("chinese-51"), 1)
    browser = Browser({SLOT: work}).load({SLOT: odd})
    assert (browser.in_use, browser.page.tone) == (work, "right")
    json.dumps(browser.page.reply, ensure_ascii=False).encode()


def test_when_the_browser_refuses_the_page_says_so_and_counts_what_is_really_there():
    page = Browser({}).load({PROGRESS + "cardlab/layout/draw": "{}"}).page
    page.take(page.presenter.handle({"name": "hello", "refused": True, "progress": [], "stored": {}}))
    assert (page.tone, "full or turned off" in page.said, page.presenter.value) == ("wrong", True, 0)


def test_a_save_too_large_to_send_is_neither_replaced_nor_left_out_of_a_file():
    page, file = Learner(Progress(), stored={SLOT: None}), write_progress({SLOT: json.dumps(played(1, seed=1))})
    assert SLOT not in page.send("file", b64encode(file.encode()).decode()).reply["store"]
    assert "too much for one file" in page.send("storage", json.dumps({SLOT: None})).said
