"""A class in a room, beside the same class on kernels; and then ten classes and ten tables at once."""

import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from statistics import median, quantiles
from threading import Barrier, Event

from websocket import WebSocketTimeoutException

from benchmarks.crowd import LEARNERS, gigabytes
from tools.harness import Server, running
from tools.member import SocketVisitor
from tools.visitor import Visitor, fetch

WAIT_TARGET, MOST_MB, NEXT_TARGET, ANSWER_TARGET = 0.1, 400, 0.5, 0.2
CLASSES, TABLES, SPREAD = 10, 10, 10  # a class's answers to one question come within SPREAD seconds
QUESTIONS = "scoring#numbers scoring#pictures scoring#nearly challenges#winner challenges#loser challenges#passer"


def open_class(server: Server, steps: str) -> SocketVisitor:
    teacher = SocketVisitor().enter(server.url, open="class", steps=steps.replace(" ", "\n"))
    teacher.send("controls", "start")
    return teacher


def join(server: Server, teacher: SocketVisitor, number: int) -> SocketVisitor:
    for path in (f"class?room={teacher.door['code']}", "rooms/site.css", "rooms/rooms.css", "rooms/rooms.js"):
        fetch(f"{server.url}/{path}")
    return SocketVisitor().enter(server.url, None, **teacher.door, role="player", name=f"Pupil {number}")


def reach(pupil: SocketVisitor, step: int) -> None:
    pupil.wait_until(lambda view: view["stage"] == str(step))


def arriving(in_room: bool) -> tuple[float, float, float]:
    """Everyone opens the layout lesson at one moment: the median wait, the megabytes, and how long Next takes."""
    with running("serve") as server, ThreadPoolExecutor(LEARNERS) as crowd:
        teacher = open_class(server, "layout") if in_room else None
        first = join(server, teacher, -1) if teacher else Visitor(f"{server.url}/layout")  # so that nothing is cold
        together = Barrier(LEARNERS)

        def arrive(number: int) -> tuple[float, SocketVisitor | Visitor]:
            together.wait()
            start = time.monotonic()
            pupil = join(server, teacher, number) if teacher else Visitor(f"{server.url}/layout").connect()
            if isinstance(pupil, Visitor):
                pupil.ask({"name": "hello"})
            return time.monotonic() - start, pupil

        waits, pupils = zip(*crowd.map(arrive, range(LEARNERS)), strict=True)
        megabytes, nexts = 1000 * gigabytes(server), [0.0]
        for step in range(1, 10) if teacher else ():
            assert teacher is not None
            start = time.monotonic()
            teacher.send("controls", "next")
            for pupil in (*pupils, first):
                assert isinstance(pupil, SocketVisitor)
                reach(pupil, step)
            nexts.append(time.monotonic() - start)
        return median(waits), megabytes, max(nexts)


def play_the_expert(server: Server, ready: Barrier, over: Event) -> int:
    """One person, who draws and discards, and three experts at the quickest speed. Returns the scenes seen."""
    host = SocketVisitor().enter(server.url, open="together", name="Host")
    for event in (("players", 4), ("bots", "expert"), ("start",), ("pace", "quick")):
        host.send("table", *event)
    ready.wait()
    while not over.is_set():
        table = host.view["table"]
        offered = {
            button.get("value") or button["name"]: button for button in table["actions"] if not button.get("off")
        }
        if wanted := next((name for name in ("discard", "draw", "pass", "deal", "again") if name in offered), None):
            cards = [table["board"]["seats"][0]["cards"][0]["card"]] * (wanted == "discard")
            time.sleep(0.3)
            host.send("table", offered[wanted]["name"], offered[wanted].get("value"), cards)
        else:
            with suppress(WebSocketTimeoutException):
                host.listen()
    return len(host.heard)


def answer_everything(server: Server, teacher: SocketVisitor, number: int, ready: Barrier) -> list[float]:
    pupil, times = join(server, teacher, number), []
    ready.wait()
    for step in range(len(QUESTIONS.split())):
        reach(pupil, step)
        time.sleep(random.uniform(0, SPREAD))
        start = time.monotonic()
        pupil.send("table", "answer", str(random.randint(30, 50)))
        times.append(time.monotonic() - start)
    return times


def teach(teacher: SocketVisitor, ready: Barrier) -> int:
    """Goes on when the projector says that every answer is in. Returns how many it has counted."""
    ready.wait()
    counted = 0
    for _ in QUESTIONS.split():
        teacher.wait_until(lambda view: view["headline"].startswith(f"{LEARNERS} of {LEARNERS}"))
        teacher.send("controls", "reveal")
        counted += sum(count["count"] for count in teacher.view["table"]["vote"])
        teacher.send("controls", "next")
    return counted


def whole_school() -> bool:
    with running("serve") as server, ThreadPoolExecutor(CLASSES * (LEARNERS + 1) + TABLES) as crowd:
        ready, over = Barrier(CLASSES * (LEARNERS + 1) + TABLES), Event()
        teachers = [open_class(server, QUESTIONS) for _ in range(CLASSES)]
        tables = [crowd.submit(play_the_expert, server, ready, over) for _ in range(TABLES)]
        pupils = [crowd.submit(answer_everything, server, one, n, ready) for one in teachers for n in range(LEARNERS)]
        try:
            counted = sum(crowd.map(teach, teachers, [ready] * CLASSES))
            megabytes = 1000 * gigabytes(server)
        finally:
            over.set()
        times = [seconds for pupil in pupils for seconds in pupil.result()]
        p95, scenes = quantiles(times, n=20)[-1], sum(table.result() for table in tables)
    print(f"{len(pupils)} pupils and {TABLES} tables ({scenes} scenes at tables), in {megabytes:.0f} MB:")
    print(f"  an answer returns in {1000 * median(times):.0f} ms, and in {1000 * p95:.0f} ms at p95")
    print(f"  {counted} of {len(times)} answers were counted")
    return p95 <= ANSWER_TARGET and counted == len(times)


def main() -> None:
    (wait, megabytes, following), (kernels_wait, kernels_megabytes, _) = arriving(True), arriving(False)
    print(f"arriving: {wait:.2f} s in a room, {kernels_wait:.1f} s on kernels ({wait / kernels_wait:.3f})")
    print(f"memory: {megabytes:.0f} MB in a room, {kernels_megabytes:.0f} MB on kernels")
    print(f"Next reaches everyone in {following:.2f} s at worst", flush=True)
    met = wait <= kernels_wait * WAIT_TARGET and megabytes < MOST_MB and following <= NEXT_TARGET
    sys.exit(0 if whole_school() and met else 1)


if __name__ == "__main__":
    main()
