"""From a new notebook to a lesson that is checked, served and exported along with ours."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from cardlab.cli.authoring import check_lessons, new_lesson
from cardlab.cli.lab import set_out_lessons
from cardlab.course import bundled_lessons, read_index, read_pages
from cardlab.publish.pages.site import Site
from tests.needs import program
from tests.notebooks import write_notebook
from tools.harness import running
from tools.visitor import Visitor


def cardlab(*arguments, cwd=None):
    return subprocess.run(
        [sys.executable, "-m", "cardlab", *arguments], capture_output=True, text=True, cwd=cwd, timeout=600
    )


def needs_kernel(path):
    notebook = nbformat.read(path, 4)
    notebook.metadata.cardlab = {"needs_kernel": True}
    nbformat.write(notebook, path)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    assert "70-rainy-day.ipynb" in cardlab("new", "rainy-day", folder).stdout
    return folder


@pytest.mark.slow
def test_the_template_and_all_our_lessons_pass_the_check(folder):
    assert re.search(
        r"Checked \d+ notebooks with \d{3} exercises: nothing is broken.\n", cardlab("check", folder).stdout
    )


def test_the_template_passes_the_check_beside_a_large_output_and_is_not_made_twice(folder, tmp_path):
    shutil.copy(folder / "70-rainy-day.ipynb", tmp_path)
    large = "import ipywidgets\nout = ipywidgets.Output()\nwith out: print('7' * 300_000)\nout"
    write_notebook(tmp_path / "large.ipynb", "Large", *[large] * 8)  # each is a chance to hang
    needs_kernel(tmp_path / "large.ipynb")
    assert re.search(
        r"\nChecked 2 notebooks with \d exercises: nothing is broken.\n", cardlab("check", tmp_path).stdout
    )
    assert "rainy-day already" in cardlab("new", "rainy-day", folder).stderr


def test_the_new_lesson_is_served_and_on_the_map(folder):
    with running("serve", str(folder)) as server:
        links = Visitor(server.url).connect().ask({"name": "hello"}, widget=1)["scene"]["links"]
        assert len(Visitor(f"{server.url}/rainy-day").widgets) == 4
    on_map = {link["slug"]: link for link in links}
    assert (on_map["rainy-day"]["label"], on_map["layout"]["progress"]) == ("Rainy day", [0, 14])


def test_a_folder_without_an_index_lists_the_same_exercises_as_ours(folder, monkeypatch):
    ours = read_index()
    monkeypatch.chdir(folder)
    assert [page for page in read_index() if page.slug != "rainy-day"] == ours


def test_the_new_lesson_is_exported_with_ours(folder, tmp_path):
    program("npm")
    for name in ("00-welcome", "70-rainy-day"):  # the check above runs them all
        shutil.copy(folder / f"{name}.ipynb", tmp_path)
    assert cardlab("export", tmp_path / "site", "--lessons", tmp_path).returncode == 0
    assert sorted(page.name for page in tmp_path.glob("site/*.html")) == ["index.html", "rainy-day.html"]
    assert 'id="first-move"' in (tmp_path / "site/rainy-day.html").read_text("utf-8")


def test_every_broken_exercise_is_reported_by_notebook_and_cell(tmp_path):
    opening = "from cardlab_widgets import *\nlesson('a')"
    impossible = "Position('AH 9S 7C 4D 2H').make_move('x', Goal(flush=True))"
    fine = "Hand('AS KS QS JS 2S').predict_value('y')"
    slips = ["Hand().explore", "Hand().explore()\nHand().explore()"]
    write_notebook(
        tmp_path / "a.ipynb",
        "A ![](nope.png) [x](12-layout.ipynb)",
        opening,
        impossible,
        fine,
        "Hand('AS AS')",
        fine,
        *slips,
    )
    write_notebook(tmp_path / "b.ipynb", "B", "import ipywidgets", "from cardlab import Game\nGame('snap')")
    needs_kernel(tmp_path / "b.ipynb")
    run = cardlab("check", tmp_path)
    expected = [
        "a.ipynb, Markdown cell 1: nope.png is not in the folder.",
        "a.ipynb, code cell 2: This goal cannot be reached within 1 turn.",
        "a.ipynb, code cell 4: AS is named more than once",
        "a.ipynb, code cell 6: explore is named but not called",
        "a.ipynb, code cell 7: the result of explore(…) is never shown",
        "a.ipynb, code cell 5: this uses the id 'y' twice, here and in code cell 3",
        "b.ipynb, code cell 2: There is no game called 'snap'",
    ]
    assert run.returncode == 2
    assert all(part in line for part, line in zip(expected, run.stderr.splitlines(), strict=True))


def test_a_worksheet_replaces_only_a_worksheet(tmp_path):
    for seed in ("4", "5"):
        assert cardlab("worksheet", "layout", "--seed", seed, "--out", tmp_path / "a.html").returncode == 0
    assert "sheet 5" in (tmp_path / "a.html").read_text("utf-8")
    (tmp_path / "mine.html").write_text("mine")
    assert "left alone" in cardlab("worksheet", "layout", "--out", tmp_path / "mine.html").stderr
    assert "thirty-one-scores.html" in cardlab("worksheet", "thirty-one-lives", "--kind", "scores", cwd=tmp_path).stdout


def test_a_lesson_that_needs_a_kernel_can_import_a_module_beside_it(tmp_path):
    (tmp_path / "helper.py").write_text("ANSWER = 51\n")
    write_notebook(tmp_path / "mine.ipynb", "Mine", "import helper\nassert helper.ANSWER == 51")
    needs_kernel(tmp_path / "mine.ipynb")
    done = cardlab("check", str(tmp_path))
    assert (done.returncode, done.stderr) == (0, "")


def test_a_course_of_one_notebook_stays_without_our_lessons(tmp_path):
    assert 'cardlab lab "rainy-day"' in cardlab("new", "rainy-day", "--alone", cwd=tmp_path).stdout
    course = tmp_path / "rainy-day"
    assert cardlab("check", course).stdout.startswith("Checked 1 notebook with")
    set_out_lessons(course)
    new_lesson("sunny-day", course)
    assert sorted(path.name for path in course.iterdir()) == ["70-rainy-day.ipynb", "71-sunny-day.ipynb"]


def test_a_mistyped_card_in_a_cell_gives_one_sentence():
    cell = nbformat.v4.new_code_cell("from cardlab_widgets import Hand\nHand('AH KX 2C')")
    (cell,) = NotebookClient(nbformat.v4.new_notebook(cells=[cell]), allow_errors=True).execute().cells
    (line,) = cell.outputs[0].traceback
    assert line == f"CardlabError: {cell.outputs[0].evalue}"
    assert "KX" in line


def test_one_notebook_of_any_name_is_started_and_checked_by_itself(tmp_path):
    path = new_lesson("Week 1 计分", tmp_path, alone=True)
    notebook = nbformat.read(path, 4)
    assert notebook.cells[0].source.startswith("# Week 1 计分\n")
    notebook.cells[0].source += "\n\n[Next](other.ipynb)"
    nbformat.write(notebook, path)
    write_notebook(tmp_path / "other.ipynb", "Other ![](missing.png)", "1 / 0")
    assert check_lessons(path).startswith("Checked 1 notebook with 3 exercises")


def test_a_course_with_no_home_page_lists_its_lessons_with_their_summaries(tmp_path):
    for name in ("one", "two"):
        new_lesson(name, tmp_path, alone=True)
    pages = read_pages(tmp_path)
    assert f"Two</a> {pages[1].summary}</li>" in Site(tmp_path, pages).render_notice("lessons", preview="")


def test_a_served_copy_of_a_lesson_counts_the_same_tasks_without_an_index(tmp_path):
    def tasks(folder):
        page = next(page for page in read_pages(folder) if page.slug == "whole-game")
        return Site(folder, [page]).render_lesson("served.html.j2", page).count(' data-task=""')

    shutil.copy(bundled_lessons() / "15-whole-game.ipynb", tmp_path)
    assert tasks(tmp_path) == tasks(bundled_lessons()) > 0
