"""What a teacher who is presenting can do to any widget: turn hands over, and count a show of hands."""

from dataclasses import dataclass
from typing import Any

from cardlab import Game
from cardlab.cards import in_order
from cardlab.text.messages import Text, as_recorded, say
from cardlab_widgets.core.activity import Activity, Votable
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.saving import Count, decode, encode
from cardlab_widgets.core.scene import Button, Event, Panel, Scene, VoteCount, rows_of, switch
from cardlab_widgets.core.scene.board import Row, faces


@dataclass
class _SavedControls:
    face_up: dict[str, bool]
    vote: list[tuple[str, Count]]  # each answer with its count; the answer is in English, and is never shown


def _fold_settings(scene: Scene) -> None:
    """Fold the settings away, to leave room for what the class has to read."""
    panels = scene.get("panels", [])
    loose = [control for panel in panels if "title" not in panel for control in panel["controls"]]
    folded = [Panel(title=say("classroom.settings"), controls=loose)] if loose else []
    scene["panels"] = folded + [panel for panel in panels if "title" in panel]


class TeacherControls(HandlesEvents):
    """The teacher's switches and buttons, which are added to the widget's own scene."""

    def __init__(self, activity: Activity) -> None:
        self._activity = activity
        self._face_up: dict[str, bool] = {}  # by zone, where the teacher has chosen
        self._voting_on: Votable | None = None
        self._answers: list[Text] = []
        self._counts: list[int] = []

    @on("face-up-*")
    def _turn_hand(self, event: Event) -> None:
        self._face_up[event.suffix] = bool(event.value)

    @on("vote")
    def _start_vote(self) -> None:
        if task := self._activity.current_task():
            task.reset()
            self._open_ballot(task)

    @on("vote-*")
    def _count_votes(self, event: Event) -> None:
        self._counts[int(event.suffix)] = event.number

    @on("no-vote")
    def _end_vote(self) -> None:
        self._voting_on = None

    def _open_ballot(self, task: Votable) -> None:
        self._voting_on, self._answers = task, [answer for answer, _ in task.ballot()]
        self._counts = [0] * len(self._answers)

    def save(self) -> dict[str, Any]:
        voting = self._voting_on and self._voting_on is self._activity.current_task()
        vote = list(zip(map(as_recorded, self._answers), self._counts, strict=True)) if voting else []
        return dict(encode(_SavedControls(self._face_up, vote)))

    def restore(self, data: object) -> None:
        """Raises an error if the save is damaged, or if its vote was on other answers."""
        saved = decode(_SavedControls, data)
        self._face_up = saved.face_up
        if saved.vote and (task := self._activity.current_task()):
            self._open_ballot(task)
            self._counts = [dict(saved.vote)[as_recorded(answer)] for answer in self._answers]

    def add_to(self, scene: Scene) -> None:
        game, task = self._activity.current_game(), self._activity.current_task()
        scene["presenting"] = True
        scene.pop("onward", None)
        if "board" in scene and not scene.get("settings_first"):
            _fold_settings(scene)
        self._turn_hands(scene, game)
        if task and task is self._voting_on:
            self._draw_vote(scene, task)
        elif task and any(button["name"] == "solution" for button in scene.get("tools", ())):
            scene["tools"].insert(0, Button(name="vote", label=say("classroom.vote")))

    def _turn_hands(self, scene: Scene, game: Game | None) -> None:
        board, switches = scene.get("board", {}), []
        on_show = {face["card"] for row in rows_of(scene) for face in row["cards"]}
        hands: list[tuple[Row, int | None]] = [(place, place["seat"]) for place in board.get("seats", ())]
        hands += [(row, None) for row in board.get("rows", ()) if row["zone"] == "hand"]
        for row, seat in (hand for hand in hands if hand[0]["cards"]):
            zone, was_up = row["zone"], row["cards"][0]["card"] is not None
            up = self._face_up.get(zone, was_up)
            if was_up and not up:
                row["cards"] = faces([None] * len(row["cards"]))
                row.pop("note", None)  # type: ignore[typeddict-item]  # a seat's note gives its value
                scene.pop("log", None)  # the log and the buttons' details would give the cards away
                for button in scene.get("actions", ()):
                    button.pop("detail", None)
            elif up and not was_up and game and seat is not None:
                # In mid-deal, a seat holds only the first few of its cards.
                held = [card for card in game.hands[seat] if card not in on_show][: len(row["cards"])]
                row["cards"] = faces(in_order(held))
            switches.append(switch(f"face-up-{zone}", row["label"], up))
        if switches:
            scene.setdefault("panels", []).append(Panel(lead=say("classroom.face_up"), controls=switches))

    def _draw_vote(self, scene: Scene, task: Votable) -> None:
        scene["vote"] = [VoteCount(label=label, count=n) for label, n in zip(self._answers, self._counts, strict=True)]
        if not (task.finished and task.goes_on):
            scene["actions"] = []
            scene.pop("feedback", None)
        if task.finished:
            for tally, (_, right) in zip(scene["vote"], task.ballot(), strict=True):
                tally["right"] = right
            return
        if "meter" in scene:  # the answer is being worked out
            return
        # Remove whatever could give the answer away if it were pressed by accident.
        scene.pop("number", None)
        scene.get("board", {}).pop("choose", None)
        for face in (face for row in rows_of(scene) for face in row["cards"] if face.get("mark") == "point"):
            del face["mark"]
        scene["tools"] = [
            Button(name="solution", label=say("classroom.reveal"), look="main", clicker="forward"),
            Button(name="no-vote", label=say("classroom.no_vote")),
        ]
