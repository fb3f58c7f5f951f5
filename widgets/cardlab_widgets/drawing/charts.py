"""Figures as people read them, and charts of them."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10

from cardlab.text.messages import Message, Text, say
from cardlab_widgets.core.scene import Bar, Chart

RARE = 0.08  # a chance under this is easier to grasp as "1 in 20"


def whole(number: float) -> Message:
    return say("words.figure", digits=f"{round(number):,}")


def decimal(number: float, signed: bool = False, places: int = 1) -> Message:
    digits = f"{abs(number):.{places}f}"
    sign = "" if not float(digits) else "−" if number < 0 else "+" * signed
    return say("words.figure", digits=sign + digits)


def percent(share: float) -> Message:
    return say("odds.percent", number=decimal(100 * share, places=2 if 0 < share < 0.01 else 1))


def chance_in_words(share: float) -> Message:
    """A percentage, or for something rare, "1 in 505"."""
    return say("odds.one_in", number=whole(1 / share)) if 0 < share < RARE else percent(share)


def chart(
    title: Text, bars: Sequence[Bar], key: Mapping[str, Text], *, shares: bool = False, upright: bool = False
) -> Chart:
    """The axis includes 0 and every value, and ends on round numbers. With `shares`, it is in per cent."""
    values = [value for bar in bars for value in (bar["value"], *bar.get("range", ()), bar.get("exact", 0), 0)]
    least, most = min(values), max(values)
    rough = (most - least or 1) / 4
    step = next(size * 10 ** floor(log10(rough)) for size in (1, 2, 5, 10) if size * 10 ** floor(log10(rough)) >= rough)
    first = floor(least / step + 1e-9)
    ticks = [count * step for count in range(first, max(ceil(most / step - 1e-9), first + 1) + 1)]
    digits = [f"{tick * (100 if shares else 1):.6f}".rstrip("0").rstrip(".").replace("-", "−") for tick in ticks]
    labels = [say("words.figure", digits=figure) for figure in digits]
    labels = [say("odds.percent", number=label) if shares else label for label in labels]
    drawn = {"bar", *(mark for bar in bars for mark in bar)}
    key = {mark: words for mark, words in key.items() if mark in drawn}
    return Chart(title=title, upright=upright, bars=list(bars), ticks=list(zip(ticks, labels, strict=True)), key=key)
