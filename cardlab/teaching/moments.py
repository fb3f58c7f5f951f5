"""Moments of a turn, for the question "Is this allowed?": an example of each, and what a player might try in it."""

from dataclasses import dataclass, replace
from functools import singledispatch

from cardlab.cards import Card, Cards, spell
from cardlab.game import Game
from cardlab.rules.base import Rules

Questions = dict[str, tuple[object, ...]]  # fields of a Moment, each with the values that a person may choose from
_FIRST_MOVES = {"drawn": "draw", "picked_up": "pickup"}


@dataclass(frozen=True)
class Moment:
    """Where seat 0 is in its turn, as a person would describe it. This class suits any game, and a game may extend it.

    In the example, seat 0 holds hearts and its rival clubs. The layout is diamonds and the stock is spades.
    """

    rules: Rules
    moment: str = "turn"
    hand: str = "mixed"
    layout: int = 3  # how many cards it holds, in a game that asks
    knocked: bool = False
    stock: bool = True  # whether it has cards

    def questions(self) -> Questions:
        """What the person is asked. The hand is left out unless it bears on what is allowed."""
        halfway = [moment for moment, kind in _FIRST_MOVES.items() if kind in self.rules.kinds]
        questions: Questions = {"moment": ("turn", *halfway, *["done"] * bool(self.rules.way_out))}
        games = [replace(self, moment="turn", hand=hand, knocked=False).example() for hand in ("mixed", "flush")]
        poor, good = ({move.kind for move in game.legal_moves()} for game in games)
        return questions if poor == good else questions | {"hand": ("mixed", "flush")}

    def example(self) -> Game:
        """A game that has reached this moment. Raises CardlabError if the rules allow no such thing."""
        stock = self.suit("S")[: 3 if self.stock else int(self.moment == "drawn")]
        layout = self.suit("D")[::-1][: self.layout_size()]
        hands = [self.own_hand(), self.cards("flush", "C")]
        options, to_move = self.rules.options(), int(self.rival_starts())
        game = Game.position(self.rules.name, hands, layout=layout, stock=stock, to_move=to_move, seed=0, **options)
        for move in self.lead_up():
            game.play(move)
        return game

    def suit(self, suit: str) -> Cards:
        """The pack's cards of one suit, best first."""
        return tuple(Card(spade.rank + suit) for spade in self.rules.one_suit)

    def cards(self, hand: str, suit: str = "H") -> Cards:
        """A hand that is "mixed", or a flush: the "best", a "low" one, or a "flush" that is just short of the best."""
        cards, size, value = self.suit(suit), self.rules.hand_size, self.rules.value
        if hand == "mixed":
            return (*cards[1:size], self.suit("S")[-1])
        if hand == "flush":
            flushes = [(*cards[: size - 1], last) for last in cards[size - 1 :]]
            return next((flush for flush in flushes if value(flush) < self.rules.best_value), cards[:size])
        return cards[:size] if hand == "best" else cards[-size:]

    def own_hand(self) -> Cards:
        return self.cards(self.hand)

    def layout_size(self) -> int:
        return max(self.rules.turned_up, 1)

    def rival_starts(self) -> bool:
        return self.knocked or self.moment == "done"

    def lead_up(self) -> list[str]:
        """The moves that lead from the example's position to this moment."""
        knock = ["knock"] if self.knocked and self.moment != "done" else []
        return [*knock, _FIRST_MOVES[self.moment]] if self.moment in _FIRST_MOVES else knock

    def attempts(self, game: Game) -> dict[str, str]:
        """What the player might try in the example `game`: a name for each attempt, and the move."""
        hand, way_out = game.state.hands[0], self.rules.way_out
        if self.moment == "turn":
            tries = {"draw": "draw", "pickup": "pickup", **self._trades(hand, game.state.layout), way_out: way_out}
            return self._in_this_game(tries | {"discard_first": f"discard {hand[0]}"}) | {"skip": "pass"}
        discard_new, discard_old = f"discard {hand[-1]}", f"discard {hand[0]}"
        tries = {
            "drawn": {"discard_drawn": discard_new, "discard_other": discard_old, "take": "take"},
            "picked_up": {"discard_picked": discard_new, "discard_other": discard_old},
        }.get(self.moment, {})
        return self._in_this_game(tries | {way_out: way_out})

    def _trades(self, hand: Cards, layout: Cards) -> dict[str, str]:
        size = max(1, len(layout))
        trades = {"take": f"take {spell(hand[:size])}"}
        if 1 < size < self.rules.layout_places:
            trades["take_part"] = f"take {hand[0]}"
        if size > 1:
            trades["take_back"] = f"take {spell(hand[1:size] + layout[:1])}"
        return trades | {"swap": f"swap {hand[0]} for {(layout or hand[1:])[0]}"}

    def _in_this_game(self, tries: dict[str, str]) -> dict[str, str]:
        return {name: move for name, move in tries.items() if move.partition(" ")[0] in self.rules.kinds}


@singledispatch
def start_of_turn(rules: Rules) -> Moment:
    """The moment that is shown first. A game registers its own subclass of Moment here."""
    return Moment(rules)
