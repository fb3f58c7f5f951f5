"""A mixed exam on fresh deals."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar

from cardlab.chance import Chance
from cardlab.course import read_index
from cardlab.errors import whole_number
from cardlab.text.messages import Text, say, sentences
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.saving import Between, always
from cardlab_widgets.core.scene import Button, Event, Feedback, Scene, Trait
from cardlab_widgets.core.scene.links import Link
from cardlab_widgets.drawing.naming import with_names
from cardlab_widgets.exercises.drills.own_topic import OWN, Topic
from cardlab_widgets.exercises.drills.series import Series, SeriesState
from cardlab_widgets.exercises.drills.set_ups import any_seed
from cardlab_widgets.exercises.drills.skills import is_known, lesson_of
from cardlab_widgets.exercises.drills.syllabus import Syllabus
from cardlab_widgets.exercises.drills.topics import spread
from cardlab_widgets.exercises.learning.bookmark import Bookmark, move_bookmark
from cardlab_widgets.exercises.tasks.base import Task, TaskState

_MOST_QUESTIONS = 100


@dataclass
class WrongAnswer:
    """Enough to give the same wrong answer again, and so to be told why it is wrong."""

    task: TaskState
    refused: Event | None = None  # a move that was not allowed, which the task's own state does not keep


@dataclass
class ExamState(SeriesState):
    paper: Annotated[list[str], Between(1, _MOST_QUESTIONS)] = always([])  # the skill of each question
    marks: list[bool] = always([])
    revisit: dict[int, str] = field(default_factory=dict)  # by question, where a miss points to another skill
    wrong: WrongAnswer | None = None  # if the question on show was missed
    reason: str = always("")  # older saves hold a sentence here instead

    def __post_init__(self) -> None:
        if not (self.number <= len(self.marks) <= min(self.number + 1, len(self.paper))):
            raise ValueError("The marks do not fit the questions.")
        if not all(is_known(skill) or skill.startswith(OWN) for skill in (*self.paper, *self.revisit.values())):
            raise ValueError("There is no such skill.")


class Exam(Series):
    """Questions drawn evenly from some lessons or games. First answers count, and each miss links to its lesson.

    It takes the same topics and rules as a Drill. `value` is the number right so far.
    """

    kind: ClassVar[str] = "exam"
    counts: ClassVar[bool] = True
    traits: ClassVar[tuple[Trait, ...]] = ("steady-prompt", "no-done-mark")
    remembers = (*Series.remembers, Bookmark)
    state: ExamState
    _reason: Text  # why the question on show was missed

    def __init__(
        self,
        *topics: str | Topic,
        questions: int = 10,
        id: str = "exam",
        rule_set: str | None = None,
        **house_rules: Any,
    ) -> None:
        self._length = whole_number("questions", questions, 1, _MOST_QUESTIONS)
        self._pages = read_index()
        syllabus = Syllabus(topics, rule_set, house_rules)
        super().__init__(syllabus, id, self.opening_state(syllabus.keys))

    @property
    def value(self) -> int:
        return sum(self.state.marks)

    @property
    def missed(self) -> list[str]:
        """The skill that each wrong answer points to."""
        state = self.state
        return [state.revisit.get(n, state.paper[n]) for n, right in enumerate(state.marks) if not right]

    def opening_state(self, topics: list[str]) -> ExamState:
        return ExamState()

    def choose_paper(self, seed: int) -> list[str]:
        return spread(self.skills, self._length, Chance(seed, "exam"))

    def begin(self, seed: int) -> None:
        self.state = replace(self.state, seed=seed, number=0, paper=self.choose_paper(seed), marks=[], revisit={})
        self._set_question()

    def resume(self) -> None:
        state = self.state
        if not all(map(self.syllabus.knows, (*state.paper, *state.revisit.values()))):
            raise ValueError("The cell no longer has one of these topics.")
        self.task, self._reason = self._question(), self._explain(state.wrong) if state.wrong else state.reason
        self.task.resume(state.task)
        is_marked = len(state.marks) > min(state.number, len(state.paper) - 1)
        if is_marked and not self.task.finished:  # the question has changed since
            self.task.show_solution()

    def _question(self) -> Task:
        """The question on show, with no answer yet. On the page of results, it is the last one."""
        number = min(self.state.number, len(self.state.paper) - 1)
        return self.make(number, self.state.paper[number])

    def _set_question(self) -> None:
        self.task = self._question()
        self._reason = ""
        self.state.task, self.state.wrong, self.state.reason = self.task.state, None, ""

    def _explain(self, wrong: WrongAnswer) -> Text:
        task = self._question()
        if wrong.task.task != task.fingerprint():
            return ""
        task.resume(replace(wrong.task))
        if wrong.refused:
            task.act(wrong.refused)
        return task.feedback["lines"][0] if task.feedback else ""

    # Answering

    @on("again")
    def _again(self) -> None:
        self.begin(any_seed(Chance(self.state.seed, "again")))

    @on("next")
    def _next(self) -> None:
        self.state.number += 1
        if self.state.number < len(self.state.paper):
            self._set_question()
        else:
            self.done = self.counts
            move_bookmark(self, past=True)

    @on("*")
    def _pass_to_task(self, event: Event) -> None:
        task, state = self.task, self.state
        self.pass_to_task(event)
        if event.name == "move" and task.feedback and task.feedback["tone"] == "info":
            task.inform(say("tasks.exam.unfinished"))  # the engine's own reason would be a hint
        if len(state.marks) == state.number and (task.state.misses or task.finished):
            self.mark(event)

    def mark(self, answer: Event) -> None:
        """The first answer to the question on show has just been judged."""
        task, state = self.task, self.state
        state.marks.append(not task.state.misses)
        if task.state.misses and task.feedback:
            state.wrong = WrongAnswer(replace(task.state), None if task.status == "wrong" else answer)
            self._reason = task.feedback["lines"][0]
            if (shown := self.syllabus.skill_shown(task)) != task.skill:
                state.revisit[state.number] = shown
            task.show_solution()

    # Drawing

    def draw(self) -> Scene:
        scene = self.draw_results() if self.state.number == len(self.state.paper) else self._draw_question()
        if missed := dict.fromkeys(self.missed):
            scene["teaches"], scene["missed"] = self.syllabus.skill_titles(missed), True
        else:
            topics = [self.syllabus.title(topic) for topic in self.syllabus.keys]
            scene["teaches"] = say("review.exam", topics=topics) if topics else say("review.mixed_exam")
        return scene

    def _draw_question(self) -> Scene:
        state, total = self.state, len(self.state.paper)
        scene = self.draw_task(say("tasks.exam.label", number=state.number + 1, total=total), help_offered=False)
        scene["tools"] = []
        if len(state.marks) > state.number:
            label = say("tasks.exam.finish" if state.number + 1 == total else "tasks.exam.next")
            scene["tools"] = [Button(name="next", label=label, look="main", role="next")]
            if not state.marks[-1]:
                lines = [
                    line for line in (with_names(self._reason, self.task.voice), *scene["feedback"]["lines"]) if line
                ]
                scene["feedback"], scene["links"] = Feedback(tone="wrong", lines=lines), self._links(self.missed[-1:])
        return scene

    def draw_results(self) -> Scene:
        missed, links = self.missed, self._links(self.missed)
        # An author's own topic has no lesson, and their course may lack ours.
        alone = [skill for skill in dict.fromkeys(missed) if not self._links([skill])]
        lines: list[Text] = [say("authors.topics.practise", topics=self.syllabus.skill_titles(alone))] if alone else []
        if links:
            lines.append(say("tasks.exam.some_missed"))
        perfect = "authors.topics" if any(skill.startswith(OWN) for skill in self.state.paper) else "tasks.exam"
        return Scene(
            label=say("tasks.exam.results"),
            prompt=say("tasks.exam.score", right=self.value, total=len(self.state.paper)),
            feedback=Feedback(tone="info" if missed else "right", lines=lines or [say(f"{perfect}.perfect")]),
            links=links,
            tools=[Button(name="again", label=say("tasks.exam.again"))],
            onward=True,
        )

    def _links(self, skills: list[str]) -> list[Link]:
        """One link for each lesson that teaches any of these skills."""
        links, ours = [], [skill for skill in dict.fromkeys(skills) if is_known(skill)]
        for page in self._pages:
            if titles := [self.syllabus.skill_title(name) for name in ours if lesson_of(name) == page.slug]:
                label = say("tasks.exam.revise", lesson=page.title)
                links.append(Link(slug=page.slug, file=page.file, label=label, detail=sentences(titles)))
        return links
