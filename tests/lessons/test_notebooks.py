import re
import subprocess
import sys
from itertools import pairwise

import pytest

from cardlab import Game
from cardlab.course import INDEX, bundled_lessons, index_text, neighbours, read_pages
from cardlab.notebooks import is_aside, read_notebook
from cardlab.publish.headless.runner import build_index, run_notebook
from tests.notebooks import widgets_of

FOLDER = bundled_lessons()
PAGES = read_pages(FOLDER)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.slug)
EXPORTABLE = [page for page in PAGES if "static" in page.hosts]

# -I -S leaves out site-packages, so IPython and everything else outside the standard library cannot be imported.
PLAIN_PYTHON = """
import importlib.util, pathlib, sys
root, *notebooks = map(pathlib.Path, sys.argv[1:])
sys.path += [str(root), str(root / "widgets")]
assert importlib.util.find_spec("IPython") is None
from cardlab.publish.headless.runner import run_notebook
for notebook in notebooks:
    for value in filter(None, run_notebook(notebook)):
        print(notebook.name, value.handle({"name": "hello", "seed": 5})["scene"]["kind"])
"""


def cells(page, kind):
    every = read_notebook(FOLDER / page.file)["cells"]
    return [cell for cell in every if cell["cell_type"] == kind and not is_aside(cell)]


def test_the_index_is_fresh():
    assert (FOLDER / INDEX).read_text("utf-8") == index_text(build_index(FOLDER)), "run: make lessons"


def test_they_run_on_the_standard_library_alone():
    command = [sys.executable, "-I", "-S", "-c", PLAIN_PYTHON, FOLDER.parent, *(FOLDER / p.file for p in EXPORTABLE)]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.stderr == ""
    assert run.stdout.split()[::2] == [page.file for page in EXPORTABLE for _ in cells(page, "code")]


@pytest.mark.parametrize("page", EXPORTABLE, ids=lambda page: page.slug)
def test_its_stored_pictures_are_fresh(page):
    stored = ["".join(cell["outputs"][0]["data"]["image/svg+xml"]) for cell in cells(page, "code")]
    assert stored == [value._repr_svg_() for value in widgets_of(page.file)], "run: make lessons"


@every_page
def test_it_stores_no_reference_to_a_live_widget(page):
    assert "vnd.jupyter.widget" not in (FOLDER / page.file).read_text("utf-8")


@every_page
def test_its_links_lead_to_lessons(page):
    links = re.findall(r"\]\(([^)]+)\)", " ".join(cell["source"] for cell in cells(page, "markdown")))
    sources = [link for link in links if link.startswith("http") and page.role == "reference"]
    assert {re.split("[#?]", link)[0] or page.file for link in links} <= {*sources, *(other.file for other in PAGES)}


@pytest.mark.parametrize("page", [page for page in PAGES if page.role != "reference"], ids=lambda page: page.slug)
def test_it_has_no_long_stretch_of_reading(page):
    assert max(len(re.findall(r"[\w’]+", cell["source"])) for cell in cells(page, "markdown")) <= 90


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.role in ("home", "lesson")], ids=lambda page: page.slug
)
def test_it_ends_with_a_drill(page):
    assert cells(page, "code")[-1]["source"].startswith("Drill(")


@pytest.mark.parametrize("page", [page for page in PAGES if page.role == "lesson"], ids=lambda page: page.slug)
def test_a_lessons_steps_are_short_and_its_recap_comes_last(page):
    shown = [cell for cell in read_notebook(FOLDER / page.file)["cells"] if not cell["metadata"].get("tags")]
    *steps, recap = [cell["source"] for cell in shown if cell["cell_type"] == "markdown"]
    assert shown[-1]["source"] == recap
    assert recap.startswith("## Recap")
    assert [words for words in steps if len(re.findall(r"[\w’]+", words)) > 45] == []
    assert [words for words in steps if re.search(r"\b(above|below)\b", words)] == []


@pytest.mark.parametrize("page", [page for page in PAGES if page.slug.endswith("-aloud")], ids=lambda page: page.slug)
def test_a_script_takes_about_three_minutes_to_say(page):
    script = cells(page, "markdown")[0]["source"].partition("## The aim")[2].partition("## If it comes up")[0]
    spoken = re.sub(r"\*[^*]+\*|## .*", "", script)
    assert 200 <= len(spoken.split()) <= 400  # at 130 words a minute, with time to handle the cards


def test_the_lesson_plans_stacked_round_goes_as_it_says():
    (table,) = run_notebook(FOLDER / "85-lesson-plan.ipynb")
    turns = "discard 2D, draw, discard 4D, draw, discard 10H, draw, discard JC, draw, discard 2H"
    for move in f"{turns}, swap 5D for JC, swap 3S for 10H, call, pass, challenge".split(", "):
        table.game.play(move)
    assert (table.game.result.values, table.game.totals) == ([47, 45, 43], [92, 0, 43])


def test_each_lessons_recap_links_to_the_one_after_it():
    """JupyterLab has no Next button."""
    lessons = [page for page in PAGES if page.role == "lesson"]
    for page, following in pairwise(lessons):
        assert f"({following.file})" in cells(page, "markdown")[-1]["source"], page.slug
        assert neighbours(PAGES, page)[1].slug in (following.slug, "play" * (page.slug == "whole-game"))


def test_the_record_to_paste_is_a_whole_round():
    (page,) = [page for page in PAGES if page.slug == "records"]
    assert Game.from_record(cells(page, "markdown")[-1]["source"].split("```")[1]).result.values == [27, 17]
