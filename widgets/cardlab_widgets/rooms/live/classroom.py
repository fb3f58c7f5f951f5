"""The room of a live class: who sees what, and what the teacher's buttons do."""

import secrets
from collections.abc import Mapping
from typing import Any, ClassVar, cast

from cardlab import CardlabError
from cardlab.decks import Lessons
from cardlab.rules.base import Rules
from cardlab.spellings.text import plain
from cardlab.text.messages import say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.scene import Button, Event, Feedback, Scene
from cardlab_widgets.core.scene.room import RoomPart, RoomView
from cardlab_widgets.rooms.live.projector import count_in, draw_screen
from cardlab_widgets.rooms.live.pupil import draw_work
from cardlab_widgets.rooms.live.results import Results
from cardlab_widgets.rooms.live.state import Coursework, Mode, SavedScreen
from cardlab_widgets.rooms.live.tables import ClassTables
from cardlab_widgets.rooms.live.teacher import draw_controls
from cardlab_widgets.rooms.live.work import Work, send, task_of
from cardlab_widgets.rooms.room import Room, Visit
from cardlab_widgets.tables.seating import short_game

_LOOK_EVERY = 15  # seconds, for who has become stuck


class LiveClass(Room):
    most_players: ClassVar[int] = 60
    roles = ("player", "candidate")

    def __init__(self, parts: Mapping[str, Any], lessons: Lessons) -> None:
        super().__init__(parts)
        self._course, self._tables = Coursework(parts, lessons), ClassTables(self, parts)
        self.state, self._next_look = self._course.state, 0.0

    def open(self, token: str, request: Mapping[str, str]) -> None:
        self.state.steps = self._course.lessons.deck(request.get("steps", ""))
        for at in range(len(self.state.steps)):
            self._course.original(at)  # so that a faulty step is refused now, and not in front of the class
        self.roster.add(token, "teacher", is_host=True)
        self.roster_changed()
        self._changed_for_all()

    @property
    def _teachers(self) -> list[str]:
        return [id for id, member in self.roster.members.items() if member.role == "teacher"]

    @property
    def _screen(self) -> Presenter | None:
        return None if self.state.at is None else self._course.screen(self.state.at)

    def _work(self, pupil: str) -> Work | None:
        at = self._course.step_of(pupil)
        if not (work := self._course.begun(pupil, at)) and (work := self._course.begin(pupil, at)):
            self.keep(self._course.name_of(pupil, at), work.state)
        return work

    def _changed_for_all(self) -> None:
        self.keep("class", self.state)
        self.redraw()

    def members_changed(self) -> None:
        self.redraw(self._teachers)
        if self.state.at_tables:
            self._tables.members_changed()

    # Drawing

    def draw(self, visit: Visit) -> RoomView:
        member = self.member(visit)
        if member.role == "candidate":
            return RoomView(layout="own", headline=member.number, notes=[say("live.pair.waiting")])
        if member.role == "player":
            return RoomView(layout="own", title=member.name) | self._draw_for_pupil(visit.member)
        view = self._draw_private() if self._is_private(visit) else self._draw_projector("invite" in visit.typed)
        if self.state.paused:
            view["headline"] = say("live.paused")
        return view | {"controls": draw_controls(self, self._course, visit, bool(self._tables.tables))}

    def _is_private(self, visit: Visit) -> bool:
        if not self.member(visit).is_host:  # a phone that has been paired
            visit.view = "private"
        return visit.view == "private"

    def _draw_step(self, at: int) -> RoomView:
        step, lessons = self.state.steps[at], self._course.lessons
        place = say("live.place", title=lessons.title(step), number=at + 1, total=len(self.state.steps))
        return RoomView(place=place, prose=lessons.prose(step), stage=str(at))

    def _draw_for_pupil(self, pupil: str) -> RoomView:
        state, at = self.state, self._course.step_of(pupil)
        if state.at is None or state.paused:
            return RoomView(headline=say("live.eyes_up" if state.paused else "live.you_are_in"))
        if state.at_tables:
            return RoomView(stage="table", table=self._tables.draw(pupil) or Scene(kind="together"))
        view = self._draw_step(at)
        if work := self._work(pupil):
            view["table"] = draw_work(self._course, work, at)
        if state.mode == "roaming":
            back = Button(name="roam", value=at - 1, label=say("live.buttons.back"), off=not at)
            onward = Button(name="roam", value=at + 1, label=say("live.buttons.next"), off=at + 1 == len(state.steps))
            view["controls"] = Scene(kind="room", tools=[back, onward])
        return view

    def _draw_projector(self, invites: bool) -> RoomView:
        at, pupils = self.state.at, self.roster.players
        view = RoomView(layout="projector", has_private=True)
        if at is None or invites:
            joined = say("live.joined", count=len(pupils))
            return view | {"invitation": True, "attendees": self.attendees(), "headline": joined}
        if self.state.at_tables:
            return view | {"headline": say("live.standings"), "grids": self._tables.standings()}
        view |= self._draw_step(at)
        if screen := self._screen:
            works = self._course.works_at(pupils, at)
            view["table"] = draw_screen(screen, works)
            view["headline"] = count_in(screen, works, len(pupils)) if pupils else ""
        return view

    def _draw_private(self) -> RoomView:
        at, pupils, results = self.state.at, self.roster.players, Results(self._course, self.roster)
        view = RoomView(layout="private", headline=say("live.joined", count=len(pupils)), grids=results.grids())
        view["notes"] = results.notes(self.present)
        if at is not None:
            view["place"] = self._draw_step(at)["place"]
            view["headline"] = count_in(self._screen, self._course.works_at(pupils, at), len(pupils))
            view["notes"][:0] = filter(None, [self._course.lessons.advice(self.state.steps[at])])
        return view

    def moment(self, visit: Visit, part: RoomPart) -> object:
        state, pupil = self.state, visit.member
        if self.member(visit).role != "player":
            shown = self._screen.scene()["rev"] if self._screen and part == "table" else None
            return state.at, state.at_tables, shown
        if state.at_tables:
            return (table := self._tables.table_of(pupil)) and table.moment(pupil)
        work = self._course.begun(pupil, at := self._course.step_of(pupil))
        return at, work and part == "table" and work.widget.scene()["rev"]

    # At the table

    def act_at_table(self, event: Event) -> None:
        pupil = self.visit.member
        if self.member(self.visit).role == "teacher":
            self._act_on_screen(event)
        elif self.state.at_tables:
            self._tables.act(pupil, event)
        elif work := self._work(pupil):
            at = self._course.step_of(pupil)
            self.visit.download = work.act(event, counts=at not in self.state.revealed).get("file")
            self.keep(self._course.name_of(pupil, at), work.state)
            self.redraw([pupil, *self._teachers])

    def _act_on_screen(self, event: Event) -> None:
        """However the projector's exercise comes to be finished, its answer is out."""
        at, screen = self.state.at, self._screen
        assert at is not None
        assert screen is not None
        self.keep(f"screen/{at}", SavedScreen(send(screen, event).get("saved")))
        self.redraw(self._teachers)
        if (task := task_of(screen)) and task.finished and at not in self.state.revealed:
            self.state.revealed.add(at)
            self._changed_for_all()

    @on("roam")
    def _roam(self, event: Event) -> None:
        self.state.places[self.visit.member] = event.number
        self.keep("class", self.state)
        self.redraw([self.visit.member, *self._teachers])

    # The teacher's buttons

    @on("start", "next", "back")
    def _turn(self, event: Event) -> None:
        self.state.at = 0 if self.state.at is None else self.state.at + (1 if event.name == "next" else -1)
        self.visit.typed.pop("invite", None)
        self._changed_for_all()

    @on("reveal")
    def _reveal(self) -> None:
        self._act_on_screen(Event("solution"))

    @on("trials")
    def _allow_trials(self) -> None:
        self.state.trials.add(self.state.at or 0)
        self._changed_for_all()

    @on("pause", "go-on")
    def _pause(self, event: Event) -> None:
        self.state.paused = event.name == "pause"
        self._changed_for_all()

    @on("mode")
    def _choose_mode(self, event: Event) -> None:
        self.state.mode = cast(Mode, event.value)
        self.state.places = dict.fromkeys(self.roster.players, self.state.at or 0)
        self._changed_for_all()

    @on("invite")
    def _show_invitation(self, event: Event) -> None:
        self.visit.typed = {"invite": ""} if event.value else {}

    @on("seat", "back-to-tables", "back-to-steps")
    def _seat_everyone(self, event: Event) -> None:
        self.state.at, self.state.at_tables = self.state.at or 0, event.name != "back-to-steps"
        if event.name == "seat":
            self._tables.seat(self._rules_taught())
        self.visit.typed.pop("invite", None)
        self.members_changed()
        self._changed_for_all()

    def _rules_taught(self) -> Rules:
        """A short game of whichever the class has seen most lately, or will see first."""
        at = self.state.at or 0
        for step in (*range(at, -1, -1), *range(at, len(self.state.steps))):
            if (widget := self._course.original(step)) and widget.game:
                return short_game(widget.game.name)
        return short_game("chinese-51")

    @on("pair")
    def _pair(self) -> None:
        typed = plain(self.visit.typed.pop("number", "")).strip().encode()
        for id, member in self.roster.members.items():
            if member.role == "candidate" and secrets.compare_digest(member.number.encode(), typed):
                member.role, member.number = "teacher", ""
                self.visit.notice = Feedback(tone="right", lines=[say("live.pair.done")])
                self.roster_changed()
                self.redraw([id])
                return
        raise CardlabError(say("live.pair.unknown"))

    @on("csv")
    def _download_results(self) -> None:
        self.visit.download = Results(self._course, self.roster).file()

    def _rename(self, event: Event) -> None:
        super()._rename(event)
        self.redraw([str(event.value)])

    def _remove(self, event: Event) -> None:
        super()._remove(event)
        for at in range(len(self.state.steps)):
            self.keep(self._course.name_of(str(event.value), at), None)
        self._tables.members_changed()

    # The clock

    def _is_simulating(self) -> bool:
        return self._screen is not None and task_of(self._screen) is not None and "meter" in self._screen.scene()

    def due(self, now: float) -> float | None:
        at_tables = self._tables.due(now) if self.state.at_tables and not self.state.paused else None
        return now if self._is_simulating() else min(self._next_look, at_tables or self._next_look)

    def advance(self, now: float) -> None:
        if self._is_simulating():
            self._act_on_screen(Event("tick"))
        if self.state.at_tables and not self.state.paused:
            self._tables.advance(now)
        if now >= self._next_look:
            self._next_look = now + _LOOK_EVERY
            self.redraw(self._teachers)
