"""The house rules of a drill, an exam or a worksheet. Situations follow them while one of its questions is being made.

So a function that makes questions, ours or an author's, needs no argument for the rules, and cannot forget to use one.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from cardlab.rules.base import Rules
from cardlab.rules.register import make_rules
from cardlab.text.messages import Text, say
from cardlab_widgets.drawing.board import house_rules_in_force
from cardlab_widgets.exercises.situations.checks import fault

_in_force: ContextVar[tuple[HouseRules, set[str]] | None] = ContextVar("cardlab_house_rules", default=None)


@dataclass(frozen=True)
class HouseRules:
    """The rules of each game that is not played the standard way. It is false if there is none."""

    by_game: Mapping[str, Rules]

    @classmethod
    def read(cls, games: Sequence[str], rule_set: object, options: Mapping[str, Any]) -> HouseRules:
        """The set, and then each option, go to those of the `games` that have them. Some game must."""
        standard = [make_rules(game, {}) for game in games]
        titles = [rules.title for rules in standard]
        sets = list(dict.fromkeys(name for rules in standard for name in rules.rule_set_names()))
        if rule_set is not None and rule_set not in sets:
            raise fault("unknown_set", name=repr(rule_set), games=titles, known=sets)
        known = sorted({name for rules in standard for name in rules.options()})
        if unknown := [name for name in options if name not in known]:
            raise fault("unknown_rule", name=repr(unknown[0]), games=titles, known=known)
        changed = {}
        for rules in standard:
            named = rules.rule_set_options(str(rule_set)) if rule_set in rules.rule_set_names() else {}
            own = {name: value for name, value in options.items() if name in rules.options()}
            if (chosen := make_rules(rules.name, named | own)) != rules:
                changed[rules.name] = chosen
        return cls(changed)

    def __bool__(self) -> bool:
        return bool(self.by_game)

    def __str__(self) -> str:
        """Such as "chinese-51 take_five=True", to tell whether a cell still gives the same rules."""
        changes = (f"{game} {name}={value}" for game in self.by_game for name, value in self.changes(game).items())
        return ", ".join(changes)

    def rules_of(self, game: str) -> Rules:
        return self.by_game.get(game) or make_rules(game, {})

    def changes(self, game: str) -> dict[str, Any]:
        standard = make_rules(game, {}).options()
        return {name: value for name, value in self.rules_of(game).options().items() if value != standard[name]}

    def sentences(self, games: Collection[str] | None = None) -> list[Text]:
        """The rules of these games, or of all, for a learner to read. One that several games share is said once."""
        lines: list[Text] = []
        for game, rules in self.by_game.items():
            if games is None or game in games:
                lines += house_rules_in_force(rules)
                if length := self.changes(game).get(rules.length):
                    lines.append(say(f"authors.house.{'lives' if rules.starting_lives else 'target'}", length=length))
        return list({str(line): line for line in lines}.values())

    @contextmanager
    def in_force(self) -> Iterator[set[str]]:
        """Gives a set, which gathers the game of each situation that is made meanwhile."""
        with _in_force.set((self, games := set[str]())):
            yield games


def rules_in_force(game: str) -> Rules:
    house, _ = _in_force.get() or (HouseRules({}), None)
    return house.rules_of(game)


def options_in_force(game: str, own: Mapping[str, Any]) -> dict[str, Any]:
    """The options for a situation that was given its `own`. Raises CardlabError if they go against the house's."""
    if not (current := _in_force.get()):
        return dict(own)
    house, games = current
    games.add(make_rules(game, own).name)
    if game not in house.by_game:
        return dict(own)
    ours = house.by_game[game].options()
    for name, value in own.items():
        if value != ours[name]:
            raise fault("other_rule", name=name, theirs=str(value), ours=str(ours[name]))
    return house.changes(game) | dict(own)
