"""An exit ticket: who understood?"""

import time
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from cardlab.chance import Chance
from cardlab.text.messages import Text, dotted, say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.saving import Between, always
from cardlab_widgets.core.scene import Button, Column, Copy, Event, Panel, Scene, switch
from cardlab_widgets.exercises.drills.exam import Exam, ExamState
from cardlab_widgets.exercises.drills.own_topic import OWN, Topic
from cardlab_widgets.exercises.drills.set_ups import any_seed
from cardlab_widgets.exercises.drills.skills import Subject
from cardlab_widgets.exercises.drills.topics import games_taught, skills_of, spread, topics_of
from cardlab_widgets.exercises.situations.checks import fault

_QUESTIONS = 5


@dataclass
class TicketState(ExamState):
    topics: list[str] = always([])
    fixed: bool = always(False)  # whether the cell or a link chose the topics
    started: bool = always(False)
    ticket: Annotated[int, Between(1)] = always(1)  # how many tickets this device has had
    finished_at: int = always(0)  # in seconds since 1970

    def __post_init__(self) -> None:
        super().__post_init__()
        skills_of([topic for topic in self.topics if not topic.startswith(OWN)])  # refuses an unknown topic


class Ticket(Exam):
    """Five questions with no hints, of which first answers count. Every pupil gets the same skills, on other cards.

    It takes the same topics and rules as a Drill. With no topics, it begins by asking for some.
    `value` is the number right so far.
    """

    kind: ClassVar[str] = "ticket"
    counts: ClassVar[bool] = False
    seeded: ClassVar[bool] = False
    reads: ClassVar[str] = "topics"
    traits = ("switch-grid",)
    state: TicketState

    def __init__(
        self, *topics: str | Topic, id: str = "ticket", rule_set: str | None = None, **house_rules: Any
    ) -> None:
        if "questions" in house_rules:
            raise fault("ticket_length", count=_QUESTIONS)
        super().__init__(*topics, questions=_QUESTIONS, id=id, rule_set=rule_set, **house_rules)
        self.origin = ",".join(filter(None, [*self.syllabus.keys, self.origin]))

    @property
    def skills(self) -> list[Subject]:
        return self.syllabus.subjects(self.state.topics)

    def opening_state(self, topics: list[str]) -> TicketState:
        return TicketState(topics=list(topics), fixed=bool(topics))

    def choose_paper(self, seed: int) -> list[str]:
        return spread(self.skills, _QUESTIONS, Chance(*sorted(self.state.topics), self.state.ticket))

    def follow(self, query: str) -> None:
        topics = list(dict.fromkeys(query.split(",")))
        self.syllabus.subjects(topics)  # refuses an unknown topic
        self.state.topics, self.state.fixed = topics, True

    @on("topic-*")
    def _switch_topic(self, event: Event) -> None:
        others = [topic for topic in self.state.topics if topic != event.suffix]
        self.state.topics = [*others, event.suffix] if event.value else others

    @on("start")
    def _start(self) -> None:
        self.state.started = True
        self.begin(any_seed(Chance(self.state.seed, "ticket")))

    @on("again")
    def _again(self) -> None:
        self.state.ticket += 1
        self.state.started = False

    def mark(self, answer: Event) -> None:
        super().mark(answer)
        self.state.finished_at = int(time.time())

    def draw(self) -> Scene:
        state = self.state
        scene = super().draw() if state.started else self._draw_start()
        if state.started and state.number < len(state.paper):
            scene["label"] = say("classroom.ticket.question", number=state.number + 1, total=len(state.paper))
            del scene["seed"]
            scene.pop("links", None)
        if state.topics:
            scene["query"] = ",".join(state.topics)
        return scene

    def _draw_start(self) -> Scene:
        chosen, fixed = self.state.topics, self.state.fixed
        start = Button(name="start", label=say("classroom.ticket.start"), look="main", off=not chosen)
        scene = Scene(label=say("classroom.ticket.label"), actions=[start], settings_first=True, page="start")
        scene["prompt"] = say("classroom.ticket.ready" if fixed else "classroom.ticket.choose")
        rules = self.syllabus.house.sentences()
        if fixed:
            scene["story"] = [self._topic_sentence(), *rules] if rules else [self._topic_line()]
            return scene
        if rules:
            scene["story"] = rules
        scene["panels"] = []
        for game, title in games_taught().items():
            topics = {name: label for name, label in topics_of(game).items() if self.syllabus.covers(name)}
            switches = [switch(f"topic-{name}", label, name in chosen) for name, label in topics.items()]
            scene["panels"].append(Panel(lead=title, controls=switches))
        if chosen:
            scene["copies"] = [Copy(label=say("classroom.ticket.link"))]
        return scene

    def _topic_line(self) -> Text:
        return dotted(map(self.syllabus.title, self.state.topics))

    def _topic_sentence(self) -> Text:
        return say("words.full_stop", words=self._topic_line())

    def draw_results(self) -> Scene:
        state = self.state
        missed = [
            Column(
                title=self.syllabus.skill_title(skill), headline=say("classroom.ticket.missed"), lines=[], tone="wrong"
            )
            for skill in dict.fromkeys(self.missed)
        ]
        return Scene(
            label=say("classroom.ticket.again" if state.ticket > 1 else "classroom.ticket.label", number=state.ticket),
            story=[self._topic_sentence(), *self.syllabus.house.sentences()],
            age=int(time.time()) - state.finished_at,  # so that the last pupil's result is not taken for a new one
            prompt=say("classroom.ticket.score", right=self.value, total=len(state.paper)),
            marks=list(state.marks),
            verdicts=missed,
            tools=[Button(name="again", label=say("classroom.ticket.another"))],
            page="result",
        )
