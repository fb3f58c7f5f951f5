"""What a move does to the mover's hand, in words. All of it can be checked by counting the cards on show."""

from itertools import combinations

from cardlab.cards import Cards, in_order
from cardlab.moves import Move
from cardlab.probability.counting import of_suit, outs, unseen
from cardlab.text.messages import Message, say
from cardlab.view import SeatView


def kept_after(view: SeatView, move: Move) -> Cards:
    """The hand that a move leaves. After a pick-up it is the best that can be kept, with the new card in it."""
    rules, after = view.rules, view.hand_after(move)
    if len(after) == rules.hand_size:
        return after
    return max((hand for hand in combinations(after, rules.hand_size) if after[-1] in hand), key=rules.value)


def left_on_offer(view: SeatView, move: Move) -> Cards:
    """The face-up cards that the next player is sure to be offered."""
    rules, layout = view.rules, view.layout
    if move.kind in ("draw", "pickup"):
        return () if rules.draw_sweeps(layout) or rules.layout_places == 1 else layout
    after = view.hand_after(move)
    return rules.on_offer(tuple(card for card in (*layout, *view.hand) if card not in after))


def describe_effect(view: SeatView, move: Move) -> list[Message]:
    rules = view.rules
    if move.kind == "draw":
        return [_draw(view), *[say("effects.sweeps")] * rules.draw_sweeps(view.layout)]
    if move.cards or move.kind == "pickup":
        return _exchange(view, kept_after(view, move))
    key = {rules.way_out: "stop", "pass": "keep_quiet" if view.phase == "declare" else "pass"}.get(move.kind, move.kind)
    return [rules.say(f"effects.{key}", value=rules.value(view.hand))]


def _draw(view: SeatView) -> Message:
    rules, hidden = view.rules, unseen(view)
    count, suit = len(outs(rules, view.hand, hidden)), rules.main_suit(view.hand)
    key = ("raises" if count else "useless") if rules.is_complete(view.hand) else "suit"
    name = say(f"view.suits.{suit}")
    return say(f"effects.draw.{key}", count=count, unseen=len(hidden), suit=name, value=rules.value(view.hand))


def _exchange(view: SeatView, after: Cards) -> list[Message]:
    rules, whole_turn = view.rules, view.phase == "turn"
    before, value, was_complete = rules.value(view.hand), rules.value(after), rules.is_complete(view.hand)
    if not rules.is_complete(after):
        return [*[say("effects.breaks", before=before)] * was_complete, _collection(view, after)]
    if not whole_turn:
        key = "keeps"
    elif not was_complete:
        key = "completes"
    else:
        key = "raises" if value > before else "lowers" if value < before else "same"
    return [say(f"effects.{key}", before=before, value=value, stop=Move(rules.way_out).describe())]


def _collection(view: SeatView, after: Cards) -> Message:
    suit = view.rules.main_suit(after)
    held = in_order(of_suit(after, suit))
    key = "collects" if all(card.suit for card in held) else "collects_with_jokers"
    return say(f"effects.{key}", count=len(held), suit=say(f"coach.suits.{suit}", count=len(held)), cards=held)
