"""What each page of an export will show and run, and what is wrong with it. `cardlab check` asks the same."""

import ast
import re
import tempfile
from collections.abc import Callable, Generator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from cardlab.course import Page
from cardlab.errors import CardlabError
from cardlab.notebooks import is_aside, read_notebook
from cardlab.publish.headless import isolation
from cardlab.publish.headless.data_files import modules_imported
from cardlab.publish.headless.isolation import Order, Stage, Trial
from cardlab.publish.headless.needs import looks_plain, seems_all_live
from cardlab.publish.headless.runner import with_exercises
from cardlab.publish.headless.statements import Statement, statements_in
from cardlab.publish.pages.site import Site
from cardlab.publish.static.choosing import Chooser, Program
from cardlab.publish.static.shown import CardWidget, Shown
from cardlab.text.language import ENGLISH, speaking
from cardlab.text.messages import text
from cardlab.text.translations import file_for_browser

_SETS_WIDGET = re.compile(r"(make_move|reach|explore)$|(choose|predict|pick)_")
_MOST_LISTED = 8  # cells, in one line for the terminal
_BLANK_LINES = re.compile(r"\A\s*\n")  # a kernel drops those that a cell begins with, before it counts lines
Command = Callable[[], list[str]]  # gives the command that starts a kernel
Asking = Generator[Order, Trial]


@dataclass
class Plan:
    page: Page
    language: str = ENGLISH
    outputs: list[dict[str, Any]] = field(default_factory=list)  # as `Site` takes them; none if it never finished
    program: Program = field(default_factory=Program)
    # Each of these is a line for the terminal.
    notes: list[str] = field(default_factory=list)  # how the page will differ from the served one
    faults: list[str] = field(default_factory=list)
    is_refused: bool = False  # whether a fault rules the page out, as a failed cell does not
    is_finished: bool = True

    @property
    def sources(self) -> list[str]:
        return self.program.sources(len(self.outputs))

    @property
    def needs_kernel(self) -> bool:
        """Whether its author has said so. Then nothing in it stops an export: what cannot be live is frozen."""
        return "static" not in self.page.hosts


def plan_pages(
    folder: Path, pages: list[Page], asides_too: bool = False, language: str = ENGLISH, prepares: bool = False
) -> list[Plan]:
    """Run every notebook. A kernel is started only for those that need one.

    With `asides_too`, the cells that no page runs are tried as well, as they would be in Jupyter. With `prepares`,
    the replies to each page's first clicks are worked out.
    """
    site = Site(folder, pages, language=language)
    notebooks = [_Notebook(folder, page, site.language_of(page)) for page in pages]
    code = [statement.source for one in notebooks for cell in one.every_cell for statement in cell]
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stage = Stage(root, folder, pages, modules_imported(folder, code))
        stack.enter_context(speaking(language, folder))
        for spoken in {notebook.plan.language for notebook in notebooks} - {ENGLISH}:
            name, content = file_for_browser(folder, spoken)
            (root / "python" / name).write_bytes(content)

        @cache
        def command() -> list[str]:
            from cardlab.publish.voila.kernels import kernel_command

            return stack.enter_context(kernel_command())

        _run_together(stage, [notebook.work_out(stage, command) for notebook in notebooks])
        # A map of the course counts exercises, which are known only now.
        stage.course = [notebook.plan.page for notebook in notebooks if notebook.plan.is_finished]
        asides = [notebook.try_asides(stage, command) for notebook in notebooks if asides_too]
        _run_together(stage, [notebook.finish(prepares) for notebook in notebooks] + asides)
    return [notebook.plan for notebook in notebooks]


def faults_in(site: Site, plans: list[Plan]) -> list[str]:
    """Those of the text and its links, and then those of the cells."""
    outputs = {plan.page.file: plan.outputs for plan in plans if plan.is_finished}
    return site.faults(outputs, [plan.page.file for plan in plans]) + [fault for plan in plans for fault in plan.faults]


