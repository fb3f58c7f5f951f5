"""Giving one seat a hand of another value, while the other seats keep theirs."""

from collections.abc import Sequence

from cardlab import CardlabError
from cardlab.cards import JOKERS, Cards
from cardlab.chance import Chance
from cardlab.rules.base import Rules
from cardlab.teaching.hand_builder import HandBuilder
from cardlab.teaching.hand_search import Wanted


def count_jokers(hand: Cards) -> int:
    return sum(card in JOKERS for card in hand)


def change_hand(rules: Rules, before: Sequence[Cards], seat: int, wanted: Wanted) -> list[Cards]:
    """All the hands, with `seat`'s as wanted. Worthless hands give up their cards if it needs them."""
    hands = list(before)
    kept = [
        hand for other, hand in enumerate(hands) if other != seat and hand and (rules.value(hand) or not wanted.value)
    ]
    builder = HandBuilder(Chance("explore"), sum(kept, ()), rules)
    suits = [card.suit for card in rules.counting(hands[seat]) if card.suit][:1]
    try:
        hands[seat] = builder.worth(wanted.value, suits, wanted.jokers)
    except CardlabError as shortage:
        try:
            return _deal_again(rules, before, seat, wanted)
        except CardlabError:
            raise shortage from None
    clashing = [other for other, hand in enumerate(hands) if other != seat and set(hand) & set(hands[seat])]
    builder.named([card for other, hand in enumerate(hands) if other not in clashing for card in hand])
    for other in clashing:
        hands[other] = builder.mixed()
    return hands


def _deal_again(rules: Rules, hands: Sequence[Cards], seat: int, new_hand: Wanted) -> list[Cards]:
    """Make room for `seat`'s new hand by giving the others different cards of the same values."""
    wanted = {seat: new_hand}
    kept: Cards = ()
    for other, hand in enumerate(hands):
        if other == seat or not hand:
            continue
        value = rules.value(hand)
        if value and (value != int(value) or not rules.is_complete(hand)):
            kept += hand  # the builder cannot make a short flush, or three of a kind
        else:
            wanted[other] = Wanted(int(value), count_jokers(hand) if value else 0)
    order = sorted(wanted, key=lambda other: -wanted[other].value)
    dealt = HandBuilder(Chance("explore"), kept, rules).all_worth([wanted[other] for other in order])
    return list((dict(enumerate(hands)) | dict(zip(order, dealt, strict=True))).values())
