"""An event loop that can watch a whole class's sockets, on Windows too."""

import asyncio
import select
import selectors
import time
from collections.abc import Sequence
from itertools import batched

MOST_AT_ONCE = 500  # Python's select() on Windows refuses more than 512 sockets, and an open page takes several
_PAUSE = 0.002  # seconds between looks, when there are too many sockets to wait on together


class BatchSelector(selectors.SelectSelector):
    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        """With many sockets, this may return nothing before the time is up. The loop then asks again."""
        keys = list(self.get_map().values())
        if len(keys) <= MOST_AT_ONCE:
            return super().select(timeout)
        ready = [found for batch in batched(keys, MOST_AT_ONCE, strict=False) for found in _ready(batch)]
        if not ready:
            time.sleep(_PAUSE if timeout is None else max(0, min(timeout, _PAUSE)))
        return ready


def _ready(keys: Sequence[selectors.SelectorKey]) -> list[tuple[selectors.SelectorKey, int]]:
    reading = [key.fd for key in keys if key.events & selectors.EVENT_READ]
    writing = [key.fd for key in keys if key.events & selectors.EVENT_WRITE]
    readable, writable, failed = map(set, select.select(reading, writing, writing, 0))
    writable |= failed  # Windows reports a connection that could not be made in the third list
    events = [
        selectors.EVENT_READ * (key.fd in readable) | selectors.EVENT_WRITE * (key.fd in writable) for key in keys
    ]
    return [(key, found) for key, found in zip(keys, events, strict=True) if found]


def new_loop() -> asyncio.AbstractEventLoop:
    """Always a selector loop, since ZeroMQ cannot use the other kind that Windows has."""
    has_only_select = issubclass(selectors.DefaultSelector, selectors.SelectSelector)
    return asyncio.SelectorEventLoop(BatchSelector() if has_only_select else None)
