"""The reader's clock. A presenter never asks its own, since a server may stand in another time zone."""

from datetime import datetime, timedelta, timezone
from typing import Any

_EARLIEST_YEAR, _LATEST_YEAR = 1970, 9000  # which leaves room to add or take away any interval


def read_clock(sent: Any) -> datetime | None:
    """The local time, from milliseconds since 1970 and minutes ahead of UTC. None if it is no time at all."""
    try:
        milliseconds, minutes = sent
        now = datetime.fromtimestamp(milliseconds / 1000, timezone(timedelta(minutes=minutes)))
    except TypeError, ValueError, OverflowError, OSError:
        return None
    return now if _EARLIEST_YEAR <= now.year <= _LATEST_YEAR else None
