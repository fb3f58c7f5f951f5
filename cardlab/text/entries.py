"""A translated entry: how it is found, and how it chooses between plural forms."""

from typing import NamedTuple


class Plurals(NamedTuple):
    """A language's plural rule, as a table. The forms are in CLDR's order, which ends with "other"."""

    forms: list[str]
    of_number: list[int]  # the form of each number below 200; a larger one goes by its last two digits

    def choose(self, number: float, choices: list[str]) -> str:
        """An entry may give every form; or just two, of which the first is for the form of 1."""
        is_whole = number == (size := abs(int(number))) or number == -size
        form = self.of_number[size if size < 200 else 100 + size % 100] if is_whole else len(self.forms) - 1
        if len(choices) == len(self.forms):
            return choices[form]
        return choices[0] if (form == self.of_number[1] if len(self.forms) > 1 else number == 1) else choices[-1]


class Translated(str):
    """An entry that is not in English. It brings its own rule, since its neighbour may have fallen back to English."""

    plurals: Plurals


def entry_key(context: str, english: str) -> str:
    return f"{context}\x04{english}" if context else english
