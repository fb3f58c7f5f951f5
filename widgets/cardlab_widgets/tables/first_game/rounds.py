"""The three stacked rounds, and the opponents who play them.

Each round is planned, but nobody has to keep to the plan. Fox is always dealt a flush and calls before long, so a
round is short whatever the learner does.
"""

from dataclasses import dataclass
from typing import NamedTuple

from cardlab import Game, Move
from cardlab.bots import Bot
from cardlab.cards import Cards, read_cards
from cardlab.moves import CALL, CHALLENGE, DECLARE, DRAW, PASS
from cardlab.rules.base import Rules
from cardlab.view import SeatView
from cardlab_widgets.tables.first_game.building import best_discard, best_trade

GAME, PLAYERS = "chinese-51", 3
_CHALLENGES_WITH = 40


class StackedRound(NamedTuple):
    hands: tuple[str, str, str]  # the learner's, Fox's and Owl's. The starter has six cards.
    stock: str
    waits: int  # how many turns an opponent plays before it will call


ROUNDS = (
    # The learner discards, draws to 47 and calls. Fox challenges with 42, and loses.
    StackedRound(("KH QH 9H 7H 8C 3S", "KC JC 10C 7C 5C", "AD 9D 8D 4D 6S"), "2S 6D AH 4S 5S", waits=4),
    # The learner takes two spades to make 43. Fox calls with 41, so a pass is safe and a challenge wins.
    StackedRound(("AS 9S 6S 8D 3C", "KH 10H 9H 7H 5H 10S", "QD 9D 7D 5D 4D"), "7S", waits=1),
    # The learner takes one diamond, draws in vain, and swaps the last one out of a full layout to make 51.
    StackedRound(("AD KD QD 5C 2S", "KC QC 9C 7C 4C", "KS 9S 8S 6S AH JD"), "7H 4H 3H 10D", waits=5),
)


def open_game(rules: Rules) -> Game:
    return Game(GAME, PLAYERS, seed=0, starter=0, deck=_deck(rules, 1), **rules.options())


def deal_next(game: Game) -> None:
    game.deal(_deck(game.rules, game.round + 1))


def _deck(rules: Rules, number: int) -> Cards:
    """The order of the pack that deals this round's hands. The start moves on one seat each round."""
    stacked = ROUNDS[number - 1]
    hands = [iter(read_cards(hand)) for hand in stacked.hands]
    order = rules.deal_order(number - 1, tuple(range(PLAYERS)))
    return (*(next(hands[seat]) for seat in order), *read_cards(stacked.stock))


def is_stacked(game: Game) -> bool:
    """Whether a saved game was dealt from these rounds."""
    if (game.name, game.players) != (GAME, PLAYERS) or game.round > len(ROUNDS):
        return False
    decks = [_deck(game.rules, number) for number in range(1, game.round + 1)]
    return all((played.deck or ())[: len(deck)] == deck for played, deck in zip(game.rounds, decks, strict=True))


@dataclass(frozen=True)
class SparringPartner(Bot):
    """It plays sensibly by its own cards, but never takes the layout, and is slow to call."""

    def _decide(self, view: SeatView) -> Move:
        if view.phase == "declare":
            return DECLARE
        if view.phase == "answer":
            return CHALLENGE if view.rules.value(view.hand) >= _CHALLENGES_WITH else PASS
        if view.phase == "discard":
            return best_discard(view)
        turns = sum(event.seat == view.seat and event.move != DRAW for event in view.history)
        if CALL in view.legal_moves and turns >= ROUNDS[view.round - 1].waits:
            return CALL
        trade = best_trade(view)
        return trade if trade and trade.kind == "swap" else DRAW
