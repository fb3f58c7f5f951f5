"""Reading any number as people type it: 0.25, 0,25, 25%, 1/4, 1 in 4, ¼ or 2,598,960."""

import re
import unicodedata
from fractions import Fraction
from typing import Literal, NamedTuple

_LONGEST = 60
_ALIKE = str.maketrans("−–—⁄∕÷。٫'’_", "---///..   ")
_SHAPES = [  # each with its thousands and its decimal point
    (re.compile(r"(\d+\.?\d*|\.\d+)(e[-+]?\d\d?)?"), " ", "."),
    (re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?"), ",", "."),
    (re.compile(r"[1-9]\d{0,2}( \d{3})+([.,]\d*)?"), " ", ","),
    (re.compile(r"\d*,\d+"), " ", ","),
    (re.compile(r"[1-9]\d{0,2}((\.\d{3}){2,}|(\.\d{3})+,\d+)"), ".", ","),
]


class Amount(NamedTuple):
    number: Fraction  # of 25%, this is 25
    form: Literal["decimal", "percent", "fraction"]


def read_amounts(typed: str) -> list[Amount]:
    """Each number that the text may mean, the likeliest first. "1,500" has two, and "many" has none."""
    if len(typed) > _LONGEST:
        return []
    spaced = re.sub("(?=[¼-¾⅐-⅞])", " ", typed)  # or 30½ would become 301/2
    if re.search("[²³¹⁰-⁹]", spaced):  # and 10² would become 102
        return []
    plain = " ".join(unicodedata.normalize("NFKC", spaced).translate(_ALIKE).lower().split())
    found = re.fullmatch(r"([-+]?) ?(.*?) ?(%?)", plain)
    assert found is not None
    sign, digits, percent = -1 if found[1] == "-" else 1, found[2], found[3]
    if parts := re.fullmatch(r"(?:(\d+) (?=\d\d? ?/))?(.+?)(?: ?/ ?| in | out of )(.+)", digits):
        tops, bottoms = _decimals(parts[2]), _decimals(parts[3])
        numbers = [int(parts[1] or 0) + top / bottom for top in tops for bottom in bottoms if bottom]
        return [Amount(sign * number, "percent" if percent else "fraction") for number in numbers]
    return [Amount(sign * number, "percent" if percent else "decimal") for number in _decimals(digits)]


def _decimals(digits: str) -> list[Fraction]:
    readings = [
        Fraction(digits.replace(thousands, "").replace(point, "."))
        for shape, thousands, point in _SHAPES
        if shape.fullmatch(digits)
    ]
    return list(dict.fromkeys(readings))
