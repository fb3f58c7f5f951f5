"""The whole class at tables of three or four."""

import time
from collections.abc import Mapping
from itertools import count, takewhile
from math import ceil
from random import SystemRandom
from typing import Any

from cardlab.rules.base import Rules
from cardlab.text.messages import PlayerName, numeral, say
from cardlab_widgets.core.saving import decode
from cardlab_widgets.core.scene import Event, Scene
from cardlab_widgets.core.scene.room import Grid, GridCell
from cardlab_widgets.rooms.room import Room
from cardlab_widgets.rooms.together.shared_game import Player, SharedGame, seat_of
from cardlab_widgets.rooms.together.shared_table import SharedTable

_FEWEST, _MOST = 3, 4
_BOT = "beginner"
_GRACE = 30  # seconds for which a table waits for somebody who is away, before a bot plays for them


class ClassTables:
    def __init__(self, room: Room, parts: Mapping[str, Any]) -> None:
        names = takewhile(parts.__contains__, (f"table/{number}" for number in count()))
        self._room, self.tables = room, [self._table(decode(SharedGame, parts[name])) for name in names]
        self._left_at: dict[str, float] = {}

    def _table(self, game: SharedGame) -> SharedTable:
        def rematch() -> None:
            state = table.state
            again = SharedGame.deal(state.game.rules, state.players, state.pace, state.number + 1)
            self.tables[self.tables.index(table)] = self._table(again)
            self.members_changed()

        table = SharedTable(game, rematch)
        return table

    def seat(self, rules: Rules) -> None:
        """Everyone who is here, at random, at as few tables as will hold them."""
        for number in range(len(self.tables)):
            self._room.keep(f"table/{number}", None)
        pupils = [id for id in self._room.roster.players if id in self._room.present]
        SystemRandom().shuffle(pupils)
        tables, self.tables = ceil(len(pupils) / min(_MOST, rules.most_players)), []
        for first in range(tables):
            self._add_table(rules, pupils[first::tables])
        self.members_changed()

    def _add_table(self, rules: Rules, pupils: list[str]) -> None:
        players = [Player(id, self._room.roster.members[id].name) for id in pupils]
        players += [Player(level=_BOT) for _ in range(min(_FEWEST, rules.most_players) - len(players))]
        self.tables.append(self._table(SharedGame.deal(rules, players)))

    def table_of(self, pupil: str) -> SharedTable | None:
        return next((table for table in self.tables if seat_of(table.state.players, pupil) is not None), None)

    def members_changed(self) -> None:
        """A latecomer takes a bot's seat, or else gets a new table. Whoever comes back gets their own seat back."""
        room = self._room
        for pupil in room.roster.players if self.tables else ():
            table = self.table_of(pupil)
            if pupil not in room.present:
                self._left_at.setdefault(pupil, time.monotonic())
            elif table is None:
                self._seat_latecomer(pupil)
            elif self._left_at.pop(pupil, None):
                table.hand_back(pupil)
        for table in self.tables:
            table.attend(room.present)
            table.follow_roster(room.roster)
            self._changed(table)

    def _seat_latecomer(self, pupil: str) -> None:
        self._left_at.pop(pupil, None)
        going = [table for table in self.tables if table.winner is None]
        if bot := next((player for table in going for player in table.state.players if not player.member), None):
            bot.member, bot.level = pupil, None
        else:
            self._add_table(self.tables[0].state.game.rules, [pupil])

    def _changed(self, table: SharedTable) -> None:
        room = self._room
        if table in self.tables:
            room.keep(f"table/{self.tables.index(table)}", table.state)
        room.redraw(player.member for player in table.state.players if player.member)
        room.redraw(id for id, member in room.roster.members.items() if member.role == "teacher")

    def draw(self, pupil: str) -> Scene | None:
        table = self.table_of(pupil)
        return table.draw(pupil) | {"kind": "together"} if table else None

    def act(self, pupil: str, event: Event) -> None:
        if table := self.table_of(pupil):
            table.act(pupil, event)
            self._room.visit.download = table.take_download(pupil)
            self._changed(table)

    def _absences(self) -> list[tuple[float, str, SharedTable]]:
        """When a bot is to take over from each pupil who is away."""
        return [
            (self._left_at[player.member] + _GRACE, player.member, table)
            for table in self.tables
            for player in table.state.players
            if player.member in self._left_at and not player.level
        ]

    def due(self, now: float) -> float | None:
        times = [*(table.due(now) for table in self.tables), *(when for when, _, _ in self._absences())]
        return min((when for when in times if when is not None), default=None)

    def advance(self, now: float) -> None:
        for when, pupil, table in self._absences():
            if when <= now:
                table.hand_to_bot(pupil)
                self._changed(table)
        for table in self.tables:
            if (due := table.due(now)) is not None and due <= now and table.advance(now):
                self._changed(table)

    def standings(self) -> list[Grid]:
        grids = []
        for number, table in enumerate(self.tables, 1):
            game, names = table.state.known_to(None), table.names()
            rows = []
            for seat in sorted(range(game.players), key=lambda seat: -game.totals[seat]):
                name = names[seat] if table.state.players[seat].member else PlayerName(names[seat])
                rows.append([GridCell(text=name), GridCell(text=numeral(game.totals[seat]))])
                if seat == game.winner:
                    rows[-1][1] |= {"tone": "right", "label": say("table.tags.winner")}
            title = say("live.table" if game.winner is None else "live.table_over", number=number, round=game.round)
            grids.append(Grid(title=title, head=[], rows=rows))
        return grids
