"""Runs a notebook in the kernel that `cardlab serve` would give it, and keeps what each cell shows."""

import ast
import asyncio
import json
import os
import tempfile
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from cardlab.course import index_text
from cardlab.publish.headless import isolation
from cardlab.publish.pages.stock import STOCK
from cardlab.publish.static.probe import WIDGET, Probe
from cardlab.publish.static.shown import CardWidget, Shown
from cardlab.publish.voila.client import CLIENT
from cardlab.publish.voila.kernels import OurPython
from cardlab.text.language import VARIABLE

_REFERENCE = "IPY_MODEL_"


class Unfinished(Exception):
    """Its argument is the number of the cell that stopped the kernel or ran out of time."""


def run_in_kernel(
    command: list[str], folder: Path, sources: list[str], stage: isolation.Stage, language: str
) -> list[Shown]:
    """`command` starts a kernel."""
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources]
    with tempfile.TemporaryDirectory() as private:
        kernel = AsyncKernelManager(kernel_spec_manager=OurPython(command=command), client_class=CLIENT)
        kernel.connection_file = f"{private}/kernel.json"
        if os.name == "posix" and len(os.fsencode(private)) < 90:  # ports would be open to the machine's other users
            kernel.transport, kernel.ip = "ipc", f"{private}/k"
        client = NotebookClient(notebook, kernel, allow_errors=True, timeout=isolation.PATIENCE, record_timing=False)
        report = _complete(_run(client, kernel, folder, stage, language))
    widgets, failures = _Widgets(client, report["widgets"]), dict(report["failures"])
    lines = {(cell, id): line for cell, id, line in report["displays"]}
    cells = [Shown() for _ in sources]
    for number, shown in enumerate(cells, 1):
        shown.failing_line, shown.failure = failures.get(number, (0, ""))
        for output in notebook.cells[number - 1].outputs:
            id = _model_id(output)
            if id in report["widgets"]:
                line = None if output.output_type == "execute_result" else lines.get((number, id), 0)
                shown.widgets.append(CardWidget(len(shown.outputs), line, report["widgets"][id]))
            shown.outputs.append(widgets.frozen(output))
            shown.has_stock |= STOCK in shown.outputs[-1].get("data", ())
        shown.failure = shown.failure or next(iter(_errors_in(shown.outputs)), "")
        if shown.failure and number not in failures:
            shown.failing_line = len(sources[number - 1].splitlines()) + 1  # the cell itself carried on
    return cells


def _complete(work: Coroutine[Any, Any, Any]) -> Any:
    def run() -> Any:
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:  # ZeroMQ needs this kind on Windows too
            return runner.run(work)

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # this thread has a loop already, as it does in a notebook
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(run).result()
    return run()


async def _run(
    client: NotebookClient, kernel: AsyncKernelManager, folder: Path, stage: isolation.Stage, language: str
) -> Any:
    numbers = [number for number, cell in enumerate(client.nb.cells, 1) if cell.source.strip()]
    number, shell = numbers[0], "__import__('IPython').get_ipython()"
    client.reset_execution_trackers()
    environment = {**os.environ, VARIABLE: language}
    await kernel.start_kernel(cwd=str(folder.resolve()), env=environment, stdout=DEVNULL, stderr=DEVNULL)
    try:
        await client.async_start_new_kernel_client()
        arguments = f"{shell}, {numbers}, {index_text(stage.course)!r}, {stage.authors_own}"
        await _evaluate(client, f"__import__('importlib').import_module({Probe.__module__!r}).Probe({arguments})")
        for number in numbers:
            await client.async_execute_cell(client.nb.cells[number - 1], number - 1)
        ids = [id for id, state in client.widget_state.items() if "_opening" in state]
        report = await _evaluate(client, f"{shell}.meta[{Probe.__module__!r}].report({ids})")
        return json.loads(ast.literal_eval(report))
    except CellTimeoutError, DeadKernelError, TimeoutError:
        if (task := asyncio.current_task()) and task.cancelling():  # nbclient takes Ctrl-C for a dead kernel
            raise asyncio.CancelledError from None
        raise Unfinished(number) from None
    finally:
        if client.kc:
            client.kc.stop_channels()
        await kernel.shutdown_kernel(now=True)


async def _evaluate(client: Any, expression: str) -> str:
    """The value's text. The notebook cannot tell that this has run: it leaves no name behind, and no history."""
    asked = client.kc.execute("", silent=True, user_expressions={"it": expression})
    reply = await asyncio.wait_for(client.async_wait_for_reply(asked), isolation.PATIENCE)
    result = reply["content"]["user_expressions"]["it"]
    if result["status"] != "ok":
        raise RuntimeError("\n".join(result["traceback"]))
    return str(result["data"]["text/plain"])


def _model_id(output: Any) -> str:
    return str(output.get("data", {}).get(WIDGET, {}).get("model_id", ""))


def _errors_in(value: Any) -> list[str]:
    """Those that a stock widget has caught and shown, as `interact` does."""
    if isinstance(value, dict) and value.get("output_type") == "error":
        return [f"{value['ename']}: {' '.join(value['evalue'].split())}"]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [error for part in parts for error in _errors_in(part)]


class _Widgets:
    """Every widget as it stood once the last cell had run, which is when a served page first shows it."""

    def __init__(self, client: Any, cards: dict[str, dict[str, Any]]) -> None:
        self._client, self._cards = client, cards

    def frozen(self, output: Any, within: tuple[str, ...] = ()) -> dict[str, Any]:
        if not (id := _model_id(output)):
            return dict(output)
        data = self._cards[id]["data"] if id in self._cards else {STOCK: self._tree(id, within)}
        return {"output_type": output["output_type"], "data": data, "metadata": {}}

    def _tree(self, id: str, within: tuple[str, ...]) -> dict[str, Any]:
        if id in self._cards:
            return {"kind": "Output", "outputs": [{"output_type": "display_data", "data": self._cards[id]["data"]}]}
        states, within = self._client.widget_state, (*within, id)
        state = states.get(id, {})
        is_stock = state.get("_model_module", "").startswith("@jupyter-widgets/") and within.count(id) == 1
        tree = {**state, "kind": state.get("_model_name", "").removesuffix("Model") if is_stock else ""}
        tree["layout"] = states.get(str(state.get("layout")).removeprefix(_REFERENCE), {})
        children = state.get("children", ()) if is_stock else ()
        tree["children"] = [self._tree(child.removeprefix(_REFERENCE), within) for child in children]
        outputs = getattr(self._client.comm_objects.get(id), "outputs", None) or state.get("outputs", ())
        tree["outputs"] = [self.frozen(output, within) for output in outputs] if is_stock else []
        if content := self._client.widget_buffers.get(id, {}).get(("value",)):
            tree["value"] = content["data"]  # in base 64
        return tree
