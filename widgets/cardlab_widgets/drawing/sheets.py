"""The score sheet, and the files that a game can be downloaded as."""

import csv
import io
from collections.abc import Sequence

from cardlab import Game
from cardlab.rules.base import Rules
from cardlab.text.messages import Voice, numeral, say
from cardlab_widgets.core.scene import Button, File, Sheet

_LATEST = 20  # rounds
Scores = Sequence[Sequence[int] | None]  # the points of each round; None for one that does not count


def draw_sheet(rules: Rules, voice: Voice, scores: Scores, totals: Sequence[int], whole: bool = True) -> Sheet:
    """Unless it is to be `whole`, a long sheet shows its latest rounds, and offers the rest as "whole-sheet"."""
    first = 0 if whole else max(0, len(scores) - _LATEST)
    sheet = Sheet(
        title=say("table.sheet.title"),
        head=[say("table.sheet.round"), *map(voice.label, range(len(totals)))],
        rows=[
            [str(number), *(map(numeral, points) if points else ["–"] * len(totals))]
            for number, points in enumerate(scores[first:], first + 1)
        ],
        foot=[rules.say("table.sheet.total"), *map(numeral, totals)],
    )
    if first:
        sheet["more"] = Button(name="whole-sheet", label=say("table.sheet.whole", count=len(scores)))
    return sheet


def sheet_file(rules: Rules, voice: Voice, scores: Scores, totals: Sequence[int]) -> File:
    """The score sheet as CSV, with the voice's names and in its language."""
    names = [as_text(voice.name(seat)) for seat in range(len(totals))]
    rows: list[list[object]] = [[say("table.sheet.round").text(voice), *names]]
    rows += [[number, *points] for number, points in enumerate(scores, 1) if points]
    return csv_file(f"{rules.name}-scores.csv", [*rows, [rules.say("table.sheet.total").text(voice), *totals]])


def csv_file(name: str, rows: Sequence[Sequence[object]]) -> File:
    csv.writer(out := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Excel takes a file for UTF-8 only if it begins with a byte-order mark.
    return File(name=name, type="text/csv", text="\ufeff" + out.getvalue())


def as_text(name: str) -> str:
    """A spreadsheet would run a name that begins with a sign as a formula, and turn 007 into a number."""
    return "'" + name if name[0] in "=+-@＝＋－＠." or name[0].isdigit() else name


def record_file(game: Game) -> File:
    return File(name=f"{game.name}-{game.seed}.txt", type="text/plain", text=game.record())
