"""What an export keeps live, what it freezes, and what it refuses."""

import os
import re

import nbformat
import pytest

from cardlab.course import read_pages
from cardlab.publish.headless import isolation
from cardlab.publish.headless.lesson import Lesson
from cardlab.publish.pages.outputs import draw_outputs
from cardlab.publish.pages.site import Site
from cardlab.publish.static.plan import plan_pages
from cardlab_widgets import Hand

OPENING = "from cardlab import Game\nfrom cardlab_widgets import Deal, Hand, Table, Tournament, lesson\n"
GAME = "game = Game('chinese-51', seed=3)"


def write(folder, name, *cells, **about):
    """A cell is its source, or its source and a tag. The first is given the usual imports."""
    code = [(cell, "") if isinstance(cell, str) else cell for cell in cells]
    code[0] = f"{OPENING}lesson({name!r})\n{code[0][0]}", code[0][1]
    made = [nbformat.v4.new_code_cell(source, metadata={"tags": tag.split()}) for source, tag in code]
    nbformat.write(nbformat.v4.new_notebook(cells=made, metadata={"cardlab": about}), folder / f"{name}.ipynb")


def plans_of(folder):
    return {plan.page.slug: plan for plan in plan_pages(folder, read_pages(folder))}


def live(plan):
    return [number for number, output in enumerate(plan.outputs, 1) if "scene" in output]


def html(plan, number, folder):
    return draw_outputs(plan.outputs[number - 1]["outputs"], Site(folder, [plan.page]).links).html


def in_a_browser(plan, number):
    """The widget of this cell, at the moment when it first answers."""
    lesson = Lesson(plan.page.file, plan.sources, ready=plan.program.ready)
    lesson.answer(number, "{}")
    return lesson.values[number - 1]


@pytest.fixture
def no_kernel(monkeypatch):
    monkeypatch.setattr("cardlab.publish.voila.kernels.kernel_command", None)


def test_a_browser_runs_only_what_the_widgets_need_and_no_kernel_is_started(tmp_path, no_kernel):
    write(
        tmp_path,
        "pruned",
        GAME,
        "print('slow')\ngame.legal_moves()",
        "game.play(game.legal_moves()[0])\nunused = 1",
        "Table(game)",
        "game = Game('thirty-one')",
        ("Hand().explore()", "frozen"),
    )
    write(tmp_path, "aliased", GAME, "Table(game)", "def move(it=game):\n    it.play(it.legal_moves()[0])", "move()")
    write(tmp_path, "lucky", "import random\nprint(random.random())", "Table(Game('chinese-51'))")
    write(tmp_path, "still", GAME, "game")
    plans = plans_of(tmp_path)
    assert [plan.faults + plan.notes for plan in plans.values()] == [[]] * 4
    pruned = plans["pruned"]
    shown = "from cardlab_widgets import Table\nTable(game)"
    assert pruned.sources[1:] == ["", "game.play(game.legal_moves()[0])", shown, "", ""]
    assert (live(pruned), pruned.program.ready) == ([4], 0)
    assert "slow" in html(pruned, 2, tmp_path)
    assert "<img" in html(pruned, 6, tmp_path)
    assert "still picture" in pruned.outputs[5]["note"]
    assert in_a_browser(plans["aliased"], 2).game.view(0).history  # as when served, the later cell has had its effect
    assert "random" not in "".join(plans["lucky"].sources)
    assert not any(plans["still"].sources)


def test_a_name_that_the_author_has_bound_again_is_not_taken_back_by_a_late_import(tmp_path, no_kernel, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "own_table.py").write_text("from cardlab_widgets import Hand\nTable = Hand().explore\n")
    write(tmp_path, "starred", "", "from own_table import *", "Table()")
    write(tmp_path, "assigned", "", "Table = Hand().explore", "Table()")
    assert [type(in_a_browser(plan, 3)) for plan in plans_of(tmp_path).values()] == [type(Hand().explore())] * 2


