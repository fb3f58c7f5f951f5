"""The card table as a widget of its own."""

from dataclasses import dataclass
from typing import ClassVar

from cardlab import Game
from cardlab.errors import flag, whole_number
from cardlab.state import State
from cardlab_widgets.core.scene import Scene
from cardlab_widgets.drawing.board import spell_table
from cardlab_widgets.tables.bot_table import BotTable
from cardlab_widgets.tables.levels import check_level
from cardlab_widgets.tables.widget import TableWidget


@dataclass
class TableState:
    record: Game


class Table(TableWidget):
    """A table for `game`, where you sit at `seat` and `bots` play the others.

    With `bots=None` you play every seat, and all hands are face up. `value` is the game's record. With an `id`, the
    game survives a reload, so long as the cell deals the same cards again: give it a seed.
    """

    kind: ClassVar[str] = "table"
    traits = ("running-log",)
    state: TableState

    def __init__(
        self, game: Game, *, seat: int = 0, bots: str | None = "steady", face_up: bool = False, id: str | None = None
    ) -> None:
        super().__init__(id)
        self._seat, self._level, self._face_up = seat, bots, flag("face_up", face_up) or bots is None
        self.game = game
        self.origin = spell_table(game)

    def show(self, game: Game) -> None:
        self._sit_down(game, opening=game.state)

    def _sit_down(self, game: Game, opening: State) -> None:
        seat, bots = whole_number("seat", self._seat, 0, game.players - 1), {}
        if self._level is not None:
            check_level(self._level, game.rules)
            bots = {other: self._level for other in range(game.players) if other != seat}
        table = BotTable(self, game, bots, seat=seat, face_up=self._face_up)
        self._opening = table.asks_at = opening
        self.state, self.table = TableState(game), table

    def resume(self) -> None:
        self._sit_down(self.state.record, self._opening)

    def draw(self) -> Scene:
        return self.table.draw_game(afterwards=[])
