"""What is kept of a game that several devices share, and how much of it each person may know."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import SystemRandom

from cardlab import Game
from cardlab.cards import Cards
from cardlab.record import write_record
from cardlab.rules.base import Rules
from cardlab.text.messages import Text, as_recorded
from cardlab_widgets.core.scene import File
from cardlab_widgets.drawing.board import BOT_NAMES
from cardlab_widgets.drawing.set_up import SetUp
from cardlab_widgets.tables.game_table import Pace


@dataclass
class Player:
    """A person, a bot, or a person for whom a bot is standing in."""

    member: str | None = None
    name: str = ""
    level: str | None = None  # of the bot that plays the seat


def seat_of(players: Sequence[Player], member: str | None) -> int | None:
    return next((seat for seat, player in enumerate(players) if member and player.member == member), None)


def names_of(players: Sequence[Player]) -> list[str]:
    """Bots have animals' names, and never one that a person at the table has."""
    unused: list[Text] = [*BOT_NAMES, *map(SetUp.default_name, range(len(players)))]
    taken = {player.name.casefold() for player in players}
    free = (name for name in map(as_recorded, unused) if name.casefold() not in taken)
    return [player.name or next(free) for player in players]


def secret_deck(rules: Rules) -> Cards:
    """A seed would not do: one round's cards are enough to find it, and it would give away every later deal."""
    return tuple(SystemRandom().sample(rules.pack, len(rules.pack)))


@dataclass
class SharedGame:
    game: Game  # its seed decides nothing
    players: list[Player]
    bot_seed: int  # never shown, or a bot's random choices would tell what it holds
    pace: Pace = "normal"
    number: int = 1  # of this game, among those played at its table
    ready: list[str] = field(default_factory=list)  # members who have asked for the next deal
    bot_moves: list[tuple[int, int]] = field(default_factory=list)  # each one's round, and its place in that

    def __post_init__(self) -> None:
        if len(self.players) != self.game.players:
            raise ValueError(self.players)

    @classmethod
    def deal(cls, rules: Rules, players: Sequence[Player], pace: Pace = "normal", number: int = 1) -> SharedGame:
        starter = secrets.randbelow(rules.check_players(len(players)))
        game = Game(rules.name, len(players), seed=0, starter=starter, deck=secret_deck(rules), **rules.options())
        return cls(game, [Player(**vars(player)) for player in players], secrets.randbits(128), pace, number)

    def deal_next_round(self) -> None:
        self.game.deal(secret_deck(self.game.rules))
        self.ready = []

    def known_to(self, seat: int | None) -> Game:
        """The game as far as `seat` knows it to have come.

        A move that makes 51 is not shown to the others until its maker has chosen whether to declare. Until then they
        seem to be thinking about that move. So nobody waits at a point where play would not usually stop.
        """
        game = self.game
        if game.state.phase != "declare" or game.state.seat == seat:
            return game
        return game.wound_back(game.round, max(0, len(game.rounds[-1].events) - 1))

    @property
    def rounds_finished(self) -> int:
        return self.game.round - (self.game.result is None)

    def record_file(self) -> File:
        """The rounds that are over. There must be at least one."""
        game = self.game
        text = write_record(game.rules, 0, names_of(self.players), game.rounds[: self.rounds_finished])
        return File(name=f"{game.name}-game-{self.number}.txt", type="text/plain", text=text)
