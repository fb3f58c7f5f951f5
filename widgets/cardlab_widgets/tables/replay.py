"""Loading a record, stepping through it, and taking over from any point."""

from base64 import b64decode
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, cast

from cardlab import CardlabError, Game
from cardlab.errors import error
from cardlab.record import MOST_BYTES, decode
from cardlab.text.messages import Text, say
from cardlab_widgets.core.earlier import Earlier, describe_game
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.saving import Count
from cardlab_widgets.core.scene import Button, Control, Event, Feedback, Intake, Panel, Scene, choice
from cardlab_widgets.drawing.board import draw_board, house_rules_in_force, tell_result, voice_for
from cardlab_widgets.drawing.public_view import public_view
from cardlab_widgets.drawing.reveal import add_ending
from cardlab_widgets.drawing.sheets import draw_sheet, record_file
from cardlab_widgets.tables.game_table import GameTable, draw_log
from cardlab_widgets.tables.prompts import round_label
from cardlab_widgets.tables.widget import TableWidget, check_game

ShownHands = Literal["shown", "hidden"] | int  # everyone's cards, nobody's, or one seat's
_MOST_STOPS = 200  # on a slider
_MOVE_PAUSE = 1000


@dataclass
class ReplayState:
    record: Game
    round: int
    moves: Count  # how far into that round the replay has come
    hands: ShownHands
    playing: bool  # whether the reader has taken over from there
    seat: int
    line: Game | Literal[False]  # the game that they are playing, if so
    earlier: Earlier = field(default_factory=Earlier)

    def __post_init__(self) -> None:
        seats = range(self.record.players)
        if not 1 <= self.round <= self.record.round or self.moves > self.moves_in(self.round):
            raise ValueError(self.round, self.moves)
        if self.seat not in seats or (isinstance(self.hands, int) and self.hands not in seats):
            raise ValueError(self.seat, self.hands)
        if self.playing != bool(self.line) or (self.line and self.line.players != len(seats)):
            raise ValueError(self.line)

    def _stops(self, round: int) -> list[int]:
        """After how many of a round's moves the replay pauses. A pause before a secret pass would give it away."""
        events = self.record.rounds[round - 1].events
        return [made for made, event in enumerate(events) if not event.secret] + [len(events)]

    def moves_in(self, round: int) -> int:
        return len(self._stops(round)) - 1

    @property
    def at_end(self) -> bool:
        return (self.round, self.moves) == (self.record.round, self.moves_in(self.record.round))

    def game_so_far(self) -> Game:
        return self.record.wound_back(self.round, self._stops(self.round)[self.moves])

    def describe(self) -> Text:
        key = "replay.kept_game" if self.line else "replay.kept_record"
        return say(key, game=describe_game(self.line or self.record))


