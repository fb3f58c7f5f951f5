"""A short review of the rules that the learner missed, or may have forgotten."""

from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar

from cardlab import Game
from cardlab.chance import Chance
from cardlab.course import read_index
from cardlab.text.messages import say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.saving import Between, Count
from cardlab_widgets.core.scene import Button, Event, Feedback, Reply, Scene
from cardlab_widgets.core.scene.links import Link
from cardlab_widgets.drawing.rule_sets import tell_of_differences
from cardlab_widgets.exercises.drills.series import make_task
from cardlab_widgets.exercises.drills.set_ups import any_seed, in_game
from cardlab_widgets.exercises.drills.skills import is_known, lesson_of, skill_named
from cardlab_widgets.exercises.learning.answers import FirstAnswers, Grade, record_answer
from cardlab_widgets.exercises.learning.clues import skill_title
from cardlab_widgets.exercises.tasks.base import Task, TaskState
from cardlab_widgets.progress.knowledge import REMEMBERS, Knowledge
from cardlab_widgets.progress.knowledge_map import draw_knowledge, when_next
from cardlab_widgets.progress.undated import undated_answers

_MOST_ASKED_AGAIN = 3


@dataclass
class ReviewState:
    """Only the sitting that is under way. What it shows about the learner goes into the profile, answer by answer."""

    day: int = 0
    seed: int = 0
    paper: Annotated[list[str], Between(0, 20)] = field(default_factory=list)  # the skill of each question
    grades: list[Grade] = field(default_factory=list)
    number: Count = 0  # of the question on show
    task: TaskState | None = None
    names_games: bool = False  # whether the learner has met more than one game

    def __post_init__(self) -> None:
        if not (self.number <= len(self.grades) <= min(self.number + 1, len(self.paper))):
            raise ValueError("The grades do not fit the questions.")
        if not all(map(is_known, self.paper)):
            raise ValueError("There is no such skill.")


