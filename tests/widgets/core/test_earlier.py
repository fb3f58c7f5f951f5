"""Whatever a button replaces can be gone back to, even after a reload."""

from dataclasses import dataclass

import pytest

from cardlab_widgets import Play, Referee, Replay, Sandbox
from cardlab_widgets.core.earlier import MOST_KEPT, Earlier
from tests.learner import Learner
from tests.widgets.referee.test_referee import score, started
from tests.widgets.sandbox.test_sandbox import LINK
from tests.widgets.tables.test_play import play_well
from tests.widgets.tables.test_replay import GAMES, RECORD

NEW_GAME = ("set-up",), ("start",)


def labels(learner):
    buttons = [button for panel in learner.scene["panels"] for button in panel.get("buttons", ())]
    return [button["label"] for button in buttons if button["name"] == "earlier"]


def finished_game():
    learner = Learner(Play("thirty-one", players=2, lives=1)).do(("start",))
    for _ in range(200):
        if learner.wait().presenter.game.winner is not None:
            return learner
        play_well(learner)
    pytest.fail("The game did not end.")


def test_play_again_leaves_a_way_back_to_the_finished_game():
    learner = finished_game()
    record = learner.presenter.value
    assert "wins the game" in learner.do(("set-up",), ("resume",)).scene["prompt"].replace("win the", "wins the")
    learner = learner.do(*NEW_GAME * (MOST_KEPT + 1)).reloaded(Play())  # games that nobody played in are not kept
    assert len(labels(learner)) == 1
    assert labels(learner)[0].startswith("Thirty-One, finished in 1 round")
    assert learner.send("earlier", 0).send("record").reply["file"]["text"] == record


def test_going_back_keeps_the_game_in_hand_and_never_deals_seen_cards_again():
    learner = finished_game()
    seeds = {learner.presenter.game.seed}
    play_well(learner.do(*NEW_GAME))
    second = learner.wait().presenter.value
    seeds.add(learner.presenter.game.seed)
    learner = learner.send("earlier", 0).reloaded(Play())
    assert learner.do(*NEW_GAME).presenter.game.seed not in seeds
    assert learner.send("earlier", 1).presenter.value == second


def test_a_game_that_was_taken_over_outlasts_going_back_to_the_record():
    learner = Learner(Replay(RECORD)).do(("round", 2))
    seat, page = learner.presenter.game.to_move, learner.scene["page"]
    assert learner.send("take-over", seat).scene["page"] != page  # so the view scrolls to the table
    assert "resume" not in learner.send("leave").offered()  # nothing was played
    line = learner.do(("take-over", seat), ("move", "knock")).presenter.value
    learner = learner.do(("leave",), ("round", 1)).reloaded(Replay(RECORD)).send("resume", 0)
    assert (learner.presenter.value, learner.presenter.table.seat) == (line, seat)


def test_loading_a_record_keeps_the_one_before_and_its_place():
    learner = Learner(Replay(GAMES[0])).do(("paste", RECORD), ("round", 2))
    there = learner.presenter.value
    assert "Earlier records" in learner.send("paste", GAMES[1].record()).said
    learner = learner.reloaded(Replay(GAMES[0])).send("earlier", 0)
    assert learner.presenter.value == there
    assert [label.split(",")[0] for label in labels(learner)] == ["Record: Wushiyi Fen", "Record: Chinese 51"]


def test_the_referees_new_sheet_keeps_the_old_one_and_its_half_entered_round():
    learner = score(started(), 1, 0, 40, 0).do(("next",), ("value-2", "33"), ("cancel",), *NEW_GAME)
    learner = learner.reloaded(Referee())
    assert labels(learner) == ["Chinese 51, 1 round: Ann has 0, Bo has 40 and Player 3 has 0."]
    assert score(learner.send("earlier", 0), 2, 0, 0).presenter.value == [0, 40, 33]


@pytest.mark.parametrize(
    ("work", "loss"),
    [
        ([("edit",), ("cards-seat-0", "AS 2")], [("clear",)]),
        ([("edit",), ("cards-seat-0", "AS 2")], [("follow",)]),
        ([("move", "draw")], [("follow",)]),
        ([("move", "draw")], [("edit",), ("to_move", 1), ("play",)]),
        ([("move", "draw")], [("moves", 0), ("move", "knock")]),
    ],
)
def test_the_sandbox_keeps_what_it_replaces(work, loss):
    learner = Learner(Sandbox(), query=LINK).do(*work)
    link = learner.scene["query"]
    learner = learner.do(*loss).reloaded(Sandbox())
    assert learner.scene["query"] != link
    assert learner.send("earlier", 0).scene["query"] == link


def test_a_damaged_entry_changes_nothing():
    learner = finished_game().do(*NEW_GAME)
    learner.saved["state"]["earlier"]["kept"][0]["state"]["record"] = "oops"
    again = learner.reloaded(Play())
    assert "damaged" in again.send("earlier", 0).said
    assert again.saved == learner.saved


@dataclass
class Note:
    label: str
    padding: str = ""

    def describe(self):
        return self.label


def test_the_list_is_bounded_but_always_keeps_the_newest():
    earlier = Earlier()
    for number in range(20):
        earlier.keep(Note(str(number)))
    assert [kept.label for kept in earlier.kept] == [str(19 - back) for back in range(MOST_KEPT)]
    for letter in "ab":
        earlier.keep(Note(letter, letter * 900_000))
    assert [kept.label for kept in earlier.kept] == ["b"]
