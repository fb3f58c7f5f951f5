"""A game being played at a table, by tapping cards. Every widget that has such a table holds one of these."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, Protocol

from cardlab import Game, Move
from cardlab.bots import Bot, make_bot
from cardlab.state import State
from cardlab.text.messages import Seat, Text, Voice, say, sentences
from cardlab.view import SeatView
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.job import Job
from cardlab_widgets.core.scene import Button, Event, Feedback, File, Panel, Scene, choice
from cardlab_widgets.drawing.board import draw_board, tell_history, tell_result, voice_for, zone_of
from cardlab_widgets.drawing.moves import choosable, move_buttons, move_from
from cardlab_widgets.drawing.public_view import public_view, since_last_turn
from cardlab_widgets.drawing.reveal import add_ending
from cardlab_widgets.drawing.sheets import draw_sheet, record_file, sheet_file
from cardlab_widgets.tables.levels import playable_level
from cardlab_widgets.tables.prompts import prompt_after_round, prompt_to_move, round_label
from cardlab_widgets.tables.undo import back_to_last_decision, back_without_spoiling, point_reached

Pace = Literal["slow", "normal", "quick"]
PAUSES: dict[Pace, int] = {"slow": 1700, "normal": 950, "quick": 400}  # milliseconds before each of a bot's moves
_REVEAL_SPEEDS: dict[Pace | None, float] = {"slow": 0.8, "quick": 1.5}
_LOG_LINES = 300  # more than any round between people, but a record can hold one of any length


class TableHolder(Protocol):
    """What a table needs from the widget that holds it."""

    notice: Feedback | None
    download: File | None
    deals: int

    @property
    def language(self) -> str: ...

    def game_changed(self) -> None: ...


def draw_log(view: SeatView, voice: Voice) -> list[Text]:
    return [say("table.dealt", who=Seat(view.starter)).spoken_in(voice), *tell_history(view, voice, -_LOG_LINES)]


def pace_panel(pace: Pace) -> Panel:
    paces = {name: say(f"table.play.paces.{name}") for name in PAUSES}
    return Panel(title=say("table.play.pace_title"), controls=[choice("pace", say("table.play.pace"), pace, paces)])


class GameTable(HandlesEvents):
    """It plays `game` in place. `bots` gives a level by seat, and people play the other seats. `seat` is nearest."""

    def __init__(
        self,
        holder: TableHolder,
        game: Game,
        bots: Mapping[int, str],
        *,
        seat: int = 0,
        face_up: bool = False,
        voice: Voice | None = None,
    ) -> None:
        self.game, self.bots, self.seat, self.face_up = game, bots, seat, face_up
        self._holder, self._voice = holder, voice
        self._moved = False  # whether the last move has just been made, so that cards should travel as it says
        self._uncovered = False  # whether the person to move has said that the device is in their hands
        self._thought: tuple[State, Job[Move]] | None = None  # a bot's search, and the state that it is about
        self._undo_limit = point_reached(game)
        self._whole_sheet = False

    # Who is playing

    def bot(self, seat: int) -> Bot:
        return make_bot(playable_level(self.bots.get(seat, "steady"), self.game.rules), seed=self.game.seed)

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(self.game.players) if seat not in self.bots]

    @property
    def bot_to_move(self) -> bool:
        return self.game.to_move in self.bots

    @property
    def voice(self) -> Voice:
        return self._voice or voice_for(self.people[0] if len(self.people) == 1 else None, self.game.names)

    def _reader(self) -> int | None:
        """The seat whose secrets may be on screen. It is None while people who share the screen can all see it."""
        game, people = self.game, self.people
        if self.face_up and self.bot_to_move and self.seat not in people:
            return None
        if self.face_up or self._uncovered:
            return game.to_move if game.to_move in people else self.seat
        dealt_in = [seat for seat in people if game.state.hands[seat]] or people
        return dealt_in[0] if len(dealt_in) == 1 else None

    def _view(self) -> tuple[SeatView, int]:
        """What may be on screen, and the seat to draw nearest."""
        reader, state = self._reader(), self.game.state
        if reader is not None:
            return self.game.view(reader), self.seat if self.face_up else reader
        # While a player decides whether to declare, other seats' views skip ahead, perhaps to a showdown.
        near = state.seat if state.phase == "declare" else self.seat
        return public_view(self.game, near), near

    # Drawing

    def draw_round(self, afterwards: list[Button], *, pace: Pace | None = "normal", bare: bool = False) -> Scene:
        """The prompt, cards, moves and log. Once the round is over, the buttons are those in `afterwards`.

        Without a `pace` the bots wait. A `bare` round is not part of a game, so it has no totals and no starter.
        """
        game, voice, mover = self.game, self.voice, self.game.to_move
        acting, near = self._view()
        view = replace(acting, seat=near)
        board = draw_board(
            view, voice, face_up=game.hands if self.face_up else None, totals=not bare, moved=self._moved
        )
        board["deal"], board["sounds"] = f"{self._holder.deals}/{game.round}", True
        seen = [seat for seat in range(game.players) if self.face_up or seat == self._reader()]
        just_now = self._moved or not view.history  # a deal can end a round too
        add_ending(board, view, voice, just_now=just_now, seen=seen, speed=_REVEAL_SPEEDS.get(pace, 1))
        if acting.to_move is None:
            prompt = prompt_after_round(acting, game.standing, personal=len(self.people) == 1)
        else:
            prompt = prompt_to_move(acting, acting.to_move)
        scene = Scene(prompt=prompt.spoken_in(voice), board=board, steps=tell_result(view, voice), tools=[])
        if mover is None:
            scene["actions"] = afterwards
        elif mover in self.people and self._reader() is None:
            self._cover(scene, mover)
        else:
            zone = zone_of(acting.seat, near)
            scene["actions"], board["choose"] = move_buttons(acting, assist=True, zone=zone), choosable(acting, zone)
        if "feedback" not in scene:  # or the log would repeat the news on the cover
            scene["log"] = tell_history(view, voice) if bare else draw_log(view, voice)
        if self.bot_to_move and pace:
            scene["busy"] = 0 if self._thought and self._thought[0] is game.state else PAUSES[pace]
        return scene

    def draw_game(self, afterwards: list[Button], pace: Pace = "normal") -> Scene:
        """The round, with Undo, the score sheet and the downloads. `afterwards` is for when the game is over."""
        view, over = self._view()[0], self.game.winner is not None
        next_round = Button(name="deal", label=say("table.next_round"), look="main")
        scene = self.draw_round(afterwards if over else [next_round], pace=pace)
        scene["label"], scene["panels"] = round_label(view), [self.downloads()]
        scene["tools"] = [Button(name="undo", label=say("table.undo"), off=not self._moves_to_undo())]
        if view.scores:
            scene["sheet"] = draw_sheet(view.rules, self.voice, view.scores, view.totals, self._whole_sheet)
            scene["sheet"]["open"] = over
        return scene

    def downloads(self) -> Panel:
        buttons = [
            Button(name="record", label=say("table.download.record")),
            Button(name="csv", label=say("table.download.csv"), off=not self._view()[0].scores),
        ]
        return Panel(title=say("table.download.title"), controls=[], note=say("table.download.note"), buttons=buttons)

    def _cover(self, scene: Scene, seat: int) -> None:
        """Hide the table until the next person has the device."""
        name = self.voice.label(seat)
        scene["prompt"] = say("table.cover.prompt", name=name)
        scene["board"]["cover"] = say("table.cover.screen", name=name)
        scene["actions"] = [Button(name="uncover", label=say("table.cover.show", name=name), look="main")]
        if news := self._news(seat):
            scene["feedback"] = news

    def _news(self, seat: int) -> Feedback | None:
        lines = [message.spoken_in(self.voice) for message in since_last_turn(self.game, seat)]
        return Feedback(tone="info", lines=[say("table.cover.since"), sentences(lines)]) if lines else None

    # Playing

    def move_for(self, event: Event) -> Move:
        return move_from(event, self.game.view(self.game.state.seat))

    def make(self, move: Move) -> None:
        """Make a person's move, or raise IllegalMove."""
        mover, self._moved = self.game.to_move, True
        self.game.play(move)
        self._uncovered &= self.game.to_move == mover
        self._holder.game_changed()

    @on("move")
    def _move(self, event: Event) -> None:
        self.make(self.move_for(event))

    @on("tick")
    def let_bot_think(self) -> None:
        game, seat, self._moved = self.game, self.game.state.seat, True
        if not self.bot_to_move:  # the game was changed from Python, and has not been drawn again
            return
        if not self._thought or self._thought[0] is not game.state:
            self._thought = game.state, Job(self.bot(seat).think(game.view(seat)))
        if move := self._thought[1].advance():
            self._thought = None
            game.play(move)
            if game.state.phase == "declare":  # at once, since a pause would give the hand away
                game.play(self.bot(seat).choose(game.view(seat)))
            self._holder.game_changed()

    @on("uncover")
    def _uncover(self) -> None:
        self.seat, self._uncovered, self._moved = self.game.state.seat, True, False
        self._holder.notice = self._news(self.seat)

    @on("deal")
    def _deal(self) -> None:
        self.game.deal()
        self._holder.game_changed()

    def _moves_to_undo(self) -> int:
        if len(self.people) > 1 and not self.face_up:
            return back_without_spoiling(self.game, self.people, self._undo_limit)
        return back_to_last_decision(self.game, self.people)

    @on("undo")
    def _undo(self) -> None:
        game, mover, self._moved = self.game, self.game.to_move, False
        for _ in range(self._moves_to_undo()):
            game.undo()
        self._uncovered &= game.to_move == mover
        events = game.rounds[-1].events
        if events and events[-1].seat != game.to_move:
            self._undo_limit = point_reached(game)  # the player before has now seen a reply to their move
        self._holder.game_changed()

    @on("whole-sheet")
    def _show_whole_sheet(self) -> None:
        self._whole_sheet = True

    @on("record")
    def _download_record(self) -> None:
        self._holder.download = record_file(self.game)

    @on("csv")
    def _download_sheet(self) -> None:
        game, voice = self.game, replace(self.voice, language=self._holder.language)
        self._holder.download = sheet_file(game.rules, voice, game.view(0).scores, game.totals)
