"""What is said about a puzzle is true of its cards."""

import re

import pytest

from cardlab import Game, Move
from cardlab.cards import without
from cardlab.puzzles.collection import GAMES, entries
from cardlab.puzzles.explanation import hint, next_seat, reasons_against, why_best, why_not
from cardlab.strategy.coach.effects import describe_effect, left_on_offer
from cardlab.text.messages import sentences

HEARTS, FLUSH, OTHER = "KH 9H 4H 2C 7S", "KH 9H 4H 3H 2H", "AS KS QS 2D 3D"


@pytest.mark.parametrize(
    ("game", "hand", "layout", "move", "words"),
    [
        ("chinese-51", HEARTS, "5H", "take 2C", "You then have four hearts: KH 9H 5H 4H."),
        ("chinese-51", HEARTS, "5H", "draw", "Of the 46 cards you have not seen, 9 would add to your hearts."),
        ("chinese-51", HEARTS, "5H 6H", "take 2C 7S", "You get a flush worth 34, so you could call on your next turn."),
        ("chinese-51", FLUSH, "AH", "take 2H", "Your hand goes up from 28 to 37."),
        ("chinese-51", FLUSH, "5H", "take KH", "Your hand goes down from 28 to 23."),
        (
            "chinese-51",
            FLUSH,
            "AC",
            "take 2H",
            "You lose your flush, which was worth 28. You then have four hearts: KH 9H 4H 3H.",
        ),
        ("chinese-51", FLUSH, "5H", "draw", "Of the 46 cards you have not seen, 7 would improve your 28."),
        ("wushiyi-fen", HEARTS, "RJ", "take 2C", "You then have four hearts, counting jokers: KH 9H 4H RJ."),
    ],
)
def test_the_effect_of_a_move(game, hand, layout, move, words):
    view = Game.position(game, [hand, OTHER], layout=layout, stock="8C").view(0)
    assert sentences(describe_effect(view, Move.parse(move))).text() == words


def test_a_card_that_is_picked_up_must_be_kept():
    view = Game.position("thirty-one", ["KH 9H 4H", "AS KS 2D"], layout="2C", stock="8C").view(0)
    assert sentences(describe_effect(view, Move("pickup"))).text() == "Your hand goes down from 23 to 19."


def check_against_the_engine(puzzle):
    view, rules = puzzle.view, puzzle.view.rules
    assert reasons_against(puzzle, puzzle.rival)
    said = [*why_best(puzzle), *hint(puzzle)]
    for rating in puzzle.ratings:
        said += [] if rating.right else why_not(puzzle, rating)
        if not rating.move.cards:
            continue
        game = puzzle.scenario.replay()
        game.play(rating.move)
        hand, effect = game.state.hands[view.seat], describe_effect(view, rating.move)[-1].params
        assert effect.get("value", 0) == rules.value(hand)
        assert not without(effect.get("cards", ()), hand)
        assert {*left_on_offer(view, rating.move)} == {*rules.on_offer(game.state.layout)}
        assert game.to_move in (next_seat(puzzle), view.seat, None)
    named = {card for line in said for card in re.findall(r"\b(?:10|[2-9JQKA])[SHCD]\b", line.text())}
    assert named <= {*view.hand, *view.layout}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("step", [12, pytest.param(1, marks=pytest.mark.slow)])
def test_every_move_is_explained_as_the_engine_plays_it(game, step):
    for entry in entries(game)[::step]:
        check_against_the_engine(entry.open())
