"""The websocket between a page and its room. Tornado refuses one that a page of another origin opens."""

import asyncio
import json
from typing import Any

from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from cardlab.publish.rooms import limits
from cardlab.publish.rooms.hub import Hub, OpenRoom, TurnedAway
from cardlab.text.language import speaking
from cardlab.text.messages import text


class RoomSocket(WebSocketHandler):
    max_message_size = limits.MOST_BYTES
    ping_interval = ping_timeout = 15  # seconds, to notice a phone that has gone to sleep

    def initialize(self, hub: Hub) -> None:
        self._hub, self._page, self._allowance = hub, next(hub.numbers), limits.for_messages()
        self._room: OpenRoom | None = None
        self._language, self._unread, self._is_open = "", 0, False

    def prepare(self) -> None:
        if self._hub.sockets >= limits.MOST_SOCKETS:
            raise HTTPError(503)

    def open(self, *_: str, **__: str) -> None:
        self._hub.sockets += 1
        self._is_open = True
        self.set_nodelay(True)
        asyncio.get_running_loop().call_later(limits.TO_ENTER, self._close_if_outside)

    def _close_if_outside(self) -> None:
        if not self._room:
            self.close()

    def on_close(self) -> None:
        self._hub.sockets -= self._is_open
        self._is_open = False
        if self._room:
            self._room.leave(self._page)

    async def on_message(self, message: str | bytes) -> None:
        """Tornado reads nothing more from this page until this has returned."""
        if self.ws_connection is None or self.ws_connection.is_closing():
            return
        try:
            if not self._allowance.take():
                raise TurnedAway("too_fast")
            sent = _read(message)
            if not self._room:
                await self._enter(sent)
            elif sent:
                await self._room.ask(self._page, {"message": sent})
            else:
                self.deliver("{}", last=False)  # the page wants to know that we are there
        except TurnedAway as refusal:
            self.turn_away(refusal.args[0])

    async def _enter(self, request: dict[str, Any]) -> None:
        self._language = request["language"] if request.get("language") in self._hub.site.translations else ""
        self._room, is_new = self._hub.room_for(request, self.request.remote_ip or "")
        self._room.visitors[self._page] = self
        await self._room.ask(
            self._page, {"message": request, "welcome": self._room.door._asdict(), "is_opening": is_new}
        )

    def deliver(self, message: str, last: bool) -> None:
        try:
            self._unread += 1
            self.write_message(message).add_done_callback(self._note_read)
        except WebSocketClosedError:
            return
        if last or self._unread > limits.MOST_UNREAD:
            self.close()

    def _note_read(self, writing: asyncio.Future[None]) -> None:
        self._unread -= 1
        if not writing.cancelled():
            writing.exception()  # which means only that the page has gone

    def turn_away(self, reason: str) -> None:
        with speaking(self._language, self._hub.site.folder):
            words = text(f"rooms.refused.{reason}")
        self.deliver(json.dumps({"refused": reason, "words": words}), last=True)


def _read(message: str | bytes) -> dict[str, Any]:
    """No message of ours holds more than a list of plain values."""
    try:
        sent = json.loads(message)
        if not any(isinstance(item, list | dict) for part in sent.values() for item in _items(part)):
            return dict(sent)
    except ValueError, AttributeError, RecursionError:
        pass
    raise TurnedAway("malformed")


def _items(part: object) -> list[object]:
    return part if isinstance(part, list) else [part]
