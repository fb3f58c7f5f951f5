"""A stand-in for the view: it sends a presenter only what a person could, and keeps what a browser would."""

import json
from datetime import UTC, datetime
from itertools import combinations

from cardlab_widgets.core.profile import PROFILE
from cardlab_widgets.core.scene import buttons_of, rows_of
from cardlab_widgets.exercises.tasks.move_task import MoveTask
from cardlab_widgets.exercises.tasks.questions import CardQuestion
from cardlab_widgets.odds.bet import Bet

TYPED = ["0", "0", "0", "24", "28", "31", "44", "45", "51", "", " ", "x", "30½", "-3", "<b>", "Fox", "y" * 50]
NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
LONG_RUN = ("simulate", 10_000, ())


class Learner:
    """Learners who are given the same `profile` share a browser. `now` is its clock, and may be set at any time."""

    def __init__(self, presenter, seed=1, profile=None, now=NOON, **hello):
        self.presenter, self.saved, self.now = presenter, None, now
        self.profile = {} if profile is None else profile
        self.greet(seed=seed, **hello)

    def greet(self, **hello):
        self.post({"name": "hello", **hello})
        return self

    def post(self, message):
        clock = [self.now.timestamp() * 1000, self.now.utcoffset().total_seconds() / 60]
        profile = {
            name: self.profile[name] for name in self.presenter.scene().get("profile", ()) if name in self.profile
        }
        self.take(self.presenter.handle({"clock": clock, "profile": profile, **message}))

    def take(self, reply):
        self.reply = json.loads(json.dumps(reply))
        self.scene = self.reply["scene"]
        self.saved = self.reply.get("saved", self.saved)
        self.profile |= {name.removeprefix(PROFILE): text for name, text in self.reply.get("profile", {}).items()}

    def send(self, name, value=None, cards=()):
        rev = self.scene["rev"]
        cards = cards.split() if isinstance(cards, str) else list(cards)
        self.post({"rev": rev, "name": name, "value": value, "cards": cards})
        assert self.scene["rev"] > rev, f"{name} {value} {cards} was not on offer"
        return self

    def wait(self):
        while "busy" in self.scene:
            self.send("tick")
        return self

    def do(self, *events):
        for event in events:
            self.send(*event).wait()
        return self

    def reloaded(self, fresh_presenter):
        return Learner(
            fresh_presenter, seed=999, profile=self.profile, now=self.now, saved=self.saved, done=self.scene["done"]
        )

    @property
    def tone(self):
        return self.scene.get("feedback", {}).get("tone")

    @property
    def said(self):
        return " ".join(self.scene["feedback"]["lines"])

    def cards(self, zone):
        return [face["card"] for row in rows_of(self.scene) if row["zone"] == zone for face in row["cards"]]

    def offered(self):
        return [b["name"] for b in buttons_of(self.scene) if not b.get("off")]

    def random_event(self, chance):
        """Anything that the scene offers, with any cards chosen."""
        scene, board = self.scene, self.scene.get("board", {})
        events = [(b["name"], b.get("value")) for b in buttons_of(scene) if not b.get("off")]
        controls = [control for panel in scene.get("panels", []) for control in panel["controls"]]
        events += [(f"vote-{place}", chance.between(0, 30)) for place in range(len(scene.get("vote", [])))]
        for control in controls + ([scene["pack_choice"]] if "pack_choice" in scene else []):
            values = [option["value"] for option in control["options"] if not option.get("off")]
            events.append((control["name"], chance.choice(values or TYPED)))
        events += [("tick", None)] * 5 * ("busy" in scene) + [("answer", str(chance.between(0, 110)))] * (
            "number" in scene
        )
        events += [("tap", chance.choice(row["cards"])["card"]) for row in scene.get("pack", [])]
        events += [("tap", card) for zone in board.get("tap", []) for card in self.cards(zone) if card]
        cards = [
            c
            for zone, most in board.get("choose", {}).items()
            for c in chance.shuffled(self.cards(zone))[: chance.between(0, most)]
            if c
        ]
        return (*chance.choice(events), cards)


def move_event(move):
    return "move", move.kind, move.cards


def _events(task, answer):
    if isinstance(task, MoveTask):
        return [move_event(event.move) for event in answer.made]
    if task.form == "number":
        return [("answer", str(answer), ())]
    if isinstance(task, CardQuestion):
        return [("check", None, answer)]
    if task.several:
        return [("tick-box", place, ()) for place in answer] + [("check", None, ())]
    return [("choose", answer[0], ())]


def right_answer(task):
    if isinstance(task, Bet):  # which any bet solves, and one that can be counted need not wait for the long run
        return [
            ("choose", 0, ()),
            *([("simulate", 100, ()), ("count", None, ())] if task.experiment.exact else [LONG_RUN]),
        ]
    return _events(task, task.start.solve() if isinstance(task, MoveTask) else task.solution)


def wrong_answers(task):
    """Every named mistake and wrong choice, or for moves and cards one wrong try."""
    if isinstance(task, MoveTask):
        solved = [attempt.moves for attempt in task.start.continuations() if attempt.solved]
        failed = (attempt for attempt in task.start.continuations() if attempt.exhausted)
        answers = [next(a for a in failed if not any(a.moves[: len(moves)] == moves for moves in solved))]
    elif task.form == "number":
        answers = [*task.mistakes, 999]
    elif isinstance(task, CardQuestion):
        rows = [row for row in rows_of(task.draw()) if row["zone"] in task.zones]
        spare = [face["card"] for row in rows for face in row["cards"] if face["card"] not in task.solution]
        answers = [(*task.solution, spare[0])] + [task.solution[1:]] * (len(task.solution) > task.asks_for)
    else:
        places = [button["value"] for button in task.draw()["actions"] if button.get("role") == "answer"]
        sizes = range(1, len(places) + 1) if task.several else [1]
        answers = [list(some) for size in sizes for some in combinations(places, size) if list(some) != task.solution]
    return [_events(task, answer) for answer in answers]