def test_a_bot_that_would_start_a_thread_is_found_without_playing_it(tmp_path, no_kernel):
    bot = "def bot(view):\n    return ThreadPoolExecutor().submit(str, 'draw').result()"
    write(tmp_path, "a", "from concurrent.futures import ThreadPoolExecutor", bot, "Tournament(bot)")
    (plan,) = plans_of(tmp_path).values()
    assert plan.is_refused
    assert plan.faults[0].startswith("a.ipynb, code cell 3: this widget needs threads")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("kernel")


@pytest.fixture(scope="module")
def mixed(folder):
    write(
        folder,
        "mixed",
        "%config InlineBackend.figure_format = 'svg'\nimport math, ipywidgets as w",
        f"%%time\n{GAME}",
        "display({'first': game.legal_moves()[0]}, w.Label(str(game.view(0).hand)))",
        "display(Table(game))\nprint(math.pi)",
        "@w.interact(players=(2, 5), rule=['<plain>', 'short'])\ndef deal(players=3, rule='<plain>'):\n"
        "    print(f'{players} hands')",
        "cards = 'AS KS QS JS 2S'\n1 / 0\ncards = 'AH KH QH JH 2H'",
        "Hand(cards).predict_value('value')",
        ("Hand('ZZ')", "raises-exception"),
        "w.Accordion([w.VBox([w.Checkbox(True, description='Jokers'), Table(game)])], titles=['Answer'])",
        "Table(Game('chinese-51'))",
    )
    return plans_of(folder)["mixed"]


def test_card_widgets_stay_live_among_magics_displays_and_stock_widgets(mixed):
    assert (live(mixed), mixed.page.exercises, mixed.is_refused) == ([4, 7, 10], ["value"], False)
    assert not re.search(r"ipywidgets|display|get_ipython|math|1 / 0", "".join(mixed.sources))
    assert in_a_browser(mixed, 4).game.seed == 3
    assert mixed.notes == [
        "mixed.ipynb, code cells 3, 5 and 9: ipywidgets need a kernel, so the page shows them as they stood."
    ]


def test_a_stock_widget_is_drawn_as_it_stood(mixed, folder):
    for part in ('disabled min="2" max="5" step="any" value="3"', "<option>&lt;plain&gt;</option>", "3 hands"):
        assert part in html(mixed, 5, folder)
    assert re.search(r"<details><summary>Answer<.*checked>Jokers.*<img", html(mixed, 9, folder), re.DOTALL)
    assert "need a Python kernel" in html(mixed, 5, folder)


def test_a_failed_cell_leaves_a_note_and_what_it_did_before_failing(mixed, folder):
    assert mixed.faults == ["mixed.ipynb, code cell 6: ZeroDivisionError: division by zero"]
    assert all("site-broken" in html(mixed, number, folder) for number in (6, 8))
    assert in_a_browser(mixed, 7).scene() == mixed.outputs[6]["scene"]
    assert mixed.sources[5] == "cards = 'AS KS QS JS 2S'"


