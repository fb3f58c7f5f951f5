"""A real Voila on loopback, beside the release's: how soon a lesson is ready, and a click answered on screen."""

import gzip
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.release import RELEASE, TODAY, environment, unpacked
from cardlab import Game
from cardlab.bots import make_bot
from tools.harness import find_browser, launch, running

CLICKS, LAPS, VISITS = 50, 3, 9
READY_TARGET, CLICK_TARGET, LONG_TARGET, BUNDLE_TARGET_KB = 0.5, 0.6, 1.5, 55
ASSETS = Path(__file__).parents[1] / "widgets/cardlab_widgets/static"

# From the browser's own time stamp on the click, to the end of the frame that shows Python's answer.
STOPWATCH = """
window.timings = [];
addEventListener("click", (click) => {
  const widget = click.target.closest(".cl-button")?.closest("[data-cardlab]");
  if (!widget) return;
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => {
      const painted = new MessageChannel();
      painted.port1.onmessage = () => timings.push(performance.now() - click.timeStamp);
      painted.port2.postMessage(null);
    });
  }).observe(widget, { attributeFilter: ["data-rev"] });
}, true);
new MutationObserver(() => {
  if (!document.querySelector(".site-slot:not(:has([data-ready]))")) window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
"""


def game_in_round(number: int) -> dict[str, Any]:
    """What Play saves of a five-player game in which seat 0 is to draw."""
    game, bot = Game("chinese-51", players=5, seed=1, target=50_000), make_bot("steady")
    while game.round < number or game.to_move != 0 or game.view(0).phase != "turn":
        if game.to_move is None:
            game.deal()
        else:
            game.play(bot.choose(game.view(game.to_move)))
    state = {"record": game.record(), "seats": ["person", *["steady"] * 4], "pace": "slow"}
    return {"version": 1, "kind": "play", "state": state}


def sheet_of(rounds: int) -> dict[str, Any]:
    """What the referee saves of a game of so many rounds."""
    hands = {"0": "40", "1": "30", "2": "0"}
    report = {"hands": hands, "ender": 0, "challengers": [], "answers": {}, "void": False, "playing": [0, 1, 2]}
    game = {"game": "chinese-51", "options": {"target": 50_000}, "names": ["Ana", "Ben", "Cy"]}
    book = {**game, "rounds": [report] * rounds, "stopped": False}
    state = {"set_up": {**game, "length": ""}, "book": book, "screen": "round", "place": rounds - 1, "forms": {}}
    return {"version": 1, "kind": "referee", "state": state}


def time_to_ready(page: Page, url: str) -> float:
    """Until every widget of the layout lesson has answered, with the scripts cached."""
    page.goto(f"{url}/layout")
    seconds: float = page.wait_for_function("window.readyAt", polling=500).json_value() / 1000
    page.goto("about:blank")
    time.sleep(1)
    return seconds


def time_clicks(page: Page, url: str, selectors: list[str]) -> list[float]:
    page.goto(url)
    page.wait_for_selector("[data-ready]:visible")
    page.wait_for_timeout(1000)
    for count in range(CLICKS):
        # Paced like a hand. Playwright's own click would run its checks inside the page while the stopwatch ran.
        page.hover(selectors[count % len(selectors)])
        time.sleep(0.1)
        page.mouse.down()
        time.sleep(0.06 + count % 17 / 1000)  # so that clicks fall evenly across the 17 ms of a frame
        page.mouse.up()
        time.sleep(0.1)
        page.wait_for_function("(count) => timings.length > count", arg=count, polling=100)
    timings: list[float] = page.evaluate("timings")
    return timings


def main() -> None:
    if not find_browser():
        sys.exit("The benchmark needs a Chromium or Chrome on the PATH, or named in CARDLAB_BROWSER.")
    size = sum(len(gzip.compress(path.read_bytes())) for path in ASSETS.iterdir()) / 1000
    print(f"bundle: {size:.1f} KB gzipped (target: under {BUNDLE_TARGET_KB})")
    met = size < BUNDLE_TARGET_KB

    drawing, voiding = ["[data-move=draw]", "[data-action=undo]"], ["[data-action=void]", "[data-action=unvoid]"]
    sweeping = ["[data-id=sweep] [data-move=draw]", "[data-id=sweep] [data-action=retry]"]
    cases = {
        "exercise": ("layout#sweep", sweeping, None),
        "round 15": ("play", drawing, game_in_round(15)),
        "round 170": ("play", drawing, game_in_round(170)),
        "sheet of 20": ("referee", voiding, sheet_of(20)),
        "sheet of 200": ("referee", voiding, sheet_of(200)),
    }
    ready, clicks = defaultdict[str, list[float]](list), defaultdict[tuple[str, str], list[float]](list)
    with ExitStack() as stack:
        browser, sides = launch(stack.enter_context(sync_playwright())), {}
        for version, tree in ((RELEASE, stack.enter_context(unpacked())), ("today", TODAY)):
            page = browser.new_page(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
            page.add_init_script(STOPWATCH)
            sides[version] = page, stack.enter_context(running("serve", env=environment(tree))).url
            time_to_ready(*sides[version])
        for _, version in product(range(VISITS), sides):
            ready[version].append(time_to_ready(*sides[version]))
        for _, name, version in product(range(LAPS), cases, sides):
            (slug, selectors, saved), (page, url) = cases[name], sides[version]
            page.goto(f"{url}/nowhere")
            key = f"cardlab:saved:cardlab/{slug}/{'game' if slug == 'play' else slug}"
            page.evaluate("([key, saved]) => localStorage.setItem(key, JSON.stringify(saved))", [key, saved])
            clicks[name, version] += time_clicks(page, f"{url}/{slug}", selectors)
            page.goto("about:blank")

    before, now = median(ready[RELEASE]), median(ready["today"])
    print(f"lesson ready: {before:.2f} s at {RELEASE}, {now:.2f} s today ({now / before:.2f}; target {READY_TARGET})")
    met &= now <= before * READY_TARGET
    for name in ("exercise", "round 15"):
        before, now = (quantiles(clicks[name, version], n=20)[-1] for version in sides)
        print(f"{name}, p95: {before:.1f} ms at {RELEASE}, {now:.1f} today ({now / before:.2f}; target {CLICK_TARGET})")
        met &= now <= before * CLICK_TARGET
    for long, short in (("round 170", "round 15"), ("sheet of 200", "sheet of 20")):
        before, now = (median(clicks[long, version]) / median(clicks[short, version]) for version in sides)
        print(f"{long} against {short}: {before:.2f} times at {RELEASE}, {now:.2f} today (target {LONG_TARGET})")
        met &= now < LONG_TARGET
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
