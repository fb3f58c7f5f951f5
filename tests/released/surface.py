"""What a release promises, as plain data. `freeze.py` writes it down, and the tests compare it with today's code."""

import inspect
import json
import re
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

import nbformat
import pytest
import typer
from nbclient import NotebookClient
from traitlets.config import Config

from cardlab import Game
from cardlab.bots import LADDER, make_bot
from cardlab.cli import app
from cardlab.course import bundled_lessons
from cardlab.publish.voila.client import CLIENT
from cardlab.puzzles import collection
from cardlab.simulation import simulate, simulate_rounds
from cardlab_widgets import Drill, Exam, Play
from cardlab_widgets.core.scene import rows_of
from tests.learner import Learner, right_answer

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"
RELEASES = sorted(DATA.glob("release-v*"))
GAMES = ("chinese-51", "wushiyi-fen", "thirty-one")
_CARD = r"(?:(?:10|[2-9AKQJ])[SHCD]|[RB]J|\?\?)"


def find_releases(file_name):
    """Return the snapshot directories that contain `file_name`. A release that predates a format has no file for it."""
    releases = [release for release in RELEASES if (release / file_name).exists()]
    assert releases, f"No release snapshot contains {file_name}."
    return releases


def parametrize_releases(file_name):
    """Return a mark that runs a test for each `release` directory that contains `file_name`."""
    return pytest.mark.parametrize("release", find_releases(file_name), ids=lambda release: release.name)


def read_part(release, part):
    return json.loads((release / f"{part}.json").read_text("utf-8"))


def frozen(part):
    """Every release's entries for one part of the promise, each under the name of its release and its own."""
    return {
        f"{release.name}/{name}": entry
        for release in find_releases(f"{part}.json")
        for name, entry in read_part(release, part).items()
    }


def evaluate(expression):
    """An expression that may use any public name of the two packages."""
    names = {}
    exec("from cardlab import *\nfrom cardlab_widgets import *", names)
    return eval(expression, names)


def cards_on_show(scene):
    return [" ".join(face["card"] or "??" for face in row["cards"]) for row in rows_of(scene)]


def run_under_one_kernel(notebooks):
    """What each cell of each notebook shows: a widget's kind, id and cards, or an error. Wording is left out."""
    cells = {name: [nbformat.v4.new_code_cell(source) for source in sources] for name, sources in notebooks.items()}
    together = [cell for own in cells.values() for cell in (nbformat.v4.new_code_cell("%reset -f"), *own)]
    notebook = nbformat.v4.new_notebook()
    notebook.cells = together
    config = Config(AsyncKernelManager=Config(client_class=CLIENT))  # an Output widget can hang the stock client
    NotebookClient(notebook, config=config, allow_errors=True, timeout=120).execute(cwd=bundled_lessons())
    return {name: [_shown(cell.outputs) for cell in own] for name, own in cells.items()}


def _shown(outputs):
    shown = []
    for output in outputs:
        if output.output_type == "error":
            shown.append(f"{output.ename}: {output.evalue}")
        elif output.output_type == "execute_result":
            words = output.data["text/plain"]
            shown += re.findall(r"^<([\w/ -]+)\n", words) + re.findall(rf"(?m): ({_CARD}(?: {_CARD})*)>?$", words)
    return shown


def find(path):
    """The object at a path such as "cardlab.bots:Bot.choose"."""
    module, _, name = path.partition(":")
    found = import_module(module)
    for part in name.split("."):
        found = getattr(found, part)
    return found


def parameters(function):
    """Each one's name, how it is passed, and its default."""
    function = function.__init__ if inspect.isclass(function) else function
    return [
        [given.name, given.kind.name, None if given.default is given.empty else repr(given.default)]
        for given in inspect.signature(function).parameters.values()
        if given.name != "self"
    ]


def commands():
    """Each command's arguments, by position, and its options, by flag."""
    described = {}
    for name, command in typer.main.get_command(app).commands.items():
        places, types = iter(range(len(command.params))), get_type_hints(inspect.unwrap(command.callback))
        described[name] = {
            given.opts[0] if given.param_type_name == "option" else str(next(places)): {
                "takes": _takes(types[given.name]),
                "default": Path(given.default).as_posix() if isinstance(given.default, Path) else given.default,
                "required": given.required,
            }
            for given in command.params
        }
    return described