class DailyReview(Presenter):
    """A few questions on fresh cards, and a map of what the learner knows. `value` is how many rules they know."""

    kind: ClassVar[str] = "review"
    traits = ("steady-prompt",)
    remembers = REMEMBERS
    follows_profile = True
    state: ReviewState

    def __init__(self, id: str = "review") -> None:
        super().__init__(id)
        self._pages = read_index()
        self._done: set[str] = set()
        self._stored: dict[str, object] = {}
        self.state = ReviewState()
        self.task: Task | None = None

    @property
    def value(self) -> int:
        knowledge = self._knowledge()
        return sum(not knowledge.memories[skill].is_due for skill in knowledge.met) if knowledge else 0

    def current_game(self) -> Game | None:
        return self.task.game if self.task else None

    def current_task(self) -> Task | None:
        return self.task

    # What the browser knows

    def handle(self, message: object) -> Reply:
        if isinstance(message, dict) and isinstance(stored := message.get("stored"), dict):
            self._stored = stored
        return super().handle(message)

    def note_progress(self, keys: list[str]) -> None:
        self._done = set(keys)

    def note_profile(self) -> None:
        """Another day's sitting is not left waiting to be finished."""
        if self.state.paper and (knowledge := self._knowledge()) and knowledge.today != self.state.day:
            self.state, self.task = ReviewState(), None

    def _knowledge(self) -> Knowledge | None:
        """None until a view has mounted."""
        undated = undated_answers(self.course, self._pages, self._done, self._stored)
        return Knowledge(self.profile, self.now, undated) if self.now else None

    # A sitting

    def resume(self) -> None:
        state, self.task = self.state, None
        if state.number < len(state.paper):
            skill = skill_named(state.paper[state.number])
            task = make_task(state.seed, state.number, skill.name)
            if state.task:
                task.resume(state.task)
            self.task, state.task = in_game(skill.game, task) if skill.game and state.names_games else task, task.state

    @on("start")
    def _start(self) -> None:
        knowledge = self._knowledge()
        if knowledge and (skills := knowledge.due() or knowledge.weakest()):
            chance = Chance(self.offered_seed, self.state.seed, knowledge.today)
            # Mixed up, but with each game's questions together.
            paper = sorted(chance.shuffled(skills), key=lambda skill: skill_named(skill).game)
            games = {skill_named(skill).game for skill in knowledge.met}
            self.state = ReviewState(knowledge.today, any_seed(chance), paper, names_games=len(games) > 1)
            self.resume()

    @on("next")
    def _next(self) -> None:
        self.state = replace(self.state, number=self.state.number + 1, task=None)
        self.resume()

    @on("*")
    def _pass_to_task(self, event: Event) -> None:
        task, state = self.task, self.state
        assert task is not None
        task.must_act(event)
        if len(state.grades) > state.number or not task.grade:
            return
        state.grades.append(task.grade)
        # The rule that was asked is the one that is graded, or it would stay due whatever the answer.
        record_answer(self, task.skill, task.grade)
        asked_again = len(state.paper) - len(set(state.paper))
        if task.grade == "wrong" and state.paper.count(task.skill) == 1 and asked_again < _MOST_ASKED_AGAIN:
            state.paper.append(task.skill)
        if len(state.grades) == len(state.paper) and self.now and not self.presenting:
            answers = self.profile.read(FirstAnswers)
            self.profile.write(replace(answers, reviewed=answers.moment(self.now)))

    # Drawing

    def draw(self) -> Scene:
        scene = self._draw_question(self.task) if self.task else self._draw_overview()
        scene["watch"] = f"{self.course}/"
        return scene

    def _draw_question(self, task: Task) -> Scene:
        state, scene = self.state, task.draw()
        scene["label"] = say("review.question", number=state.number + 1, total=len(state.paper))
        scene["page"], scene["board"]["deal"] = "question", f"{state.seed}/{state.number}"
        tell_of_differences(scene, self.profile, task.game)
        if task.skill in state.paper[: state.number]:
            scene["story"] = [say("review.once_more"), *scene["story"]]
        if task.finished:
            label = say("review.finish" if state.number + 1 == len(state.paper) else "review.next")
            scene["tools"] = [Button(name="next", label=label, look="main", role="next", clicker="forward")]
        return scene

    def _draw_overview(self) -> Scene:
        scene = Scene(prompt=say("review.looking"), page="overview", sees_storage=True)
        if not (knowledge := self._knowledge()):
            return scene
        if not knowledge.met:
            scene["prompt"], scene["links"] = say("review.nothing_yet"), self._way_in()
            return scene
        scene["links"] = draw_knowledge(knowledge, self._pages)
        if due := knowledge.due():
            scene["prompt"] = say("review.due", count=len(due))
            scene["actions"] = [Button(name="start", label=say("review.start"), look="main")]
            return scene
        scene["prompt"] = say("review.done" if knowledge.reviewed_today else "review.all_fresh")
        scene["actions"] = [Button(name="start", label=say("review.more"))]
        next_time = say("review.next_time", when=when_next(knowledge.days_to_next()))
        scene["feedback"] = Feedback(tone="right", lines=[next_time])
        if self.state.paper:
            self._add_result(scene)
        return scene

    def _add_result(self, scene: Scene) -> None:
        paper, grades = self.state.paper, self.state.grades
        missed = [skill for skill in dict.fromkeys(paper) if grades[paper.index(skill)] == "wrong"]
        total = len(set(paper))
        score = say("review.score" if missed else "review.perfect", right=total - len(missed), total=total)
        scene["feedback"] = Feedback(tone="info" if missed else "right", lines=[score, *scene["feedback"]["lines"]])
        scene["links"][:0] = filter(None, map(self._lesson_link, missed))

    def _lesson_link(self, skill: str) -> Link | None:
        for page in self._pages:
            if page.slug == lesson_of(skill):
                link = Link(slug=page.slug, file=page.file, label=skill_title(skill), section=say("review.missed"))
                link["meta"] = say("review.see_lesson", lesson=page.title)
                link["anchor"] = next((id for id, taught in page.skills.items() if taught == skill), "")
                return link
        return None

    def _way_in(self) -> list[Link]:
        pages = [page for page in self._pages if page.role == "route"]
        return [Link(slug=page.slug, file=page.file, label=page.title, detail=page.summary) for page in pages[:1]]
