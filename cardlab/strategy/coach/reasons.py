"""Advice in words: what the hand needs, what the others have given away, and so what to do."""

from collections import Counter
from collections.abc import Iterator

from cardlab.bitmasks import cards_of
from cardlab.cards import Cards
from cardlab.chance import Chance
from cardlab.moves import Move
from cardlab.probability.counting import best_hand, of_suit, outs, unseen
from cardlab.strategy.coach.advice import Advice
from cardlab.strategy.rollout import rollout_of
from cardlab.strategy.sampling import Sampler
from cardlab.text.messages import Message, Seat, say
from cardlab.view import SeatView

_GLIMPSES = 100
_CONFIDENT = 0.7


def observe(view: SeatView, hand: Cards, suit: str = "") -> list[Message]:
    """Facts that help with the choice, but do not give the answer away."""
    return [describe_hand(view, hand, suit or view.rules.main_suit(hand)), *_others(view)]


def explain(view: SeatView, advice: Advice) -> list[Message]:
    kept = view.hand_after(advice.best) if view.phase == "discard" else view.hand
    suit = view.rules.main_suit(view.hand_after(advice.best))
    if _gives_up_longest(view, kept, advice.best):
        lines = [*observe(view, kept), say("coach.best.change", move=advice.best.describe(), suit=_suit(suit))]
    else:
        lines = [*observe(view, kept, suit), _recommend(view, advice.best)]
    if rivals := [option.move.describe() for option in advice.options[1:] if not option.mistake]:
        lines.append(say("coach.too_close", moves=rivals[:2]))
    return lines


def _gives_up_longest(view: SeatView, hand: Cards, move: Move) -> bool:
    """Whether the move gives up the longest suit for a shorter one, without making a flush."""
    rules, after = view.rules, view.hand_after(move)
    longest, chosen = (len(of_suit(hand, rules.main_suit(cards))) for cards in (hand, after))
    return chosen < longest and not rules.is_complete(after)


def _suit(suit: str) -> Message:
    return say(f"view.suits.{suit}")


def describe_hand(view: SeatView, hand: Cards, suit: str) -> Message:
    rules, lead = view.rules, "held" if hand == view.hand else "kept"
    hand = best_hand(rules, hand) if rules.value(best_hand(rules, hand)) else hand
    value = rules.value(hand)
    if view.phase in ("answer", "declare"):
        return say("coach.hand.final" if value else "coach.hand.mixed", value=value)
    held = say(f"coach.hand.{lead}_value", value=value)
    if not view.stock_size or (view.caller is not None and view.phase == "discard"):
        return say("coach.hand.last", held=held)
    if not rules.is_complete(hand):
        count, suits = len(of_suit(hand, suit)), [card.suit for card in unseen(view)]
        name = say(f"coach.suits.{suit}", count=count)
        jokers = say("coach.hand.jokers") if any(not card.suit for card in hand) else ""
        held = say(f"coach.hand.{lead}_suit", count=count, suit=name, jokers=jokers)
        wild = say("coach.hand.wild", count=suits.count("")) if "" in suits else ""
        return say("coach.hand.unseen", held=held, more=suits.count(suit), wild=wild)
    better = len(outs(rules, hand, unseen(view)))
    return say("coach.hand.outs" if better else "coach.hand.no_outs", held=held, more=better)


def _others(view: SeatView) -> Iterator[Message]:
    """What sampling the hidden cards suggests, where it bears on the move."""
    rules, sampler, chance = view.rules, Sampler(view), Chance("glimpse", *view.hand)
    worlds = [sampler.world(chance) for _ in range(_GLIMPSES)]
    if danger := rollout_of(rules).danger(view, worlds):
        yield say(f"coach.others.{danger[0]}", how_often=how_often(danger[1] / _GLIMPSES))
    elif view.phase in ("turn", "discard"):
        seat = worlds[0].following[view.seat]
        suit, times = Counter(rules.main_suit(cards_of(world.hands[seat])) for world in worlds).most_common(1)[0]
        if times >= _CONFIDENT * _GLIMPSES:
            yield say("coach.others.collects", who=Seat(seat), suit=_suit(suit))


def how_often(share: float) -> Message:
    tenths = round(10 * share)
    return say(f"coach.often.{'never' if not tenths else 'always' if tenths == 10 else 'tenths'}", tenths=tenths)


def _recommend(view: SeatView, best: Move) -> Message:
    rules, after = view.rules, view.hand_after(best)
    if best.kind not in ("take", "swap", "pickup"):
        return say("coach.best.plain", move=best.describe())
    after = best_hand(rules, after)
    suit, before = rules.main_suit(after), len(of_suit(view.hand, rules.main_suit(view.hand)))
    if rules.value(after) > rules.value(view.hand):
        return say("coach.best.value", move=best.describe(), value=rules.value(after))
    if not rules.is_complete(view.hand) and (count := len(of_suit(after, suit))) > before:
        return say("coach.best.longer", move=best.describe(), count=count, suit=_suit(suit))
    had, has = (rules.suit_points(cards).get(suit, []) for cards in (view.hand, after))
    key = "higher" if len(has) == len(had) and sum(has) > sum(had) else "plain"
    return say(f"coach.best.{key}", move=best.describe(), suit=_suit(suit))