def _takes(kind):
    """The types that an argument accepts, or its fixed choices."""
    parts = [part for part in get_args(kind) or [kind] if part is not type(None)]
    return [part if isinstance(part, str) else part.__name__ for part in parts]


def examples_of_results():
    """One of each object that the engine hands out, and that a program never makes for itself."""
    game = Game.position("chinese-51", ["AH KH QH JH 9H", "2S 3S 4S 5S 6S"], stock="2C")
    for move in ("call", "pass"):
        game.play(move)
    view, summary = game.view(0), simulate("thirty-one", ["random", "random"], games=1, progress=False)
    found = {"game": game, "card": game.hands[0][0], "result": game.result, "view": view, "move": view.history[0]}
    return found | {"ending": view.endings[0], "summary": summary, "score": summary.scores[0]}


def list_constants():
    """Return the names and values that programs pass as data or read from results, as lists of strings by group."""
    row = next(iter(simulate_rounds("thirty-one", ["random", "random"], games=1, workers=1)))
    constants = {
        "bots": [name for name in ("random", "beginner", *LADDER) if make_bot(name)],
        "steady/thresholds": [field.name for field in fields(make_bot("steady"))],
        "rounds/columns": [f"{index}={column}" for index, column in enumerate(row._fields)],
    }
    for game in GAMES:
        rules = Game(game).rules
        constants[f"{game}/options"] = [f"{name}={default}" for name, default in rules.options().items()]
        constants[f"{game}/rule-sets"] = [
            f"{name}/{option}={value}"
            for name in rules.rule_set_names()
            for option, value in rules.rule_set_options(name).items()
        ]
        constants[f"{game}/puzzles"] = [entry.id for entry in collection.entries(game)]
    return constants


def anchors(folder, file):
    """The places that a link may name in a rulebook."""
    return re.findall(r'id=\\"(rule-[\w-]+)\\"', (folder / file).read_text("utf-8"))


def game_deals(name, players, seed):
    """The starter, the hands and the stock of the first two rounds."""
    game, deals = Game(name, players, seed=seed), []
    for _ in range(2):
        deals.append([game.starter, *(" ".join(cards) for cards in (*game.hands, game.layout, game.stock))])
        while game.to_move is not None:
            game.play("knock" if "knock" in map(str, game.legal_moves()) else game.legal_moves()[0])
        game.deal()
    return deals


def series_deals(kind, topic, seed):
    """The cards that a seeded drill or exam shows to someone who answers rightly."""
    learner, deals = Learner({"drill": Drill, "exam": Exam}[kind](topic), seed=seed), []
    for _ in range(8):
        deals.append(cards_on_show(learner.scene))
        learner.do(*right_answer(learner.presenter.task), ("next",))
    return deals


def play_deals(name, seed):
    return [" ".join(hand) for hand in Learner(Play(name), seed=seed).send("start").presenter.game.hands]


DEALERS = {"game": game_deals, "series": series_deals, "play": play_deals}


def reopened(cell, saved):
    """What a widget shows and holds once it has taken up a save."""
    learner = Learner(evaluate(cell), seed=999, saved=saved)
    opened = {"set_aside": learner.reply["set_aside"], **get_cards_and_value(learner)}
    if "presented" in saved:
        learner.post({"name": "present", "value": True, "resuming": True})
        opened["presented"] = {"cards": cards_on_show(learner.scene), "votes": get_votes(learner.scene)}
    return opened


def get_cards_and_value(learner):
    return {"cards": cards_on_show(learner.scene), "value": json.loads(json.dumps(learner.presenter.value))}


def get_votes(scene):
    return {vote["label"]: vote["count"] for vote in scene.get("vote", ()) if vote["count"]}


def open_link(cell, query):
    """Return the cards and the value of the widget that `cell` makes, when a link passes it `query`."""
    return get_cards_and_value(Learner(evaluate(cell), query=query))
