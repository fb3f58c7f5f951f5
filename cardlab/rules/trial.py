"""Checks on what a game's methods return. `register_game` makes them in a few rounds, `check_game` in whole games."""

import sys
import traceback
from collections import Counter

from cardlab.cards import Cards
from cardlab.chance import Chance
from cardlab.errors import CardlabError
from cardlab.moves import Move
from cardlab.result import Finish
from cardlab.rules.base import Rules
from cardlab.state import Standing, State
from cardlab.text.messages import Message, say

_TRIAL_ROUNDS, _TRIAL_MOVES = 5, 100


class BrokenPromise(CardlabError):
    """A game has broken a rule that all games must keep."""


def require(holds: object, key: str, /, **params: object) -> None:
    if not holds:
        raise BrokenPromise(say(f"conformance.{key}", **params))


def play_trial(rules: Rules) -> None:
    for number in range(_TRIAL_ROUNDS):
        _play_round(rules, Chance("trial", number))


def _play_round(rules: Rules, chance: Chance) -> None:
    """Deal a full table, and make random moves."""
    seats = tuple(range(rules.most_players))
    needed = len(rules.deal_order(0, seats)) + rules.turned_up + 1
    require(len(rules.pack) >= needed, "small_pack", count=len(rules.pack), needed=needed, players=len(seats))
    deck, standing = tuple(chance.shuffled(rules.pack)), rules.opening_standing(len(seats))
    hands = [deck[seat :: len(seats)][: rules.hand_size] for seat in seats]
    for hand in hands:
        check_hand(rules, hand)
    finish = Finish("empty-stock", {seat: rules.worth(hands[seat], "empty-stock") for seat in seats}, standing.totals)
    _check_points(rules, standing, rules.round_points(finish))
    state = rules.deal(deck, 0, standing)
    for _ in range(_TRIAL_MOVES):
        if state.result:
            check_result(rules, standing, state)
            return
        check_legal_moves(rules, state)
        move = chance.choice(rules.legal_moves(state))
        state = check_move_made(rules, state, move, rules.apply(state, move))


def check_hand(rules: Rules, hand: Cards) -> None:
    value = rules.value(hand)
    require(type(value) in (int, float) and value >= 0 and value % 0.5 == 0, "value", hand=hand, value=_short(value))
    require(rules.value(hand[::-1]) == value, "value_changes", hand=hand)
    best = rules.best_value
    require(type(best) is int and best > 0, "best_value", best=_short(best))
    require(int(value) <= best, "above_best", hand=hand, value=value, best=best)
    check_message("explain_value", rules.explain_value(hand))


def check_message(method: str, message: object) -> None:
    require(isinstance(message, Message) and message.text(), "message", method=method, value=_short(message))


def check_legal_moves(rules: Rules, state: State) -> None:
    moves = rules.legal_moves(state)
    are_moves = isinstance(moves, list) and moves and all(isinstance(move, Move) and move.well_formed for move in moves)
    require(are_moves, "legal_moves", value=_short(moves))
    require(len(set(moves)) == len(moves), "repeated_move")
    require(set(rules.legal_moves(state)) == set(moves), "moves_change")
    for move in moves:
        require(move.kind in rules.kinds, "unlisted_kind", kind=move.kind)
        if obstacle := _obstacle(state, move):
            require(False, "impossible_move", move=str(move), obstacle=say(f"conformance.obstacles.{obstacle}"))


def _obstacle(state: State, move: Move) -> str | None:
    """What keeps a move from being made under any rules at all."""
    kind, cards = move.kind, move.cards
    if (kind == "discard") != (state.phase == "discard"):
        return "early_discard" if kind == "discard" else "must_discard"
    if kind in ("discard", "swap", "take"):
        given = cards[:1] if kind == "swap" else cards
        count = {"discard": 1, "swap": 2, "take": max(1, len(state.layout))}[kind]
        if not (len(cards) == len(set(cards)) == count and set(given) <= set(state.hand)):
            return kind
    if kind == "swap" and cards[1] not in state.layout:
        return kind
    if (kind == "draw" and not state.stock) or (kind in ("pickup", "take") and not state.layout):
        return "no_stock" if kind == "draw" else "no_layout"
    return "second_ender" if kind in ("call", "knock") and state.ender is not None else None


def check_move_made(rules: Rules, before: State, move: Move, after: State) -> State:
    is_next_state = isinstance(after, State) and after.event is not None and after.event is not before.event
    require(is_next_state, "next_state", move=str(move), value=_short(after))
    places = (*after.hands, after.stock, after.layout, after.swept)
    require(all(isinstance(place, tuple) for place in places), "tuples")
    found, pack = Counter(sum(places, ())), Counter(rules.pack)
    require(found == pack, "cards", cards=[*(found - pack), *(pack - found)])
    require(after.seat in after.playing, "seat", seat=_short(after.seat))
    return after


def check_result(rules: Rules, before: Standing, end: State) -> None:
    assert end.result is not None
    _check_points(rules, before, end.result.points)
    require((told := end.result.explain()) and all(told), "explanation")
    for hand in filter(None, end.hands):
        check_hand(rules, hand)


def _check_points(rules: Rules, before: Standing, points: list[int]) -> None:
    are_whole = isinstance(points, list) and [type(gain) for gain in points] == [int] * len(before.totals)
    require(are_whole, "points", points=_short(points))
    require(all(seat in before.playing or not gain for seat, gain in enumerate(points)), "out_scores")
    after = rules.standing_after(before, points)
    require(list(after.totals) == [sum(pair) for pair in zip(before.totals, points, strict=True)], "totals")
    require(not rules.starting_lives or (after.playing and min(after.totals) >= 0), "lives", lives=list(after.totals))


def _short(value: object) -> str:
    return repr(value)[:80]


def explain_exception(fault: Exception) -> Message:
    """What went wrong, and if possible in which of the game's own methods or sentences."""
    if isinstance(fault, BrokenPromise):
        return fault.message
    where: Message | str = ""
    for frame, line in traceback.walk_tb(fault.__traceback__):
        if frame.f_code is Message.text.__code__:
            return say("conformance.sentence", key=repr(frame.f_locals["self"].key))
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        is_generated = frame.f_code.co_filename == "<string>"  # as a dataclass's methods are
        if package != "cardlab" and package not in sys.stdlib_module_names and not is_generated:
            where = say("conformance.in_method", name=frame.f_code.co_name, line=line)
    cause = fault.message if isinstance(fault, CardlabError) else str(fault)
    return say("conformance.raised", kind=type(fault).__name__, cause=cause, where=where)
