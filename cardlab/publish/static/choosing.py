"""Finds the shortest program that gives a browser the same card widgets as the whole notebook gives."""

import ast
from collections.abc import Collection, Generator, Iterator
from dataclasses import dataclass, field
from typing import Any

from cardlab.publish.headless.browser import UNUSABLE, has_package
from cardlab.publish.headless.isolation import Order, Trial
from cardlab.publish.headless.needs import Dependencies, Lack
from cardlab.publish.headless.statements import Statement
from cardlab.publish.static.shown import CardWidget, Shown
from cardlab.text.messages import text


@dataclass
class Program:
    """What a browser is to run for one page."""

    statements: list[Statement] = field(default_factory=list)
    live: dict[Statement, CardWidget] = field(default_factory=dict)  # by the statement that shows each
    refused: dict[int, str] = field(default_factory=dict)  # why a cell's widget cannot be live
    files: list[str] = field(default_factory=list)
    ready: int = 0  # as `Lesson` takes it

    def sources(self, cells: int) -> list[str]:
        """One for each code cell. Its value is the live widget, wherever in the cell that was shown."""
        lines: list[list[str]] = [[] for _ in range(cells)]
        last = {statement.cell: statement for statement in self.statements}
        moved = [widget for widget in self.live if widget is not last[widget.cell]]
        for statement in self.statements:
            for cell, source in self._in_place(statement):
                lines[cell - 1].append(f"_shown = ({source})" if statement in moved else source)
        for widget in moved:
            lines[widget.cell - 1].append("_shown")
        return ["\n".join(cell) for cell in lines]

    def _in_place(self, statement: Statement) -> Iterator[tuple[int, str]]:
        """The cell to run it in. A widget is imported where it is first named, so that earlier ones need not wait."""
        match statement.node:
            case ast.ImportFrom("cardlab_widgets" as module, aliases) if aliases[0].name != "*":
                others = [one for one in self.statements if one is not statement]
                for alias in aliases:
                    signs = (alias.asname or alias.name, "import *")  # which may bind the same name
                    first = next((one.cell for one in others if any(sign in one.source for sign in signs)), 0)
                    yield max(first, statement.cell), ast.unparse(ast.ImportFrom(module, [alias], 0))
            case _:
                yield statement.cell, statement.source


