"""What the widgets that hold a `GameTable` have in common: their `game` and their `value`."""

from abc import abstractmethod
from collections.abc import Iterable

from cardlab import CardlabError, Game
from cardlab.errors import error
from cardlab_widgets.core.handlers import HandlesEvents
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.scene import Event, Feedback
from cardlab_widgets.tables.game_table import GameTable


def check_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise error("author.not_a_game", value=repr(game))
    return game


class TableWidget(Presenter):
    table: GameTable
    deals = 0  # raise it to have the cards dealt afresh in front of the reader

    @property
    def game(self) -> Game:
        """The game on the table. Assign another to show it instead."""
        return self.table.game

    @game.setter
    def game(self, game: Game) -> None:
        self.show(check_game(game))
        self.notice = None
        self.refresh()

    @property
    def value(self) -> str:
        return self.game.record()

    @abstractmethod
    def show(self, game: Game) -> None:
        """Put this game on the table, or raise CardlabError and change nothing."""

    def game_changed(self) -> None:
        """The table has made a move, taken one back, or dealt."""

    def parts(self) -> Iterable[HandlesEvents]:
        return [self.table]

    def act(self, event: Event) -> bool:
        """A handler refuses by raising CardlabError, and the reader is shown why."""
        try:
            return super().act(event)
        except CardlabError as fault:
            self.notice = Feedback(tone="wrong", lines=[fault.message.spoken_in(self.table.voice)])
            return True
