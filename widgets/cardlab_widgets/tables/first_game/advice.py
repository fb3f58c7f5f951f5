"""A sentence of advice for each moment. It is worked out from the learner's own view, so it holds for any cards."""

from typing import NamedTuple

from cardlab import Move
from cardlab.cards import Cards, in_order
from cardlab.moves import CALL, CHALLENGE, DECLARE, DRAW, PASS
from cardlab.text.messages import Message, Seat, say
from cardlab.view import SeatView
from cardlab_widgets.tables.first_game.building import best_discard, best_trade, collected

_WORTH_A_CALL, _WORTH_A_CHALLENGE = 43, 47


class Tip(NamedTuple):
    words: Message
    move: Move | None = None  # what it suggests


def tip_for(view: SeatView) -> Tip | None:
    """Advice on the learner's move. While others play, a remark on their last one, if it needs any."""
    if not view.legal_moves:
        return _while_waiting(view)
    if view.phase == "declare":
        return _tip(view, "declare", DECLARE)
    return {"discard": _on_discarding, "answer": _on_answering, "turn": _on_beginning}[view.phase](view)


def tip_to_try(view: SeatView, answer: Move) -> Tip:
    """For a call that is being answered again, the other way."""
    return _tip(view, f"try_{answer.kind}", answer)


def _tip(view: SeatView, key: str, move: Move | None, /, **params: object) -> Tip:
    return Tip(view.rules.say(f"first_game.advice.{key}", **params), move)


def _suit(cards: Cards) -> Message:
    return say(f"first_game.suits.{cards[0].suit}", count=len(cards))


def _on_discarding(view: SeatView) -> Tip:
    rules, move = view.rules, best_discard(view)
    hand = view.hand_after(move)
    kept, drawn = collected(rules, hand), view.history[-1].gained if view.history else ()
    if not drawn:
        key = "open"
    elif move.cards == drawn:
        key = "throw_back"
    elif rules.is_complete(hand):
        key = "improve" if move.cards[0].suit == kept[0].suit else "complete"
    else:
        key = "keep"
    return _tip(view, key, move, card=move.cards, drawn=drawn, suit=_suit(kept), count=len(kept))


def _on_beginning(view: SeatView) -> Tip:
    rules, value = view.rules, view.rules.value(view.hand)
    if trade := best_trade(view):
        hand = view.hand_after(trade)
        kept, given = collected(rules, hand), tuple(card for card in trade.cards if card in view.hand)
        wanted = in_order(card for card in kept if card in view.layout)
        key = "take_all" if len(given) == rules.hand_size else trade.kind
        key += "_best" * (rules.value(hand) == rules.best_value and key != "take_all")
        return _tip(view, key, trade, wanted=wanted, given=in_order(given), suit=_suit(kept), count=len(kept))
    if CALL in view.legal_moves and value < _WORTH_A_CALL:
        return _tip(view, "low", DRAW, value=value)
    if CALL in view.legal_moves:
        return _tip(view, "call_best" if value == rules.best_value else "call", CALL, value=value)
    kept = collected(rules, view.hand)
    key = "sweep" if rules.draw_sweeps(view.layout) else "draw"
    if any(card.suit == kept[0].suit for card in view.layout):
        key = "draw_instead"  # a take would cost as many of the suit as it gave
    lacking = rules.hand_size - len(kept)
    return _tip(view, key, DRAW, count=lacking, suit=say(f"first_game.suits.{kept[0].suit}", count=lacking))


def _on_answering(view: SeatView) -> Tip:
    value = view.rules.value(view.hand)
    key, move = ("challenge", CHALLENGE) if value >= _WORTH_A_CHALLENGE else ("pass", PASS)
    return _tip(view, key, move, caller=Seat(view.caller or 0), value=value)


def _while_waiting(view: SeatView) -> Tip | None:
    value = view.rules.value(view.hand)
    if view.caller == view.seat:
        return _tip(view, "called", None)
    if view.caller is not None or not any(event.seat == view.seat for event in view.history):
        return None
    if value == view.rules.best_value:
        return _tip(view, "kept_quiet", None)
    return _tip(view, "wait", None, value=value) if value else None
