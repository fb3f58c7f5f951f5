"""What every widget must do."""

import json
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cardlab import Game
from cardlab.chance import Chance
from cardlab.text.messages import in_words
from cardlab_widgets import (
    Allowed,
    Challenge,
    Compare,
    Deal,
    Drill,
    Exam,
    Goal,
    Hand,
    Knock,
    Match,
    Pack,
    Play,
    Position,
    Progress,
    Referee,
    Replay,
    Sandbox,
    Showdown,
    Table,
    Ticket,
    Tournament,
    Worksheet,
)
from tests.learner import Learner

DATA = Path(__file__).parents[2] / "data"
WIDGETS = {
    "table": lambda: Table(Game("chinese-51", 3, seed=2, target=80), id="x"),
    "open-table": lambda: Table(Game("chinese-51", 2, seed=2), bots=None, id="x"),
    "play": Play,
    "showdown": Showdown,
    "drill": Drill,
    "exam": Exam,
    "deal": lambda: Deal().explore("x"),
    "hand": lambda: Hand().explore("x"),
    "challenge": lambda: Challenge([45, 47, 0, 38, 30], [1]).explore("x"),
    "reach": lambda: Position("AS JS 9S 4H 2D", layout="KS 7S").reach("x", Goal(play="call"), turns=2),
    "number": lambda: Challenge([45, 47], [1]).predict_points("x"),
    "shared-play": lambda: Play("thirty-one", players=4, people=2),
    "joker-table": lambda: Table(Game("wushiyi-fen", 3, seed=2, short_flushes=True), id="x"),
    "joker-deal": lambda: Deal(game="wushiyi-fen").explore("x"),
    "joker-hand": lambda: Hand("RJ", game="wushiyi-fen", short_flushes=True).explore("x"),
    "joker-knock": lambda: Knock(["AS KS 9S 2S RJ", 44, 0], game="wushiyi-fen").explore("x"),
    "three-deal": lambda: Deal(game="thirty-one").explore("x"),
    "three-hand": lambda: Hand("7S 7H", game="thirty-one", three_of_a_kind=True).explore("x"),
    "three-knock": lambda: Knock([20, 25, 30], game="thirty-one", lives=5, totals=[1, 2, 5]).explore("x"),
    "sandbox": Sandbox,
    "ticket": Ticket,
    "referee": lambda: Referee(players=2),
    "coached": lambda: Play("thirty-one", players=2, bots="expert", second_thought=True),
    "counted-bet": lambda: Pack().bet_longest("x"),
    "simulated-bet": lambda: Position("AS JS 9S 4S 2S", layout="KS").bet_move("x", "call", "take 2S"),
    "tournament": lambda: Tournament(id="x"),
    "replay": lambda: Replay((DATA / "record-v1.txt").read_text("utf-8")),
}
every_widget = pytest.mark.parametrize("name", WIDGETS)
RELEASED = json.loads((DATA / "saved-v1.json").read_text("utf-8"))


@every_widget
def test_whatever_is_clicked_it_answers_and_what_it_saves_restores(name):
    chance, learner = Chance(name), Learner(WIDGETS[name]())
    for step in range(400):
        learner.send(*learner.random_event(chance))
        if step % 20 == 0 and learner.saved:
            again = learner.reloaded(WIDGETS[name]())
            assert not again.reply["set_aside"]
            assert (
                again.saved == learner.saved
                if name == "tournament"
                else again.presenter.value == learner.presenter.value
            )


@pytest.mark.parametrize(
    "make",
    [
        lambda: Allowed("wushiyi-fen"),
        lambda: Worksheet(questions=1),
        lambda: Tournament(lambda view: view.legal_moves[-1]),
        lambda: Hand("AS KS 9S 4S 2S 3S").pick_hand("x"),
        lambda: Position(40, layout="2C").choose_allowed("x"),
        lambda: Compare(Hand("AS KS 9S 4S 2H"), Hand("AS KS 2H", game="thirty-one")).predict_value("x"),
        lambda: Match({"A": 0, "B": 25}, game="thirty-one").bet_winner("x"),
        lambda: Drill("odds"),
        Progress,
    ],
)
def test_the_other_widgets_answer_whatever_is_clicked_too(make):
    chance, learner = Chance("others"), Learner(make())
    for _ in range(80):
        name, value, cards = learner.random_event(chance)
        assert learner.send(name, "{}" if name == "storage" else value, cards).scene["prompt"]


