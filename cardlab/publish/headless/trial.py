"""Runs programs as a browser would, and writes what each part of them shows as JSON. `isolation.py` starts it."""

import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardlab.errors import CardlabError
from cardlab.publish.headless import browser
from cardlab.publish.headless.data_files import DataFiles
from cardlab.publish.headless.lesson import LEFT_OUT, Lesson, import_widgets, index_entry, is_widget
from cardlab.publish.headless.likeness import SteadyChance, likeness
from cardlab.simulation import workers
from cardlab.text.language import start_speaking
from cardlab.text.messages import text

_MOST_TICKS = 40
_FORMATS = {"svg": "image/svg+xml", "html": "text/html", "markdown": "text/markdown", "latex": "text/latex"}
_LEFT_TO_A_KERNEL = (
    "_ipython_display_",
    *(f"_repr_{kind}_" for kind in ("mimebundle", "png", "jpeg", "json", "pretty")),
)


def reason_for(fault: BaseException) -> str:
    if isinstance(fault, SyntaxError) and fault.filename and "ipykernel" in fault.filename:
        fault.filename = None  # a cell's, which is a number that means nothing to its author
    cause = " ".join(str(fault).split())
    if isinstance(fault, CardlabError):
        return cause
    return text("export.reasons.failed", kind=type(fault).__name__, cause=cause).removesuffix(": ")


def _lack(fault: BaseException) -> str:
    """What a statement wanted, if it ran under a kernel and failed so here."""
    if isinstance(fault, ModuleNotFoundError) and fault.name:
        return fault.name.partition(".")[0]
    return text("export.lacks.other", reason=reason_for(fault).removesuffix("."))


def _outputs(value: Any, printed: str) -> list[dict[str, Any]]:
    """In Jupyter's format."""
    outputs: list[dict[str, Any]] = [{"output_type": "stream", "name": "stdout", "text": printed}] if printed else []
    if value is not None:
        methods = {kind: getattr(type(value), f"_repr_{name}_", None) for name, kind in _FORMATS.items()}
        data = {kind: shown for kind, method in methods.items() if method and isinstance(shown := method(value), str)}
        outputs.append({"output_type": "execute_result", "data": {"text/plain": repr(value), **data}, "metadata": {}})
    return outputs


def _try_out(widget: Any) -> str:
    """Ask an exercise for its hint and its solution. Returns what went wrong, if anything."""
    try:
        for name in ("hint", "solution", *["tick"] * _MOST_TICKS):
            widget.handle({"name": name, "rev": widget.scene()["rev"]})
            if "meter" in widget.scene():  # a simulation, of which the rest is like the start
                break
    except Exception as fault:
        return reason_for(fault)
    return ""


def _run_part(lesson: Lesson, draws: bool) -> dict[str, Any]:
    try:
        printed, value = lesson.run_next(), lesson.values[-1]
        if not draws:
            return {}
        part: dict[str, Any] = {"outputs": _outputs(value, printed)}
        if is_widget(value):
            part["widget"] = {"scene": value.scene(), "data": getattr(value, "data_files", ())}
        part["wants_kernel"] = any(hasattr(type(value), method) for method in _LEFT_TO_A_KERNEL)
        return part
    except (Exception, SystemExit) as fault:
        return {
            "lack": _lack(fault),
            "is_certain": isinstance(fault, ModuleNotFoundError),  # to fail, whatever is run before it
            "is_nameless": isinstance(fault, NameError),
        }


def _first_to_be_played(widgets: list[tuple[dict[str, Any], Any]]) -> list[tuple[dict[str, Any], Any]]:
    """A page's first widget and its first exercise. By the time a reader is past those, Python has come."""
    exercises = [one for one in widgets if one[1].kind == "exercise"]
    return [one for one in widgets if one in widgets[:1] + exercises[:1] and one[1].can_be_prepared]


def _report_on(order: dict[str, Any]) -> None:
    """`isolation.Order` says what is in an order, and `isolation.Trial` what is in a report."""
    report = Path(order["scratch"] + ".json")
    os.chdir(order["scratch"])
    with report.open("w", encoding="utf-8") as out:
        (files := DataFiles(Path(order["folder"]))).watch()
        refused, chance = browser.imitate(), SteadyChance()
        workers.can_start = not order["simulates"]
        start_speaking(order["language"], Path.cwd())
        lesson, parts = Lesson(order["name"], order["sources"], order["language"]), []
        for cell, before in zip(order["cells"], [0, *order["cells"]], strict=False):
            if cell != before:
                chance.begin(cell)
            parts.append(_run_part(lesson, order["draws"]))
            if refused:  # even if the code carried on without it
                parts[-1] = {"lack": text(f"export.lacks.{refused[0]}"), "is_certain": True, "is_nameless": False}
                refused.clear()
        widgets = [(part, value) for part, value in zip(parts, lesson.values, strict=True) if is_widget(value)]
        is_as_it_seemed = order["seems_all_live"] and len(widgets) == sum(map(bool, order["sources"]))
        for part, widget in widgets:  # only now, since a later cell may have changed it
            part.setdefault("widget", {})["entry"] = index_entry(widget)
            if not is_as_it_seemed:
                part["widget"] |= likeness(widget, order["authors_own"])._asdict()
        for part, widget in _first_to_be_played(widgets) if order["prepares"] else ():
            with suppress(Exception):  # its first click then waits for Python, as any other widget's does
                part["widget"]["prepared"] = widget.prepared_replies()
        for part, widget in widgets:
            if order["draws"] and widget.kind == "exercise":
                part["widget"]["fault"] = _try_out(widget)
        json.dump({"parts": parts, "files": files.read}, out)


def _report_from_a_fork(order: dict[str, Any], patience: int) -> None:
    """Run the program in a forked process, so that nothing it does can affect the next one."""
    if child := os.fork():
        os.waitpid(child, 0)
        return
    try:
        signal.alarm(patience)
        _report_on(order)
    finally:
        os._exit(0)


def main() -> None:
    batch = json.load(sys.stdin)
    sys.modules.update(dict.fromkeys(LEFT_OUT))  # type: ignore[arg-type]  # importing one now fails, as it would there
    with suppress(Exception):  # if it fails, the cell that imports it will say why
        import_widgets()
    for order in batch["orders"]:
        if hasattr(os, "fork"):
            _report_from_a_fork(order, batch["patience"])
        else:
            _report_on(order)
