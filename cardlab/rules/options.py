"""A game's options: its length and its house rules. Each is a field of its class, so `Game(..., lives=5)` sets one."""

from annotationlib import Format, get_annotations
from dataclasses import MISSING, Field, dataclass, field, fields
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, dataclass_transform

from cardlab.errors import CardlabError, flag, whole_number
from cardlab.text.messages import say


class OptionSpec(NamedTuple):
    """An option is a switch if its default is True or False, and otherwise a whole number, or None for "off"."""

    default: int | None
    least: int | None = None
    most: int | None = None
    usual: tuple[int | None, ...] = ()  # the numbers that a set-up screen offers
    changes_moves: bool = True  # whether it bears on what may be played
    changes_score: bool = True  # whether it bears on what a referee is told, or works out

    def check(self, name: str, value: object) -> None:
        if isinstance(self.default, bool):
            flag(name, value)
        elif value is not None or self.default is not None:
            whole_number(name, value, self.least, self.most)


def option(
    default: int | None,
    *,
    least: int | None = None,
    most: int | None = None,
    usual: tuple[int | None, ...] = (),
    changes: Literal["moves", "score", "both", "neither"] = "both",
) -> Any:
    """Declare an option with limits, as in `min_call: int | None = option(None, most=51, usual=(None, 42))`."""
    spec = OptionSpec(default, least, most, usual, changes in ("moves", "both"), changes in ("score", "both"))
    return field(default=default, metadata={"spec": spec})


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True, kw_only=True)
class HasOptions:
    """Every subclass is a frozen dataclass, whose fields are the options. It needs no decorator."""

    _SETTINGS: ClassVar[frozenset[str]] = frozenset()  # class attributes, even if a subclass annotates them

    def __init_subclass__(cls) -> None:
        declared = get_annotations(cls, format=Format.FORWARDREF)  # one may name a class that is not defined yet
        annotations = {name: kind for name, kind in declared.items() if name not in cls._SETTINGS}
        for name, default in vars(cls).items():
            if isinstance(default, Field):  # `option(...)` needs no annotation
                annotations.setdefault(name, int)
            elif (
                name in annotations
                and isinstance(default, list | dict | set)
                and "ClassVar" not in str(annotations[name])
            ):
                raise CardlabError(say("own_game.option", name=name))
        for inherited in fields(cls):
            default = vars(cls).get(inherited.name, MISSING)
            if isinstance(default, int | None):  # a new default, such as `lives = 4`, keeps the option's limits
                annotations[inherited.name] = inherited.type
                setattr(cls, inherited.name, field(default=default, metadata=inherited.metadata))
        cls.__annotations__ = annotations
        dataclass(frozen=True, kw_only=True)(cls)

    def __post_init__(self) -> None:
        for name, spec in self.declared_options().items():
            spec.check(name, getattr(self, name))

    @classmethod
    @cache
    def declared_options(cls) -> dict[str, OptionSpec]:
        return {
            one.name: one.metadata.get("spec", OptionSpec(None))._replace(default=one.default) for one in fields(cls)
        }

    @classmethod
    @cache
    def option_specs(cls) -> dict[str, OptionSpec]:
        """The options. Each one's `usual` values include its default, and none that this game would refuse."""
        specs = {}
        for name, spec in cls.declared_options().items():
            usual = dict.fromkeys([*spec.usual, spec.default])
            specs[name] = spec._replace(usual=tuple(value for value in usual if cls._accepts({name: value})))
        return specs

    @classmethod
    def _accepts(cls, options: dict[str, Any]) -> bool:
        try:
            cls(**options)
        except CardlabError:
            return False
        return True

    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.declared_options()}
