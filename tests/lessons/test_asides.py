"""The cells in which a lesson shows the engine at work. nbval checks their stored outputs."""

import ast
import re
from itertools import pairwise, product
from pathlib import Path
from types import FunctionType

import ipywidgets
import pytest
from bs4 import BeautifulSoup

from cardlab.course import bundled_lessons, read_pages
from cardlab.notebooks import SEE_PYTHON, TRY_PYTHON, is_aside, read_notebook
from cardlab.publish.headless.lesson import Lesson
from cardlab.publish.pages.site import Site
from tests.released import surface

FOLDER = bundled_lessons()
PAGES = read_pages(FOLDER)
LESSONS = {page.slug: page for page in PAGES if page.role == "lesson"}
NOTEBOOKS = {slug: read_notebook(FOLDER / page.file) for slug, page in LESSONS.items()}
# Each is the words and the code.
ASIDES = {
    slug: [pair for pair in pairwise(notebook["cells"]) if pair[1]["cell_type"] == "code" and is_aside(pair[1])]
    for slug, notebook in NOTEBOOKS.items()
}
every_lesson = pytest.mark.parametrize("slug", LESSONS)
# These simulate for a second or more.
LONG = ("flush-odds", "call-or-wait", "tournament")


def tagged(tag):
    return [
        pytest.param(
            words["source"], code["source"], id=f"{slug}-{code['id']}", marks=[pytest.mark.slow] * (slug in LONG)
        )
        for slug, pairs in ASIDES.items()
        for words, code in pairs
        if tag in code["metadata"]["tags"]
    ]


def run_alone(source):
    lesson = Lesson("aside", [source])
    return lesson.run_next() + ("" if lesson.values[0] is None else repr(lesson.values[0]))


def stored(slug):
    return ["".join(code["outputs"][-1]["text"]) for _, code in ASIDES[slug]]


@every_lesson
def test_a_lesson_has_two_or_three_short_ones_each_with_its_words(slug):
    assert len(ASIDES[slug]) in (2, 3)
    for words, code in ASIDES[slug]:
        assert (words["cell_type"], words["metadata"]["tags"]) == ("markdown", code["metadata"]["tags"][:1])
        assert len(re.findall(r"[\w’]+", re.sub(r"\$+[^$]+\$+", "", words["source"]))) <= 60
        assert len(code["source"].splitlines()) <= 14


@pytest.mark.parametrize(("words", "code"), tagged(SEE_PYTHON))
def test_it_runs_by_itself_and_the_change_that_it_invites_changes_the_result(words, code):
    old, new = re.search(r"Change `(.+?)` to `(.+?)`", words).groups()
    assert code.count(old) == 1
    assert "" != run_alone(code.replace(old, new)) != run_alone(code)


@pytest.mark.parametrize(("words", "code"), tagged(TRY_PYTHON))
def test_its_controls_work_at_every_setting(words, code, capsys):
    namespace = {}
    exec(code, namespace)
    (panel,) = [
        value.widget for value in namespace.values() if isinstance(value, FunctionType) and vars(value).get("widget")
    ]
    settings = [
        range(one.min, one.max + 1) if isinstance(one, ipywidgets.IntSlider) else getattr(one, "options", (False, True))
        for one in panel.kwargs_widgets
    ]
    shown = set()
    for values in product(*settings):
        capsys.readouterr()
        panel.f(*values)
        shown.add(capsys.readouterr().out)
    assert len(shown) >= 4


def test_four_lessons_have_stock_controls():
    having = [slug for slug, pairs in ASIDES.items() if any("ipywidgets" in code["source"] for _, code in pairs)]
    assert having == ["dealing", "layout", "scoring", "challenges"]


@every_lesson
def test_running_one_in_a_notebook_changes_no_exercise(slug):
    cells = [cell for cell in NOTEBOOKS[slug]["cells"] if cell["cell_type"] == "code"]
    taken = set()
    for cell in cells:
        names = [node for node in ast.walk(ast.parse(cell["source"])) if isinstance(node, ast.Name)]
        bound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        if is_aside(cell):
            taken |= bound
        else:
            given = {node.arg for node in ast.walk(ast.parse(cell["source"])) if isinstance(node, ast.arg)}
            assert not taken & {name.id for name in names} - bound - given
            taken -= bound


@every_lesson
def test_they_use_only_names_that_the_manual_gives(slug):
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
    nodes = [node for _, code in ASIDES[slug] for node in ast.walk(ast.parse(code["source"]))]
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.module.startswith("cardlab")]
    names = {name.name for node in imports for name in node.names}
    names |= {node.attr for node in nodes if isinstance(node, ast.Attribute)} - {"sample", "choices", "count", "items"}
    assert [name for name in names if not re.search(rf"\b{name}\b", manual)] == []


@pytest.mark.parametrize("slug", ["flush-odds", "outs", "call-or-wait", "tournament"])
def test_a_simulation_agrees_with_the_count_beside_it(slug):
    place = next(place for place, (words, _) in enumerate(ASIDES[slug]) if words["source"].startswith("**Test it"))
    counted, simulated = (float(re.search(r"([\d.]+)%", text)[1]) for text in stored(slug)[place - 1 : place + 1])
    assert simulated == pytest.approx(counted, rel=0.1)


@every_lesson
def test_a_released_link_to_a_cell_leads_to_the_same_widget(slug):
    html = Site(FOLDER, PAGES).render_lesson("served.html.j2", LESSONS[slug])
    slots = {slot["data-alias"]: slot for slot in BeautifulSoup(html, "html.parser").select(".site-slot")}
    for name, then in surface.frozen("notebooks").items():
        if name.endswith(LESSONS[slug].file):
            counted = [shown for index, shown in enumerate(then["shown"]) if index not in then.get("asides", ())]
            for number, (widget, *_) in enumerate(counted, 1):
                slot = slots[f"cell-{number}"]
                assert f"{slot['data-widget']} {slot.get('data-progress', '')}".strip() == widget
