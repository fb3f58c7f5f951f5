"""Which of a notebook's statements a widget needs, going by their names, and which of them a browser cannot run.

Names cannot show every way in which one statement affects another. So this only proposes: a trial has the last word.
"""

import ast
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from cardlab.publish.headless.browser import has_package
from cardlab.publish.headless.statements import Statement
from cardlab.text.messages import text

_IPYTHONS = {"get_ipython": "magic", "display": "display"}  # names that a kernel provides, with their `export.lacks`
_SETTERS = ("lesson", "register_game")  # known by name too, since they may come from an `import *`


class Lack(NamedTuple):
    """Something that a browser does not have."""

    what: str  # in words
    cell: int  # the one that asks for it
    names: tuple[str, ...] = ()  # those through which it is needed, from the widget's end


def looks_plain(statements: list[Statement], authors_own: Collection[str]) -> bool:
    """Whether they are worth trying without a kernel."""
    has_all = all(has_package(package, authors_own) for statement in statements for package in statement.packages)
    return has_all and not Dependencies(statements, authors_own).lacks


def seems_all_live(statements: list[Statement], authors_own: Collection[str]) -> bool:
    """Whether a browser would need all of them if each cell ended in a widget, and no function is the author's."""
    if any(one.has_functions or one.package in authors_own for one in statements):
        return False
    last = {statement.cell: statement for statement in statements}.values()
    needed = Dependencies(statements, authors_own, {*last}, {*last}).proposals(last)[0]
    return all(statement.is_inert for statement in {*statements} - {*needed})


class Dependencies:
    def __init__(
        self,
        statements: list[Statement],
        authors_own: Collection[str],
        widgets: Collection[Statement] = (),
        showing: Collection[Statement] = (),
    ) -> None:
        """`widgets` are the statements that show a card widget, and `showing` those that show any value at all."""
        self._statements, self._authors_own, self._widgets, self._showing = statements, authors_own, widgets, showing
        self._places = {statement: place for place, statement in enumerate(statements)}
        self._binders = cache(self._find_binders)
        self.lacks: dict[Statement, Lack] = {}
        self.rule_out({one: Lack(what, one.cell) for one in statements if (what := self._own_lack(one))})

    def _own_lack(self, statement: Statement) -> str:
        if statement.package and not has_package(statement.package, self._authors_own):
            return statement.package
        given = [name for name in sorted(statement.reads & _IPYTHONS.keys()) if not self._binders(statement, name)]
        return text(f"export.lacks.{_IPYTHONS[given[0]]}") if given else ""

    def rule_out(self, failed: dict[Statement, Lack]) -> None:
        """A browser cannot run these statements, nor any that reads what they make."""
        for statement in self._statements if failed else ():
            for name in sorted(statement.reads):
                if lack := next(filter(None, map(self.lacks.get, self._binders(statement, name))), None):
                    self.lacks.setdefault(statement, lack._replace(names=(name, *lack.names)))
            if statement in failed:
                self.lacks.setdefault(statement, failed[statement])

    def _find_binders(self, reader: Statement, name: str) -> list[Statement]:
        """The earlier statements that may have given this name its meaning, the latest first."""
        found = []
        for statement in reversed(self._statements[: self._places[reader]]):
            if name in statement.binds:
                found.append(statement)
                if statement.replaces:
                    break
        return found

    def _shapers(self, reader: Statement, name: str, innocent: Collection[Statement]) -> Iterator[Statement]:
        """The statements that bind this name or change its value, later ones too: a widget holds on to its values."""
        yield from (binders := self._binders(reader, name))
        is_variable = not any(binder.package or binder.is_definition for binder in binders)
        for statement in self._statements[self._places[binders[-1] if binders else reader] + 1 :]:
            if name in statement.binds and self._places[statement] >= self._places[reader]:
                if name in reader.reads_later or not statement.replaces:
                    yield statement
                else:
                    return
            elif is_variable:
                if binders and name in statement.changes and statement not in innocent:
                    yield statement
            elif name in statement.acts_on and statement not in self._showing:
                yield statement

    def _settings(self) -> Iterator[Statement]:
        """The statements that may affect every widget, such as `lesson(...)`, and imports of unknown effect."""
        for statement in self._statements:
            is_star = isinstance(statement.node, ast.ImportFrom) and statement.node.names[0].name == "*"
            if is_star or statement.package in self._authors_own:
                yield statement
            elif statement not in self._showing:
                for name in statement.acts_on:
                    packages = [binder.package for binder in self._binders(statement, name)]
                    if name in _SETTERS or any(p.startswith("cardlab") or p in self._authors_own for p in packages):
                        yield statement

    def _reach(self, starts: Iterable[Statement], innocent: Collection[Statement]) -> dict[Statement, tuple[str, ...]]:
        """What these statements draw on, the nearest first, each with the names that lead to it."""
        reached: dict[Statement, tuple[str, ...]] = dict.fromkeys(starts, ())
        for statement in (waiting := list(reached)):
            if statement in self.lacks and reached[statement]:  # it will not run, so it needs nothing
                continue
            for name in sorted(statement.reads | statement.reads_later):
                for other in self._shapers(statement, name, innocent):
                    if other not in reached:
                        reached[other] = (*reached[statement], name)
                        waiting.append(other)
        return reached

    def proposals(self, widgets: Collection[Statement]) -> list[list[Statement]]:
        """Ever longer programs that may make these widgets in a browser. The last is all that it can run.

        The first takes it that a statement which shows a value, as `game.legal_moves()` does, changes nothing.
        """
        starts = [*widgets, *(one for one in self._settings() if one not in self.lacks)]
        choices = (self._reach(starts, self._showing), self._reach(starts, self._widgets), self._places)
        programs = (tuple(one for one in self._statements if one in kept and one not in self.lacks) for kept in choices)
        return [list(program) for program in dict.fromkeys(programs)]

    def last_to_change(self, widgets: Collection[Statement], program: list[Statement]) -> int:
        """The last cell of this program that may change a widget which an earlier cell has shown, or else 0."""
        reaches = {widget: self._reach([widget], self._widgets) for widget in widgets}
        explained = self._reach([*widgets, *self._settings()], self._widgets)
        cells = (
            one.cell
            for one in program
            for widget, reached in reaches.items()
            if one.cell > widget.cell and (one in reached or not (one in explained or one.is_inert))
        )
        return max(cells, default=0)

    def lack_of(self, reader: Statement) -> Lack | None:
        """The nearest thing that this statement draws on and a browser lacks."""
        for statement, names in self._reach([reader], self._widgets).items():
            if lack := self.lacks.get(statement):
                return lack._replace(names=tuple(dict.fromkeys(names + lack.names)))
            for package in statement.packages:
                if not has_package(package, self._authors_own):
                    return Lack(package, statement.cell, names)
        return None

    def meddlers(self, widget: Statement) -> list[Statement]:
        """The statements that a browser cannot run, and that can get at one of the values which this widget holds."""
        held = {one for one in self._reach([widget], self._widgets) if not one.is_inert and one not in self._widgets}
        others = (one for one in self._statements if one in self.lacks and one not in self._widgets)
        return [one for one in others if held & self._reach([one], self._widgets).keys()]

    def lacking_setting(self) -> Lack | None:
        """Why a browser cannot carry out an assignment to something of cardlab's, on which any widget may depend."""
        stores = (statement for statement in self._settings() if isinstance(statement.node, ast.Assign))
        return next(filter(None, map(self.lacks.get, stores)), None)
