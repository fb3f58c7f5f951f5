"""Messages: sentences kept as a key and parameters, until they are put into words for a reader.

`say("events.call", who=Seat(1))` makes a message, and `.text(voice)` looks its key up in the catalogue. An entry there
is a format string, with these specs:

    {seat}                 a name, or "You"
    {seat:you|*}           the first form for the reader, else the second; * stands for the name
    {seats:take|takes}     the first form for the reader or for several seats, else the second
    {count:card|cards}     the first form for 1 (or a list of one), else the second; a translation may give as many
                           forms as its language has
    {count:words}          "five"; {count:Words} is "Five"
    {anything:Capital}     with a capital first letter
    {items}                "a, b and c"; cards are only spaced
    {seats:within}         the same in mid-sentence, where a leading "you" has no capital
    {items:or}             "a, b or c"; {items:commas} is "a, b, c"
    {items:sentences}      one sentence after another; {items:dots} is "a · b · c"
    {digits:figure}        a number such as "1,234.5", with the language's own comma and point
    {numbers:+}            "1 + 2 + 3"
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from string import Formatter, ascii_letters, digits
from types import MappingProxyType
from typing import Any, Protocol

from cardlab.text.catalogue import section, shared_entry
from cardlab.text.entries import Plurals
from cardlab.text.language import ENGLISH, chosen_language
from cardlab.text.stock_names import entry_for
from cardlab.text.translations import COURSE, translations

_reworded: ContextVar[Mapping[str, str]] = ContextVar("cardlab_reworded", default=MappingProxyType({}))
_NARROW = frozenset(ascii_letters + digits + "♠♥♣♦★☆½%")


class Seat(int):
    """Marks a parameter as a seat, so that it is spoken as a name."""


class OwnWords(str):
    """An author's words, which their course may translate. Until they are shown to a reader they are plain text."""

    def text(self, language: str = "") -> str:
        return str(translations(language or chosen_language(), COURSE).get(self) or str.__str__(self))


class PlayerName(OwnWords):
    """A player's name. If it is one that we gave, it is shown in the reader's language, or as a theme has it."""

    def text(self, language: str = "") -> str:
        language, name = language or chosen_language(), str.__str__(self)
        ours = entry_for(name) if language != ENGLISH or _reworded.get() else None
        return Message(*ours).text(Voice(language=language)) if ours else name


@contextmanager
def reworded(words: Mapping[str, str]) -> Iterator[None]:
    """Meanwhile, these words stand in for the catalogue's entries of these keys. They are plain text."""
    with _reworded.set(words):
        yield


def as_recorded(words: Text) -> str:
    """Words as a record or a save holds them: in English, and with no theme."""
    with reworded({}):
        return str(in_words(words, Voice(language=ENGLISH)))


class Wording(Protocol):
    """What a message needs from the game that it is about."""

    @property
    def facts(self) -> Mapping[str, object]: ...

    def entry(self, key: str, language: str) -> str | None: ...

    def rule_of(self, key: str) -> str | None: ...


@dataclass(frozen=True)
class Voice:
    """How to speak to one reader: the seats' names, which seat is theirs, whether suits are symbols, and a language."""

    names: Sequence[Text] = ()
    you: int | None = None
    symbols: bool = False
    language: str = ""  # or else the chosen one

    def name(self, seat: int) -> str:
        return str(in_words(self.label(seat), self))

    def label(self, seat: int) -> Text:
        """A seat's name, before it is put into words."""
        name = self.names[seat] if seat < len(self.names) else say("words.seat", number=int(seat))
        return PlayerName(name) if type(name) is str else name


NEUTRAL = Voice()


@dataclass(frozen=True)
class Message:
    """A sentence that has not been put into words yet."""

    key: str
    params: Mapping[str, object]
    game: Wording | None = None  # its own words come before the shared ones, and its facts are parameters too
    voice: Voice | None = None  # see `spoken_in`

    def text(self, voice: Voice = NEUTRAL) -> str:
        if self.key in (stand_ins := _reworded.get()):
            return OwnWords(stand_ins[self.key]).text(voice.language)
        if self.voice or not voice.language:
            voice = replace(self.voice or voice, language=voice.language or chosen_language())
        entry, params = None, self.params
        if self.game:
            entry, params = self.game.entry(self.key, voice.language), {**self.game.facts, **params}
        if entry is None:
            entry = shared_entry(self.key, voice.language)
        return _Speaker(voice, getattr(entry, "plurals", None)).fill(entry, params)

    def spoken_in(self, voice: Voice) -> Message:
        """The same message, tied to a table's names and its reader's seat. The language is still left open."""
        return Message(self.key, self.params, self.game, voice)

    def about(self, game: Wording) -> Message:
        """The same message, in a game's own words if it has any for it."""
        return Message(self.key, self.params, game, self.voice)

    @property
    def rule(self) -> str | None:
        """The identifier of the game's rule that this explains, if it explains one."""
        return self.game.rule_of(self.key) if self.game else None

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return self.text()


Text = Message | str  # a plain string is somebody's own text, such as a name, and is shown as it is


def say(key: str, /, **params: object) -> Message:
    return Message(key, params)


