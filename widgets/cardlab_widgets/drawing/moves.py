"""Making a move at the table: the buttons, the cards that may be chosen, and the move that they spell."""

from itertools import combinations

from cardlab import Move
from cardlab.cards import without
from cardlab.text.messages import Message
from cardlab.view import SeatView
from cardlab_widgets.core.scene import Button, ButtonRole, Event, Needs, Scene, rows_of
from cardlab_widgets.drawing.board import mark, tell

_KINDS = {"discard": ("discard",), "declare": ("declare", "pass"), "answer": ("challenge", "pass")}
_TAPPED: dict[str, ButtonRole] = {"draw": "stock", "pickup": "pile"}  # moves that a tap on the table makes too


def move_buttons(view: SeatView, assist: bool, zone: str = "hand") -> list[Button]:
    """A button for every move a learner might try now, legal or not. With `assist`, the illegal ones look faint.

    While another seat moves they stay in place, switched off, so that neither the page nor the focus jumps.
    `zone` is where the mover's hand is drawn.
    """
    mine, rules = bool(view.legal_moves), view.rules
    kinds: tuple[str, ...] = _KINDS[view.phase] if view.phase == "answer" else rules.turn_kinds(view.stock_size)
    if mine:
        kinds = _KINDS.get(view.phase, kinds)
        if view.phase == "discard" and _nearly_complete(view):
            kinds += (rules.way_out,)  # the moment at which beginners try to go out
    legal = {move.kind for move in view.legal_moves}
    buttons = []
    for kind in kinds:
        label = rules.say(f"table.moves.{kind}")
        button = Button(name="move", value=kind, label=label, detail=_consequence(view, kind))
        if kind in _TAPPED:
            button["role"] = _TAPPED[kind]
        if not mine:
            button["off"] = True
        elif kind in ("discard", "declare"):
            button["look"] = "main"
        elif assist and kind not in legal:
            button["look"] = "faint"
        if kind in legal:  # any other is sent at once, so that the engine can say why not
            if needs := _needs(view, kind, zone):
                button["needs"] = needs
            if drags := _drags(view, kind, zone):
                button["drags"] = drags
        buttons.append(button)
    return buttons


def _needs(view: SeatView, kind: str, zone: str) -> Needs | None:
    if kind == "discard":
        return Needs(cards={zone: 1}, asks=[tell("choosing.discard")])
    if kind == "swap":
        return Needs(cards={zone: 1, "layout": 1}, asks=[tell("choosing.swap"), tell("choosing.swap_other")])
    if kind == "take" and not _take_needs_no_choice(view):
        size = len(view.layout)
        more = [tell("choosing.take_more", count=count) for count in range(size - 1, 0, -1)]
        return Needs(cards={zone: size}, asks=[tell("choosing.take", count=size), *more])
    return None


def _drags(view: SeatView, kind: str, zone: str) -> list[tuple[str, str]]:
    down, up = (zone, "layout"), ("layout", zone)
    if kind == "take" and _take_needs_no_choice(view):
        return []  # one card dragged should not give away the whole hand
    return {"draw": [("stock", zone)], "pickup": [up], "discard": [down], "take": [down, up], "swap": [down, up]}.get(
        kind, []
    )


def _nearly_complete(view: SeatView) -> bool:
    """Whether the hand is not complete, but will be after the right discard."""
    rules = view.rules
    return not rules.is_complete(view.hand) and any(map(rules.is_complete, combinations(view.hand, rules.hand_size)))


def _consequence(view: SeatView, kind: str) -> Message:
    """The caption under a move's button."""
    rules, size = view.rules, len(view.layout)
    counts = len(view.hand) == rules.hand_size and rules.is_complete(view.hand)
    value = rules.value(view.hand) if counts else 0
    if kind == "draw" and rules.draw_sweeps(view.layout):
        kind = "sweep"
    elif kind == "pass" and view.phase == "declare":
        kind = "keep_quiet"
    elif (kind in ("call", "challenge", "pass", "knock") and not value) or (kind in ("take", "pickup") and not size):
        kind += "_plain"
    return tell(rules.say(f"table.consequences.{kind}", value=value, size=size, card=view.layout[-1:]))


def _take_needs_no_choice(view: SeatView) -> bool:
    """In a game whose layout is dealt as large as a hand, a take is always the whole hand."""
    return view.rules.turned_up == len(view.layout) == len(view.hand)


def choosable(view: SeatView, zone: str = "hand") -> dict[str, int]:
    """How many cards the mover may choose, in their own `zone` and in the layout."""
    rules = view.rules
    if not view.legal_moves:
        return {}
    if view.phase == "turn" and {"take", "swap"} & {*rules.kinds}:
        several = "take" in rules.kinds and not _take_needs_no_choice(view)
        return {zone: rules.hand_size if several else 1, "layout": 1}
    return {zone: 1} if view.phase == "discard" else {}


def move_from(event: Event, view: SeatView) -> Move:
    """The move that a button and the chosen cards spell. Whether it is legal is for the engine to say."""
    kind = str(event.value)
    held = without(event.cards, view.layout)
    wanted = without(event.cards, held)
    if kind == "take" and _take_needs_no_choice(view):
        return Move(kind, view.hand)
    if kind == "swap":
        return Move(kind, held + wanted if len(held) == len(wanted) == 1 else ())
    return Move(kind, held if kind in ("discard", "take") else ())


def is_unfinished(event: Event, view: SeatView) -> bool:
    """Whether the button was pressed before enough cards were chosen for its move."""
    held = len(without(event.cards, view.layout))
    if event.value == "swap":
        return not 0 < held < len(event.cards)
    if event.value == "take" and _take_needs_no_choice(view):
        return False
    return held < {"discard": 1, "take": max(1, len(view.layout))}.get(str(event.value), 0)


def point_at(move: Move, scene: Scene) -> None:
    for row in rows_of(scene):
        mark(row["cards"], move.cards, "point")
    for button in scene["actions"]:
        if button["value"] == move.kind:
            button["look"] = "point"


def directions_for(move: Move, view: SeatView) -> Message:
    """What to tap and press."""
    taps = move.cards and not (move.kind == "take" and _take_needs_no_choice(view))
    button = view.rules.say(f"table.moves.{move.kind}")
    return tell("tasks.point_cards" if taps else "tasks.point_button", cards=move.cards, button=button)
