"""A class of thirty. They all press Next together; and they arrive and play, on our server beside plain Voila.

With --rush, only the first of these is run, once.
"""

import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from shutil import copytree
from statistics import median
from tempfile import TemporaryDirectory
from threading import Barrier
from typing import NamedTuple
from urllib.error import HTTPError

import nbformat
import psutil
from playwright.sync_api import sync_playwright

from cardlab.course import bundled_lessons
from cardlab.notebooks import is_aside
from tools.harness import Server, free_port, launch, listening, running
from tools.visitor import Visitor, fetch

LEARNERS, ARRIVING, PLAYING, CLICK_EVERY, RUNS = 30, 10, 60, 2, 3
MOST_GB = 2
LESSON = "12-layout.ipynb"
CLICKS = ({"name": "move", "value": "draw"}, {"name": "retry"})


class Run(NamedTuple):
    wait: float  # the median, in seconds, until the first widget has answered
    failures: int
    gigabytes: float  # at the peak, with shared pages shared out
    picture: float  # for one visitor alone, the seconds until a card is on screen


class Rush(NamedTuple):
    waits: list[float]  # for each learner who got in, the seconds from Next until the first widget has answered
    refused: int
    printed: str  # by the server, after its address


@contextmanager
def plain_voila() -> Iterator[Server]:
    """On a copy of the lesson without the cells that our server does not run."""
    port, notebook = free_port(), nbformat.read(bundled_lessons() / LESSON, 4)
    notebook.cells = [cell for cell in notebook.cells if not is_aside(cell)]
    with TemporaryDirectory() as folder:
        copytree(bundled_lessons(), folder, dirs_exist_ok=True)
        nbformat.write(notebook, f"{folder}/{LESSON}")
        with listening([sys.executable, "-m", "voila", folder, f"--port={port}", "--no-browser"], port) as server:
            yield server


def first_visit(server: Server, url: str) -> tuple[list[str], float]:
    """What a real browser fetches for the page, and how soon it shows a card."""
    fetched: list[str] = []
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.route(lambda address: not address.startswith(server.url), lambda route: route.abort())
        page.on("response", lambda response: fetched.append(response.url) if response.ok else None)
        page.goto(url, wait_until="commit")
        drawn = "[...document.querySelectorAll('.site-still img, .cl-card img')].some((img) => img.naturalWidth)"
        picture = page.wait_for_function(f"{drawn} && performance.now()").json_value() / 1000
        page.wait_for_selector("[data-ready]")
        page.goto("about:blank")
    return [
        address for address in fetched[1:] if address.startswith(server.url) and "/api/kernels" not in address
    ], picture


def learner(url: str, assets: list[str], arrives: float) -> float:
    """Does what the browser does, without drawing anything. Returns the wait."""
    time.sleep(max(0, arrives - time.monotonic()))
    visitor = Visitor(url)
    for address in assets:
        fetch(address)
    visitor.connect().states()
    scene = visitor.ask({"name": "hello"})["scene"]
    wait = time.monotonic() - arrives
    for widget in range(1, len(visitor.widgets)):
        visitor.ask({"name": "hello"}, widget)
    for count in range(PLAYING // CLICK_EVERY):
        time.sleep(CLICK_EVERY)
        before, scene = scene, visitor.ask({**CLICKS[count % 2], "rev": scene["rev"]})["scene"]
        if scene["board"] == before["board"]:
            raise RuntimeError("A click did nothing.")
    visitor.socket.close()
    return wait


def gigabytes(server: Server) -> float:
    total, process = 0, psutil.Process(server.process.pid)
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            total += each.memory_full_info().pss
    return total / 1e9


def measure(server: Server, path: str) -> Run:
    assets, picture = first_visit(server, url := f"{server.url}/{path}")
    start, peak = time.monotonic() + 2, 0.0
    with ThreadPoolExecutor(LEARNERS) as crowd:
        visits = [crowd.submit(learner, url, assets, start + ARRIVING * n / LEARNERS) for n in range(LEARNERS)]
        while not all(visit.done() for visit in visits):
            time.sleep(10)  # seldom, since looking takes time from what is being measured
            peak = max(peak, gigabytes(server))
    waits = [visit.result() for visit in visits if not visit.exception()]
    return Run(median(waits), LEARNERS - len(waits), peak, picture)


def rush() -> Rush:
    """Everybody has a lesson open, on a server with the default number of places, and presses Next at one moment."""
    with running("serve") as server, ThreadPoolExecutor(LEARNERS) as crowd:
        together = Barrier(LEARNERS, timeout=60)

        def press_next(visitor: Visitor) -> float | None:
            together.wait()
            start = time.monotonic()
            try:
                arrived = visitor.press_next(f"{server.url}/scoring").connect()
            except HTTPError as refusal:
                if refusal.code != 503:
                    raise
                return None
            arrived.states()
            arrived.ask({"name": "hello"})
            staying.append(arrived)
            return time.monotonic() - start

        staying: list[Visitor] = []  # so that no socket closes, and frees a place, before the rush is over
        seated = list(crowd.map(lambda _: Visitor(f"{server.url}/layout").connect(), range(LEARNERS)))
        waits = [wait for wait in crowd.map(press_next, seated) if wait is not None]
        return Rush(waits, LEARNERS - len(waits), server.output.partition("\n")[2])


def report_rush() -> bool:
    waits, refused, printed = rush()
    timing = f"median wait {median(waits):.1f} s, longest {max(waits):.1f} s" if waits else "nobody got in"
    print(f"rush: {refused} of {LEARNERS} refused (target: 0); {timing}; {len(printed.splitlines())} lines printed")
    return not refused and not printed


def main() -> None:
    met = report_rush()
    if "--rush" in sys.argv:
        sys.exit(0 if met else 1)
    for _ in range(RUNS):
        with running("serve") as server:
            ours = measure(server, "layout")
        with plain_voila() as server:
            plain = measure(server, f"voila/render/{LESSON}")
        for name, run in (("cardlab", ours), ("plain Voila", plain)):
            load = f"wait {run.wait:.1f} s, {run.failures} failed, {run.gigabytes:.2f} GB"
            print(f"{name}: {load}; alone, first card {run.picture:.2f} s")
        print(f"ratio of waits: {ours.wait / plain.wait:.2f} (target: under 1; aim: 0.5)", flush=True)
        met &= ours.wait < plain.wait and not ours.failures and ours.gigabytes < MOST_GB and ours.picture < 1
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