def text(key: str, /, **params: object) -> str:
    """Put a message into the chosen language at once. What a widget shows stays a message."""
    return Message(key, params).text()


def in_words(data: Any, voice: Voice = NEUTRAL) -> Any:
    """A copy of some nested lists, tuples and dicts, with each message in them put into words."""
    if isinstance(data, Message):
        return data.text(voice)
    if isinstance(data, OwnWords):
        return data.text(voice.language)
    if isinstance(data, dict):
        return {key: in_words(item, voice) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return [in_words(item, voice) for item in data]
    return data


def sentences(parts: Iterable[Text]) -> Message:
    """Several sentences as one paragraph."""
    return say("words.sentences", parts=[part for part in parts if part])


def dotted(parts: Iterable[Text]) -> Message:
    """Short phrases in a line, with dots between them."""
    return say("words.dotted", parts=[part for part in parts if part])


def capitalised(words: Text) -> Message:
    return say("words.capitalised", words=words)


def seats(numbers: Sequence[int]) -> list[Seat]:
    return [Seat(number) for number in numbers]


def without_joker_signs(words: str, language: str) -> str:
    """For paper and still pictures. Elsewhere the view draws these as cards, and names them itself."""
    for sign, card in (("★", "RJ"), ("☆", "BJ")):
        words = words.replace(f"Joker{sign}", shared_entry(f"view.joker.{card}", language) + sign)
    return words


def numeral(number: float) -> str:
    """A number as it is printed: with a true minus sign, and 30.5 as 30½."""
    return str(number).replace("-", "−").replace(".5", "½")


class _Speaker(Formatter):
    def __init__(self, voice: Voice, plurals: Plurals | None) -> None:
        """An English entry has no `plurals`."""
        self.voice, self._plurals = voice, plurals

    def _word(self, key: str, /, **params: object) -> str:
        return Message(f"words.{key}", params).text(self.voice)

    def fill(self, entry: str, params: Mapping[str, object]) -> str:
        if not self._plurals:
            return self.vformat(entry, (), params)
        said = ""
        for literal, name, spec, _ in self.parse(entry):
            said = self._joined(said, literal)
            if name:
                said = self._joined(said, self.format_field(self.get_field(name, (), params)[0], spec or ""))
        return said

    def _joined(self, first: str, second: str) -> str:
        """A translator cannot know whether a placeholder will hold 小王 or 10♥, which are spaced differently."""
        end, start = first[-1:], second[:1]
        if (_is_han(end) and start in _NARROW) or (end in _NARROW and _is_han(start)):
            return first + self._word("two_scripts", first="", second="") + second
        if end == " " and _is_han(start) and _is_han(first[-2:-1]):
            return first[:-1] + second
        if start == " " and _is_han(end) and _is_han(second[1:2]):
            return first + second[1:]
        return first + second

    def format_field(self, value: object, format_spec: str) -> str:
        if "|" in format_spec:
            return self._form(value, format_spec.split("|")).replace("*", self.format_field(value, ""))
        if format_spec == "figure":
            return str(value).translate({ord(","): self._word("thousands"), ord("."): self._word("point")})
        if format_spec == "Capital":
            words = self.format_field(value, "")
            return words[:1].upper() + words[1:]
        if format_spec in ("words", "Words"):
            spelt = section("words", self.voice.language).get(f"numbers.{value}", value)
            return self.format_field(spelt, "Capital" if format_spec == "Words" else "")
        if isinstance(value, list | tuple):
            return self._list(value, format_spec)
        if isinstance(value, Seat):
            return self._word("you") if value == self.voice.you else self.voice.name(value)
        if isinstance(value, Message | OwnWords):
            return str(in_words(value, self.voice))
        if isinstance(value, int | float):
            return numeral(value)
        return str(getattr(value, "symbol", value) if self.voice.symbols else value)

    def _form(self, value: object, forms: list[str]) -> str:
        several = value if isinstance(value, list | tuple) else [value]
        if several and isinstance(several[0], Seat):
            return forms[0] if len(several) > 1 or several[0] == self.voice.you else forms[-1]
        number = len(value) if isinstance(value, list | tuple) else value
        if self._plurals and isinstance(number, int | float):
            return self._plurals.choose(number, forms)
        one, other = (forms[0], forms[-1]) if self._plurals else forms
        return one if number == 1 else other

    def _list(self, items: Sequence[object], spec: str) -> str:
        words = [self.format_field(item, "") for item in items]
        if spec == "+":
            return " + ".join(words)
        if spec in ("sentences", "dots"):
            return self._word(f"two_{spec}", first="", second="").join(words)
        for place, item in enumerate(items):
            if isinstance(item, Seat) and item == self.voice.you and (place or spec == "within"):
                words[place] = self._word("you_within")
        if spec == "commas":
            return self._word("comma").join(words)
        if len(words) < 2 or hasattr(items[0], "symbol"):
            return " ".join(words)
        first = self._word("comma").join(words[:-1])
        return self._word("or" if spec == "or" else "and", first=first, last=words[-1])


def _is_han(character: str) -> bool:
    return "\u4e00" <= character <= "\u9fff"
