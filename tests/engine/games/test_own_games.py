"""Games that other people write: the example, some variants, and many faulty ones."""

import ast
from itertools import combinations, count
from pathlib import Path
from typing import ClassVar

import pytest

import cardlab
from cardlab import CardlabError, Game, IllegalMove, Move, games, hand_value, register_game, testing
from cardlab.cards import read_cards
from cardlab.games import Chinese51, LivesRules, PointsRules, ThirtyOne, option
from cardlab.referee.feasibility import possible_values
from cardlab.rules.register import GAMES, make_rules
from cardlab.simulation import simulate
from cardlab.testing import check_game
from tests.variants import OWN_GAMES

pytestmark = pytest.mark.usefixtures("own_games")
EXAMPLE = Path(__file__).parents[3] / "examples/schwimmen.py"


class Plain(PointsRules):
    name = "plain"
    most_players = 3
    hand_size = 3
    kinds = ("draw", "discard", "knock")

    def legal_moves(self, state):
        if state.phase == "discard":
            return [Move("discard", [card]) for card in state.hand]
        return [Move("draw"), Move("knock")]


def mine(base=Plain, **parts):
    """Register a subclass of `base` that has these attributes."""
    return register_game(type(base)("Mine", (base,), {"__module__": __name__, "name": "mine", **parts}))


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


# The example and the variants


@pytest.mark.parametrize("name", OWN_GAMES)
def test_conformance_at_every_table(name):
    assert "passed every check" in check_game(name)


def test_class_annotation_may_name_an_undefined_class():
    class Annotated(ThirtyOne):
        name = "annotated"
        helper: ClassVar[DefinedLater]
        bonus: bool = False

    class DefinedLater: ...

    assert Annotated(bonus=True).options().keys() - ThirtyOne().options().keys() == {"bonus"}


def test_the_example_is_short_and_uses_only_public_names():
    source = EXAMPLE.read_text("utf-8")
    public = {module.__name__: module.__all__ for module in (cardlab, games, testing)}
    nodes = list(ast.walk(ast.parse(source)))
    imported = [(node.module, alias.name) for node in nodes if isinstance(node, ast.ImportFrom) for alias in node.names]
    assert len(source.splitlines()) < 200
    assert ("cardlab", "register_game") in imported
    assert [(module, name) for module, name in imported if name not in public.get(module, ())] == []
    assert not any(isinstance(node, ast.Import) for node in nodes)
    assert not any(isinstance(node, ast.Attribute) and node.attr.startswith("_") for node in nodes)


@pytest.mark.parametrize("name", OWN_GAMES)
def test_simulation_and_records(name):
    short = {"lives": 1} if make_rules(name, {}).starting_lives else {"target": 1}
    summary = simulate(name, ["steady", "random"], games=4, seed=1, workers=2, **short)
    assert sum(score.wins for score in summary.scores) == 4
    game = Game(name, 3, seed=5)
    for _ in range(6):
        game.play(game.legal_moves()[0])
    assert Game.from_record(game.record()).state == game.state


@pytest.mark.parametrize(
    ("name", "hand", "explanation"),
    [
        ("low-aces", "AH KH 9H 7H 2H", "All five cards are one suit, so add them up: 1 + 10 + 9 + 7 + 2 = 29."),
        (
            "four-cards",
            "KS 9S 2S RJ",
            "The joker stands for AS. The four cards make a flush, so add them up: 10 + 9 + 2 + 11 = 32.",
        ),
        ("forty-one", "AH KH QH JH", "Only the best suit counts: 11 + 10 + 10 + 10 = 41."),
        ("schwimmen", "AH 7H KS", "Only the best suit counts: 11 + 7 = 18."),
        ("schwimmen", "7H 7S 7C", "Three of a kind are worth 30½."),
    ],
)
def test_explanations_follow_the_game(name, hand, explanation):
    assert str(make_rules(name, {}).explain_value(read_cards(hand))) == explanation


@pytest.mark.parametrize("name", ["schwimmen", "thirty-one", pytest.param("forty-one", marks=pytest.mark.slow)])
def test_the_referee_knows_exactly_the_values_that_hands_have(name):
    rules = make_rules(name, {})
    assert possible_values(rules, "out") == sorted(set(map(rules.value, combinations(rules.pack, rules.hand_size))))


# The rules of Schwimmen


