"""What a room shows to one of its visitors: up to two scenes, and what stands around them."""

from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

from cardlab.text.messages import Text

if TYPE_CHECKING:
    from cardlab_widgets.core.scene import Scene

RoomPart = Literal["table", "controls"]


class Attendee(TypedDict):
    name: Text
    present: bool


class GridCell(TypedDict):
    text: Text
    tone: NotRequired[Literal["right", "helped", "wrong"]]
    label: NotRequired[Text]  # what it stands for, in full


class Grid(TypedDict):
    title: Text
    head: list[GridCell]
    rows: list[list[GridCell]]  # each begins with its heading
    note: NotRequired[Text]


class RoomView(TypedDict, total=False):
    layout: Literal["own", "projector", "private"]
    title: Text
    place: Text  # such as "Step 3 of 14"
    headline: Text
    invitation: bool  # show the QR code and the link
    attendees: list[Attendee]
    prose: str  # HTML, from the course's own notebooks
    stage: str  # when this changes, the table is another widget
    table: Scene
    controls: Scene
    notes: list[Text]
    grids: list[Grid]
    has_private: bool  # offer the link to the teacher's private view
