"""Exercises on games that are not ours say true things, or are refused when the cell is run."""

import re

import pytest

from cardlab import CardlabError, hand_value, register_game
from cardlab.chance import Chance
from cardlab.games import Chinese51, PointsRules, ThirtyOne
from cardlab.moves import Move
from cardlab.rules.register import make_rules
from cardlab.teaching.hand_builder import HandBuilder
from cardlab_widgets import Challenge, Compare, Deal, Goal, Hand, Knock, Position
from tests.learner import Learner, right_answer, wrong_answers
from tests.variants import OWN_GAMES

pytestmark = pytest.mark.usefixtures("own_games")


def words_of(exercise):
    """All that the exercise says: at first, for a hint, for each wrong answer, and with the solution."""
    task, said = exercise.task, []
    wrong = wrong_answers(task)[:12] if task.form in ("number", "choice") else []
    if task.form == "cards":  # each card on show, in place of the first of the right ones
        shown = [card for zone in task.zones for card in Learner(exercise).cards(zone) if card not in task.solution]
        wrong = [[("check", None, (card, *task.solution[1:]))] for card in shown]
    for events in [[], [("hint",)], *wrong, [("solution",)]]:
        task.reset()
        scene = Learner(exercise).do(*events).scene
        said += [scene["prompt"], *scene["story"], *scene.get("steps", [])]
        said += [*scene.get("feedback", {}).get("lines", []), *(button["label"] for button in scene.get("actions", []))]
    task.reset()
    return " ".join(said)


def exercises_on(game):
    """Each exercise that the game does not refuse, by name."""
    rules = make_rules(game, {})
    best, deal, turn = rules.best_value, Deal(game=game), Position(0, game=game)
    hand = HandBuilder(Chance(), rules=rules).worth(best - 3)
    ended = (Challenge if "call" in rules.kinds else Knock)([best - 3, best - 2, best - 4], game=game)
    moves = ["draw", f"discard {turn.game.hands[0][0]}"] if "draw" in rules.kinds else [str(turn.game.legal_moves()[0])]
    cells = {
        "choose_seat": (deal, -1),
        **dict.fromkeys(["pick_cards", "predict_cards", "predict_stock", "choose_starter"], (deal,)),
        **dict.fromkeys(["predict_value", "pick_hand", "pick_counting", "pick_joker"], (Hand(hand, game=game),)),
        "choose_allowed": (turn,),
        **dict.fromkeys(["choose_next", "predict_layout", "pick_layout"], (turn, *moves)),
        **dict.fromkeys(["predict_points", "choose_winner", "choose_outcome", "choose_players"], (ended,)),
        **dict.fromkeys(["choose_losers", "predict_lives"], (ended,)),
        "make_move": (Position(best - 3, game=game), Goal(play=rules.way_out)),
    }
    found = {}
    for name, (situation, *arguments) in cells.items():
        try:
            found[name] = getattr(situation, name)("x", *arguments)
        except CardlabError:
            continue
    return found


ABOUT_LIVES = {"choose_losers", "predict_lives", "pick_counting"}
ABOUT_POINTS = {"predict_points", "choose_outcome"}
ABOUT_A_LAYOUT = {"predict_layout", "pick_layout"}
OFFERED = {
    "schwimmen": ABOUT_LIVES | ABOUT_A_LAYOUT,
    "low-aces": ABOUT_POINTS | ABOUT_A_LAYOUT,
    "four-cards": ABOUT_POINTS | ABOUT_A_LAYOUT | {"choose_winner"},
    "forty-one": ABOUT_LIVES,
}
UNTRUE = {
    "schwimmen": r"\b(five|51|52|draw|discard|house rule|Thirty-One|call)\b",
    "low-aces": r"\b(51|102|is 11|worth 11|A K Q J 10)\b",
    "four-cards": r"\b(51|five of|(?<!layout has )(?<!layout must have )five cards|sixth|gets five|5 cards)\b",
    "forty-one": r"\b(all three|three cards|gets three|3 cards|Thirty-One|(a|anyone|not) 31)\b",
}


@pytest.mark.parametrize("game", OWN_GAMES)
def test_every_exercise_follows_the_game_or_is_refused(game):
    found = exercises_on(game)
    assert found.keys() & set().union(*OFFERED.values()) == OFFERED[game]
    assert len(found) == len(OFFERED[game]) + 11
    for name, exercise in found.items():
        words = words_of(exercise)
        assert not re.search(UNTRUE[game], words), (name, words)
        for terms, total in re.findall(r"(?<![×\d] )\b(\d+(?: \+ \d+)+) = (\d+)", words):
            assert sum(map(int, terms.split(" + "))) == int(total), (name, words)
        learner = Learner(exercise).do(*right_answer(exercise.task))
        assert learner.scene["done"], name
        chance = Chance(game, name)
        for _ in range(25):
            learner.send(*learner.random_event(chance))


@pytest.mark.parametrize("game", OWN_GAMES)
def test_hands_are_made_to_order_from_the_games_own_pack(game):
    rules = make_rules(game, {})
    wanted = [rules.best_value - 1, rules.best_value - 4, rules.best_value - 4]
    *hands, mixed = HandBuilder(Chance(game), rules=rules).hands([*wanted, 0])
    assert [hand_value(game, hand) for hand in hands] == wanted
    assert not rules.is_flush(rules.check_hand(mixed))
    with pytest.raises(CardlabError):
        HandBuilder(Chance(), rules=rules).worth(rules.best_value + 1)