def schwimmen(stock="7D 8D 9D 10D", **more):
    return Game.position("schwimmen", ["AS KS 7H", "9H 10H 8C", "KC QC 7S"], layout="QS 8H JD", stock=stock, **more)


def test_schwimmen_deals_three_each_and_three_face_up_from_32_cards():
    game = Game("schwimmen", 6, seed=1)
    assert ([*map(len, game.hands)], len(game.layout), len(game.stock), game.totals) == ([3] * 6, 3, 11, [4] * 6)
    assert {card.rank for card in game.rules.pack} == {"7", "8", "9", "10", "J", "Q", "K", "A"}
    with pytest.raises(CardlabError, match="for 2 to 6 players"):
        Game("schwimmen", 7)


def test_schwimmen_values():
    hands = ["AS KS JS", "AS AH AC", "KS QS JS", "8C 9C JD", "AS 9H 9D"]
    assert [hand_value("schwimmen", hand) for hand in hands] == [31, 30.5, 30, 17, 11]


def test_a_turn_of_schwimmen_is_a_swap_a_take_a_pass_or_a_knock():
    assert [move.kind for move in schwimmen().legal_moves()] == ["swap"] * 9 + ["take", "pass", "knock"]
    game = played(schwimmen(), "take AS KS 7H")
    assert (game.hands[0], game.layout) == (["QS", "8H", "JD"], ["AS", "KS", "7H"])
    for move, reason in {"take 9H": "put down your whole hand", "draw": "no 'draw' in Schwimmen"}.items():
        with pytest.raises(IllegalMove, match=reason):
            game.play(move)


def test_a_whole_lap_of_passes_brings_a_new_layout_or_the_showdown():
    assert played(schwimmen(), "pass", "pass", "swap 7S for JD", "pass", "pass").stock == ["7D", "8D", "9D", "10D"]
    game = played(schwimmen(), "pass", "pass", "pass")
    assert (game.layout, game.stock, game.to_move) == (["7D", "8D", "9D"], ["10D"], 0)
    assert played(game, "pass", "pass").result is None
    assert (played(game, "pass").result.reason, game.totals) == ("empty-stock", [4, 3, 4])


def test_after_a_knock_in_schwimmen_the_others_have_one_turn_and_cannot_knock():
    game = played(schwimmen(), "knock")
    with pytest.raises(IllegalMove, match="knocked already"):
        game.play("knock")
    assert played(game, "swap 8C for 8H", "pass").result.points == [0, 0, -1]


def test_31_ends_a_round_of_schwimmen_at_once_and_the_last_one_in_wins():
    game = played(schwimmen(totals=[1, 1, 1]), "swap 7H for QS")
    assert (game.result.points, game.winner) == ([0, -1, -1], 0)


# Small games and variants


def test_a_game_for_points_needs_only_its_moves():
    register_game(Plain)
    assert "Plain passed every check" in check_game("plain")


def test_bots_go_out_of_a_game_in_which_they_could_pass_for_ever():
    def legal_moves(self, state):
        return [Move("swap", [held, offered]) for held in state.hand for offered in state.layout] + [
            Move("pass"),
            Move("knock"),
        ]

    mine(kinds=("swap", "pass", "knock"), turned_up=3, layout_places=3, legal_moves=legal_moves)
    assert "passed" in check_game("mine")


@pytest.mark.parametrize(
    ("base", "parts", "usual"),
    [
        (ThirtyOne, {"lives": 2}, {"lives": (1, 3, 4, 5, 2)}),
        (ThirtyOne, {"lives": option(4, least=3)}, {"lives": (4,)}),
        (Chinese51, {"hand_size": 3}, {"min_call": (None,)}),
        (Plain, {"least": option(0, most=30, usual=(20, 40))}, {"least": (20, 0)}),
    ],
)
def test_only_values_that_the_game_accepts_are_offered_for_an_option(base, parts, usual):
    specs = mine(base, most_players=2, **parts).option_specs()
    assert {name: specs[name].usual for name in usual} == usual
    assert "passed" in check_game("mine")


def test_a_new_value_alone_is_neither_explained_nor_refereed_by_the_old_one():
    rules = mine(ThirtyOne, value=lambda self, hand: min(20, sum(map(self.points, hand))))()
    assert str(rules.explain_value(read_cards("AS 2H 3D"))) == "This hand is worth 16."
    assert possible_values(rules, "out") == [*range(6, 21)]


