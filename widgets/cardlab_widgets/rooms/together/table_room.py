"""A room with one table: its lobby, and then its games."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from cardlab.bots import LADDER
from cardlab.rules.base import Rules
from cardlab.rules.register import GAMES
from cardlab.text.messages import say
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.saving import decode
from cardlab_widgets.core.scene import Button, Event, Panel, Scene, choice
from cardlab_widgets.core.scene.room import RoomPart, RoomView
from cardlab_widgets.drawing.board import house_rules_in_force, voice_for
from cardlab_widgets.drawing.set_up import SetUp, house_rule_controls
from cardlab_widgets.rooms.room import Room, Visit
from cardlab_widgets.rooms.together.shared_game import Player, SharedGame, names_of, seat_of
from cardlab_widgets.rooms.together.shared_table import SharedTable
from cardlab_widgets.tables.levels import level_labels, playable_level
from cardlab_widgets.tables.seating import empty_table, short_game


@dataclass
class Lobby:
    rules: Rules
    seats: int
    level: str  # of the bots
    is_open: bool = True  # or else a game is on


class _GameChoice(SetUp):
    def opening_rules(self, name: str) -> Rules:
        return short_game(name)


class TableRoom(Room):
    most_players: ClassVar[int] = max(game().most_players for game in GAMES.values())
    roles = ("player", "screen")

    def __init__(self, parts: Mapping[str, Any]) -> None:
        super().__init__(parts)
        self._lobby = decode(Lobby, parts["lobby"]) if parts else Lobby(short_game("chinese-51"), 3, "beginner")
        self._set_up = _GameChoice(self._lobby.rules, self._lobby.seats)
        self._table = SharedTable(decode(SharedGame, parts["game"]), self._start) if "game" in parts else None

    def open(self, token: str, request: Mapping[str, str]) -> None:
        self.roster.add(token, "player", request.get("name", ""), is_host=True)
        self.roster_changed()

    @property
    def _playing(self) -> SharedTable | None:
        return None if self._lobby.is_open else self._table

    @property
    def _manager(self) -> str | None:
        """The host; or while they are away, whoever has been here longest."""
        return next((id for id in self.roster.players if id in self.present), None)

    def _reader(self, visit: Visit) -> str | None:
        """None for a spare screen."""
        return None if visit.view == "screen" or self.member(visit).role == "screen" else visit.member

    def _players(self) -> list[Player]:
        people = [Player(id, self.roster.members[id].name) for id in self.roster.players]
        level = playable_level(self._lobby.level, self._lobby.rules)
        return [*people, *(Player(level=level) for _ in range(self._lobby.seats - len(people)))]

    def members_changed(self) -> None:
        if self._set_up.players < len(self.roster.players):
            self._set_up.act(Event("players", len(self.roster.players)))
        if self._table:
            self._table.attend(self.present)
            self._table.follow_roster(self.roster)
        self._changed_for_all()

    def _changed_for_all(self) -> None:
        self._lobby.rules, self._lobby.seats = self._set_up.rules, self._set_up.players
        self.keep("lobby", self._lobby)
        self.keep("game", self._table and self._table.state)
        self.redraw()

    # Drawing

    def draw(self, visit: Visit) -> RoomView:
        reader, table = self._reader(visit), self._playing
        manages = reader is not None and reader == self._manager
        view = RoomView(layout="own" if reader else "projector", stage="game" if table else "lobby")
        controls = Scene(kind="room", panels=[], tools=[])
        if table:
            afterwards = [Button(name="set-up", label=say("together.change"))] if manages else []
            view["table"] = table.draw(reader, afterwards, manages) | {"kind": "together"}
            if reader and seat_of(table.state.players, reader) is None:
                view["headline"] = say("together.watching")
            if manages and table.winner is None:
                leave = Button(name="set-up", label=say("together.change"))
                controls["panels"].append(Panel(title=say("together.stop"), controls=[], buttons=[leave]))
        else:
            view |= {"invitation": True, "attendees": self.attendees(), "table": self._draw_lobby(reader, manages)}
        if reader and self.member(visit).is_host:
            controls["panels"] += [self.people_panel(visit, say("together.people")), self.deleting_panel(visit)]
        elif reader and not table:
            controls["tools"].append(Button(name="remove", value=reader, label=say("together.leave")))
        if controls["panels"] or controls["tools"]:
            view["controls"] = controls
        return view

    def _draw_lobby(self, reader: str | None, manages: bool) -> Scene:
        rules, players = self._lobby.rules, self._players()
        seat, people = seat_of(players, reader), [seat for seat, player in enumerate(players) if player.member]
        board = empty_table(rules, len(players), people, voice_for(seat, names_of(players)), seat or 0)
        for place in board["seats"]:
            place.pop("motto", None)
        scene = Scene(kind="together", label=rules.title, board=board, story=house_rules_in_force(rules))
        if not manages:
            host = self.roster.members.get(self._manager or "")
            return scene | {"prompt": say("together.waiting", name=host.name) if host else say("together.empty")}
        scene["prompt"], scene["settings_first"] = say("together.ready"), True
        scene["actions"] = [Button(name="start", label=say("table.play.deal"), look="main")]
        if self._table and self._table.winner is None:
            scene["actions"].append(Button(name="resume", label=say("table.play.resume")))
        game = self._set_up.game_panel()
        for option in game["controls"][0]["options"]:
            option["off"] = isinstance(option["value"], int) and option["value"] < len(people)
        more = [self._set_up.length_control()]
        if len(people) < len(players):
            more.append(choice("bots", say("table.play.bots"), players[-1].level, level_labels(rules, LADDER)))
        house = Panel(title=say("table.play.house_rules"), controls=house_rule_controls(rules))
        return scene | {"panels": [game, Panel(controls=more), house]}

    def moment(self, visit: Visit, part: RoomPart) -> object:
        return self._playing.moment(self._reader(visit)) if self._playing and part == "table" else None

    # Events

    def parts(self) -> Iterable[HandlesEvents]:
        return [self._set_up]

    def act_at_table(self, event: Event) -> None:
        reader, table = self._reader(self.visit), self._playing
        if table and table.act(reader, event):
            self.visit.download = table.take_download(reader)
        else:
            self.must_act(event)
        self._changed_for_all()

    @on("bots")
    def _choose_level(self, event: Event) -> None:
        self._lobby.level = str(event.value)

    @on("start")
    def _start(self) -> None:
        before = self._table.state if self._table else None
        pace, number = (before.pace, before.number + 1) if before else ("normal", 1)
        self._table = SharedTable(SharedGame.deal(self._lobby.rules, self._players(), pace, number), self._start)
        self._table.attend(self.present)
        self._lobby.is_open = False

    @on("set-up", "resume")
    def _turn_page(self, event: Event) -> None:
        self._lobby.is_open = event.name == "set-up"
        self._changed_for_all()

    # The bots' clock

    def due(self, now: float) -> float | None:
        return self._playing.due(now) if self._playing and self.present else None

    def advance(self, now: float) -> None:
        if self._playing and self._playing.advance(now):
            self._changed_for_all()
