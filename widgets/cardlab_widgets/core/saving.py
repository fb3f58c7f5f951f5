"""The one codec between a dataclass and the JSON that a browser keeps.

A widget's saved state is a dataclass, and the types of its fields say how each is written and checked:

    bool, int, float, str, None, Literal[...]     as they are
    Annotated[int, Between(0, 9)]                 a number with limits; or a str, list or dict with limits on its length
    list, tuple, set, frozenset, dict             of any of these; a dict's keys may be ints
    A | B                                         the first that fits
    another dataclass                             a JSON object
    Game, Card, Move, Rules                       a record, a name, a notation, and {"game": ..., "options": ...}
    Any                                           any JSON, unchecked

Checks that involve several fields go in the dataclass's `__post_init__`, and raise ValueError.

The field names are the format, so they must never change. To add a field, give it a default. A field is left out while
it has its default, so saves made before it existed are read and written back unchanged. A field that is always written
has no default, or else has `always(...)` for one.
"""

import dataclasses
import sys
from collections.abc import Sized
from contextlib import suppress
from copy import deepcopy
from dataclasses import MISSING, Field, dataclass, fields, is_dataclass
from functools import cache, cached_property
from math import inf
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from cardlab import Card, Game, Move
from cardlab.rules.base import Rules
from cardlab.rules.register import make_rules
from cardlab.text.messages import Message

_FROM_TEXT: dict[type, Any] = {Game: Game.from_record, Card: Card, Move: Move.parse}


@dataclass(frozen=True)
class Between:
    least: float
    most: float = inf


Count = Annotated[int, Between(0)]


class Unchanging:
    """For a frozen dataclass of which a state may hold hundreds. Each is encoded only once."""

    @cached_property
    def encoded(self) -> dict[str, Any]:
        return _encode_fields(self)


def always[T](start: T) -> T:
    """The starting value of a field that every save must hold, as in `misses: Count = always(0)`."""
    return dataclasses.field(default_factory=lambda: deepcopy(start), metadata={"always": True})


def encode(value: Any) -> Any:
    """The value as JSON-ready data."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, Message):
        raise TypeError(f"Save the facts, and not the message {value.key}.")
    if isinstance(value, Game):
        return value.record()
    if isinstance(value, Rules):
        return {"game": value.name, "options": value.options()}
    if isinstance(value, Unchanging):
        return value.encoded
    if is_dataclass(value):
        return _encode_fields(value)
    if isinstance(value, dict):
        return {str(key): encode(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [encode(item) for item in (sorted(value) if isinstance(value, set | frozenset) else value)]
    return str(value) if isinstance(value, Card | Move) else value


def _encode_fields(value: Any) -> dict[str, Any]:
    saved = [field for field in _saved_fields(type(value)) if getattr(value, field.name) != _default(field)]
    return {field.name: encode(getattr(value, field.name)) for field in saved}


def decode[T](kind: type[T], data: Any) -> T:
    """The value of this type that `data` stands for. Raises ValueError if it does not fit."""
    value: T = _decode(kind, data)
    return value


def _decode(kind: Any, data: Any) -> Any:
    shape, inner = get_origin(kind), get_args(kind)
    if kind is Any:
        return data
    if shape is Annotated:
        value, limits = _decode(inner[0], data), inner[1]
        _require(limits.least <= (len(value) if isinstance(value, Sized) else value) <= limits.most, kind)
        return value
    if shape is Literal:
        _require(any(type(data) is type(allowed) and data == allowed for allowed in inner), kind)
        return data
    if shape is Union:
        for member in inner[:-1]:
            with suppress(ValueError):
                return _decode(member, data)
        return _decode(inner[-1], data)
    if shape is dict:
        _require(isinstance(data, dict), kind)
        is_number = inner[0] is int or get_args(inner[0])[:1] == (int,)
        return {
            _decode(inner[0], int(key) if is_number else key): _decode(inner[1], item) for key, item in data.items()
        }
    if shape in (list, tuple, set, frozenset):
        _require(isinstance(data, list), kind)
        kinds = inner if shape is tuple and inner[-1] is not ... else inner[:1] * len(data)
        return shape(_decode(member, item) for member, item in zip(kinds, data, strict=True))
    return _decode_single(kind, data)


def _decode_single(kind: Any, data: Any) -> Any:
    if kind in _FROM_TEXT:
        return _FROM_TEXT[kind](_decode(str, data))
    if kind is Rules:
        _require(isinstance(data, dict), kind)
        return make_rules(_decode(str, data.get("game")), _decode(dict[str, Any], data.get("options")))
    if isinstance(kind, type) and is_dataclass(kind):
        _require(isinstance(data, dict), kind)
        given = [field for field in _saved_fields(kind) if field.name in data or _default(field) is MISSING]
        _require(all(field.name in data for field in given), kind)
        return kind(**{field.name: _decode(_types(kind)[field.name], data[field.name]) for field in given})
    if kind is float:
        _require(type(data) in (int, float) and abs(data) <= sys.float_info.max, kind)
    else:
        _require(type(data) is kind, kind)
    return data


def _require(holds: bool, kind: object) -> None:
    if not holds:
        raise ValueError(f"A saved value is not a valid {kind}.")


def _saved_fields(kind: Any) -> list[Field[Any]]:
    """A field with `init=False` is worked out afresh, and not saved."""
    return [field for field in fields(kind) if field.init]


def _default(field: Field[Any]) -> object:
    """The value at which a field is left out of a save, or MISSING if it never is."""
    if field.metadata.get("always"):
        return MISSING
    return field.default if field.default_factory is MISSING else field.default_factory()


@cache
def _types(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)
