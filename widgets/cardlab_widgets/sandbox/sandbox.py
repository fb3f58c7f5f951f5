"""The sandbox's screens: setting up, playing, and copying."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

from cardlab import Game
from cardlab.text.messages import NEUTRAL, Text, Voice, in_words, say
from cardlab_widgets.core import still
from cardlab_widgets.core.earlier import Earlier
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.saving import Count
from cardlab_widgets.core.scene import Button, Copy, Event, File, Panel, Scene, choice, switch
from cardlab_widgets.drawing.board import house_rules_in_force
from cardlab_widgets.sandbox.cell import table_arguments, write_cell
from cardlab_widgets.sandbox.draft import Draft, example
from cardlab_widgets.sandbox.editor import Editor
from cardlab_widgets.sandbox.links import Shared, last_round, read_link, same_position, write_link
from cardlab_widgets.tables.game_table import GameTable
from cardlab_widgets.tables.levels import LEVELS, level_labels, playable_level
from cardlab_widgets.tables.widget import TableWidget, check_game


def _moves_made(game: Game) -> int:
    return len(game.rounds[-1].events)


@dataclass
class SandboxState:
    record: Game  # the line of play; after a rewind it runs on beyond the game on show
    moves: Count  # how many of its moves are on show
    face_up: bool
    bots: list[str | None]  # a level for each seat, or None where the reader plays
    editing: bool
    editor: Draft
    link: str  # the one that was followed, if any
    earlier: Earlier = field(default_factory=Earlier)

    def __post_init__(self) -> None:
        if self.record.round > 1 or self.moves > _moves_made(self.record) or not {*self.bots} <= {None, *LEVELS}:
            raise ValueError(self.moves, self.bots)

    @property
    def bots_by_seat(self) -> dict[int, str]:
        return {seat: bot for seat, bot in enumerate(self.bots) if bot}

    def seat_bots(self, bots: Mapping[int, str | None]) -> None:
        seats = max([self.record.players, *(seat + 1 for seat, bot in bots.items() if bot)])  # the editor may seat more
        self.bots = [bots.get(seat) for seat in range(seats)]

    def describe(self) -> Text:
        if self.editing:
            return say("sandbox.kept_set_up", game=self.editor.rules.title, players=self.editor.players)
        return say("sandbox.kept_line", game=self.record.rules.title, players=self.record.players, moves=self.moves)


class Sandbox(TableWidget):
    """Set up one round of any game, and try lines of play from it. `game` is the position offered first."""

    kind: ClassVar[str] = "sandbox"
    reads: ClassVar[str] = "position"
    state: SandboxState

    def __init__(self, game: Game | None = None, *, id: str = "sandbox") -> None:
        super().__init__(id)
        line = last_round(example() if game is None else check_game(game))
        self.state = SandboxState(line, _moves_made(line), True, [None] * line.players, True, Draft.of(line), "")
        self.resume()

    def resume(self) -> None:
        if self.state.link:
            read_link(self.state.link)  # which refuses a damaged one
        self._editor = Editor(self.state.editor)
        self._lay_table()

    def show(self, game: Game) -> None:
        self._play(last_round(game))
        self._edit(Draft.of(self.game))

    def follow(self, query: str) -> None:
        shared, state = read_link(query), self.state
        state.face_up, state.link = shared.face_up, write_link(shared)
        state.seat_bots(shared.bots)
        if isinstance(shared.position, Game):
            self.show(shared.position)
        else:
            self._edit(shared.position)
            state.editing = True
            self.deals += 1

    def _edit(self, draft: Draft) -> None:
        self.state.editor, self._editor = draft, Editor(draft)

    def _play(self, line: Game) -> None:
        state = self.state
        state.record, state.moves, state.editing = line, _moves_made(line), False
        state.seat_bots(state.bots_by_seat)
        self._lay_table()

    def _lay_table(self) -> None:
        self._copying = False
        self._wind_to(self.state.moves, near=0)
        self.deals += 1

    def _wind_to(self, moves: int, near: int) -> None:
        state = self.state
        game, bots = state.record.wound_back(1, moves), state.bots_by_seat
        self.table = GameTable(self, game, bots, seat=near, face_up=state.face_up, voice=Voice(symbols=True))
        self._paused = moves < _moves_made(state.record)  # or a bot would make its move again at once

    def game_changed(self) -> None:
        state = self.state
        if state.moves < _moves_made(state.record):  # a move after a rewind starts another line
            state.earlier.keep(self._whole_line())
        state.record, state.moves, self._paused = self.game.copy(), _moves_made(self.game), False

    def _whole_line(self) -> SandboxState:
        """The line of play at its last move, with the editor as it was when that line began."""
        line = self.state.record
        return replace(
            self.state, moves=_moves_made(line), editing=False, editor=Draft.of(line), link="", earlier=Earlier()
        )

    def _worth_keeping(self) -> SandboxState:
        return replace(self.state, link="", earlier=Earlier()) if self.state.editing else self._whole_line()

    # Drawing

    def draw(self) -> Scene:
        state = self.state
        scene = self._editor.draw() if state.editing else self._draw_play()
        scene["label"], scene["page"] = say("sandbox.label"), f"{state.editing}/{self.deals}"
        position = state.editor if state.editing else self.game
        scene["query"] = write_link(Shared(position, state.bots_by_seat, state.face_up))
        scene["panels"] += state.earlier.panels(say("sandbox.earlier"), SandboxState)
        if state.link and not same_position(scene["query"], state.link):
            scene["story"] = [say("sandbox.changed"), *scene["story"]]
            scene["tools"].append(Button(name="follow", label=say("sandbox.follow")))
        return scene

    def _draw_play(self) -> Scene:
        restart = Button(name="restart", label=say("sandbox.restart"), look="main")
        scene = self.table.draw_round([restart], pace=None if self._paused else "normal")
        if self._paused and self.table.bot_to_move:
            scene["actions"] = [Button(name="play-on", label=say("sandbox.play_on"), look="main")]
        scene["story"], scene["panels"] = house_rules_in_force(self.game.rules), self._panels()
        scene["tools"] = [
            Button(name="edit", label=say("sandbox.edit")),
            Button(name="copy", label=say("sandbox.hide_copies" if self._copying else "sandbox.copy")),
        ]
        if self._copying:
            scene["tools"].append(Button(name="picture", label=say("sandbox.picture")))
            arguments = table_arguments(self.game, self._bots_in_play(), self.state.face_up)
            cell = write_cell(self.game, arguments or "bots=None")
            scene["copies"] = [
                Copy(label=say("sandbox.as_link")),
                Copy(label=say("sandbox.as_cell" if arguments else "sandbox.as_plain_cell"), text=cell),
                Copy(label=say("sandbox.as_svg"), text=self._picture(scene)),
            ]
        return scene

    def _bots_in_play(self) -> dict[int, str]:
        return {seat: playable_level(bot, self.game.rules) for seat, bot in self.state.bots_by_seat.items()}

    def _panels(self) -> list[Panel]:
        state, bots, last = self.state, self._bots_in_play(), _moves_made(self.state.record)
        stops = {made: say("replay.of", number=made, last=last) for made in range(last + 1)}
        anyone: dict[str | None, Text] = {None: say("sandbox.by_hand")}
        anyone.update(level_labels(self.game.rules).items())
        seats = [
            choice(f"bot-{seat}", NEUTRAL.label(seat), bots.get(seat), anyone) for seat in range(self.game.players)
        ]
        return [
            Panel(controls=[choice("moves", say("sandbox.rewind"), state.moves, stops, slider=True)]),
            Panel(
                title=say("sandbox.who"), controls=[*seats, switch("face_up", say("sandbox.face_up"), state.face_up)]
            ),
            self.table.downloads(),
        ]

    def _picture(self, scene: Scene) -> str:
        parts = Scene(prompt=scene["prompt"], story=scene["story"], board=scene["board"])
        return still.picture(in_words(parts, Voice(language=self.language)), self.language)

    # Events on either screen

    def parts(self) -> Iterable[HandlesEvents]:
        return [self._editor if self.state.editing else self.table]

    @on("follow")
    def _follow_again(self) -> None:
        self.state.earlier.keep(self._worth_keeping())
        self.follow(self.state.link)

    @on("earlier")
    def _go_back(self, event: Event) -> None:
        wanted = self.state.earlier.go_back(event.number, SandboxState, self._worth_keeping())
        self.state = replace(wanted, link=self.state.link, earlier=self.state.earlier)
        self.resume()

    # Events while setting up

    @on("clear")
    def _clear(self) -> None:
        if not self.state.editor.empty:
            self.state.earlier.keep(self._worth_keeping())
        self._editor.clear()

    @on("play")
    def _play_draft(self) -> None:
        position, line = self.state.editor.position(), self.state.record
        unchanged = position.record() == line.wound_back(1, 0).record()
        if not unchanged:
            self.state.earlier.keep(self._whole_line())
        self._play(line if unchanged else position)

    # Events while playing

    @on("edit")
    def _open_editor(self) -> None:
        self.state.editing, self._copying = True, False

    @on("copy")
    def _toggle_copies(self) -> None:
        self._copying = not self._copying

    @on("picture")
    def _download_picture(self) -> None:
        self.download = File(name="position.svg", type="image/svg+xml", text=self._picture(self._draw_play()))

    @on("moves", "restart")
    def _rewind(self, event: Event) -> None:
        self.state.moves = event.number
        self._wind_to(event.number, self.table.seat)

    @on("play-on")
    def _play_on(self) -> None:
        self._paused = False

    @on("bot-*")
    def _choose_player(self, event: Event) -> None:
        self.state.seat_bots({**self.state.bots_by_seat, int(event.suffix): str(event.value or "") or None})
        self.table.bots = self.state.bots_by_seat

    @on("face_up")
    def _turn_hands(self, event: Event) -> None:
        self.state.face_up = self.table.face_up = bool(event.value)
