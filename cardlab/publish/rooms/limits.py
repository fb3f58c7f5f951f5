"""How much a server takes of everything. docs/rooms.md lists these, with the limits inside a room."""

import time
from collections import OrderedDict
from dataclasses import dataclass, field

MOST_IN_USE, MOST_KEPT = 40, 1000  # rooms
MOST_SOCKETS = 1500
MOST_BYTES = 16_000  # in one message
MOST_UNREAD = 100  # messages to a page that has stopped reading them
# In seconds.
LIFETIME = 24 * 60 * 60  # of a room, from its last change
TO_ENTER = 10  # for a new socket to name its room
TO_ANSWER = 60  # for a room's process
TO_LINGER = 60  # for the process of a room that everyone has left
_MOST_ADDRESSES = 10_000


@dataclass
class Allowance:
    """So many at once, and then so many a second."""

    burst: float
    rate: float
    _used: float = 0
    _since: float = field(default_factory=time.monotonic)

    @property
    def is_spent(self) -> bool:
        now = time.monotonic()
        self._used, self._since = max(0, self._used - (now - self._since) * self.rate), now
        return self._used + 1 > self.burst

    def take(self) -> bool:
        if self.is_spent:
            return False
        self._used += 1
        return True


class ByAddress:
    """An allowance for each address. A whole school may share one, so each must be generous."""

    def __init__(self, burst: float, rate: float) -> None:
        self._burst, self._rate, self._allowances = burst, rate, OrderedDict[str, Allowance]()

    def __getitem__(self, address: str) -> Allowance:
        allowance = self._allowances.setdefault(address, Allowance(self._burst, self._rate))
        self._allowances.move_to_end(address)
        if len(self._allowances) > _MOST_ADDRESSES:
            self._allowances.popitem(last=False)
        return allowance


def for_messages() -> Allowance:
    return Allowance(burst=60, rate=25)


def for_wrong_codes() -> ByAddress:
    return ByAddress(burst=60, rate=0.5)


def for_opening() -> ByAddress:
    return ByAddress(burst=30, rate=0.1)
