"""Replies that are worked out ahead, so that an exported page can answer a click before its Python has loaded.

Each is a scene, with the scene that each event leads to. The view walks through them, and notes each event.
When Python comes, the view's hello brings those events as `early`, and the presenter makes them for real.
"""

import json
from collections.abc import Iterator
from copy import deepcopy
from heapq import heappop, heappush
from itertools import combinations, count, product
from math import log2
from typing import Any, Protocol, TypedDict

from cardlab_widgets.core.activity import Votable
from cardlab_widgets.core.scene import Button, Reply, Scene, Value, buttons_of, rows_of

_MOST_FIRST, _MOST_LATER = 200, 80  # replies to a first event, and to all later ones
_MOST_TRIED = 700  # events
_LIKELY_NUMBERS = range(52)
Press = tuple[str, Value, tuple[str, ...]]  # an event's name, value and cards


class Prepared(TypedDict):
    scene: Scene
    next: dict[str, int]  # for each event, as `press_key` writes it: the place in the list of what follows


class Answering(Protocol):
    def scene(self) -> Scene: ...
    def handle(self, message: object) -> Reply: ...
    def save(self) -> object: ...
    def current_task(self) -> Votable | None: ...


def press_key(press: Press) -> str:
    return json.dumps(press, ensure_ascii=False, separators=(",", ":"))


def prepare(presenter: Answering) -> list[Prepared]:
    """Every first event, and then the likeliest of those that follow. The list begins with the opening scene."""
    opening = deepcopy(presenter)
    opening.handle({"name": "hello"})
    tree, places, order = [Prepared(scene=opening.scene(), next={})], {_likeness(opening): 0}, count()
    waiting: list[tuple[bool, float, int, int, Answering, Press]] = []

    def queue_events(place: int, widget: Answering, surprise: float) -> None:
        for presses in filter(None, _events_on_offer(widget)):
            more = 0 if presses[0][0] in ("tick", "passage") else 1 + log2(len(presses))
            for press in presses:
                heappush(waiting, (place > 0, surprise + more, next(order), place, widget, press))

    queue_events(0, opening, 0)
    most = min(len(waiting), _MOST_FIRST) + _MOST_LATER
    for _ in range(_MOST_TRIED):
        if not waiting or len(tree) > most:
            break
        _, surprise, _, place, before, press = heappop(waiting)
        widget, (name, value, cards) = deepcopy(before), press
        message = {"name": name, "value": value, "cards": list(cards), "rev": before.scene()["rev"]}
        scene = widget.handle(message)["scene"]
        if "meter" in scene:  # slow work is left to Python
            continue
        reached = tree[place]["next"][press_key(press)] = places.setdefault(_likeness(widget), len(tree))
        if reached == len(tree):
            tree.append(Prepared(scene=scene, next={}))
            is_aside = name in [tool["name"] for tool in before.scene().get("tools", ())]
            is_miss = "feedback" in scene and scene["feedback"]["tone"] == "wrong"
            queue_events(reached, widget, surprise + 4 * (is_aside or is_miss))
    return tree


def _likeness(widget: Answering) -> str:
    """Two ways to the same state and scene share all that follows."""
    return json.dumps([widget.save(), widget.scene() | {"rev": 0}])


def _events_on_offer(widget: Answering) -> Iterator[list[Press]]:
    """In groups: the ways to press one button, or to set one control."""
    scene = widget.scene()
    yield [("passage", number, ()) for number in range(scene.get("passage", (0, 0))[1])]
    if "busy" in scene:
        yield [("tick", None, ())]
        return
    for button in buttons_of(scene):
        if not button.get("off"):
            yield [(button["name"], button.get("value"), cards) for cards in _cards_for(button, scene)]
    for control in (control for panel in scene.get("panels", ()) for control in panel["controls"]):
        yield [(control["name"], option["value"], ()) for option in control["options"] if not option.get("off")]
    tapped = [*scene.get("board", {}).get("tap", ()), "pack"]
    yield [("tap", card, ()) for zone in tapped for card in _cards_in(scene, zone)]
    if "number" in scene:
        task = widget.current_task()
        named = [str(answer).replace("−", "-") for answer, _ in task.ballot()] if task else []
        yield [("answer", typed, ()) for typed in dict.fromkeys([*named, *map(str, _LIKELY_NUMBERS)])]


def _cards_in(scene: Scene, zone: str) -> list[str]:
    rows = [row for row in (*rows_of(scene), *scene.get("pack", ())) if row["zone"] == zone]
    return [face["card"] for row in rows for face in row["cards"] if face["card"]]


def _cards_for(button: Button, scene: Scene) -> list[tuple[str, ...]]:
    """Each choice of cards that it could be pressed with, sorted. Only Check takes any number of them."""
    sizes: dict[str, Any] = {zone: [size] for zone, size in button.get("needs", {"cards": {}})["cards"].items()}
    if button["name"] == "check" and not sizes:
        sizes = {zone: range(most + 1) for zone, most in scene.get("board", {}).get("choose", {}).items()}
    by_zone = [[some for size in sizes[zone] for some in combinations(_cards_in(scene, zone), size)] for zone in sizes]
    return [tuple(sorted(card for some in choice for card in some)) for choice in product(*by_zone)]
