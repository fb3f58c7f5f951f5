"""What a class and a table have in common: their members, what is saved, and the host's say over who stays."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from cardlab.text.messages import Text, say
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.saving import decode, encode
from cardlab_widgets.core.scene import Button, Event, Feedback, File, Panel, box, choice, switch
from cardlab_widgets.core.scene.room import Attendee, RoomPart, RoomView
from cardlab_widgets.rooms.members import MOST_UNNAMED, Member, Refusal, Role, Roster


@dataclass
class Visit:
    """One open page. A member may have a few. None of this is saved."""

    member: str
    view: str  # as its address asks: "", "private" or "screen"
    language: str
    notice: Feedback | None = None  # until its next event
    download: File | None = None
    typed: dict[str, str] = field(default_factory=dict)  # by the name of the control
    is_deleting: bool = False


class Room(HandlesEvents, ABC):
    """A subclass draws each visit's view, and declares handlers for the events that those views offer.

    An event reaches a handler only if it was on offer to that visit. So what is not drawn cannot be done.
    """

    most_players: ClassVar[int]
    roles: ClassVar[tuple[Role, ...]]  # that a newcomer may ask for
    visit: Visit  # whose event is being handled

    def __init__(self, parts: Mapping[str, Any]) -> None:
        """`parts` are those that were saved, by name. A new room has none."""
        self.roster = decode(Roster, parts.get("roster", {}))
        self.present: set[str] = set()
        self.stale: set[str] = set()  # members whose views may have changed
        self.is_deleted = False
        self._changed: dict[str, object] = {}

    @abstractmethod
    def open(self, token: str, request: Mapping[str, str]) -> None:
        """Set a new room up, with its host. Raises CardlabError if that cannot be done."""

    @abstractmethod
    def draw(self, visit: Visit) -> RoomView: ...

    @abstractmethod
    def moment(self, visit: Visit, part: RoomPart) -> object:
        """When this changes, an event that was made before is no longer meant. Other news leaves it standing."""

    @abstractmethod
    def act_at_table(self, event: Event) -> None: ...

    @abstractmethod
    def due(self, now: float) -> float | None:
        """When it next has something to do by itself, in seconds by the same clock as `now`."""

    @abstractmethod
    def advance(self, now: float) -> None:
        """Do a few milliseconds of that."""

    @abstractmethod
    def members_changed(self) -> None:
        """Somebody has joined, come, gone, or been renamed or removed."""

    # Saving and redrawing

    def keep(self, name: str, part: object) -> None:
        """Save this dataclass before anyone hears of it. None deletes the part."""
        self._changed[name] = part

    def take_changes(self) -> dict[str, Any]:
        changed, self._changed = self._changed, {}
        return {name: encode(part) for name, part in changed.items()}

    def redraw(self, members: Iterable[str] | None = None) -> None:
        self.stale.update(self.roster.members if members is None else members)

    # Coming and going

    def member(self, visit: Visit) -> Member:
        return self.roster.members[visit.member]

    def admit(self, token: str, role: str, name: str) -> str:
        """The id of whoever has this token. A newcomer must ask for a role."""
        if known := self.roster.find(token):
            return known
        if role not in self.roles:
            raise Refusal("stranger")
        if self.roster.locked:
            raise Refusal("locked")
        if role == "player" and len(self.roster.players) >= self.most_players:
            raise Refusal("full", most=self.most_players)
        if role != "player":
            self._make_way_for_unnamed()
        id = self.roster.add(token, role, name)
        self.roster_changed()
        return id

    def _make_way_for_unnamed(self) -> None:
        unnamed = [id for id, member in self.roster.members.items() if member.role in ("screen", "candidate")]
        if len(unnamed) >= MOST_UNNAMED:
            del self.roster.members[min(unnamed, key=self.present.__contains__)]

    def attend(self, members: set[str]) -> None:
        if members != self.present:
            self.present = members
            self.members_changed()

    def roster_changed(self) -> None:
        self.keep("roster", self.roster)
        self.members_changed()

    def attendees(self) -> list[Attendee]:
        return [Attendee(name=self.roster.members[id].name, present=id in self.present) for id in self.roster.players]

    # The host's controls

    def people_panel(self, visit: Visit, title: Text) -> Panel:
        panel = Panel(title=title, controls=[switch("lock", say("rooms.lock"), self.roster.locked)])
        names = {id: self.roster.members[id].name for id in self.roster.players}
        chosen = visit.typed.get("who")
        if names:
            panel["controls"].append(choice("who", say("rooms.who"), chosen, names))
        if chosen in names:
            panel["controls"].append(box("new-name", say("rooms.new_name"), visit.typed.get("new-name", "")))
            panel["buttons"] = [Button(name="rename", value=chosen, label=say("rooms.rename"))]
            if chosen != visit.member:
                panel["buttons"].append(
                    Button(name="remove", value=chosen, label=say("rooms.remove", name=names[chosen]))
                )
        return panel

    def deleting_panel(self, visit: Visit) -> Panel:
        buttons = [Button(name="delete", label=say("rooms.delete"))]
        if visit.is_deleting:
            buttons = [Button(name=name, label=say(f"rooms.{name}")) for name in ("keep-room", "delete-for-ever")]
        note = say("rooms.sure" if visit.is_deleting else "rooms.stored")
        return Panel(title=say("rooms.delete_title"), controls=[], buttons=buttons, note=note)

    @on("who", "new-name", "number")
    def _note_typing(self, event: Event) -> None:
        self.visit.typed[event.name] = str(event.value)

    @on("lock")
    def _lock(self, event: Event) -> None:
        self.roster.locked = bool(event.value)
        self.roster_changed()

    @on("rename")
    def _rename(self, event: Event) -> None:
        id = str(event.value)
        self.roster.members[id].name = self.roster.checked_name(self.visit.typed.get("new-name", ""), owner=id)
        self.visit.typed.clear()
        self.roster_changed()

    @on("remove")
    def _remove(self, event: Event) -> None:
        del self.roster.members[str(event.value)]
        self.roster_changed()

    @on("delete", "keep-room")
    def _ask_before_deleting(self, event: Event) -> None:
        self.visit.is_deleting = event.name == "delete"

    @on("delete-for-ever")
    def _delete(self) -> None:
        self.is_deleted = True
