"""Named sets of house rules, such as those that are played in one part of the world."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self

from cardlab.errors import CardlabError
from cardlab.rules.wording import HasWords
from cardlab.text.messages import Message, say

RuleSets = Mapping[str, Mapping[str, Any]]  # each set's options, by the set's name
STANDARD = "standard"  # the set that every game has: its own defaults


class HasRuleSets(HasWords):
    """A set is only a name for some options, so a record or a save holds the options and never the name."""

    rule_sets: ClassVar[RuleSets] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" in vars(cls) and "rule_sets" not in vars(cls):  # nobody in Fujian plays somebody's new variant
            cls.rule_sets = {}

    @classmethod
    def rule_set_names(cls) -> list[str]:
        return [STANDARD, *cls.rule_sets]

    @classmethod
    def rule_set_options(cls, name: str = STANDARD) -> dict[str, Any]:
        """What one set says about each option that any set mentions."""
        if name not in cls.rule_set_names():
            raise CardlabError(
                say("rule_sets.faults.unknown", name=repr(name), game=cls().title, known=cls.rule_set_names())
            )
        specs = cls.declared_options()
        defaults = {option: specs[option].default for options in cls.rule_sets.values() for option in options}
        return defaults | dict(cls.rule_sets.get(name, {}))

    @property
    def rule_set(self) -> str | None:
        """The name of the set that these rules follow, or None if they are a mix. Other options make no difference."""
        options = self.options().items()
        return next((name for name in self.rule_set_names() if self.rule_set_options(name).items() <= options), None)

    def with_rule_set(self, name: str) -> Self:
        """The same game under another set. An option that no set mentions, such as its length, stays as it is."""
        return replace(self, **self.rule_set_options(name))

    def rule_set_words(self, name: str, form: str) -> Message:
        """A set's "label" in a list, its "short" name, or a sentence "about" it. They are made up if need be."""
        if self.entry(key := f"rule_sets.{name}.{form}"):
            return self.say(key)
        if name == STANDARD:
            return say(f"rule_sets.standard.{form}")
        rules = self.with_rule_set(name)
        changes = [rules.option_words(option, "in_force") for option in self.rule_sets[name]]
        return say(f"rule_sets.unworded.{form}", name=name.replace("-", " "), changes=changes)

    def state_option(self, name: str) -> Message | None:
        """The rule that an option decides, as it stands here. None if it is off, and the game has no words for that."""
        key = f"options.{name}.{'on' if getattr(self, name) else 'off'}"
        if self.entry(key):
            return self.say(key, value=getattr(self, name))
        return self.option_words(name, "in_force") if getattr(self, name) else None