@pytest.mark.slow
def test_a_widget_that_a_browser_would_get_wrong_is_refused_with_the_cause(tmp_path):
    cases = [
        ("frame = pd.DataFrame({'seed': [4]})", ""),
        ("seed = int(frame.seed[0])", ""),
        ("Table(Game('chinese-51', seed=seed))", "needs pandas, .* code cell 1, through seed, frame and pd"),
        ("def bot(view):\n    return 'call' if limit.value else 'draw'", ""),
        ("Tournament(bot)", "needs ipywidgets, .* code cell 7, through bot, limit and w"),
        ("import ipywidgets as w\nlimit = w.IntSlider()", ""),
        ("def late(view):\n    import numpy\nTournament(late)", "needs numpy"),
        # The first scenes are the same here. Only the hidden cards differ.
        ("stock = ['2C', '3C']\ndef shuffle():\n    stock.sort(reverse=bool(len(frame)))\nshuffle()", ""),
        (
            "Table(Game.position('chinese-51', ['AS KS QS JS 2S', 'AH KH QH JH 2H'], stock=stock))",
            "cell 9 changes.*pandas",
        ),
        ("try:\n    import numpy\n    n = 3\nexcept ImportError:\n    n = 2\nDeal(players=n).explore()", "numpy"),
        ("import threading\nn = []\nit = threading.Thread(target=n.append, args=[3])\nit.start()\nit.join()", ""),
        ("Table(Game('chinese-51', n[0]))", "threads"),
        ("seed = 5\nTable(Game('chinese-51', seed=seed))", ""),
    ]
    write(tmp_path, "a", "import pandas as pd", *(source for source, _ in cases))
    (plan,) = plans_of(tmp_path).values()
    expected = [(number, cause) for number, (_, cause) in enumerate(cases, 2) if cause]
    for fault, (number, cause) in zip(plan.faults, expected, strict=True):
        assert fault.startswith(f"a.ipynb, code cell {number}: ")
        assert re.search(cause, fault)
        assert "tag its cell frozen" in fault
    assert (plan.is_refused, live(plan)) == (True, [14])


@pytest.mark.slow
def test_a_lesson_cannot_change_the_next_one_and_one_that_never_ends_is_named(tmp_path, monkeypatch):
    cells = {
        "a": "import cardlab, os\ncardlab.Game = None\nos.chdir('..')",
        "b": "import os\nos._exit(0)",
        "c": "import time\ntime.sleep(60)",
        "d": "Game('chinese-51', 2).round",
        "e": "import os\n%pwd\nos._exit(0)",
    }
    for name, source in cells.items():
        write(tmp_path, name, source)
    monkeypatch.setattr(os, "process_cpu_count", lambda: 1)  # so that they follow one another
    monkeypatch.setattr(isolation, "PATIENCE", 8)
    plans = plans_of(tmp_path)
    assert [len(plan.faults) for plan in plans.values()] == [0, 1, 1, 0, 1]
    assert "c.ipynb: a cell stopped Python, or ran for over" in plans["c"].faults[0]
    assert "e.ipynb, code cell 1: this cell stopped Python" in plans["e"].faults[0]


def test_lessons_are_kept_apart_where_python_cannot_fork(tmp_path, monkeypatch, no_kernel):
    write(tmp_path, "a", "import cardlab\ncardlab.Game = None\n1")
    write(tmp_path, "b", "import cardlab\ncardlab.Game.__name__")
    monkeypatch.delattr(os, "fork", raising=False)
    monkeypatch.setattr(os, "process_cpu_count", lambda: 1)
    monkeypatch.setattr(isolation, "_TRIAL", f"import os; vars(os).pop('fork', None); {isolation._TRIAL}")
    shown = [plan.outputs[0]["outputs"][0]["data"]["text/plain"] for plan in plans_of(tmp_path).values()]
    assert shown == ["1", "'Game'"]


def test_a_cell_that_no_page_runs_is_tried_only_when_asked_for(tmp_path):
    write(tmp_path, "a", "Deal().explore()", ("import ipywidgets\nipywidgets.Slidr()", "try-python"))
    (plan,) = plan_pages(tmp_path, read_pages(tmp_path), asides_too=True)
    assert plan.faults[0].startswith("a.ipynb, code cell 2: AttributeError")
    assert (plans_of(tmp_path)["a"].faults, live(plan)) == ([], [1])


def test_a_question_may_take_its_answer_from_a_simulation(tmp_path):
    imports = "from cardlab.simulation import simulate_rounds\nfrom cardlab_widgets import Question"
    rows = "rows = list(simulate_rounds('thirty-one', ['steady', 'beginner'], games=2, workers=2))"
    write(tmp_path, "rows", imports, rows, "Question('How many rows?').predict_number('rows', len(rows))")
    plan = plans_of(tmp_path)["rows"]
    assert (plan.faults, live(plan), plan.sources[1]) == ([], [3], rows)
