import re
import socket
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from cardlab import CardlabError
from cardlab.cli import app, main
from cardlab.cli.lab import copy_lessons
from cardlab.course import bundled_lessons, neighbours, read_pages
from cardlab.publish.headless.runner import build_index
from tests.notebooks import write_notebook
from tests.released import surface


@pytest.fixture
def mistake(tmp_path, monkeypatch, capfd):
    """Runs the command in this process, which has done the slow imports, and gives its one line of complaint."""

    def run(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["cardlab", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        complaint = capfd.readouterr().err
        assert (stop.value.code, len(complaint.splitlines())) == (2, 1), complaint
        return complaint

    return run


def test_a_mistake_in_a_fresh_process_prints_nothing_else(tmp_path):
    command = [sys.executable, "-m", "cardlab", "serve", "nowhere"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dance"], "No such command 'dance'"),
        (["serve", "--port", "many"], "--port"),
        (["serve", "--port", "70000"], "--port"),
        (["serve", "nowhere"], "nowhere is not a folder"),
        (["serve", "--no-browser", "true"], "--no-browser takes no value"),
        (["serve", "--no-browser=true"], "does not take a value"),
        (["lab", "--copy-only", "False"], "--copy-only takes no value"),
        (["export", "--serve", "true"], "--serve takes no value"),
        (["new", "mine", "--alone", "true"], "--alone takes no value"),
        (["serve", "--no-browser", "./true"], "true is not a folder"),
        (["export", "out", "--lessons", "true"], "true is not a folder"),
        (["serve", "--prefix", "a b"], "--prefix is a path"),
        (["serve", "--prefix", "/a/../b"], "--prefix is a path"),
        (["serve", "--prefix", "/100%/"], "--prefix is a path"),
        (["serve", "--max-kernels", "0"], "--max-kernels"),
        (["export", "broken"], "holds files that cardlab export did not make"),
        (["export", "broken/lesson.ipynb"], "did not make"),
        (["export", "out", "--url", "example.org"], "--url is the site's whole address"),
        (["export", "out", "--lessons", "empty"], "holds no notebooks"),
        (["export", "out", "--runtime", "nowhere"], "cannot be read as a tarball"),
        (["export", "out", "--runtime", "empty"], "has no pyodide.mjs"),
        (["worksheet", "poker"], "no topic called 'poker'"),
        (["worksheet", "family", "--kind", "scores"], "mixes the games"),
        (["worksheet", "layout", "--out", "sheet.pdf"], "should end in .html"),
        (["worksheet", "layout", "--out", "nowhere/a.html"], "Cannot write"),
        (["new", "../lesson", "empty"], "words joined by dashes"),
        (["check", "nowhere"], "not a folder"),
        (["share", "poker", "--host", "127.0.0.1"], "no page called 'poker'"),
        (["share", "--site", "empty"], "holds no export"),
        (["serve", "empty"], "holds no notebooks"),
        (["serve", "broken"], "lesson.ipynb cannot be read as a notebook"),
        (["lab", "broken/lesson.ipynb", "--port", "38851"], "Cannot copy the lessons"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(tmp_path, mistake, arguments, cause):
    (tmp_path / "empty").mkdir()
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken/lesson.ipynb").write_text("{")
    assert cause in mistake(*arguments)


@pytest.mark.parametrize("command", [["serve"], ["lab", "mine"], ["export", "out", "--serve"]])
def test_a_port_in_use_is_reported_and_no_other_is_taken(mistake, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is in use" in mistake(*command, "--port", port)


@pytest.mark.parametrize("command", [command.callback.__name__ for command in app.registered_commands])
def test_help_shows_a_value_only_for_options_that_take_one(command):
    help_text = CliRunner().invoke(app, [command, "--help"]).output
    shown = dict(re.findall(r"(?m)^  (--[\w-]+)( \S+)?", help_text))
    options = {name: about for name, about in surface.commands()[command].items() if name.startswith("--")}
    assert {name: bool(value) for name, value in shown.items()} == {"--help": False} | {
        name: about["takes"] != ["bool"] for name, about in options.items()
    }


def test_lab_copies_only_what_is_missing(tmp_path):
    first, second, *rest = copy_lessons(tmp_path / "mine")
    first.write_text("my edits")
    second.unlink()
    assert copy_lessons(tmp_path / "mine") == [second]
    assert first.read_text() == "my edits"
    assert len(rest) + 2 == len(read_pages(bundled_lessons()))


def test_the_short_route_lies_outside_the_order_of_lessons():
    pages = read_pages(bundled_lessons())
    around = {page.slug: [other and other.slug for other in neighbours(pages, page)] for page in pages}
    assert around["welcome"] == [None, "dealing"]
    assert around["dealing"] == ["welcome", "layout"]
    assert around["quick-start"] == ["welcome", "play"]


@pytest.mark.parametrize(
    ("slug", "ids", "cause"), [("other", "ab", r"must call lesson\('mine'\)"), ("mine", "aa", "id 'a' twice")]
)
def test_the_index_refuses_progress_that_would_go_astray(tmp_path, slug, ids, cause):
    opening = f"from cardlab_widgets import Deal, lesson\nlesson({slug!r})"
    write_notebook(tmp_path / "1-mine.ipynb", "Mine", opening, *(f"Deal().predict_stock({name!r})" for name in ids))
    with pytest.raises(CardlabError, match=cause):
        build_index(tmp_path)
