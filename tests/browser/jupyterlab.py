"""Drives JupyterLab's own interface."""

import re

from playwright.sync_api import expect


def choose_menu_item(page, *labels):
    page.locator(".lm-MenuBar-itemLabel", has_text=labels[0]).click()
    for label in labels[1:]:
        page.locator(".lm-Menu-itemLabel", has_text=re.compile(f"^{label}$")).click()


def run_all_cells(page):
    # The toolbar's indicator says "idle" before there is a kernel, and Run All would then only clear the cells.
    expect(page.locator("#jp-main-statusbar")).to_contain_text("(ipykernel) | Idle")
    choose_menu_item(page, "Run", "Run All Cells")