def test_a_new_value_changes_the_hand_that_is_said_to_be_declarable():
    def value(self, hand):
        flush = Chinese51.value(self, hand)
        return flush and flush + 20 * any(card.rank == "2" for card in hand)

    mine(Chinese51, value=value)
    with pytest.raises(IllegalMove, match="with A K Q J 2 of one suit"):
        Game.position("mine", ["AS KS QS JS 10S", "2H 3H 4H 5H 7C"], stock="2C").play("declare")


def test_new_points_alone_are_not_explained_by_the_old_scoring():
    mine(Chinese51, round_points=lambda self, finish: [1 for _ in finish.values])
    game = played(Game.position("mine", ["AS KS QS JS 10S", "2H 3H 4H 5H 7C"], stock="2C"), "call")
    assert game.result.explain() == ["Seat 0 holds 51, and scores 1.", "Seat 1 holds 0, and scores 1."]


def test_a_move_that_only_the_variant_forbids_is_not_refused_for_the_parents_reason():
    def legal_moves(self, state):
        return [
            move for move in ThirtyOne.legal_moves(self, state) if move.kind != "knock" or self.value(state.hand) > 20
        ]

    mine(ThirtyOne, legal_moves=legal_moves)
    hands = ["AS KS 2H", "2C 3C 4H"]
    with pytest.raises(IllegalMove, match="You cannot knock now"):
        Game.position("mine", hands, stock="9D", to_move=1).play("knock")
    with pytest.raises(IllegalMove, match="Someone has knocked already"):
        played(Game.position("mine", hands, stock="9D"), "knock", "knock")


# Faulty games


def returns(value):
    return lambda *_: value


def offering(*moves, phase="turn"):
    return lambda self, state: Plain.legal_moves(self, state) + [*map(Move.parse, moves)] * (state.phase == phase)


def changing(change):
    return lambda self, state: Plain.end_turn(self, change(state))


def divide_by_zero(*_):
    return 1 / 0


def counting(answer):
    """A method whose answer depends on how often it has been called."""
    calls = count()
    return lambda self, given: answer(self, given, next(calls))


