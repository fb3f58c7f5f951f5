"""Tells whether two runs of a notebook made the same widget. It is used in a kernel as well as in a trial."""

import dis
import random
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from types import BuiltinFunctionType, CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any, NamedTuple

from cardlab import chance

_PLAIN = {str, int, float, bool, bytes, complex, type(None)}
# Of presenters and games: looking at one is enough to change these.
_CACHES = {
    "_scene",
    "_rev",
    "_listed",
    "_written",
    "_past",
}


class Likeness(NamedTuple):
    digest: str
    packages: list[str]  # those that the author's functions in it will use when they are called


def likeness(widget: object, authors_own: Collection[str]) -> Likeness:
    """A digest of all that a widget holds: hidden cards too, and whatever the author's functions in it can read."""
    walk = _Walk({"__main__", *authors_own})
    return Likeness(walk.digest(widget), sorted({name.partition(".")[0] for name in walk.modules} - {"", "__main__"}))


class _Walk:
    def __init__(self, authors_own: set[str]) -> None:
        self._authors_own = authors_own
        self._seen: dict[int, tuple[object, str]] = {}  # it holds each object, so that no id is used twice
        self.modules: set[str] = set()

    def digest(self, value: Any) -> str:
        if type(value).__module__ == "cardlab_widgets.core.adapter":  # what a kernel wraps a presenter in
            value = value._presenter
        if type(value) in _PLAIN:
            return hex(value) if type(value) is int else repr(value)
        if id(value) not in self._seen:
            self._seen[id(value)] = value, "cycle"
            parts = [self.digest(type(value))] if not isinstance(value, type) else []
            with suppress(Exception):  # a lock or an open file is known by its type alone
                parts += map(self.digest, self._parts(value))
            if isinstance(value, set | frozenset):
                parts.sort()
            self._seen[id(value)] = value, sha256(ascii(parts).encode()).hexdigest()
        return self._seen[id(value)][1]

    def _is_authors(self, module: str | None) -> bool:
        return (module or "").partition(".")[0] in self._authors_own

    def _parts(self, value: Any) -> Iterator[Any]:
        if isinstance(value, ModuleType):
            yield value.__name__
            if self._is_authors(value.__name__):
                yield from _public(vars(value))
        elif isinstance(value, type):
            yield from (value.__module__, value.__qualname__)
            if self._is_authors(value.__module__):
                yield from (*value.__bases__, *_public(vars(value)))
        elif isinstance(value, FunctionType):
            yield from self._function(value)
        elif isinstance(value, MethodType):
            yield from (value.__func__, value.__self__)
        elif isinstance(value, BuiltinFunctionType):
            yield value.__qualname__
        elif isinstance(value, property):
            yield value.fget
        elif isinstance(value, staticmethod | classmethod):
            yield value.__func__
        elif isinstance(value, cached_property):
            yield value.func
        elif value is not random.random.__self__:  # type: ignore[attr-defined]  # its state is of no widget's making
            yield from self._contents(value)

    def _function(self, function: FunctionType) -> Iterator[Any]:
        yield from (function.__qualname__, function.__defaults__, function.__kwdefaults__)
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # it is still empty
                yield cell.cell_contents
        if not self._is_authors(function.__globals__.get("__name__")):
            return
        for code in _code_in(function.__code__):
            yield [constant for constant in code.co_consts if isinstance(constant, int | float)]
            for step in dis.get_instructions(code):
                if step.opname == "IMPORT_NAME":
                    self.modules.add(step.argval)
                elif step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                    found = function.__globals__.get(step.argval)
                    if isinstance(found, ModuleType | type | FunctionType):
                        self.modules.add(found.__name__ if isinstance(found, ModuleType) else found.__module__ or "")
                    elif step.argval in ("display", "get_ipython"):  # which a kernel provides unasked
                        self.modules.add("IPython")
                    yield from (step.argval, found)

    def _contents(self, value: Any) -> Iterator[Any]:
        if isinstance(value, str | int | float):
            yield value.__getnewargs__()
        elif isinstance(value, dict | MappingProxyType):
            yield from (part for item in value.items() for part in item)
        elif isinstance(value, list | tuple | set | frozenset):
            yield from value
            return
        package = type(value).__module__.partition(".")[0]
        if not (package in sys.stdlib_module_names or package.startswith("cardlab") or self._is_authors(package)):
            return  # no browser has its like, so its type is difference enough
        if hasattr(type(value), "__get__") and hasattr(value, "__wrapped__"):  # a function with a cache
            yield value.__wrapped__
        elif package in sys.stdlib_module_names:
            yield from (list(part) if isinstance(part, Iterator) else part for part in value.__reduce_ex__(4)[1:])
        else:
            slots = (name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ()))
            held = {name: getattr(value, name, None) for name in slots} | getattr(value, "__dict__", {})
            for name, part in sorted(held.items()):
                if name not in _CACHES and not isinstance(getattr(type(value), name, None), cached_property):
                    yield from (name, part)


def _public(members: Any) -> Iterator[Any]:
    for name, member in sorted(members.items()):
        if not name.startswith(("__", "_abc_")) or isinstance(member, FunctionType):
            yield from (name, member)


def _code_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_in(constant)


class SteadyChance:
    """Makes what is left to chance fall the same way in every run of a cell, so that two runs can be compared.

    It cannot be undone, so make one only in a process that ends with the notebook.
    """

    def __init__(self) -> None:
        self._seed, self._seeds, self._is_seeded = random.seed, random.Random(0), False
        seed_any = random.Random.seed

        def seed_ours(a: Any = None, version: int = 2) -> None:
            self._is_seeded = a is not None
            self._seed(self._seeds.random() if a is None else a, version)

        def seed_new(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed_any(generator, self._seeds.random() if a is None else a, version)

        random.seed, random.Random.seed = seed_ours, seed_new  # type: ignore[method-assign, assignment]
        chance.SystemRandom = random.Random  # type: ignore[attr-defined, assignment]

    def begin(self, cell: int) -> None:
        self._seeds.seed(cell)
        if not self._is_seeded:  # an author's own seed holds from cell to cell
            self._seed(self._seeds.random())
