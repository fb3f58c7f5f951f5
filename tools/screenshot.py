"""Retake the README's picture from the real home page, and redraw the picture that previews of a link show."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from cardlab.art import definitions
from cardlab.publish.pages.site import ASSETS
from tools.harness import launch, running


def preview() -> str:
    fan = "".join(
        f'<use href="#cl-{rank}H" x="505" y="70" width="190" height="266" transform="rotate({11 * (n - 2)} 600 1000)"/>'
        for n, rank in enumerate(("A", "K", "Q", "J", "10"))
    )
    words = '<text x="600" y="540" font-size="64" font-weight="700">Learn a card game by playing it</text>'
    return (
        '<body style="margin:0"><svg width="1200" height="630" style="background:#175c48;display:block">'
        f'<defs>{definitions(fan)}</defs>{fan}<g fill="#fff" font-family="sans-serif" text-anchor="middle">{words}</g>'
    )


def main() -> None:
    with running("serve") as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1040, "height": 670}, reduced_motion="reduce")
        page.goto(server.url)
        page.wait_for_selector("[data-id=first-51][data-ready]")
        page.screenshot(path=Path(__file__).parents[1] / "docs/screenshot.png")
        page.goto("about:blank")
        page.set_viewport_size({"width": 1200, "height": 630})
        page.set_content(preview())
        page.screenshot(path=ASSETS / "preview.png")


if __name__ == "__main__":
    main()