REFUSED = {
    "subclass of PointsRules": {"base": LivesRules.__base__},
    "how many can play.*how many cards.*kinds of move.*no legal_moves method": {"base": PointsRules},
    "one of the built-in games": {"name": "thirty-one"},
    "lower-case letters": {"name": "My Game"},
    "hand_size must be a whole number": {"hand_size": "3"},
    "most_players must be a whole number from 2 to 9": {"most_players": 20},
    "kinds must be a tuple": {"kinds": ("bid",)},
    "kinds must include 'discard'": {"kinds": ("draw", "knock")},
    "clockwise must be True or False": {"clockwise": "yes"},
    "length must be the name of one of its options": {"length": "rounds"},
    "card_points must give whole numbers by rank": {"card_points": {"Ace": 1}},
    "'ZZ' is not a card": {"pack": ["ZZ"]},
    "no card twice": {"pack": Plain.pack * 2},
    "pack has 8 cards": {"pack": "AS AH AC AD KS KH KC KD"},
    "seed cannot be an option": {"seed": option(1)},
    "title cannot be an option": {"title": option(1)},
    "target cannot be an option": {"target": "50"},
    "suits cannot be an option": {"__annotations__": {"suits": list}, "suits": []},
    "target must be a whole number, 1 or more": {"target": 0},
    "value must be a method": {"value": 3},
    "words must be a dict": {"words": ["Hello"]},
    "holds en.toml": {"words": Path("nowhere")},
    "words for 'blurb' cannot be read": {"words": {"blurb": "{"}},
    "use {whom}, which that sentence is not given. It may use {who}": {"words": {"table.prompts.turn": "{whom}"}},
    "sentence 'referee.who' cannot be put into words": {"words": {"referee.who": "{best:a|b|c}"}},
    "sentence 'value.mine' cannot be put into words": {"explain_value": lambda self, hand: self.say("value.mine")},
    "explain_value must return a Message": {"explain_value": returns("A lot.")},
    r"in divide_by_zero on line \d+, it raised ZeroDivisionError": {"value": divide_by_zero},
    "value must return a whole number or a half.*None": {"value": returns(None)},
    "value must return a whole number or a half.*nan": {"value": returns(float("nan"))},
    "in another order": {"value": lambda self, hand: self.points(hand[0])},
    "best_value, the most.*not 0": {"value": returns(0)},
    "but best_value is 5": {"best_value": 5},
    "list of one or more Moves": {"legal_moves": returns(["draw"])},
    "lists a move twice": {"legal_moves": offering("draw")},
    "two different answers": {"legal_moves": counting(lambda _, state, n: [Move("draw" if n % 2 else "knock")])},
    "only discards are possible": {"legal_moves": offering("knock", phase="discard")},
    "only after a draw": {"legal_moves": offering("discard AS")},
    "names one card of the hand": {"legal_moves": offering("discard RJ", phase="discard")},
    "A swap names": {"kinds": (*Plain.kinds, "swap"), "legal_moves": offering("swap AS for KS")},
    "A take names": {"kinds": (*Plain.kinds, "take"), "legal_moves": offering("take")},
    "The layout is empty": {"kinds": (*Plain.kinds, "pickup"), "legal_moves": offering("pickup")},
    "The stock is empty": {"begin": lambda self, state: state.changed(stock=(), swept=state.stock)},
    "knocked or called already": {"end_turn": lambda self, state: state},
    "must return the State that follows a move": {"end_turn": returns(None)},
    "must each be a tuple": {"end_turn": changing(lambda state: state.changed(stock=list(state.stock)))},
    "Every card must be": {"end_turn": changing(lambda state: state.changed(stock=state.stock[1:]))},
    "seat 7, which is not playing": {"end_turn": lambda self, state: state.changed(seat=7)},
    "round_points must return a list.*None": {"round_points": returns(None)},
    r"round_points must return a list.*\[1\]": {"round_points": returns([1])},
    "totals are not the old totals": {"standing_after": lambda self, before, points: before},
    "more lives than they have": {"base": ThirtyOne, "round_points": lambda self, finish: [-9] * len(finish.totals)},
    "result has no explanation": {"explain_points": returns(())},
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_faulty_game_is_refused_with_the_reason_and_harms_no_other(fault):
    before = dict(GAMES)
    with pytest.raises(CardlabError, match=fault):
        mine(**REFUSED[fault])
    assert before == GAMES
    assert hand_value("thirty-one", "AS KS QS") == 31


def test_a_variant_without_a_name_does_not_replace_its_parent():
    with pytest.raises(CardlabError, match="no name of its own"):

        @register_game
        class Nameless(GAMES["schwimmen"]):
            lives = 1

    assert Game("schwimmen").totals == [4, 4]


@pytest.mark.parametrize("not_a_game", [3, object, Chinese51(), PointsRules])
def test_only_a_whole_game_can_be_registered(not_a_game):
    with pytest.raises(CardlabError, match=r"takes a subclass|cannot be registered"):
        register_game(not_a_game)


def show_the_stock(state):
    return state.changed(event=state.event._replace(swept=state.stock[-1:]))


def turn_the_stock(self, state, calls):
    cut = calls % 7
    return Plain.end_turn(self, state.changed(stock=state.stock[cut:] + state.stock[:cut]))


FOUND_IN_WHOLE_GAMES = {
    "A round went on for 40 moves": {"kinds": ("pass",), "legal_moves": returns([Move("pass")])},
    "Nobody had won after 5 rounds": {"round_points": lambda self, finish: [0] * len(finish.totals)},
    "explain_refusal must return a Message": {"explain_refusal": returns("No.")},
    "which should be hidden": {"end_turn": changing(show_the_stock)},
    "does not replay": {"end_turn": counting(turn_the_stock)},
    "does not name its winner": {"words": {"standing.won": "The end."}},
    "referee scores these hands differently": {"round_points": counting(lambda _, end, n: [n] * len(end.totals))},
    "out of the game scored": {"base": ThirtyOne, "round_points": lambda self, end: [-1] + [0] * (len(end.totals) - 1)},
    "could not be dealt.*ZeroDivisionError": {
        "risky": option(False),
        "begin": lambda self, state: divide_by_zero() if self.risky else state,
    },
}


@pytest.mark.parametrize("fault", FOUND_IN_WHOLE_GAMES)
def test_check_game_finds_what_the_short_trial_cannot(fault, monkeypatch):
    if fault.startswith(("A round", "Nobody")):
        monkeypatch.setattr(testing, "_MOST_MOVES", 40 if fault.startswith("A round") else 1000)
        monkeypatch.setattr(testing, "_MOST_ROUNDS", 5)
    mine(**FOUND_IN_WHOLE_GAMES[fault])
    with pytest.raises(CardlabError, match=fault):
        check_game("mine")
