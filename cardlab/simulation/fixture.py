"""A series of games between the same bots, each of which depends only on its number."""

from dataclasses import dataclass
from typing import NamedTuple

from cardlab.bots.entrants import Entrant
from cardlab.chance import Chance
from cardlab.errors import error
from cardlab.game import Game
from cardlab.rules.base import Rules

STALL_LIMIT = 60  # the rules alone would let bots trade for ever
_MOST_MOVES = 2000  # in a round; only reached where the stall limit has been turned off


class Outcome(NamedTuple):
    """How one game came out. Players are numbered as they were entered, whichever seats they had."""

    winner: int | None  # None if the game was cut off
    points: list[int]
    rounds: int
    stalled: int


class RoundRow(NamedTuple):
    """One seat's part in one round."""

    game: int
    round: int
    seat: int
    player: int  # its place in the list of bots, whichever seat it has
    bot: str
    started: bool
    went_out: bool
    challenged: bool
    value: float
    points: int
    total: int  # after this round
    reason: str
    won_game: bool


@dataclass(frozen=True)
class Fixture:
    rules: Rules
    entrants: tuple[Entrant, ...]
    seed: int
    max_rounds: int

    def play(self, number: int) -> Outcome:
        game, players = self._played(number), len(self.entrants)
        seats = [(entrant - number) % players for entrant in range(players)]
        winner = None if game.winner is None else seats.index(game.winner)
        opening, results = game.rounds[0].standing.totals, [each.states[-1].result for each in game.rounds]
        stalled = sum(result.reason == "stalled" for result in results if result)
        return Outcome(winner, [game.totals[seat] - opening[seat] for seat in seats], game.round, stalled)

    def rows(self, number: int) -> list[RoundRow]:
        game, rows = self._played(number), []
        totals = [*(each.standing.totals for each in game.rounds[1:]), game.totals]
        for count, each in enumerate(game.rounds):
            end = each.states[-1]
            assert end.result is not None
            for seat in each.standing.playing:
                player = (seat + number) % len(self.entrants)
                row = RoundRow(
                    game=number + 1,
                    round=count + 1,
                    seat=seat,
                    player=player,
                    bot=self.entrants[player].name,
                    started=seat == each.starter,
                    went_out=seat == end.ender,
                    challenged=seat in end.challengers,
                    value=end.result.values[seat],
                    points=end.result.points[seat],
                    total=totals[count][seat],
                    reason=end.result.reason,
                    won_game=seat == game.winner,
                )
                rows.append(row)
        return rows

    def _played(self, number: int) -> Game:
        players, seed = len(self.entrants), Chance(self.seed, "game", number).between(0, 10**12)
        game = Game(self.rules.name, players, seed=seed, starter=0, **self.rules.options())
        while True:
            while (seat := game.to_move) is not None:
                self.entrants[(seat + number) % players].move(game, seat)
                if len(game.rounds[-1].states) > _MOST_MOVES:
                    raise error("bot.endless", moves=_MOST_MOVES)
            if game.winner is not None or game.round == self.max_rounds:
                return game
            game.deal()
