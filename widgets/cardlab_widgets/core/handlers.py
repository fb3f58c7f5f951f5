"""Events go to the methods that declare them.

For example:

    class Counter(HandlesEvents):
        @on("reset")
        def _reset(self) -> None: ...

        @on("add-*")  # "add-2" arrives with event.suffix == "2"
        def _add(self, event: Event) -> None: ...

An exact name comes before a pattern, and a longer pattern before a shorter. A subclass inherits its handlers, and may
override one without declaring it again.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from inspect import signature
from typing import Any, ClassVar

from cardlab_widgets.core.scene import Event


def on[Handler: Callable[..., None]](*names: str) -> Callable[[Handler], Handler]:
    """Declare a method as the handler of some events. It need not take the event. A name may end in `*`."""

    if not names or not all(isinstance(name, str) for name in names):
        raise TypeError('Give the names of the events, as in @on("undo").')

    def declare(handler: Handler) -> Handler:
        vars(handler)["handles"] = (*getattr(handler, "handles", ()), *names)
        return handler

    return declare


class HandlesEvents:
    _handlers: ClassVar[dict[str, str]] = {}  # the name of the method for each event

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        own = [event for member in vars(cls).values() for event in getattr(member, "handles", ())]
        if twice := {event for event in own if own.count(event) > 1}:
            raise TypeError(f"{cls.__name__} has two handlers for {sorted(twice)}.")
        members = [member for base in reversed(cls.__mro__) for member in vars(base).items()]
        cls._handlers = {event: name for name, member in members for event in getattr(member, "handles", ())}

    def parts(self) -> Iterable[HandlesEvents]:
        """The parts that are on show now. An event that has no handler here is offered to each in turn."""
        return ()

    def must_act(self, event: Event) -> None:
        """Like `act`, for an event that a scene offered. If nothing handles it, that is a bug in the widget."""
        if not self.act(event):
            raise LookupError(f"{type(self).__name__} has no handler for the event {event.name!r}.")

    def act(self, event: Event) -> bool:
        """Give an event to its handler, here or in a part, and say whether there was one."""
        patterns = [name for name in self._handlers if name.endswith("*") and event.name.startswith(name[:-1])]
        name = event.name if event.name in self._handlers else max(patterns, key=len, default=None)
        if name is None:
            return any(part.act(event) for part in self.parts())
        handler = getattr(self, self._handlers[name])
        if signature(handler).parameters:
            handler(replace(event, suffix=event.name.removeprefix(name.removesuffix("*"))))
        else:
            handler()
        return True