class Replay(TableWidget):
    """Step through a game, given as a `Game` or a record, or through one that the reader loads in its place.

    `game` is the game as it stands at the move on show, and `value` is its record.
    """

    kind: ClassVar[str] = "replay"
    state: ReplayState

    def __init__(self, game: Game | str, *, id: str = "replay") -> None:
        super().__init__(id)
        whole = Game.from_record(game) if isinstance(game, str) else check_game(game)
        self.state = ReplayState(whole, 1, 0, "shown", False, 0, False)
        self.show(whole)

    def show(self, game: Game) -> None:
        hands: ShownHands = "shown" if self.state.hands == "shown" else "hidden"
        self.state = ReplayState(game.copy(), 1, 0, hands, False, 0, False, self.state.earlier)
        self.resume()
        self.deals += 1

    def resume(self) -> None:
        state = self.state
        bots = {seat: "steady" for seat in range(state.record.players) if seat != state.seat}
        self.table = GameTable(self, state.line or state.game_so_far(), bots, seat=state.seat)
        self._running = False  # whether it steps on by itself
        self._stepped = False  # whether the last move has just been shown, so that cards should travel as it says

    def _worth_keeping(self) -> ReplayState | None:
        """The record on show, or the game that was taken over from it. None if nothing was played in that game."""
        state = self.state
        unplayed = state.line and state.line.record() == state.game_so_far().record()
        return None if unplayed else replace(state, earlier=Earlier())

    def _kept_from_this_record(self, place: int) -> bool:
        return self.state.earlier.kept[place].state.get("record") == self.state.record.record()

    # Drawing

    def draw(self) -> Scene:
        if self.state.playing:
            scene = self.table.draw_game(afterwards=[])
            scene["tools"].append(Button(name="leave", label=say("replay.leave")))
        else:
            scene = self._draw_position()
            self._add_controls(scene)
        scene["page"] = "playing" if self.state.playing else "record"
        return scene

    def _draw_position(self) -> Scene:
        game, hands = self.game, self.state.hands
        voice, all_shown = voice_for(None, game.names), hands == "shown"
        view = game.view(hands) if isinstance(hands, int) else public_view(game, 0)
        if all_shown:
            view = replace(game.view(game.state.seat), seat=0, history=tuple(game.rounds[-1].events))
        board = draw_board(view, voice, face_up=game.hands if all_shown else None, totals=True, moved=self._stepped)
        board["deal"], board["sounds"] = f"{self.deals}/{game.round}", True
        seen = [seat for seat in range(game.players) if all_shown or seat == hands]
        add_ending(board, view, voice, just_now=self._stepped, seen=seen)
        log = draw_log(view, voice)
        scene = Scene(label=round_label(view), prompt=log[-1], board=board, log=log, steps=tell_result(view, voice))
        scene["story"] = house_rules_in_force(game.rules)
        if game.winner is not None:
            scene["prompt"] = game.rules.explain_standing(game.standing).spoken_in(voice)
        if view.scores:
            scene["sheet"] = draw_sheet(game.rules, voice, view.scores, view.totals)
        return scene

    def _add_controls(self, scene: Scene) -> None:
        game, state, voice = self.game, self.state, voice_for(None, self.game.names)
        scene["intake"] = Intake(label=say("replay.load"), most=MOST_BYTES, paste=say("replay.paste"))
        scene["actions"] = [
            Button(name="back", label=say("explore.back"), clicker="back", off=(state.round, state.moves) == (1, 0)),
            Button(name="next", label=say("replay.next"), look="main", clicker="forward", off=state.at_end),
            Button(name="run", label=say("replay.pause" if self._running else "replay.run"), off=state.at_end),
        ]
        games = (place for place, kept in enumerate(state.earlier.kept) if kept.state.get("playing"))
        latest = list(filter(self._kept_from_this_record, games))[:1]
        scene["tools"] = [Button(name="resume", value=place, label=say("replay.resume")) for place in latest]
        scene["tools"].append(Button(name="whole", label=say("table.download.record_long")))
        sliders = [_slider("moves", state.moves, 0, state.moves_in(state.round))]
        sliders += [_slider("round", state.round, 1, state.record.round)] if state.record.round > 1 else []
        hands: dict[ShownHands, Text] = {"shown": say("replay.shown"), "hidden": say("replay.hidden")}
        hands |= {seat: voice.label(seat) for seat in range(game.players)}
        scene["panels"] = [Panel(controls=[*sliders, choice("hands", say("replay.hands"), state.hands, hands)])]
        if game.winner is None:
            seats = [Button(name="take-over", value=seat, label=voice.label(seat)) for seat in game.standing.playing]
            note = say("replay.take_over_note")
            scene["panels"].append(Panel(title=say("replay.take_over"), controls=[], note=note, buttons=seats))
        scene["panels"] += state.earlier.panels(say("replay.earlier"), ReplayState)
        if self._running:
            scene["busy"] = _MOVE_PAUSE * (3 if game.result else 1)

    # Stepping

    def act(self, event: Event) -> bool:
        self._running &= event.name in ("tick", "run")  # anything else pauses it
        return super().act(event)

    def _go_to(self, round: int, moves: int) -> None:
        self.state.round, self.state.moves = round, moves
        self.resume()

    @on("next")
    def _step(self) -> None:
        round, moves = self.state.round, self.state.moves
        self._go_to(*((round, moves + 1) if moves < self.state.moves_in(round) else (round + 1, 0)))
        self._stepped = True

    @on("back")
    def _step_back(self) -> None:
        round, moves = self.state.round, self.state.moves
        self._go_to(*((round, moves - 1) if moves else (round - 1, self.state.moves_in(round - 1))))

    @on("tick")
    def _tick(self) -> None:
        if self.state.playing:
            self.table.let_bot_think()
        else:
            self._run_on()

    def _run_on(self) -> None:
        self._step()
        self._running = not self.state.at_end

    @on("run")
    def _run_or_pause(self) -> None:
        if self._running:
            self._running = False
        else:
            self._run_on()

    @on("moves")
    def _go_to_move(self, event: Event) -> None:
        self._go_to(self.state.round, event.number)

    @on("round")
    def _go_to_round(self, event: Event) -> None:
        self._go_to(event.number, 0)

    @on("hands")
    def _show_hands(self, event: Event) -> None:
        self.state.hands, self._stepped = cast(ShownHands, event.value), False

    # Taking over, and coming back

    @on("take-over")
    def _take_over(self, event: Event) -> None:
        self.state = replace(self.state, playing=True, seat=event.number, line=self.state.game_so_far())
        self.resume()

    @on("leave")
    def _leave(self) -> None:
        self.state.earlier.keep(self._worth_keeping())
        self.state = replace(self.state, playing=False, seat=0, line=False)
        self.resume()

    @on("earlier", "resume")
    def _go_back(self, event: Event) -> None:
        # A game carries its record with it, so that record need not be kept twice.
        current = None if self._kept_from_this_record(event.number) else self._worth_keeping()
        earlier = self.state.earlier
        self.state = replace(earlier.go_back(event.number, ReplayState, current), earlier=earlier)
        self.resume()
        self.deals += 1

    # Files

    @on("whole")
    def _download(self) -> None:
        self.download = record_file(self.state.record)

    @on("file", "paste", "oversize")
    def _load(self, event: Event) -> None:
        try:
            game = _read_record(event)
        except CardlabError as fault:
            self.notice = Feedback(tone="wrong", lines=[fault.message, say("replay.unchanged")])
        except ValueError:  # not base64
            self.notice = Feedback(tone="wrong", lines=[say("replay.garbled")])
        else:
            loaded = say("replay.loaded", game=game.rules.title, players=game.players, rounds=game.round)
            self.notice = Feedback(tone="right", lines=[loaded])
            if game.record() != self.state.record.record():
                self.state.earlier.keep(self._worth_keeping())
                self.notice["lines"].append(say("replay.kept"))
            self.show(game)


def _read_record(event: Event) -> Game:
    if event.name == "oversize":
        raise error("record.too_long")
    return Game.from_record(decode(b64decode(str(event.value))) if event.name == "file" else str(event.value))


def _slider(name: str, value: int, first: int, last: int) -> Control:
    stops = sorted({*range(first, last, 1 + last // _MOST_STOPS), value, last})
    labels = {stop: say("replay.of", number=stop, last=last) for stop in stops}
    return choice(name, say(f"replay.{name}"), value, labels, slider=True)
