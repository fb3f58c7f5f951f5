"""What every task on a Position starts from."""

from dataclasses import dataclass

from cardlab import Game
from cardlab.cards import Cards
from cardlab.text.messages import Message, Text, say
from cardlab_widgets.core.scene.board import Board, Row, faces
from cardlab_widgets.drawing.board import draw_board, tell


@dataclass
class OnTable:
    """A game, the story of how it got here, and how much of it the learner is shown."""

    game: Game
    story: list[Text]
    face_up: bool  # every hand
    totals: bool
    peek: Cards  # of the stock

    def board(self, later: Game | None = None, moved: bool = False) -> Board:
        """The table as it stands, or as it is `later`."""
        game = later or self.game
        board = draw_board(game.view(0), face_up=game.hands if self.face_up else None, totals=self.totals, moved=moved)
        if self.peek:
            coming = [card for card in game.stock if card in self.peek]
            board["rows"] = [Row(zone="peek", label=say("tasks.peek"), cards=faces(coming), places=len(self.peek))]
        return board

    def _say(self, key: str, /, **params: object) -> Message:
        """The sentence `questions.KEY`, in this game's words."""
        return tell(self.game.rules.say(f"questions.{key}", **params))
