"""How a game finds its sentences: first in its own words, then in each base class's, and last in the shared ones."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from cardlab.rules.options import HasOptions
from cardlab.text.catalogue import flatten, read_entries
from cardlab.text.language import ENGLISH, course_folder
from cardlab.text.messages import Message, Text
from cardlab.text.translations import COURSE, OWN_WORDS, translate_entries

Words = Mapping[str, Any] | Path  # English sentences by key, or a folder that has them in en.toml


class HasWords(HasOptions):
    words: ClassVar[Words] = {}
    # For each rule's identifier, the keys of the sentences that explain it; or a TOML file of the same.
    rule_ids: ClassVar[Mapping[str, list[str]] | Path] = {}

    def say(self, key: str, /, **params: object) -> Message:
        """A message in this game's words. It may use any of the game's `facts` without being given them."""
        return Message(key, params, self)

    @property
    def title(self) -> Message:
        return self.say("title")

    @property
    def facts(self) -> Mapping[str, object]:
        return {}

    def entry(self, key: str, language: str = ENGLISH) -> str | None:
        return self.own_words(language).get(key)

    @classmethod
    def own_words(cls, language: str = ENGLISH) -> dict[str, str]:
        """All the sentences that this game and its base classes have."""
        return cls._own_words(language, None if language == ENGLISH else course_folder())

    @classmethod
    @cache
    def _own_words(cls, language: str, _course: Path | None) -> dict[str, str]:
        found: dict[str, str] = {}
        for kind in reversed(cls.__mro__):
            found |= translate_entries(words_of(kind), language, *place_of_words(kind))
        return found

    @classmethod
    @cache
    def keys_by_rule(cls) -> Mapping[str, list[str]]:
        return read_entries(cls.rule_ids) if isinstance(cls.rule_ids, Path) else cls.rule_ids

    def rule_of(self, key: str) -> str | None:
        """The identifier of the rule that a sentence explains. A listed key may end in `.*`."""
        for wanted in (key, key.rpartition(".")[0] + ".*"):
            for rule, keys in self.keys_by_rule().items():
                if wanted in keys:
                    return rule
        return None

    def length_label(self, length: int | None) -> Text:
        """What a set-up screen calls a length of game, such as "Short: 150"."""
        return self.say(key) if self.entry(key := f"lengths.{length}") else str(length)

    def option_label(self, name: str) -> Message:
        """What a set-up screen calls an option."""
        key = f"options.{name}.label"
        return self.say(key) if self.entry(key) else self.say("options.unworded.label", name=name.replace("_", " "))

    def option_words(self, name: str, form: str) -> Message:
        """An option that is set: as a sentence ("in_force"), or in a few words ("short")."""
        key, value = f"options.{name}.{form}", getattr(self, name)
        if not self.entry(key):
            key = f"options.unworded.{form}" + ("_number" if form == "in_force" and value is not True else "")
        return self.say(key, label=self.option_label(name), value=value)


def words_of(kind: type) -> dict[str, str]:
    """The English sentences that one class adds to those that it inherits. A title is made up if need be."""
    words = vars(kind).get("words", {})
    title = {"title": vars(kind)["name"].replace("-", " ").title()} if "name" in vars(kind) else {}
    return title | (read_entries(words / f"{ENGLISH}.toml") if isinstance(words, Path) else flatten(words))


def place_of_words(kind: type) -> tuple[str, str]:
    """The part of the translations that has a class's words, and what comes before their keys there."""
    if kind.__module__.startswith("cardlab."):
        return f"{OWN_WORDS}games/{kind.__name__}", ""
    return COURSE, f"{kind.__name__}."
