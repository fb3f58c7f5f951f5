"""The static site beside the release's: its weight, and how soon it shows a card, answers a click and has Python."""

import asyncio
import gzip
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import product
from pathlib import Path
from statistics import median
from threading import Thread

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.release import RELEASE, TODAY, environment, unpacked
from tools.harness import free_port, launch, running

RUNS = 5
CLICK_TARGET, READY_TARGET, FIRST_KB_TARGET, WHOLE_MB_TARGET = 0.5, 1 / 3, 150, 7.5
BYTES_A_SECOND = 10_000_000 / 8
# Each is a time by the page's own clock. The click is made as soon as there is a button to make it on.
STOPWATCH = """
window.times = {};
const look = () => {
  const drawn = [...document.querySelectorAll(".site-still img, .cl-card img")].some((img) => img.naturalWidth);
  if (drawn) times.card ??= performance.now();
  const hint = document.querySelector("[data-action=hint]");
  if (hint && !times.asked) times.asked = hint.click() ?? performance.now();
  if (document.querySelector("[data-cardlab]")?.dataset.rev > 1) times.click ??= performance.now();
  if (document.querySelector("[data-ready]")) times.ready ??= performance.now();
  if (!(times.click && times.ready)) setTimeout(look, 16);
};
look();
"""


@contextmanager
def throttled(port: int) -> Iterator[str]:
    """A slow line to a local port, shared by all connections. The browser's own throttle misses workers' requests."""
    free_at = 0.0

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter, slowly: bool) -> None:
        nonlocal free_at
        with suppress(OSError):
            while data := await source.read(16384):
                if slowly:
                    free_at = max(free_at, time.monotonic() - 0.005) + len(data) / BYTES_A_SECOND
                    await asyncio.sleep(free_at - time.monotonic())
                sink.write(data)
                await sink.drain()
        sink.close()

    async def join(asked: asyncio.StreamReader, answer: asyncio.StreamWriter) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(asked, writer, False), carry(reader, answer, True))

    loop, own_port = asyncio.new_event_loop(), free_port()
    Thread(target=loop.run_forever, daemon=True).start()
    asyncio.run_coroutine_threadsafe(asyncio.start_server(join, "127.0.0.1", own_port), loop).result()
    yield f"http://127.0.0.1:{own_port}"


def one_visit(page: Page, url: str) -> dict[str, float]:
    page.goto(f"{url}/layout.html")
    times = page.wait_for_function("times.click && times.ready && times", polling=500).json_value()
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.goto(f"{url}/index.json")
    page.evaluate("localStorage.clear()")  # so that the warm visit does the same work as the cold one
    page.goto("about:blank")
    return {name: times[name] / 1000 for name in ("card", "click", "ready")}


def weights(site: Path) -> tuple[float, float]:
    """Gzipped: the KB that draw its largest page, and the MB of the whole."""
    sizes = {path.name: len(gzip.compress(path.read_bytes())) for path in site.rglob("*.*") if path.is_file()}
    first = max(size for name, size in sizes.items() if name.endswith(".html"))
    first += sum(size for name, size in sizes.items() if name.endswith(("site.js", "site.css")))
    return first / 1e3, sum(sizes.values()) / 1e6


def time_visits(browser: Browser, urls: dict[str, str], runs: int) -> dict[tuple[str, str, str], float]:
    """Medians by version, visit and figure. The versions take turns."""
    times = defaultdict(list)
    for _, (version, url) in product(range(runs), urls.items()):
        with browser.new_context() as context:
            context.add_init_script(STOPWATCH)
            page = context.new_page()
            for visit in ("cold", "warm"):
                for figure, seconds in one_visit(page, url).items():
                    times[version, visit, figure].append(seconds)
    return {key: median(values) for key, values in times.items()}


def main() -> None:
    met, urls, slow = True, {}, {}
    with ExitStack() as stack:
        for version, tree, more in ((RELEASE, stack.enter_context(unpacked()), []), ("today", TODAY, ["--lang", "en"])):
            out = stack.enter_context(tempfile.TemporaryDirectory())
            urls[version] = stack.enter_context(running("export", out, "--serve", *more, env=environment(tree))).url
            slow[version] = stack.enter_context(throttled(int(urls[version].rpartition(":")[2])))
            first, whole = weights(Path(out))
            print(f"{version}, gzipped: {first:.0f} KB to draw the largest page, {whole:.2f} MB in all")
            met &= first < FIRST_KB_TARGET and whole < WHOLE_MB_TARGET
        browser = launch(stack.enter_context(sync_playwright()))
        for line, addresses, runs in (("loopback", urls, RUNS), ("10 Mbit/s", slow, 3)):
            times = time_visits(browser, addresses, runs)
            for visit, figure in product(("cold", "warm"), ("card", "click", "ready")):
                before, now = times[RELEASE, visit, figure], times["today", visit, figure]
                print(f"{line}, {visit}, {figure}: {before:.2f} s at {RELEASE}, {now:.2f} s today ({now / before:.2f})")
                met &= now <= CLICK_TARGET if figure != "ready" else line != "loopback" or now <= before * READY_TARGET
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
