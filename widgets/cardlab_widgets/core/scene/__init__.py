"""What a presenter and its view say to each other. `make bundle` writes frontend/src/scene.ts from this folder."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

from cardlab.cards import Cards
from cardlab.text.messages import Text
from cardlab_widgets.core.scene.board import Board, Row
from cardlab_widgets.core.scene.ladder import Rung
from cardlab_widgets.core.scene.links import Link

Value = int | str | bool | None
Tone = Literal["right", "wrong", "info"]
# What a button is for, where that changes how the view treats it.
ButtonRole = Literal[
    "answer",  # one of several to choose from; these stand beside the table and not under it
    "run",  # starts a simulation; placed like an answer, and room is left for the chart
    "next",  # leads to the next question, so it is scrolled into view with the verdict
    "onward",  # leads to the next step; only the view makes one
    "restart",  # clears the attempt, so a projector may lay the step out afresh
    "stock",  # tapping the stock presses it too
    "pile",  # tapping the discard pile presses it too
    "option",  # one of several settings, of which the one that is `pressed` is in force
    "storage",  # its value is all that the browser keeps
]
# How a widget as a whole differs from the usual layout.
Trait = Literal[
    "narrow",  # a form, which should not stretch across a wide screen
    "running-log",  # the log grows with each move, so it comes last and has room kept for it
    "steady-prompt",  # the prompt stays the same between moves, so no spare room is kept for it
    "no-done-mark",  # having finished once says nothing about the game or paper on show
    "scrolled",  # the table alone, with one line under it, to stay in view beside the page's words
    "switch-grid",  # a panel's lead is a heading, with its switches in columns under it
]


class Needs(TypedDict):
    """The cards that go with a button. Pressed before they are chosen, it waits for them."""

    cards: dict[str, int]  # zone → how many
    asks: list[Text]  # what to say while it waits: with no card chosen yet, with one, and so on


class Button(TypedDict):
    name: str
    label: Text
    value: NotRequired[Value]
    detail: NotRequired[Text]
    look: NotRequired[Literal["main", "faint", "point", "right", "wrong"]]
    role: NotRequired[ButtonRole]
    clicker: NotRequired[Literal["forward", "back"]]  # in Present, this key of the clicker presses it
    needs: NotRequired[Needs]
    drags: NotRequired[list[tuple[str, str]]]  # dragging a card from the first zone to the second presses it too
    pressed: NotRequired[bool]
    off: NotRequired[bool]


class Option(TypedDict):
    value: Value
    label: Text
    off: NotRequired[bool]


class Control(TypedDict):
    kind: Literal["choice", "slider", "switch", "text", "number"]
    name: str
    label: Text
    value: Value
    options: list[Option]
    key: NotRequired[str]  # a character that a phone's number pad lacks


class Panel(TypedDict):
    controls: list[Control]
    title: NotRequired[Text]  # a panel with a title starts folded
    buttons: NotRequired[list[Button]]
    lead: NotRequired[Text]  # a few words before the controls
    entry: NotRequired[bool]  # one line of a form; its parts line up with those of the other lines
    note: NotRequired[Text]
    rungs: NotRequired[list[Rung]]  # one for each option of its only control, which is then drawn as a ladder


class Feedback(TypedDict):
    tone: Tone
    lines: list[Text]


class Column(TypedDict):
    """One of several answers that are shown together."""

    title: Text
    headline: Text
    lines: list[Text]
    tone: NotRequired[Tone]


class Intake(TypedDict):
    """An offer to send a "file" in base64 or a "paste". Over `most` bytes, the view sends only "oversize"."""

    label: Text
    most: int
    paste: NotRequired[Text]  # the label of a box to paste into


class VoteCount(TypedDict):
    """One answer in a show of hands. Its count is changed by the event `vote-N`."""

    label: Text
    count: int
    right: NotRequired[bool]  # once the answer is out


class Copy(TypedDict):
    label: Text
    text: NotRequired[Text]  # without it, the link to this scene


class Sheet(TypedDict):
    title: Text
    head: list[Text]
    rows: list[list[Text]]
    foot: list[Text]
    open: NotRequired[bool]
    buttons: NotRequired[list[Button]]  # one for each row, in place of its first cell
    more: NotRequired[Button]  # shows the rows before these
    struck: NotRequired[list[int]]  # rows that do not count


class Bar(TypedDict):
    label: Text
    value: float
    text: Text  # the value in words
    note: Text  # read out while the bar is pointed at
    range: NotRequired[tuple[float, float]]  # where the true value is likely to lie
    exact: NotRequired[float]
    tag: NotRequired[Text]


class Chart(TypedDict):
    title: Text
    upright: bool  # columns, for many bars with short labels
    bars: list[Bar]
    ticks: list[tuple[float, Text]]  # from the least value on the axis to the most
    key: dict[str, Text]  # what the "bar", the "range" and the "exact" mark stand for


class Meter(TypedDict):
    label: Text
    share: float


class Scene(TypedDict, total=False):
    kind: str  # only for tests and for plain text; the view does not act on it
    traits: list[Trait]
    rev: int
    key: str  # where the browser keeps this widget's progress and saved state
    done: bool
    teaches: Text  # the rule that it practises, in a few words, for the screen that ends a lesson
    missed: bool  # the first try was wrong
    seed: int | None  # present if the widget takes a seed; a number if that seed dealt the cards on show
    reads: str  # a parameter of the page's address, which the view sends with its hello
    query: str  # the value of it that leads to this scene
    presenting: bool
    label: Text
    rule_sets: Panel  # its title names the set of house rules in force, and its buttons choose another
    page: str  # when this changes, the widget has turned to another screen
    passage: tuple[int, int]  # which of how many; the view sends "passage" as the reader scrolls to another
    decided: str  # the reader's move, for the words on the page that are about it
    tries: int  # when this changes, the chosen cards are put back
    prompt: Text
    story: list[Text]
    board: Board
    pack: list[Row]  # cards to tap, one row for each suit
    pack_choice: Control  # where a tapped card goes
    actions: list[Button]
    number: Text  # the label of a box that sends "answer"
    number_key: str  # a character that it may need and a phone's number pad lacks
    intake: Intake
    vote: list[VoteCount]
    marks: list[bool]  # a result, to be read from a distance
    age: int  # seconds since the result was reached; the view counts on from there
    copies: list[Copy]
    columns: list[Column]  # side by side
    verdicts: list[Column]  # one under another
    feedback: Feedback
    meter: Meter  # how far slow work has come
    chart: Chart
    steps: list[Text]
    tools: list[Button]
    onward: bool  # offer the way to the next widget on the page
    panels: list[Panel]
    settings_first: bool  # where room is short, show the panels in place of the table
    log: list[Text]
    sheet: Sheet
    links: list[Link]
    watch: str  # a prefix of keys whose progress the view should report
    profile: list[str]  # parts of the learner's profile, which the view sends with every message
    follows_profile: bool  # the view says hello again when one of those changes
    sees_storage: bool  # the view sends what the browser keeps, as `stored`, with every message
    busy: int  # the view sends "tick" after this many milliseconds


class File(TypedDict):
    name: str
    type: str
    text: str


class Reply(TypedDict):
    """The answer to an event. Saved state and downloads travel beside the scene, since they may hold hidden cards."""

    scene: Scene
    file: NotRequired[File]
    # Changes to the browser's storage: None removes an entry, or in place of the whole, everything. The view makes
    # all of them or none. If none, it does not show this scene, and sends a hello with `refused`.
    store: NotRequired[dict[str, str | None] | None]
    profile: NotRequired[dict[str, str | None]]  # changes to storage too, but the scene is shown even if they fail
    saved: NotRequired[dict[str, Any]]
    set_aside: NotRequired[bool]  # the browser's saved state could not be used: keep a copy before writing over it


@dataclass(frozen=True)
class Event:
    """Something the person did, with the cards that they had chosen."""

    name: str
    value: Value = None
    cards: Cards = ()
    suffix: str = ""  # what the `*` stood for, in a handler that is declared for names such as "seat-*"

    @property
    def number(self) -> int:
        """The value, if it is a number, and otherwise 0."""
        return self.value if isinstance(self.value, int) else 0


def rows_of(scene: Scene) -> Iterator[Row]:
    board = scene.get("board", Board())
    yield from board.get("seats", ())
    if "layout" in board:
        yield board["layout"]
    yield from board.get("rows", ())


def buttons_of(scene: Scene) -> Iterator[Button]:
    yield from scene.get("actions", ())
    yield from scene.get("tools", ())
    for panel in scene.get("panels", ()):
        yield from panel.get("buttons", ())
    if "rule_sets" in scene:
        yield from scene["rule_sets"].get("buttons", ())
    if "sheet" in scene:
        yield from scene["sheet"].get("buttons", ())
        yield from [scene["sheet"]["more"]] if "more" in scene["sheet"] else ()


def choice(name: str, label: Text, value: Value, options: Mapping[Any, Text], slider: bool = False) -> Control:
    listed = [Option(value=option, label=words) for option, words in options.items()]
    return Control(kind="slider" if slider else "choice", name=name, label=label, value=value, options=listed)


def switch(name: str, label: Text, value: bool) -> Control:
    listed = [Option(value=False, label=""), Option(value=True, label="")]
    return Control(kind="switch", name=name, label=label, value=value, options=listed)


def box(name: str, label: Text, typed: str, number: bool = False) -> Control:
    return Control(kind="number" if number else "text", name=name, label=label, value=typed, options=[])
