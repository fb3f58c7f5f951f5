"""Write down what the code in hand promises: `python -m tests.released.freeze release-vN`, once for each release."""

import inspect
import json
import re
import sys
from importlib import import_module

from cardlab.chance import Chance
from cardlab.course import bundled_lessons, read_index
from cardlab.games import LivesRules, PointsRules
from cardlab.notebooks import is_aside, read_notebook
from cardlab.publish.pages.site import TEMPLATE, Site
from cardlab_widgets.core.presenter import Presenter
from tests.learner import Learner
from tests.released import surface
from tests.released.freeze_browser import record_browser_and_rooms
from tests.released.freeze_course import write_course
from tests.released.surface import GAMES, ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
USER_DOCS = [doc for doc in DOCS if doc.stem not in ("architecture", "contributing", "glossary", "speed")]
MODULES = ("cardlab", "cardlab.bots", "cardlab.games", "cardlab.simulation", "cardlab.testing", "cardlab_widgets")
NEVER_CALLED = ("Error", "IllegalMove", "UnreadableMove", "Summary", "Card", "Finish", "Message", "State")
GAME_BASES = (LivesRules, PointsRules)
# By class: internal members whose names the docs use for something else.
INTERNAL_MEMBERS = {
    "Finish": {"after", "challengers"},
    "Game": {"rounds", "state"},
    "Message": {"about", "game", "rule", "text"},
    "Result": {"copy", "steps"},
    "Rules": {"begin", "deal", "house_rules", "jokers", "options", "reason", "score"},
    "State": {"challengers", "moved", "result", "swept", "totals"},
    "Topic": {"exercise"},
    "SeatView": {"playing", "rules"},
}
# One widget of each kind that saves, and of each kind of task.
SAVING = [
    'Table(Game("chinese-51", 3, seed=2, target=80), id="x")',
    'Table(Game("wushiyi-fen", 2, seed=2), bots=None, id="x")',
    "Play()",
    'Play("thirty-one", players=4, people=2)',
    "Showdown()",
    "Drill()",
    'Drill("odds")',
    "Exam(questions=4)",
    "Ticket()",
    'Ticket("layout")',
    'Deal().explore("x")',
    'Hand("RJ", game="wushiyi-fen").explore("x")',
    'Challenge([45, 47, 0], [1]).explore("x")',
    'Knock([20, 25, 30], game="thirty-one", lives=5, totals=[1, 2, 5]).explore("x")',
    'Position("AS JS 9S 4H 2D", layout="KS 7S").reach("x", Goal(play="call"), turns=2)',
    'Challenge([45, 47], [1]).predict_points("x")',
    'Position("AS JS 9S 4H 2D", layout="KS 7S").choose_allowed("x")',
    'Hand("AS JS 9S 4S 2S KS 3H").pick_hand("x")',
    'Pack().bet_longest("x")',
    "Sandbox()",
    "Referee(players=2)",
    'Referee("thirty-one", players=2)',
    'Tournament(id="x")',
    'Replay(Game.position("thirty-one", ["KH 9H 4S", "KC QC 2D"], layout="3D", stock="2S 3S", seed=1))',
    "Play(ladder=True, second_thought=True)",
    "FirstGame()",
    "Puzzles()",
    'Drill("layout", rule_set="fujian")',
    'Exam("whole-game", questions=4, target=150)',
    'Drill(Topic("Ties", lambda seed: Challenge([45, 45, 40], [1], seed=seed).predict_points("x")))',
    'YourRules(Challenge([45, 45], [1])).choose_winner("x")',
    'Question("Which bot won most?").choose_answer("x", "Owl", {"Fox": "It is second.", "Hare": "It is last."})',
    'Question("What is the chance of an ace?").predict_number("x", "1/13")',
]
# These are saved in Present, which adds votes and the class's own attempt.
PRESENTED = ['Hand("AS JS 9S 4S 2H").predict_value("x")', 'Drill("scoring")']
# Each widget, and the events after which its link is recorded.
LINKED = [
    ("Sandbox()", [("play",), ("move", "take", "4C 2S")]),
    ("Sandbox()", [("target", 150), ("play",), ("bot-1", "steady"), ("face_up", False)]),
    ("Sandbox()", [("game", "wushiyi-fen"), ("cards-layout", "q♦, 红桃2"), ("totals", "-40 9 0")]),
    ("Ticket()", [("topic-layout", True), ("topic-scoring", True)]),
    ("Puzzles()", []),
]


def notebooks():
    paths = [*sorted(bundled_lessons().glob("*.ipynb")), TEMPLATE / "lesson.ipynb"]
    code_cells = {
        path.name: [cell for cell in read_notebook(path)["cells"] if cell["cell_type"] == "code"] for path in paths
    }
    sources = {name: [cell["source"] for cell in cells] for name, cells in code_cells.items()}
    asides = {name: [index for index, cell in enumerate(cells) if is_aside(cell)] for name, cells in code_cells.items()}
    for doc in USER_DOCS:
        sources[doc.name] = re.findall(r"(?s)```python\n(from cardlab.*?)```", doc.read_text("utf-8"))
    shown = surface.run_under_one_kernel(sources)
    return {
        name: {"cells": cells, "shown": shown[name], "asides": asides.get(name, [])}
        for name, cells in sources.items()
        if cells
    }


def documented():
    """Every word that the users' docs set as inline code, and every attribute that their Python examples use."""
    markdown = " ".join(doc.read_text("utf-8") for doc in USER_DOCS)
    inline_code = re.findall(r"`[^`]+`", re.sub(r"(?s)```.*?```", "", markdown))
    example_code = re.findall(r"(?s)```py(?:con|thon)\n(.*?)```", markdown)
    return {*re.findall(r"\w+", " ".join(inline_code)), *re.findall(r"\.(\w+)", " ".join(example_code))}


