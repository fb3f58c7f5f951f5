"""`cardlab simulate`: a progress bar on a terminal, and the result in the form that was asked for."""

import csv
import json
import sys
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from cardlab.bots.entrants import read_settings
from cardlab.rules.register import make_rules
from cardlab.simulation import Summary, simulate, simulate_rounds
from cardlab.simulation.fixture import RoundRow


def _options(game: str, rules: list[str]) -> dict[str, Any]:
    options = read_settings(rules)
    make_rules(game, options)  # before a rule called "seed" could be taken for the argument
    return options


def print_rounds(game: str, bots: list[str], rules: list[str], **how: Any) -> None:
    rows = simulate_rounds(game, bots, **how, **_options(game, rules))
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(RoundRow._fields)
    writer.writerows(rows)


def run_simulation(game: str, bots: list[str], rules: list[str], **how: Any) -> Summary:
    options, console = _options(game, rules), Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=how["games"])
        return simulate(game, bots, progress=lambda done, _: bar.update(task, completed=done), **how, **options)


def print_summary(summary: Summary, form: str) -> None:
    if form == "table":
        print(summary)
    elif form == "json":
        print(json.dumps(summary.to_dict(), indent=1))
    else:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow([*summary.scores[0]._fields, "games"])
        writer.writerows([score.bot, *(round(n, 4) for n in score[1:]), summary.games] for score in summary.scores)
        sys.stderr.writelines(f"{note}\n" for note in summary.notes())
