"""Whatever may be entered in a simulation: a bot, its name, or somebody's own function of a view."""

import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field, fields

from cardlab.bots import Bot, make_bot
from cardlab.cards import in_order
from cardlab.errors import CardlabError, error
from cardlab.game import Game
from cardlab.moves import Move
from cardlab.text.messages import say
from cardlab.view import SeatView

Chooser = Callable[[SeatView], Move | str]
_MOVES_LISTED = 8


@dataclass(frozen=True)
class Entrant:
    name: str
    choose: Chooser = field(compare=False)

    @classmethod
    def of(cls, given: str | Bot | Chooser, seed: int = 0) -> Entrant:
        """A name may carry thresholds, as in "steady:call_at=47,caution=1"."""
        if isinstance(given, str):
            name, _, rest = given.partition(":")
            thresholds = read_settings(rest.split(",") if rest else [])
            if "name" in thresholds:
                raise error("bot.setting", value=repr(rest))
            return cls(given, make_bot(name, **({"seed": seed} | thresholds)).choose)
        if isinstance(given, Bot):
            settings = [f"{f.name}={value}" for f in fields(given)[1:] if (value := getattr(given, f.name)) is not None]
            name = type(given).__name__.removesuffix("Bot").lower()
            return cls(f"{name}:{','.join(settings)}".rstrip(":"), given.choose)
        if not callable(given):
            raise error("bot.not_a_bot", value=repr(given))
        return cls(getattr(given, "__name__", type(given).__name__), given)

    def move(self, game: Game, seat: int) -> None:
        """Make the seat's move, or raise CardlabError with what the bot's author needs to know."""
        view = game.view(seat)
        try:
            move = self.choose(view)
        except Exception as fault:
            frames = traceback.extract_tb(fault.__traceback__)[1:]
            own = [frame for frame in frames if frame.filename == frames[0].filename]
            where = say("errors.bot.line", number=own[-1].lineno, code=own[-1].line) if own and own[-1].line else ""
            raise self._fault("raised", view, kind=type(fault).__name__, cause=fault, where=where) from fault
        if not isinstance(move, Move | str):
            raise self._fault("no_move" if move is None else "not_a_move", view, value=repr(move)[:60])
        try:
            game.play(move)
        except CardlabError as refusal:
            raise self._fault("illegal", view, move=str(move)[:60], reason=refusal.message) from None

    def _fault(self, key: str, view: SeatView, **params: object) -> CardlabError:
        moves = [repr(str(move)) for move in view.legal_moves]
        moves[_MOVES_LISTED // 2 : -_MOVES_LISTED // 2] = ["…"] * (len(moves) > _MOVES_LISTED)
        moment = say("errors.bot.moment", hand=in_order(view.hand), phase=view.phase, moves=", ".join(moves))
        return error(f"bot.{key}", name=self.name, moment=moment, **params)


def read_settings(settings: list[str]) -> dict[str, int]:
    """Settings as they are typed in a command: `name=7`, `name=yes`, or a bare name for a switch that is on."""
    switches, values = {"": True, "yes": True, "true": True, "no": False, "false": False}, dict[str, int]()
    for setting in settings:
        if not (parts := re.fullmatch(r"\s*([a-z][\w-]*)(?:=(-?\d{1,9}|yes|no|true|false))?\s*", setting.lower())):
            raise error("bot.setting", value=repr(setting))
        values[parts[1].replace("-", "_")] = switches[word] if (word := parts[2] or "") in switches else int(word)
    return values
