"""All of a server's rooms: who is let through to which, and saving what each does before anyone hears of it."""

import asyncio
import re
import secrets
import sqlite3
import sys
import time
from collections.abc import Mapping
from itertools import count
from typing import Any, Protocol
from unicodedata import normalize

from cardlab.publish.pages.site import Site
from cardlab.publish.rooms import limits
from cardlab.publish.rooms.process import RoomProcess
from cardlab.publish.rooms.store import Door, Store
from cardlab.text.messages import text

KINDS = ("class", "together")
_LETTERS, _CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 6  # with no vowels, a code spells no word
_TOKEN = re.compile(r"[\w-]{32,128}", re.ASCII)


class TurnedAway(Exception):
    """Its argument is a key under rooms.refused."""


class Visitor(Protocol):
    """An open page's socket."""

    def deliver(self, message: str, last: bool) -> None: ...
    def turn_away(self, reason: str) -> None: ...
    def close(self) -> None: ...


class OpenRoom:
    """A room that has a process."""

    def __init__(self, hub: Hub, door: Door) -> None:
        self.door, self._hub = door, hub
        self.visitors: dict[int, Visitor] = {}
        self.quiet_since = time.monotonic()
        self._awaited: dict[int, asyncio.Future[None]] = {}
        self._has_ended = False
        self._process = RoomProcess(self._receive, self._after_crash)
        start = {"folder": str(hub.site.folder.resolve()), "files": [page.file for page in hub.site.pages]}
        self._process.send(start | {"kind": door.kind, "parts": hub.store.parts(door.code)})

    async def ask(self, page: int, order: Mapping[str, object]) -> None:
        """A page has one message with the room at a time, so nobody waits behind another's flood."""
        if self._has_ended:
            return
        done = self._awaited[page] = asyncio.get_running_loop().create_future()
        self._process.send({"page": page, **order})
        try:
            await asyncio.wait_for(done, limits.TO_ANSWER)
        except TimeoutError:
            print(text("errors.serving.room_stuck", seconds=limits.TO_ANSWER), file=sys.stderr)
            self.end("stuck")

    def leave(self, page: int) -> None:
        self.quiet_since = time.monotonic()
        if self.visitors.pop(page, None):
            self._process.send({"page": page})

    def _receive(self, mail: dict[str, Any]) -> None:
        if self._has_ended:
            return
        try:
            if mail["deleted"]:
                self._hub.store.delete(self.door.code)
            elif mail["changes"]:
                self._hub.store.save(self.door, mail["changes"])
        except (OSError, sqlite3.Error) as cause:
            print(text("errors.serving.rooms_unwritable", path=self._hub.store.path, cause=cause), file=sys.stderr)
            self.end("cannot_save")
            return
        for page, message, last in mail["messages"]:
            if visitor := self.visitors.get(page):
                visitor.deliver(message, last)
        for page in mail.get("done", ()):
            if (done := self._awaited.pop(page, None)) and not done.done():
                done.set_result(None)
        if mail["deleted"]:
            self.end()

    def _after_crash(self) -> None:
        self.end("" if self._hub.store.find(self.door.code) else "stuck")

    def end(self, reason: str = "") -> None:
        """With no `reason`, its pages connect again, and the room goes on from what was saved."""
        if self._has_ended:
            return
        self._has_ended = True
        del self._hub.in_use[self.door.code]
        self._process.end()
        for visitor in list(self.visitors.values()):
            visitor.turn_away(reason) if reason else visitor.close()
        for done in self._awaited.values():
            if not done.done():
                done.set_result(None)


class Hub:
    def __init__(self, site: Site, store: Store) -> None:
        self.site, self.store = site, store
        self.in_use: dict[str, OpenRoom] = {}
        self.sockets = 0
        self.numbers = count(1)
        self._wrong_codes, self._opening = limits.for_wrong_codes(), limits.for_opening()

    def room_for(self, request: Mapping[str, Any], address: str) -> tuple[OpenRoom, bool]:
        """The room that a page's first message asks for, and whether it is new. Raises TurnedAway."""
        if not isinstance(request.get("token"), str) or not _TOKEN.fullmatch(request["token"]):
            raise TurnedAway("malformed")
        is_new = request.get("open") in KINDS
        door = self._new_door(request["open"], address) if is_new else self._find_door(request, address)
        if door.code not in self.in_use:
            self._make_way()
            self.in_use[door.code] = OpenRoom(self, door)
        return self.in_use[door.code], is_new

    def _new_door(self, kind: str, address: str) -> Door:
        if self.store.count() >= limits.MOST_KEPT:
            raise TurnedAway("busy")
        if not self._opening[address].take():
            raise TurnedAway("opening")
        while True:
            code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
            if code not in self.in_use and not self.store.find(code):
                return Door(code, kind, secrets.token_hex(6))

    def _find_door(self, request: Mapping[str, Any], address: str) -> Door:
        """Once an address has tried too many codes, a right one is refused too. Or it would know which was right."""
        code = re.sub("[^A-Z]", "", normalize("NFKC", str(request.get("code"))).upper())
        door = self.store.find(code)
        if door and secrets.compare_digest(door.key.encode(), str(request.get("key")).encode(errors="replace")):
            return door
        if self._wrong_codes[address].is_spent:
            raise TurnedAway("guessing")
        if not door:
            self._wrong_codes[address].take()
            raise TurnedAway("no_room")
        return door

    def _make_way(self) -> None:
        if len(self.in_use) >= limits.MOST_IN_USE:
            if not (empty := [room for room in self.in_use.values() if not room.visitors]):
                raise TurnedAway("busy")
            empty[0].end()

    def sweep(self) -> None:
        expired = self.store.sweep()
        for code, room in list(self.in_use.items()):
            if code in expired or (not room.visitors and time.monotonic() > room.quiet_since + limits.TO_LINGER):
                room.end("no_room")