def _run_together(stage: Stage, askers: list[Asking]) -> None:
    """Trials are run in rounds, since many at once are much quicker than each alone."""
    orders = {asker: order for asker in askers if (order := next(asker, None))}
    while orders:
        trials, orders = zip(orders, stage.try_all(list(orders.values())), strict=True), {}
        for asker, trial in trials:
            try:
                orders[asker] = asker.send(trial)
            except StopIteration:
                continue


class _Notebook:
    def __init__(self, folder: Path, page: Page, language: str) -> None:
        cells = [cell for cell in read_notebook(folder / page.file)["cells"] if cell["cell_type"] == "code"]
        self._folder, self._tags = folder, [cell["metadata"].get("tags", ()) for cell in cells]
        self._asides = [number for number, cell in enumerate(cells, 1) if is_aside(cell)]
        self._sources = [_BLANK_LINES.sub("", cell["source"]) for cell in cells]
        self.every_cell = [statements_in(number, source) for number, source in enumerate(self._sources, 1)]
        self._cells = [[] if number in self._asides else cell for number, cell in enumerate(self.every_cell, 1)]
        # Nothing in these cells is to be live, so there is no need to say that it is not.
        self._unwanted = [number for number, tags in enumerate(self._tags, 1) if {"frozen", "notebook-only"} & {*tags}]
        self.plan = Plan(page, language)

    def _order(self, sources: list[str], all_live: bool) -> Order:
        cells = list(range(1, len(sources) + 1))
        return Order(self.plan.page.file, sources, cells, seems_all_live=all_live, language=self.plan.language)

    def _run(
        self, stage: Stage, command: Command, skipping: list[int]
    ) -> Generator[Order, Trial, tuple[list[Shown], Trial | None]]:
        """What each cell shows, and the trial that showed it unless a kernel had to. No cells if it never finished."""
        sources = ["" if number in skipping else source for number, source in enumerate(self._sources, 1)]
        statements = [one for cell in self.every_cell for one in cell if one.cell not in skipping]
        may_be_plain = not self.plan.needs_kernel and looks_plain(statements, stage.authors_own)
        if may_be_plain or not "".join(sources).strip():
            all_live = not self._unwanted and seems_all_live(statements, stage.authors_own)
            trial = yield self._order(sources, all_live)._replace(simulates=False)
            if trial.parts is None:
                self._give_up(text("export.never_finished", file=self.plan.page.file, seconds=isolation.PATIENCE))
                return [], None
            if not any("lack" in part or part["wants_kernel"] for part in trial.parts):
                return list(map(Shown.in_trial, trial.parts)), trial
        from cardlab.publish.static.kernel import Unfinished, run_in_kernel

        try:
            return run_in_kernel(command(), self._folder, sources, stage, self.plan.language), None
        except Unfinished as stop:
            self._give_up(self._line(stop.args[0], text("export.reasons.never_finished", seconds=isolation.PATIENCE)))
            return [], None

    def work_out(self, stage: Stage, command: Command) -> Asking:
        plan, unwanted = self.plan, self._unwanted
        shown, whole = yield from self._run(stage, command, skipping=self._asides)
        if not plan.is_finished:
            return
        chooser = Chooser(self._cells, shown, unwanted, stage.authors_own)
        plan.program = yield from chooser.choose(plan.page.file, plan.language, whole)
        live = {statement.cell: widget for statement, widget in plan.program.live.items()}
        for number, cell in enumerate(shown, 1):
            self._find_faults(number, cell, live.get(number))
            plan.outputs.append(self._output(number, cell, live.get(number)))
        if stock := [str(n) for n, cell in enumerate(shown, 1) if cell.has_stock and n not in unwanted]:
            key = "export.notes.stock" if len(stock) <= _MOST_LISTED else "export.notes.much_stock"
            plan.notes.append(text(key, file=plan.page.file, cells=stock, count=len(stock)))
        try:
            plan.page = with_exercises(plan.page, {n: widget.about["entry"] for n, widget in sorted(live.items())})
        except CardlabError as fault:
            self._refuse(str(fault))

    def try_asides(self, stage: Stage, command: Command) -> Asking:
        if self._asides and self.plan.is_finished:
            shown, _ = yield from self._run(stage, command, skipping=[])
            for number, cell in enumerate(shown, 1):
                if number in self._asides:
                    self._note_failure(number, cell)

    def finish(self, prepares: bool) -> Asking:
        """Run the page as a browser will, to draw any map of the course and to prepare replies."""
        outputs = self.plan.outputs
        scenes = [output["scene"] for output in outputs if "scene" in output]
        if (prepares and scenes) or any("watch" in scene for scene in scenes):
            trial = yield self._order(self.plan.sources, all_live=True)._replace(prepares=prepares)
            for output, part in zip(outputs, trial.parts or (), strict=False):
                if "scene" in output and "widget" in part:
                    output["prepared"] = part["widget"].get("prepared")
                    if "watch" in output["scene"]:
                        output |= _live(part["widget"], part["outputs"][-1])

    def _line(self, number: int, reason: str) -> str:
        return text("export.fault", file=self.plan.page.file, number=number, reason=reason)

    def _refuse(self, line: str) -> None:
        self.plan.faults.append(line)
        self.plan.is_refused = True

    def _give_up(self, line: str) -> None:
        self._refuse(line)
        self.plan.is_finished = False

    def _note_failure(self, number: int, cell: Shown) -> None:
        if cell.failure and "raises-exception" not in self._tags[number - 1]:
            self.plan.faults.append(self._line(number, cell.failure))

    def _find_faults(self, number: int, cell: Shown, live: CardWidget | None) -> None:
        plan = self.plan
        self._note_failure(number, cell)
        has_cards = any("cardlab_widgets" in one.packages for earlier in self._cells[:number] for one in earlier)
        may_slip = has_cards and not cell.failure and not plan.needs_kernel
        if slip := may_slip and _slip(self._cells[number - 1], cell):
            self._refuse(self._line(number, slip))
        if fault := live and live.about.get("fault"):
            self._refuse(self._line(number, str(fault)))
        if reason := plan.program.refused.get(number):
            if plan.needs_kernel:
                plan.notes.append(self._line(number, text("export.notes.refused", reason=reason)))
            else:
                self._refuse(self._line(number, text("export.refused.way_out", reason=reason)))
        elif number not in self._unwanted:
            if len(cell.widgets) > bool(live):
                plan.notes.append(self._line(number, text("export.notes.not_alone")))
            if live and live.about.get("is_observed"):
                plan.notes.append(self._line(number, text("export.notes.observed")))

    def _output(self, number: int, cell: Shown, live: CardWidget | None) -> dict[str, Any]:
        output: dict[str, Any] = {"outputs": list(cell.outputs)}
        if live:
            drawn = output["outputs"].pop(live.place)
            output |= _live(live.about, live.about.get("output") or drawn)
        if len(cell.widgets) > bool(live):
            output["note"] = text("export.frozen.cards")
        output["stock"] = not live and (cell.has_stock or bool(cell.widgets))
        return output


def _live(about: dict[str, Any], drawn: dict[str, Any]) -> dict[str, Any]:
    picture, words = drawn["data"]["image/svg+xml"], drawn["data"]["text/plain"]
    return {"picture": picture, "text": words, "scene": about["scene"], "data": about["data"]}


def _slip(statements: list[Statement], cell: Shown) -> str:
    """What is wrong with a cell that runs but does not show what its author meant it to, if anything."""
    results = (out["data"].get("text/plain", "") for out in cell.outputs if out["output_type"] == "execute_result")
    if method := re.match(r"<bound method (?:\w+\.)*(\w+) of ", next(results, "")):
        return text("export.reasons.not_called", name=method[1])
    for statement in statements[:-1]:
        match statement.node:
            case ast.Expr(ast.Call(ast.Attribute(attr=name))) if _SETS_WIDGET.match(name):
                return text("export.reasons.not_last", name=name)
    return ""
