"""cardlab as a user installs it: in a new environment outside the checkout, with no constraints on its dependencies."""

import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import click_event, visit, widget
from tests.browser.jupyterlab import run_all_cells
from tests.needs import program, run_command
from tools.harness import free_port, listening

pytestmark = [pytest.mark.slow, pytest.mark.install]
ROOT = Path(__file__).parents[2]
OLDEST_PYTHON = "python3.14"


def build_wheel(directory):
    run_command(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, directory=directory)
    (wheel,) = directory.glob("*.whl")
    return wheel


@pytest.fixture(
    scope="module", params=[pytest.param(source, marks=pytest.mark.xdist_group(source)) for source in ("wheel", "git")]
)
def executable(request, tmp_path_factory):
    """The installed `cardlab` command. The wheel holds the working tree, and the git URL holds the last commit."""
    directory = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        python, requirement = sys.executable, build_wheel(directory)
    else:
        program("git")
        python = shutil.which(OLDEST_PYTHON) or pytest.skip(f"{OLDEST_PYTHON} is not installed.")
        requirement = f"git+{ROOT.as_uri()}"
    scripts = directory / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run_command(python, "-m", "venv", "venv", directory=directory)
    run_command(scripts / "python", "-m", "pip", "install", requirement, directory=directory)
    return scripts / "cardlab"


@contextmanager
def start_server(executable, *arguments):
    port = free_port()
    command = [executable, *arguments, "--port", str(port), "--no-browser"]
    with listening(command, port, {"JUPYTER_TOKEN": "test"}) as server:
        yield server


def solve_first_exercise(page):
    exercise = widget(page, "first-51")
    expect(exercise).to_have_attribute("data-ready", "")
    click_event(exercise, "move", "take", ["2C"])
    click_event(exercise, "move", "declare")
    expect(exercise).to_have_attribute("data-done", "")


def test_served_page_answers_a_move(executable, new_page):
    with start_server(executable, "serve") as server:
        solve_first_exercise(visit(new_page(), server))
        assert len(server.output.splitlines()) == 1, server.output


def test_served_room_opens(executable, new_page):
    with start_server(executable, "serve") as server:
        page = new_page()
        page.goto(f"{server.url}/class?steps=scoring%23nearly")
        page.click("[data-action=open-room]")
        expect(page.locator("a[data-room-link]")).to_be_visible()


def test_jupyterlab_answers_a_move(executable, new_page):
    with start_server(executable, "lab", "lessons") as server:
        page = new_page(1400, 2600)
        page.goto(f"{server.url}/?token=test")
        run_all_cells(page)
        solve_first_exercise(page)


def test_exported_page_answers_a_move(executable, new_page):
    program("npm")
    with start_server(executable, "export", "site", "--lessons", "scoring", "--serve") as server:
        exercise = widget(visit(new_page(service_workers="block"), server), "nearly")
        click_event(exercise, "answer", "0")  # not the page's first exercise, so only Python can answer
        expect(exercise).to_have_attribute("data-done", "")