def test_low_aces_are_counted_and_named():
    learner = Learner(Hand("AS 10S 9S 7S 2S", game="low-aces").predict_value("x"))
    assert learner.do(("answer", "39")).said == "Check the ace. It is worth 1."
    assert "1 + 10 + 9 + 7 + 2 = 29" in learner.do(("answer", "29")).scene["steps"][0]


def test_a_game_that_changes_only_value_gets_no_inherited_explanation():
    @register_game
    class ByValue(Chinese51):
        name = "by-value"

        def value(self, hand):
            total = super().value(hand)
            return total - 10 if total and any(card.rank == "A" for card in hand) else total

    assert "worth 29" in words_of(Hand("AS 10S 9S 7S 2S", game="by-value").predict_value("x"))
    for hand in ("AS 10S 9S 7S 2S", "KS 10S 9S 7S 2S"):
        for exercise in (Hand(hand, game="by-value").predict_value("x"), Hand(hand, game="by-value").pick_hand("x")):
            assert not re.search(r"\b11\b", words_of(exercise))
    assert Challenge([29, 44], [1], game="by-value").game.result.points == [0, 73]


def test_a_game_that_changes_the_scoring_gets_no_inherited_reasons():
    @register_game
    class NoPot(Chinese51):
        name = "no-pot"

        def round_points(self, finish):
            return [int(value) for value in finish.values]

    @register_game
    class HighestLoses(ThirtyOne):
        name = "highest-loses"

        def round_points(self, finish):
            return [-(value == max(finish.values)) for value in finish.values]

    challenge = Challenge([45, 44], [1], game="no-pot")
    assert "contest" not in words_of(challenge.predict_points("x"))
    with pytest.raises(CardlabError, match="choose_winner has no place"):
        challenge.choose_winner("x")
    knock = Knock([20, 25], game="highest-loses", lives=5)
    assert "lowest" not in words_of(knock.choose_losers("x")) + words_of(knock.predict_lives("x"))


def test_a_new_game_for_points_with_big_hands():
    @register_game
    class Plain(PointsRules):
        name, most_players, hand_size, turned_up = "plain", 4, 6, 1
        kinds = ("draw", "discard", "knock")

        def legal_moves(self, state):
            discards = [Move("discard", [card]) for card in state.hand]
            return discards if state.phase == "discard" else [Move("draw"), Move("knock")]

    found = exercises_on("plain")
    assert found.keys() >= ABOUT_POINTS
    assert not re.search(r"\b(five|51|flush|call|layout of|declared?)\b", " ".join(map(words_of, found.values())))
    assert Knock([15, 30], game="plain").game.result.points == [15, 30]


def test_a_deal_of_several_cards_at_a_time_is_refused():
    @register_game
    class InThrees(ThirtyOne):
        name = "in-threes"

        def deal_order(self, starter, playing):
            return sorted(super().deal_order(starter, playing))

    with pytest.raises(CardlabError, match="one card at a time"):
        Deal(game="in-threes").choose_seat("x", 2)


def test_in_a_game_with_no_draw_the_others_pass():
    position = Position("AH 7C 8D", game="schwimmen", layout="KH 9H 7S")
    learner = Learner(position.reach("x", Goal(value=30), turns=2))
    assert learner.scene["story"] == ["Here the others just pass."]
    learner.do(("move", "swap", "7C KH"))
    assert learner.scene["log"][1:] == ["Fox passes.", "Owl passes."]
    assert learner.do(("move", "swap", "8D 9H")).tone == "right"


def test_a_half_point_is_not_lost_from_the_best_hand():
    exercise = Position("KH KS 9H", game="schwimmen", layout="KD AH 7C").make_move("x", Goal(value="best"))
    assert Learner(exercise).do(("move", "swap", "KS AH")).tone == "wrong"  # 30
    assert exercise.task.solution == (Move.parse("swap 9H for KD"),)


def test_a_layout_that_everyone_passes_on_is_replaced():
    position = Position("AH 7C 8D", game="schwimmen", layout="KH 9H 7S")
    words = words_of(position.predict_layout("x", "pass", "pass", "pass"))
    assert ("new cards replace it" in words, "draw" in words) == (True, False)


def test_a_variant_can_be_compared_with_its_game():
    hands = [Hand("AS 10S 9S 7S 2S", game=game) for game in ("chinese-51", "low-aces")]
    columns = Learner(Compare(*hands).predict_value("x")).do(("answer", "29")).scene["columns"]
    assert [(column["title"], column["headline"]) for column in columns] == [("Chinese 51", "39"), ("Low Aces", "29")]


def test_what_a_game_lacks_is_refused():
    with pytest.raises(CardlabError, match="Challenge has no place in Schwimmen"):
        Challenge([20, 21], game="schwimmen")
    with pytest.raises(CardlabError, match="always has 3 cards"):
        Position(20, game="schwimmen", layout="7H")
    with pytest.raises(CardlabError, match="A hand of 41"):
        Knock([41, 20], game="forty-one")
