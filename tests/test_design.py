"""Rules of the design that import-linter cannot hold."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

from cardlab.rules.register import GAMES

ROOT = Path(__file__).parents[1]
SOURCES = {
    ".".join(path.relative_to(folder.parent).with_suffix("").parts).removesuffix(".__init__"): path.read_text("utf-8")
    for folder in (ROOT / "cardlab", ROOT / "widgets/cardlab_widgets")
    for path in folder.rglob("*.py")
}
TREES = {name: ast.parse(source) for name, source in SOURCES.items()}


def imports_of(name):
    for node in ast.walk(TREES[name]):
        if isinstance(node, ast.ImportFrom) and node.module in TREES:
            for alias in node.names:
                yield inner if (inner := f"{node.module}.{alias.name}") in TREES else node.module


def test_no_modules_import_each_other_in_a_circle():
    order = list(TopologicalSorter({name: set(imports_of(name)) for name in TREES}).static_order())
    assert order.index("cardlab.record") < order.index("cardlab.game")


def test_each_class_name_has_one_meaning():
    classes = [node.name for tree in TREES.values() for node in tree.body if isinstance(node, ast.ClassDef)]
    assert [name for name, count in Counter(name.lstrip("_") for name in classes).items() if count > 1] == []


def test_nothing_outside_the_games_asks_for_an_option_by_name_or_which_game_it_has():
    options = "|".join({name for game in GAMES.values() for name in game.option_specs()})
    games = "|".join([*GAMES, *(game.__name__ for game in GAMES.values())])
    asking = re.compile(
        rf'\.(?:pile|needs_flush)\b|options(?:\(\))?(?:\.get\(|\[)"(?:{options})"|"(?:{options})" (?:not )?in '
        rf'|length [=!]= "|(?:name|game) (?:[=!]=|in) \(?"(?:{games})"|isinstance\(.*, (?:{games})\)'
    )
    outside = {name: source for name, source in SOURCES.items() if not name.startswith("cardlab.games")}
    assert asking.search('rules.options().get("lives")')
    assert {name: found for name, source in outside.items() if (found := asking.findall(source))} == {}