class Chooser:
    def __init__(
        self, cells: list[list[Statement]], shown: list[Shown], unwanted: Collection[int], authors_own: Collection[str]
    ) -> None:
        """The widgets of the `unwanted` cells need not be live."""
        self._statements: list[Statement] = []
        self._widgets: dict[Statement, CardWidget] = {}
        showing = set()
        for statements, cell in zip(cells, shown, strict=True):
            # The statement that failed did not take effect, and those after it never ran.
            ran = [one for one in statements if not cell.failure or (one.node.end_lineno or 0) < cell.failing_line]
            if ran and any(output["output_type"] == "execute_result" for output in cell.outputs):
                showing.add(ran[-1])
            self._find_widget(ran, cell.widgets)
            self._statements += ran
        self._needs = Dependencies(self._statements, authors_own, self._widgets, showing | self._widgets.keys())
        self._authors_own = authors_own
        self._program = Program(live={one: shown for one, shown in self._widgets.items() if one.cell not in unwanted})

    def _find_widget(self, statements: list[Statement], widgets: list[CardWidget]) -> None:
        """A cell has room for one live widget: the last that it shows plainly. Its `display(x)` becomes `x`."""
        for widget in reversed(widgets):
            for place, statement in reversed(list(enumerate(statements))):
                node = statement.node
                if widget.line is None and isinstance(node, ast.Expr) and place == len(statements) - 1:
                    self._widgets[statement] = widget
                    return
                if widget.line and statement.displayed and node.lineno <= widget.line <= (node.end_lineno or 0):
                    statements[place] = Statement(statement.cell, ast.Expr(statement.displayed))
                    self._widgets[statements[place]] = widget
                    return

    def choose(self, name: str, language: str, whole: Trial | None) -> Generator[Order, Trial, Program]:
        """Asks for trials until one matches. `whole` is the trial of every cell, if the notebook needed no kernel."""
        program, needs, attempt = self._program, self._needs, 0
        for statement in list(program.live):
            if lack := needs.lacking_setting() or self._lack_when_played(statement):
                self._refuse(statement, lack)
        while True:
            for statement in program.live.keys() & needs.lacks.keys():
                self._refuse(statement, needs.lack_of(statement))
            if not program.live:
                return Program(refused=program.refused)
            proposals = needs.proposals(program.live)
            program.statements = statements = proposals[min(attempt, len(proposals) - 1)]
            if whole and all(one.is_inert for one in {*self._statements} - {*statements}):
                program.statements = self._statements  # which is hardly more, and has had its trial
                return self._finish(whole)
            cells = [statement.cell for statement in statements]
            sources = [statement.source for statement in statements]
            trial = yield Order(name, sources, cells, draws=not whole, language=language)
            parts = dict(zip(statements, trial.parts or [{} for _ in statements], strict=True))
            if failed := {one: part for one, part in parts.items() if "lack" in part}:
                attempt = 0 if self._rule_out(failed, is_longest=attempt >= len(proposals) - 1) else attempt + 1
                continue
            made = {statement: parts[statement].get("widget", {}) for statement in program.live}
            unlike = [one for one, widget in program.live.items() if made[one].get("digest") != widget.about["digest"]]
            if not unlike:
                for statement, widget in program.live.items():
                    widget.about |= made[statement] | {"output": parts[statement].get("outputs", [None])[-1]}
                return self._finish(trial)
            attempt += 1
            if attempt >= len(proposals):
                for statement in unlike:
                    self._refuse(statement, needs.lack_of(statement))
                attempt = 0

    def _rule_out(self, failed: dict[Statement, dict[str, Any]], is_longest: bool) -> bool:
        """Returns False if these statements may have failed only because the program left something out."""
        needs = self._needs
        lacks = {one: Lack(part["lack"], one.cell) for one, part in failed.items() if part["is_certain"]}
        lacks |= {one: lack for one, part in failed.items() if part["is_nameless"] and (lack := needs.lack_of(one))}
        if not lacks and is_longest:
            for one, part in failed.items():
                causes = (needs.lacks[other] for other in needs.meddlers(one) if other.cell <= one.cell)
                lacks[one] = next(causes, Lack(part["lack"], one.cell))
        needs.rule_out(lacks)
        return bool(lacks)

    def _lack_when_played(self, statement: Statement) -> Lack | None:
        """A function such as a bot is not called until somebody plays, so no trial would see it fail."""
        for package in self._widgets[statement].about.get("packages", ()):
            if package in UNUSABLE or not has_package(package, self._authors_own):
                if (lack := self._needs.lack_of(statement)) and lack.what == package:
                    return lack
                cell = next((one.cell for one in self._statements if package in one.packages), statement.cell)
                return Lack(text(f"export.lacks.{UNUSABLE[package]}") if package in UNUSABLE else package, cell)
        return None

    def _refuse(self, statement: Statement, lack: Lack | None) -> None:
        del self._program.live[statement]
        if lack is None:
            meddlers = self._needs.meddlers(statement)
            cells = list(dict.fromkeys(str(one.cell) for one in meddlers))
            lacks = list(dict.fromkeys(self._needs.lacks[one].what for one in meddlers))
            reason = text("export.refused.changed" if cells else "export.refused.varies", cells=cells, what=lacks)
        else:
            key = "through" if lack.names else "here" if lack.cell == statement.cell else "from"
            reason = text(f"export.refused.{key}", what=lack.what, cell=lack.cell, names=list(lack.names))
        self._program.refused[statement.cell] = reason

    def _finish(self, trial: Trial) -> Program:
        program = self._program
        program.files = trial.files
        program.ready = self._needs.last_to_change(program.live, program.statements)
        return program