@every_widget
def test_it_catches_up_with_another_tab_whatever_it_was_doing(name):
    chance, learner = Chance(name, "tabs"), Learner(WIDGETS[name]())
    for _ in range(25):
        learner.send(*learner.random_event(chance))
    hello = {"name": "hello", "overtaken": True, "saved": RELEASED[name], "profile": {}}  # no choice of rules to follow
    learner.take(learner.presenter.handle(hello))
    assert "saved" not in learner.reply
    assert json.loads(json.dumps(learner.presenter.save())) == RELEASED[name]["state"]


@every_widget
def test_what_was_saved_in_version_1_keeps_opening(name):
    learner = Learner(WIDGETS[name](), saved=RELEASED[name])
    assert (learner.reply["set_aside"], learner.saved) == (False, RELEASED[name])


@every_widget
def test_a_damaged_or_newer_save_is_set_aside_and_the_widget_works(name):
    good = RELEASED[name]
    for saved in ("{oops", [], {**good, "version": 2}, {**good, "state": None}, {**good, "state": {}}):
        learner = Learner(WIDGETS[name](), saved=saved, done=True)
        assert (learner.reply["set_aside"], learner.tone, learner.scene["done"]) == (True, "info", True)
    for key in good["state"]:
        for junk in (None, -1, "x", [[]], {"a": 1}):
            learner = Learner(WIDGETS[name](), saved={**good, "state": {**good["state"], key: junk}})
            learner.send(*learner.random_event(Chance(key)))


@every_widget
def test_a_damaged_save_from_another_tab_leaves_the_work_in_hand_as_it_was(name):
    chance, learner, good = Chance(name, "damage"), Learner(WIDGETS[name]()), RELEASED[name]
    for _ in range(25):
        learner.send(*learner.random_event(chance))
    for key, junk in product(good["state"], (None, -1, 7, "x", [[]], {"a": 1})):
        presenter, saved = learner.presenter, {**good, "state": {**good["state"], key: junk}}
        before = in_words(presenter.draw()), presenter.save(), presenter.done
        if presenter.handle({"name": "hello", "overtaken": True, "saved": saved})["set_aside"]:
            assert (in_words(presenter.draw()), presenter.save(), presenter.done) == before, (key, junk)


@pytest.mark.parametrize(
    "message",
    [
        None,
        {"rev": 0, "name": "move", "value": "draw"},
        {"name": "deal"},
        {"name": "tick"},
        {"name": "move", "value": "declare"},
        {"name": "move", "value": ["draw"]},
        {"name": "move", "value": "take", "cards": "AS"},
        {"name": "move", "value": "take", "cards": ["ZZ"]},
        {"name": "move", "value": "take", "cards": ["AS", "AS"]},
        {"name": "move", "value": "take", "cards": ["2H"]},
    ],
)
def test_a_stale_malformed_or_unoffered_event_changes_nothing(message):
    table = Table(Position("AS JS 9S 4H 2D", layout="KS").game)
    before = Learner(table).scene
    assert table.handle(message and {"rev": before["rev"], **message}) == {"scene": before}


@every_widget
def test_the_still_picture_stands_alone_and_is_the_same_every_time(name):
    widget = WIDGETS[name]()
    picture = ElementTree.fromstring(widget._repr_svg_())
    used = {element.get("href")[1:] for element in picture.iter() if element.get("href")}
    assert used <= {element.get("id") for element in picture.iter()}
    assert widget.scene()["prompt"] in " ".join(picture.itertext())
    assert (repr(widget), widget._repr_svg_()) == (repr(WIDGETS[name]()), WIDGETS[name]()._repr_svg_())


def test_an_authors_words_stay_text_in_the_picture():
    picture = ElementTree.fromstring(Deal().predict_stock("x", ask="<b> & co")._repr_svg_())
    assert "<b> & co" in list(picture.itertext())


@every_widget
@pytest.mark.slow
def test_whatever_a_presenting_teacher_clicks_it_answers(name):
    chance, learner = Chance(name, "present"), Learner(WIDGETS[name]()).send("present", True)
    for _ in range(200):
        assert learner.send(*learner.random_event(chance)).scene["presenting"]


@every_widget
def test_a_save_that_is_deep_or_odd_anywhere_is_set_aside_or_works(name):
    good, deep = RELEASED[name], []
    for _ in range(3000):
        deep = [deep]
    for key in good["state"]:
        for junk in (deep, 10**30, 1e308, "\ud800"):
            learner = Learner(WIDGETS[name](), saved={**good, "state": {**good["state"], key: junk}})
            json.dumps(learner.send(*learner.random_event(Chance(key))).reply, ensure_ascii=False).encode()
