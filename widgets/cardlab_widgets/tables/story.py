"""One round told as a story, on a table that follows the reader down the page."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from cardlab import CardlabError, Game, Move
from cardlab.bots import make_bot
from cardlab.cards import Cards, in_order, read_cards
from cardlab.errors import error
from cardlab.text.messages import OwnWords, dotted, say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.scene import Button, Event, Scene, rows_of
from cardlab_widgets.core.scene.board import Board, Row, faces
from cardlab_widgets.drawing.board import draw_board, mark, move_label, tell, tell_history, tell_result
from cardlab_widgets.drawing.counting import being_counted
from cardlab_widgets.drawing.moves import move_buttons
from cardlab_widgets.drawing.reveal import add_ending
from cardlab_widgets.tables.cast import character_called
from cardlab_widgets.tables.widget import check_game

_PAUSE, _COUNT_PAUSE = 900, 450  # milliseconds


@dataclass(frozen=True)
class Passage:
    """What the table does while some words are being read. `title` says so in one line.

    `moves` are made in turn, by whichever seats they fall to, as in "draw, discard 3S". The reader's own wait for a
    tap. `light` names cards to draw the eye to. With `count`, the reader's hand is added up card by card.
    A `hand` is shown and counted by itself, in place of the table.
    """

    title: str
    moves: str = ""
    _: KW_ONLY
    light: str = ""
    count: bool = False
    hand: str = ""


class Story(Presenter):
    """The reader is seat 0 of `game`. If the passages end where they must answer a call, they decide.

    On a page, each Markdown cell that is tagged `passage` brings on the next passage. `value` is the reader's decision.
    """

    kind: ClassVar[str] = "story"
    traits = ("scrolled", "steady-prompt")
    can_be_prepared = True

    def __init__(self, game: Game, *passages: Passage) -> None:
        super().__init__(None)
        if not passages or not all(isinstance(passage, Passage) for passage in passages):
            raise error("author.no_passages")
        self._passages, self._starts = passages, list[Game]()
        self._moves: list[list[Move]] = []
        game = check_game(game).copy()
        for number, passage in enumerate(passages, 1):
            self._starts.append(game.copy())
            try:
                self._moves.append([_played(game, move) for move in passage.moves.split(",") if move.strip()])
                read_cards(passage.light)
                if passage.hand:
                    game.rules.value(game.rules.check_cards(read_cards(passage.hand)))
            except CardlabError as fault:
                raise error("author.in_passage", number=number, cause=fault.message) from None
        self._go_to(0)
        self._counted = len(self._counted_hand)  # so that the first picture is whole

    @property
    def value(self) -> str:
        return self._decision

    def current_game(self) -> Game:
        return self._game

    def _go_to(self, at: int) -> None:
        self._at, self._game, self._to_make = at, self._starts[at].copy(), list(self._moves[at])
        self._counted, self._moved, self._decision = 1, False, ""

    @property
    def _counted_hand(self) -> Cards:
        passage = self._passages[self._at]
        return read_cards(passage.hand) or in_order(self._game.state.hands[0] * (passage.count and not self._to_make))

    @property
    def _next_move(self) -> Move | None:
        """After the reader's decision, the others answer as the steady bot would."""
        game = self._game
        if self._decision and game.to_move is not None:
            return make_bot("steady").choose(game.view(game.to_move))
        return next(iter(self._to_make), None)

    # Drawing

    def draw(self) -> Scene:
        passage, view, last = self._passages[self._at], self._game.view(0), len(self._passages) - 1
        board = self._draw_hand() if passage.hand else self._draw_table()
        scene = Scene(prompt=OwnWords(passage.title), board=board, passage=(self._at, last + 1), actions=[])
        scene["log"] = tell_history(view, since=len(self._starts[self._at].view(0).history))
        if self._decision:
            scene["decided"], scene["steps"] = self._decision, tell_result(view)
        if self._counted_hand:
            self._add_count(scene)
        move = self._next_move
        if move and view.to_move == 0:
            self._offer(move, scene)
            return scene
        if move:
            scene["busy"] = _PAUSE
        else:
            for row in rows_of(scene):
                mark(row["cards"], read_cards(passage.light), "lit")
        if self._at < last:
            scene["actions"] = [Button(name="next", label=say("story.on"), role="next", clicker="forward")]
        elif self._decision:
            scene["actions"] = [Button(name="again", label=say("story.again"), role="restart", off=not view.result)]
        elif view.phase == "answer" and view.to_move == 0:
            scene["actions"] = move_buttons(view, assist=False)
        if self._at:
            scene["tools"] = [Button(name="back", label=say("story.back"), clicker="back")]
        return scene

    def _draw_hand(self) -> Board:
        return Board(rows=[Row(zone="hand", label=say("story.hand"), cards=faces(self._counted_hand))], deal="hand")

    def _draw_table(self) -> Board:
        view = self._game.view(0)
        board = draw_board(view, moved=self._moved, values=bool(view.result) or self._has_counted)
        board.setdefault("source", "stock")
        for place in board["seats"][1:]:
            place["face"] = character_called(place["label"])
        add_ending(board, view, just_now=self._moved)
        return board

    @property
    def _has_counted(self) -> bool:
        """A hand's value is kept back until the passage that adds it up."""
        first = next((number for number, passage in enumerate(self._passages) if passage.count), -1)
        return self._at > first

    def _add_count(self, scene: Scene) -> None:
        rules, hand, board = self._game.rules, self._counted_hand, scene["board"]
        row = next(row for row in rows_of(scene) if row["zone"] == "hand")
        row["cards"] = being_counted(rules, hand, self._counted)
        so_far = say("explore.hand.worth", value=rules.value(hand))
        if self._counted < len(points := [*rules.counting(hand).values()]):
            so_far, scene["busy"] = say("explore.hand.counting", value=sum(points[: self._counted])), _COUNT_PAUSE
        if "seats" in board:
            board["seats"][0]["label"] = dotted([board["seats"][0]["label"], so_far])
        else:
            board["caption"] = so_far

    def _offer(self, move: Move, scene: Scene) -> None:
        button = Button(name="make", label=tell(move_label(move)), look="main", clicker="forward")
        if move.kind == "draw":
            button["role"] = "stock"
        scene["actions"] = [button]
        for row in rows_of(scene):
            mark(row["cards"], move.cards, "point")

    # Events

    @on("passage")
    def _scroll_to(self, event: Event) -> None:
        self._go_to(event.number)

    @on("next", "back")
    def _turn(self, event: Event) -> None:
        self._go_to(self._at + (1 if event.name == "next" else -1))

    @on("make", "tick")
    def _go_on(self) -> None:
        if move := self._next_move:
            self._game.play(move)
            self._to_make, self._moved = self._to_make[1:], True
        else:
            self._counted += 1

    @on("move")
    def _decide(self, event: Event) -> None:
        self._game.play(str(event.value))
        self._decision, self._moved = str(event.value), True

    @on("again")
    def _take_back(self) -> None:
        self._go_to(self._at)
        while self._to_make:
            self._go_on()
        self._moved = False


def _played(game: Game, move: str) -> Move:
    game.play(move.strip())
    assert game.state.event is not None
    return game.state.event.move
