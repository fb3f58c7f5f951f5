"""Stands between a room and its open pages. It checks each message, and sends each page its own view.

docs/rooms.md describes the messages.
"""

import json
import traceback
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, get_args

from cardlab import CardlabError
from cardlab.decks import Lessons
from cardlab.languages import check_language
from cardlab.text.language import ENGLISH, speaking
from cardlab.text.messages import in_words, say
from cardlab_widgets.core.offers import offered_event, sendable
from cardlab_widgets.core.scene import Event, Feedback
from cardlab_widgets.core.scene.room import RoomPart, RoomView
from cardlab_widgets.rooms.live.classroom import LiveClass
from cardlab_widgets.rooms.members import Refusal
from cardlab_widgets.rooms.room import Room, Visit
from cardlab_widgets.rooms.together.table_room import TableRoom

MOST_PAGES = 4  # for one member; the oldest gives way
PARTS: tuple[RoomPart, ...] = get_args(RoomPart)


@dataclass
class _OpenPage:
    """Revisions count only what this page has been sent, so that they tell it nothing."""

    visit: Visit
    view: RoomView = field(default_factory=RoomView)  # as last sent, with no revisions
    revisions: dict[RoomPart, int] = field(default_factory=dict)
    moments: dict[RoomPart, tuple[object, int]] = field(default_factory=dict)  # each with its first revision


class Desk:
    """Pages go by the numbers that the server gives them. Nothing is sent until `take_mail` is called."""

    def __init__(self, kind: str, parts: Mapping[str, Any], lessons: Lessons) -> None:
        self.room: Room = LiveClass(parts, lessons) if kind == "class" else TableRoom(parts)
        self._pages: dict[int, _OpenPage] = {}
        self._mail: list[tuple[int, str, bool]] = []  # for whom, what, and whether to hang up afterwards

    def take_mail(self) -> dict[str, Any]:
        """The changes must be saved before any of the messages is sent."""
        mail, self._mail = self._mail, []
        return {"changes": self.room.take_changes(), "messages": mail, "deleted": self.room.is_deleted}

    def _send(self, page: int, message: Mapping[str, object], last: bool = False) -> None:
        self._mail.append((page, json.dumps(message, separators=(",", ":")), last))

    def _turn_away(self, page: int, fault: CardlabError) -> None:
        self._send(page, {"refused": getattr(fault, "reason", "request"), "words": str(fault)}, last=True)
        self.leave(page)

    def enter(self, page: int, sent: Mapping[str, object], welcome: Mapping[str, str], is_opening: bool) -> None:
        request = {name: sendable(value) for name, value in sent.items() if isinstance(value, str)}
        language = ENGLISH
        with suppress(CardlabError):
            language = check_language(request.get("language"))
        with speaking(language):
            try:
                if is_opening:
                    self.room.open(request["token"], request)
                member = self.room.admit(request["token"], request.get("role", ""), request.get("name", ""))
            except CardlabError as fault:
                self.room.is_deleted |= is_opening
                self._turn_away(page, fault)
                return
        self._dismiss(
            [other for other, one in self._pages.items() if one.visit.member == member][: 1 - MOST_PAGES], "elsewhere"
        )
        self._pages[page] = _OpenPage(Visit(member, request.get("view", ""), language))
        self._dismiss_removed()
        self._take_attendance()
        self._show(page, welcome=welcome)

    def leave(self, page: int) -> None:
        if self._pages.pop(page, None):
            self._take_attendance()

    def _take_attendance(self) -> None:
        self.room.attend({one.visit.member for one in self._pages.values()})

    def _dismiss(self, pages: list[int], reason: str) -> None:
        dismissed = {page: self._pages.pop(page) for page in pages}
        for page, one in dismissed.items():
            with speaking(one.visit.language):
                self._turn_away(page, Refusal(reason))
        self._take_attendance()

    def _dismiss_removed(self) -> None:
        members = self.room.roster.members
        self._dismiss([page for page, one in self._pages.items() if one.visit.member not in members], "removed")

    def hear(self, page: int, message: Mapping[str, Any]) -> None:
        """Answer one of a page's events. One that is stale, malformed or not on offer changes nothing."""
        if not (one := self._pages.get(page)):
            return
        part, revision = next((part for part in PARTS if part == message.get("part")), None), message.get("rev")
        self._show(page, only_if_stale=True)
        if part and part in one.view and type(revision) is int and revision >= one.moments[part][1]:
            scene = one.view[part]
            if event := offered_event(scene | {"rev": revision}, dict(message)):
                self._act(one.visit, part, event)
        if self.room.is_deleted:
            self._dismiss(list(self._pages), "deleted")
            return
        self._dismiss_removed()
        if page in self._pages:
            self._show(page, answers=part)

    def _act(self, visit: Visit, part: RoomPart, event: Event) -> None:
        room = self.room
        room.visit, visit.notice = visit, None
        try:
            with speaking(visit.language):
                room.act_at_table(event) if part == "table" else room.must_act(event)
        except CardlabError as fault:
            visit.notice = Feedback(tone="wrong", lines=[fault.message])
        except Exception:
            traceback.print_exc()
            visit.notice = Feedback(tone="wrong", lines=[say("table.crashed")])

    def show_changes(self) -> None:
        stale, self.room.stale = self.room.stale, set()
        for page in [page for page, one in self._pages.items() if one.visit.member in stale]:
            self._show(page)

    def _draw(self, visit: Visit) -> RoomView:
        with speaking(visit.language):
            try:
                view = self.room.draw(visit)
            except Exception:  # a faulty lesson must not end the class
                traceback.print_exc()
                view = RoomView(layout="own", headline=say("table.crashed"))
            if visit.notice:
                view.setdefault("controls", {"kind": "room"})["feedback"] = visit.notice
            worded: RoomView = in_words(view)
        for part in (part for part in PARTS if part in worded):
            worded[part].pop("rev", None)
        return worded

    def _show(self, page: int, only_if_stale: bool = False, **more: object) -> None:
        """Send a page its view, if that has changed or there is `more` to say."""
        one = self._pages[page]
        if only_if_stale and one.visit.member not in self.room.stale:
            return
        before, one.view = one.view, self._draw(one.visit)
        numbered: dict[str, Any] = dict(one.view)
        for part in (part for part in PARTS if part in one.view):
            moment = self.room.moment(one.visit, part)
            is_new_moment = part not in one.moments or one.moments[part][0] != moment
            has_changed = is_new_moment or one.view[part] != before.get(part)
            revision = one.revisions[part] = one.revisions.get(part, 0) + has_changed
            more |= {"view": numbered} if has_changed else {}
            if is_new_moment:
                one.moments[part] = moment, revision
            numbered[part] = one.view[part] | {"rev": revision}
        if one.visit.download:
            more["file"], one.visit.download = one.visit.download, None
        if more or one.view != before:
            self._send(page, {"view": numbered, **more})
