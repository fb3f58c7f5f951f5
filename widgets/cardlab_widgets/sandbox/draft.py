"""A position that is being set up. It may be unfinished or mistyped: nothing is judged until it is played from."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cardlab import CardlabError, Game
from cardlab.cards import Cards, read_cards, read_places, spell, without
from cardlab.chance import Chance
from cardlab.errors import error
from cardlab.rules.base import Rules
from cardlab.rules.register import make_rules
from cardlab.spellings.numbers import read_number
from cardlab.spellings.text import plain
from cardlab.text.messages import NEUTRAL, Text, say


def _under_the_stock(rules: Rules, used: Cards) -> Cards:
    return without(Chance("sandbox").shuffled(rules.pack), used)


def example() -> Game:
    name, hands, layout = "chinese-51", ["AH KH 9H 4C 2S", "QS JS 8S 6S 3D", "KC 10C 7C 9D 5D"], "QH 7H"
    stock = _under_the_stock(make_rules(name, {}), read_cards([*hands, layout]))
    return Game.position(name, hands, layout=layout, stock=stock, seed=0)


@dataclass
class Draft:
    game: str
    options: dict[str, Any]
    players: int
    cards: dict[str, str]  # the text of each place, as it was typed or as taps have spelt it
    fill: bool  # whether the cards that are not named go under the stock
    totals: str
    to_move: int

    def __post_init__(self) -> None:
        if self.to_move not in range(self.rules.check_players(self.players)):
            raise ValueError(self.to_move)

    @classmethod
    def of(cls, game: Game) -> Draft:
        """The position from which the game's last round began."""
        rules, opening = game.rules, game.rounds[-1].states[0]
        # Where the stock ends as `fill` would end it, only its top need be named.
        rest = _under_the_stock(rules, sum(opening.hands, opening.layout))
        tops = (opening.stock[:count] for count in range(len(opening.stock) + 1))
        top = next((top for top in tops if top + without(rest, top) == opening.stock), None)
        cards = {f"seat-{seat}": spell(hand) for seat, hand in enumerate(opening.hands)}
        cards |= {"layout": spell(opening.layout), "stock": spell(opening.stock if top is None else top)}
        fresh = opening.totals == rules.opening_standing(game.players).totals
        totals = "" if fresh else " ".join(map(str, opening.totals))
        return cls(rules.name, rules.options(), game.players, cards, top is not None, totals, opening.seat)

    @property
    def rules(self) -> Rules:
        return make_rules(self.game, self.options)

    @property
    def seats(self) -> list[str]:
        return [f"seat-{seat}" for seat in range(self.players)]

    @property
    def places(self) -> dict[str, Text]:
        """The label of each place that cards can be put: the seats, then the layout, then the stock."""
        seats = {place: NEUTRAL.label(seat) for seat, place in enumerate(self.seats)}
        return seats | {"layout": self.rules.say("table.layout"), "stock": say("sandbox.stock")}

    @property
    def layout_size(self) -> int:
        """How many cards the layout must hold, in a game that deals every place of a row. Otherwise 0."""
        rules = self.rules
        return rules.turned_up if rules.turned_up == rules.layout_places > 1 else 0

    @property
    def empty(self) -> bool:
        return not any(typed.strip() for typed in (*self.cards.values(), self.totals))

    def typed(self, place: str) -> str:
        return self.cards.get(place, "")

    def readable(self) -> dict[str, Cards]:
        """The cards of each place whose text can be read. A plain "joker" in two places is two cards."""
        cards = {}
        for place in self.places:
            with suppress(CardlabError):
                cards[place] = read_cards(self.typed(place))
        with suppress(CardlabError):
            return dict(zip(cards, read_places(map(self.typed, cards)), strict=True))
        return cards

    def on_table(self) -> dict[str, Cards]:
        """The cards to draw in every place: each once, and none while the text cannot be read."""
        readable = self.readable()
        return {place: tuple(dict.fromkeys(readable.get(place, ()))) for place in self.places}

    def used(self) -> Cards:
        return sum(self.on_table().values(), ())

    def read_totals(self) -> list[int]:
        """One for each seat, or none if the box is blank."""
        totals: list[Any] = [read_number(word) for word in plain(self.totals).replace(",", " ").split()]
        if totals and (len(totals) != self.players or not all(isinstance(total, int) for total in totals)):
            raise error("sandbox_totals", players=self.players)
        return totals

    def position(self) -> Game:
        """The game that starts from here, or CardlabError with the reason that it is impossible."""
        for place, label in self.places.items():
            try:
                read_cards(self.typed(place))
            except CardlabError as fault:
                raise CardlabError(say("sandbox.in_place", place=label, cause=fault.message)) from None
        *hands, layout, stock = read_places(map(self.typed, self.places))
        if (size := self.layout_size) and len(layout) != size:
            raise CardlabError(say("sandbox.layout_size", size=size))
        stock += _under_the_stock(self.rules, self.used()) if self.fill else ()
        totals = self.read_totals() or None
        return Game.position(
            self.game, hands, layout=layout, stock=stock, to_move=self.to_move, totals=totals, seed=0, **self.options
        )
