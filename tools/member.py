"""A member of a room who speaks its protocol directly, with no browser: for tests, and for a crowd."""

import json
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

import websocket

_PATIENCE = 90


class RoomVisitor(ABC):
    """What a page of a room knows. A subclass carries its messages."""

    def __init__(self) -> None:
        self.token = secrets.token_hex(20)
        self.heard: list[dict[str, Any]] = []
        self.view: dict[str, Any] = {}
        self.door: dict[str, str] = {}
        self.refused = ""

    @abstractmethod
    def post(self, message: Mapping[str, object]) -> None: ...

    @abstractmethod
    def listen(self) -> None:
        """Wait for one more message, and `take` it."""

    def take(self, message: str) -> None:
        self.heard.append(news := json.loads(message))
        self.view, self.door = news.get("view", self.view), news.get("welcome", self.door)
        self.refused = news.get("refused", "")

    def wait_until(self, holds: Callable[[dict[str, Any]], object]) -> dict[str, Any]:
        while not holds(self.view):
            self.listen()
        return self.view

    def ask(self, message: Mapping[str, object], answered_by: str) -> dict[str, Any]:
        start = len(self.heard)
        self.post(message)
        while not (answers := [news for news in self.heard[start:] if {answered_by, "refused"} & news.keys()]):
            self.listen()
        return answers[0]

    def send(self, part: str, name: str, value: object = None, cards: object = ()) -> dict[str, Any]:
        revision = self.view.get(part, {}).get("rev", 0)
        return self.ask({"part": part, "name": name, "value": value, "cards": cards, "rev": revision}, "answers")


class SocketVisitor(RoomVisitor):
    def enter(self, url: str, origin: str | None = None, **request: object) -> SocketVisitor:
        """`url` is the top of the site. A page that has been in the room comes back with its token alone."""
        address = f"ws{url.removeprefix('http')}/rooms/socket"
        self.socket = websocket.create_connection(address, _PATIENCE, origin=origin, skip_utf8_validation=True)
        self.ask({"token": self.token, **self.door, **request}, "welcome")
        return self

    def post(self, message: Mapping[str, object]) -> None:
        self.socket.send(json.dumps(message))

    def listen(self) -> None:
        if not (message := self.socket.recv()):
            raise ConnectionError("The server has closed the socket.")
        self.take(str(message))
