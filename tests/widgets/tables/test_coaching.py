import json
import re

from cardlab import Game
from cardlab_widgets import Play
from tests.learner import Learner

HANDS = ["AH KH QH 9H 2C", "3S 4S 5S 6D 7D"]


def at(game, seats=("person", "steady"), second_thought=False):
    state = {"record": game.record(), "seats": list(seats), "pace": "quick", "second_thought": second_thought}
    return Learner(Play(), saved={"version": 1, "kind": "play", "state": state})


def table(hands=HANDS, layout="JH"):
    rest = [
        card for card in Game("chinese-51", seed=1).rounds[0].deck if card not in " ".join([*hands, layout]).split()
    ]
    return Game.position("chinese-51", hands, layout=layout, stock=rest, seed=1)


def test_a_hint_comes_in_words_and_then_in_numbers():
    learner = at(table()).send("hint")
    assert (learner.scene["busy"], "meter" in learner.scene) == (0, True)
    assert {"hint", "stop"} & set(learner.offered()) == {"stop"}
    learner.wait()
    assert learner.said.startswith("You have four hearts already. You have not seen the other eight yet.")
    assert "put down 2♣ and take the layout. Then your hand is worth 50" in learner.said
    assert "chart" not in learner.scene
    best, other, *_ = learner.send("numbers").scene["chart"]["bars"]
    assert (best["tag"], other["range"][0] < other["value"] < other["range"][1]) == ("best", True)


def test_the_table_can_be_played_while_the_coach_thinks_and_the_hint_is_then_dropped():
    learner = at(table()).send("hint").send("tick").send("move", "draw")
    assert not {"meter", "feedback", "busy"} & set(learner.scene)
    assert not {"meter", "feedback", "busy"} & set(learner.send("undo").scene)
    assert "busy" not in learner.send("hint").send("stop").scene


def test_a_second_thought_holds_a_bad_move_and_lets_a_good_one_through():
    learner = at(table(), second_thought=True).do(("move", "take", "AH"))
    assert (learner.scene["prompt"], learner.presenter.game.layout) == ("Are you sure?", ["JH"])
    assert "2♣" not in learner.said
    learner.send("rethink").do(("move", "take", "AH")).send("insist")
    assert learner.presenter.game.layout == ["AH"]
    learner = at(table(), second_thought=True).do(("move", "take", "2C"))
    assert "JH" in learner.cards("hand")
    assert learner.reloaded(Play()).presenter.state.second_thought


def test_the_coach_is_turned_on_and_off_in_a_game_and_stays_so_after_a_reload():
    def is_on(learner):
        return next(tool["pressed"] for tool in learner.scene["tools"] if tool["name"] == "coach")

    learner = at(table()).send("coach")
    assert (is_on(learner), is_on(learner.reloaded(Play()))) == (True, True)
    assert "a big mistake" in learner.do(("move", "take", "AH")).said
    assert not re.search(r"\d\.\d", learner.said)
    learner.do(("rethink",), ("coach",))
    assert not is_on(learner.reloaded(Play(second_thought=True)))
    assert learner.send("move", "take", "AH").presenter.game.layout == ["AH"]


def blundered():
    game = table(["AH KH QH JH 9H", "AS KS QS 9S 6S"], "2C")
    game = Game.position("chinese-51", game.hands, layout="2C", stock=game.stock, to_move=1, seed=1)
    for move in ("call", "pass"):
        game.play(move)
    return game


def test_a_review_sets_the_mistake_as_a_puzzle_that_hides_what_was_hidden():
    learner = at(blundered()).do(("review", 0))
    assert "found one clear mistake" in learner.said
    assert "chart" not in learner.scene
    assert not re.search(r"\d\.\d", json.dumps(learner.scene))
    *parts, result = (bar["value"] for bar in learner.send("figures").scene["chart"]["bars"])
    assert (round(sum(parts), 6), result) == (4, 4)
    learner.send("puzzle", 0)
    assert "AS" not in json.dumps(learner.scene)
    assert learner.do(("move", "pass")).tone == "wrong"
    assert learner.do(("move", "challenge")).tone == "right"
    assert learner.send("summary").send("leave").presenter.game.record() == blundered().record()


def test_a_puzzle_judges_a_move_that_the_review_did_not_weigh():
    game = table()
    game.play("take AH")
    learner = at(game)
    while learner.wait().presenter.game.to_move == 0:
        game = learner.presenter.game
        move = learner.presenter.table.bot(0).choose(game.view(0))
        learner.send("move", move.kind, move.cards)
    learner.do(("review", 0), ("puzzle", 0))
    assert "put down A♥ and take the layout" in learner.scene["prompt"]
    assert "meter" in learner.send("move", "take", "KH").scene
    assert learner.wait().tone == "wrong"
    assert learner.do(("move", "take", "2C")).tone == "right"


def test_on_a_shared_device_nobody_gets_a_hint_through_the_cover():
    learner = at(table(), seats=["person", "person"])
    assert "hint" not in learner.offered()
    learner.send("uncover").do(("hint",)).send("move", "take", "2C")
    assert "hearts" not in json.dumps(learner.scene)


def test_the_expert_thinks_over_several_ticks_and_undo_still_works():
    learner = at(Game("thirty-one", seed=0, starter=0), seats=["person", "expert"]).send("move", "draw")
    learner.send("move", "discard", learner.cards("hand")[:1])
    learner.send("tick")
    assert (learner.scene["busy"], learner.presenter.game.to_move) == (0, 1)
    assert learner.send("undo").presenter.game.to_move == 0
