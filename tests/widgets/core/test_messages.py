"""Every word that a widget draws is still a message, so it can be put into any language."""

import re

import pytest

from cardlab.chance import Chance
from cardlab.course import read_index
from cardlab.text.catalogue import section
from cardlab.text.messages import Message, say
from cardlab_widgets import Allowed, Compare, CourseMap, Drill, Hand, Match, Position, Progress, Referee, Worksheet
from cardlab_widgets.tables.cast import RIVALS
from tests.learner import TYPED, Learner
from tests.widgets.core.test_presenter import WIDGETS

# The fields of a scene that hold identifiers, and not words for a reader.
IDENTIFIERS = {"name", "value", "kind", "zone", "mark", "look", "role", "clicker", "tone", "tap", "deal", "source"}
IDENTIFIERS |= {"sink", "page", "query", "watch", "slug", "file", "icon", "anchor", "level", "drags", "face"}
OTHERS = {
    "allowed": lambda: Allowed("wushiyi-fen"),
    "worksheet": lambda: Worksheet(questions=1),
    "compare": lambda: Compare(Hand("AS KS 9S 4S 2H"), Hand("AS KS 2H", game="thirty-one")).predict_value("x"),
    "match": lambda: Match({"A": 0, "B": 25}, game="thirty-one").bet_winner("x"),
    "choose": lambda: Position(40, layout="2C").choose_allowed("x"),
    "three-referee": lambda: Referee("thirty-one", players=2),
    "odds-drill": lambda: Drill("odds"),
    "progress": Progress,
    "map": CourseMap,
}
# What people wrote themselves is shown as it is.
OWN_TEXT = {*TYPED, *(words for page in read_index() for words in (page.title, page.summary, page.section))}
# So are the names of files, and of players: a name goes into a game's record, even if it was only the default.
BOTS = [section("table")[f"bot_names.{n}"] for n in range(8)] + [section("cast")[f"{c}.name"] for c in RIVALS.values()]
NAME = re.compile("|".join([r"[\w-]+\.html", r"Player \d", *BOTS]))


def english_in(part, path=""):
    """Each plain string that holds a word, with where it is. A message's parameters and names are searched too."""
    if isinstance(part, Message):
        yield from english_in([*part.params.values(), part.voice and part.voice.names], f"{path}({part.key})")
    elif isinstance(part, dict):
        for field in part.keys() - IDENTIFIERS:
            yield from english_in(part[field], f"{path}.{field}")
    elif isinstance(part, list | tuple):
        for item in part:
            yield from english_in(item, path)
    elif isinstance(part, str) and re.search("[A-Za-z][a-z]", part) and not (part in OWN_TEXT or NAME.fullmatch(part)):
        yield path, part


def test_the_search_finds_english_wherever_it_hides():
    scene = {"prompt": "Your turn", "log": [say("words.dotted", parts=["Stock", "AS", say("view.stock")])]}
    assert sorted(words for _, words in english_in(scene)) == ["Stock", "Your turn"]


@pytest.mark.parametrize("name", WIDGETS | OTHERS)
def test_a_widget_draws_only_messages(name):
    chance, learner, found = Chance(name, "words"), Learner((WIDGETS | OTHERS)[name]()), {}
    for _ in range(1 if name == "map" else 40 if name in ("tournament", "simulated-bet", "match") else 150):
        scene = learner.presenter.draw()
        scene["copies"] = [copy["label"] for copy in scene.get("copies", ())]  # their text is a record, or Python
        found |= english_in([scene, learner.presenter.notice])
        if name != "map":
            event, value, cards = learner.random_event(chance)
            learner.send(event, "{}" if event == "storage" else value, cards)
    assert found == {}
