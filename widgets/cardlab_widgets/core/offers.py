"""Reading a message from the view. It counts as an event only if the scene on show offers it."""

from collections.abc import Iterable
from typing import Any

from cardlab import CardlabError
from cardlab.cards import read_cards
from cardlab_widgets.core.scene import Event, Scene, buttons_of, rows_of
from cardlab_widgets.core.scene.board import Board

_LONGEST_TYPED, _MOST_VOTES = 200, 999


def offered_event(scene: Scene, message: dict[str, Any]) -> Event | None:
    """The message as an event, or None if it is malformed, was made on an older scene, or is not on offer."""
    name, value, cards = message.get("name"), message.get("value"), message.get("cards", [])
    if not (isinstance(name, str) and isinstance(value, int | str | None) and isinstance(cards, list)):
        return None
    try:
        chosen = read_cards(cards)
    except CardlabError:
        return None
    if message.get("rev") != scene["rev"] or len(set(chosen)) < len(chosen):
        return None
    event = Event(name, sendable(value) if isinstance(value, str) else value, chosen)
    return event if _offers(scene, event) else None


def sendable(typed: str) -> str:
    """A browser can send half of an emoji, which could not be sent back. It becomes a question mark."""
    return typed.encode(errors="replace").decode()


def _offers(scene: Scene, event: Event) -> bool:
    """Whether `event` is something that this scene lets a person do."""
    board = scene.get("board", Board())
    if not set(event.cards) <= _cards_in(scene, board.get("choose", ())):
        return False
    if event.name == "tick":
        return "busy" in scene
    if event.name == "passage":
        return type(event.value) is int and 0 <= event.value < scene.get("passage", (0, 0))[1]
    if event.name == "tap":
        return event.value in _cards_in(scene, [*board.get("tap", ()), "pack"])
    controls = [control for panel in scene.get("panels", ()) for control in panel["controls"]]
    controls += [scene["pack_choice"]] if "pack_choice" in scene else []
    boxes = [control["name"] for control in controls if control["kind"] in ("text", "number")]
    if event.name in boxes + ["answer"] * ("number" in scene):
        return isinstance(event.value, str) and len(event.value) <= _LONGEST_TYPED
    if event.name in [f"vote-{place}" for place in range(len(scene.get("vote", ())))]:
        return type(event.value) is int and 0 <= event.value <= _MOST_VOTES
    if event.name in _uploads(scene):
        return isinstance(event.value, str) and len(event.value) <= 2 * scene["intake"]["most"]
    choices = [(button["name"], button.get("value")) for button in buttons_of(scene) if not button.get("off")]
    choices += [(c["name"], option["value"]) for c in controls for option in c["options"] if not option.get("off")]
    return any(
        (name, value) == (event.name, event.value) and type(value) is type(event.value) for name, value in choices
    )


def _uploads(scene: Scene) -> list[str]:
    """The events whose value is a file, pasted text or the browser's storage. The scene's intake limits their size."""
    if "intake" not in scene:
        return []
    storage = [button["name"] for button in buttons_of(scene) if button.get("role") == "storage"]
    return ["file", "oversize", *["paste"] * ("paste" in scene["intake"]), *storage]


def _cards_in(scene: Scene, zones: Iterable[str]) -> set[str]:
    rows = [*rows_of(scene), *scene.get("pack", ())]
    return {face["card"] for row in rows if row["zone"] in zones for face in row["cards"] if face["card"]}
