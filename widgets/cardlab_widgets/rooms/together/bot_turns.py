"""The bots' turns at a shared table. They think in small slices, and move by the room's clock."""

from dataclasses import dataclass

from cardlab import Move
from cardlab.bots import Bot, make_bot
from cardlab.bots.expert import ExpertBot
from cardlab.state import State
from cardlab_widgets.core.job import Job
from cardlab_widgets.rooms.together.shared_game import SharedGame
from cardlab_widgets.tables.game_table import PAUSES
from cardlab_widgets.tables.levels import playable_level

_AFTER_A_DEAL = 1.0  # extra seconds, for people to look at their new cards


@dataclass
class _Thought:
    about: State
    job: Job[Move]
    due: float  # when the move is made, if it has been found by then
    move: Move | None = None


class BotTurns:
    """A bot thinks during its pause, so that an easy move takes as long as a hard one."""

    def __init__(self, shared: SharedGame) -> None:
        self._shared = shared
        self._thought: _Thought | None = None

    def _bot_to_move(self) -> Bot | None:
        game = self._shared.game
        level = None if game.to_move is None else self._shared.players[game.to_move].level
        if level is None:
            return None
        bot = make_bot(playable_level(level, game.rules), seed=self._shared.bot_seed)
        # A search would take time, and give a 51 away. The steady bot declares at once.
        return make_bot("steady") if game.state.phase == "declare" and isinstance(bot, ExpertBot) else bot

    def forget(self) -> None:
        """Start the turn afresh, because somebody else now plays the seat."""
        self._thought = None

    def due(self, now: float) -> float | None:
        if self._bot_to_move() is None:
            return None
        return self._thought.due if self._thought and self._thought.move else now

    def advance(self, now: float) -> bool:
        """Think a little, or move if it is time. Returns whether a move was made."""
        game, bot = self._shared.game, self._bot_to_move()
        if bot is None:
            return False
        if self._thought is None or self._thought.about is not game.state:
            pause = PAUSES[self._shared.pace] / 1000 + _AFTER_A_DEAL * (not game.rounds[-1].events)
            self._thought = _Thought(game.state, Job(bot.think(game.view(game.state.seat))), now + pause)
        thought = self._thought
        thought.move = thought.move or thought.job.advance(slices=1)
        if thought.move is None or now < thought.due:
            return False
        self._play(thought.move)
        if game.state.phase == "declare" and (bot := self._bot_to_move()):
            self._play(bot.choose(game.view(game.state.seat)))
        self._thought = None
        return True

    def _play(self, move: Move) -> None:
        shared, game = self._shared, self._shared.game
        shared.bot_moves.append((game.round, len(game.rounds[-1].events)))
        game.play(move)
