"""Who is in a room."""

import secrets
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal
from unicodedata import category, normalize

from cardlab import CardlabError
from cardlab.names import check_name
from cardlab.text.messages import say

LONGEST_NICKNAME = 20
# A "screen" only watches. A "candidate" is a device that has asked to be the teacher's, and sees nothing until then.
Role = Literal["player", "teacher", "screen", "candidate"]
MOST_UNNAMED = 8  # screens and candidates


class Refusal(CardlabError):
    """Why somebody is not let in. Its `reason` is a key under rooms.refused."""

    def __init__(self, reason: str, **params: object) -> None:
        super().__init__(say(f"rooms.refused.{reason}", **params))
        self.reason = reason


@dataclass
class Member:
    token: str  # only its digest, so that the room's file lets nobody in
    role: Role
    name: str = ""
    is_host: bool = False
    number: str = ""  # that a candidate shows, for the teacher to type


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _plain(name: str) -> str:
    """Two names that differ only in ways that cannot be seen are the same name."""
    return "".join(letter for letter in normalize("NFKC", name).casefold() if category(letter)[0] not in "CZ")


@dataclass
class Roster:
    members: dict[str, Member] = field(default_factory=dict)  # by an id that is never used again
    joined: int = 0
    locked: bool = False

    @property
    def players(self) -> list[str]:
        return [id for id, member in self.members.items() if member.role == "player"]

    def find(self, token: str) -> str | None:
        digest = _digest(token)
        return next((id for id, one in self.members.items() if secrets.compare_digest(one.token, digest)), None)

    def checked_name(self, typed: str, owner: str | None = None) -> str:
        name = " ".join(normalize("NFC", typed).split())
        if not _plain(name):
            raise Refusal("no_name")
        if len(name) > LONGEST_NICKNAME:
            raise Refusal("long_name", most=LONGEST_NICKNAME)
        taken = [member.name for id, member in self.members.items() if id != owner]
        if _plain(name) in map(_plain, [*taken, "You", str(say("words.you"))]):
            raise Refusal("name_taken", name=name)
        try:
            return check_name(name)
        except CardlabError:
            raise Refusal("odd_name") from None

    def add(self, token: str, role: Role, typed: str = "", is_host: bool = False) -> str:
        member = Member(_digest(token), role, self.checked_name(typed) if role == "player" else "", is_host)
        while role == "candidate" and member.number in ("", *(other.number for other in self.members.values())):
            member.number = f"{secrets.randbelow(10_000):04}"
        self.joined += 1
        self.members[id := f"m{self.joined}"] = member
        return id