def list_documented_members(owner):
    """Return the documented attribute names of `owner`, a class or an instance, except those of built-in bases."""
    owner_class = owner if inspect.isclass(owner) else type(owner)
    if issubclass(owner_class, Presenter):
        return ["game", "refresh", "scene", "value"]
    members = {name for name in documented() & set(dir(owner)) if not name.startswith("_")}
    for base in owner_class.__mro__:
        members -= set(dir(base)) if base.__module__ == "builtins" else INTERNAL_MEMBERS.get(base.__name__, set())
    return sorted(members)


def names():
    """All that the modules export, and each method of it that the docs name."""
    paths = [f"{module}:{name}" for module in MODULES for name in import_module(module).__all__]
    for path in [path for path in paths if inspect.isclass(surface.find(path))]:
        paths += [f"{path}.{member}" for member in list_documented_members(surface.find(path))]
    return {
        path: surface.parameters(surface.find(path)) if is_called_by_programs(path) else None
        for path in [*paths, "cardlab.errors:CardlabError"]
    }


def is_called_by_programs(path):
    found = surface.find(path)
    is_game_class = inspect.isclass(found) and issubclass(found, GAME_BASES)
    return callable(found) and not is_game_class and not path.endswith(NEVER_CALLED)


def list_identifiers():
    """Return the documented identifiers that notebooks, pages and browser tests use, by kind."""
    markdown = "\n".join(doc.read_text("utf-8") for doc in DOCS)
    tag_table = markdown.partition("## A cell's tags")[2].partition("\n# ")[0]
    identifiers = {
        "cell-tags": re.findall(r"`([\w-]+)`", " ".join(re.findall(r"(?m)^\|([^|]+)\|", tag_table))),
        "css-variables": re.findall(r"--cardlab-[\w-]+", markdown),
        "embedding": re.findall(r"cardlab-(?:widget|height)", markdown),
        "test-hooks": re.findall(r"\bdata-[\w-]+", markdown),
    }
    return {kind: sorted(set(found)) for kind, found in identifiers.items()}


def attributes():
    examples = surface.examples_of_results()
    found = {name: list_documented_members(one) for name, one in examples.items()}
    return found | {f"{name}.to_dict": list(examples[name].to_dict()) for name in ("view", "summary")}


def addresses():
    pages = read_index()
    served, exported = Site(bundled_lessons(), pages), Site(bundled_lessons(), pages, ".html")
    return {
        page.slug: {
            "file": page.file,
            "languages": served.translations,
            "served": served.address(page),
            "exported": exported.address(page) if "static" in page.hosts else None,
            "exercises": page.exercises,
            "anchors": surface.anchors(bundled_lessons(), page.file),
        }
        for page in pages
    }


def deals():
    asked = [["game", game, players, seed] for game in GAMES for players, seed in ((2, 0), (3, 7), (5, 10**14))]
    asked += [["series", "drill", topic, 11] for topic in (*GAMES, "odds", "family")]
    asked += [["series", "exam", game, 7] for game in GAMES] + [["play", game, 12] for game in GAMES]
    return {
        "-".join(map(str, [how, *given])): {"how": how, "given": given, "cards": surface.DEALERS[how](*given)}
        for how, *given in asked
    }


def saves():
    """Saved along a random walk through each widget."""
    found = {}
    for place, cell in enumerate([*SAVING, *PRESENTED]):
        chance, learner, kept = Chance("freeze", cell), Learner(surface.evaluate(cell)), []
        if cell in PRESENTED:
            learner.post({"name": "present", "value": True})
        for step in range(200):
            learner.send(*learner.random_event(chance))
            if step in (0, 3, 9, 20, 50, 110, 199) and learner.saved and learner.saved not in kept:
                kept.append(learner.saved)
        opened = [{"saved": saved, "opens_as": surface.reopened(cell, saved)} for saved in kept]
        found[f"{place}-{learner.scene['kind']}"] = {"cell": cell, "saves": opened}
    return found


def record_links():
    links = {}
    for index, (cell, events) in enumerate(LINKED):
        scene = Learner(surface.evaluate(cell)).do(*events).scene
        opened = surface.open_link(cell, scene["query"])
        links[f"{index}-{scene['reads']}"] = {
            "cell": cell,
            "parameter": scene["reads"],
            "query": scene["query"],
            "opens_as": opened,
        }
    return links


def examples():
    """A doctest of every `pycon` block in the docs."""
    blocks = {doc: re.findall(r"(?s)```pycon\n(.*?)```", doc.read_text("utf-8")) for doc in DOCS}
    return "\n".join(f"From {doc.name}:\n\n{''.join(found)}" for doc, found in blocks.items() if found)


def main(name):
    (folder := surface.DATA / name).mkdir()  # a release that has been frozen is never written again
    (folder / "examples.txt").write_text(examples(), "utf-8")
    parts = {
        "notebooks": notebooks(),
        "names": names(),
        "attributes": attributes(),
        "constants": surface.list_constants(),
        "identifiers": list_identifiers(),
        "commands": surface.commands(),
        "addresses": addresses(),
        "deals": deals(),
        "saves": saves(),
        "links": record_links(),
        **record_browser_and_rooms(folder),
    }
    write_course(folder / "course")  # last, since translating it registers its game in this process
    for part, entries in parts.items():
        lines = [f"{json.dumps(key)}: {json.dumps(entry, ensure_ascii=False)}" for key, entry in entries.items()]
        (folder / f"{part}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
