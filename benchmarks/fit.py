"""Whether each step of each lesson fits a phone's screen. Name some lessons' addresses to measure only those."""

import sys

from playwright.sync_api import sync_playwright

from cardlab.course import read_index
from tools.harness import launch, running

WIDTH, HEIGHT = 360, 740
READY = """document.querySelector("[data-ready]") && !document.querySelector(
    "[data-cardlab]:not([data-ready]), .site-slot:has(.site-still):not(:has(.cl, .site-broken))")"""
# For each step as it opens: by how many pixels these parts of it run under the bar at the foot of the screen.
MEASURE = """async () => {
  const parts = {
    table: ".site-prose > [data-step], [data-step] :is(.cl-head, .cl-felt)",
    answers: ".site-prose > [data-step], [data-step] :is(.cl-head, .cl-felt, .cl-actions, .cl-number)",
    whole: "main [data-step]",
  };
  const [found, total] = [[], document.querySelectorAll(".site-progress i").length];
  for (let step = 0; step < total; step++) {
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    const floor = document.querySelector(".site-steps").getBoundingClientRect().top;
    const over = (selector) => Math.round(Math.max(0,
      ...[...document.querySelectorAll(selector)].map((part) => part.getBoundingClientRect().bottom - floor)));
    const prose = [...document.querySelectorAll(".site-prose > [data-step]")];
    const words = prose.reduce((sum, part) => sum + part.offsetHeight, 0);
    const overflows = Object.fromEntries(Object.entries(parts).map(([name, selector]) => [name, over(selector)]));
    found.push({ id: location.hash, words, snug: Number(document.documentElement.dataset.snug ?? 0), ...overflows });
    document.querySelector("[data-go='1']").click();
  }
  return found.slice(0, -1);
}"""


def main() -> None:
    slugs = sys.argv[1:] or [page.slug for page in read_index() if page.role in ("lesson", "route")]
    steps = []
    with running("serve") as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": WIDTH, "height": HEIGHT}, reduced_motion="reduce")
        page.set_default_timeout(120_000)
        for slug in slugs:
            page.goto(f"{server.url}/{slug}")
            page.wait_for_function(READY)
            for step in page.evaluate(MEASURE):
                steps.append(step)
                if step["answers"]:
                    print(f"{slug}{step['id']}: {step['answers']} px too tall, with {step['words']} px of words")
    print(f"Of {len(steps)} steps at {WIDTH}×{HEIGHT}, these fit with no scrolling:")
    for part, name in {"table": "words and table", "answers": "and the answers", "whole": "all of the step"}.items():
        print(f"  {name}: {sum(not step[part] for step in steps)}")
    closer, smaller = (sum(step["snug"] >= level for step in steps) for level in (1, 2))
    print(f"To do so, {closer} have closer type, and {smaller} of those have smaller cards.")


if __name__ == "__main__":
    main()
