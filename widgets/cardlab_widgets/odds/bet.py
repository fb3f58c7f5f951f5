"""The task of the odds lab: bet, then simulate, then count exactly where that can be done."""

from copy import deepcopy
from dataclasses import dataclass
from math import log
from typing import Annotated, ClassVar

from cardlab.chance import Chance
from cardlab.probability.estimates import Average
from cardlab.text.messages import Text, say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.job import show_work
from cardlab_widgets.core.saving import Between, Count
from cardlab_widgets.core.scene import Button, Event, Feedback, Scene, rows_of
from cardlab_widgets.drawing.charts import RARE, whole
from cardlab_widgets.exercises.tasks.base import Task
from cardlab_widgets.odds.experiment import Experiment, Trials
from cardlab_widgets.odds.seeds import seed_of
from cardlab_widgets.odds.wagers import Wager, choose_wagers, to_one_figure

RUNS = (1, 100, 10_000)
_MOST_POINTS = 1000  # in one trial, for a save to be believed


@dataclass
class BetAttempt:
    bet: Count | None  # which of the wagers
    run: int  # each go at the bet has fresh trials
    trials: Annotated[int, Between(0, 10**9)]
    sums: list[tuple[float, Annotated[float, Between(0)]]]  # for each arm: its results' total, and their squares'
    settled: bool

    def __post_init__(self) -> None:
        if self.settled and not self.trials:
            raise ValueError("A bet cannot be settled without a trial.")


class Bet(Task):
    """A bet counts as solved once its result is shown, even if the guess was wrong."""

    form: ClassVar[str] = "bet"
    attempt_type = BetAttempt
    goes_on: ClassVar[bool] = True

    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.wagers = experiment, choose_wagers(experiment)
        self._seed = seed_of(experiment.prompt)
        self._attempt = BetAttempt(None, -1, 0, [], settled=False)
        super().__init__(experiment.prompt, experiment.hint, experiment.story)

    def reset(self) -> None:
        super().reset()
        sums = [(0.0, 0.0)] * len(self.experiment.arms)
        self._attempt = self.state.attempt = BetAttempt(None, self._attempt.run + 1, 0, sums, settled=False)
        self.tally, self._wanted = Trials(self.experiment), 0
        self._single = self._revealing = False
        self._sample = 0  # the trial that can be shown in cards: the first of the latest batch

    @property
    def placed(self) -> int | None:
        return self._attempt.bet

    def given(self) -> Text:
        return "" if self.placed is None else self.wagers[self.placed].label

    def set_apart(self, name: str) -> None:
        """Give this copy trials of its own, so that a class's can be added together."""
        self._seed += name

    def _chance(self, count: int) -> Chance:
        return Chance(self._seed, self._attempt.run, count)

    # Acting

    @on("choose")
    def _place(self, event: Event) -> None:
        self._attempt.bet, self.feedback = event.number, None

    @on("simulate")
    def _start_trials(self, event: Event) -> None:
        self._wanted, self._single = self.tally.count + event.number, event.number == 1
        self._sample, self.feedback = self.tally.count, self.feedback if self.finished else None
        self._run_trials()

    @on("stop")
    def _stop(self) -> None:
        self._wanted, self._revealing = 0, False

    @on("tick")
    def _run_trials(self) -> None:
        tally, experiment = self.tally, self.experiment
        chance = self._chance(tally.count)
        for _ in range(min(self._wanted - tally.count, experiment.trials_in_a_tick)):
            tally.add(experiment.trial(chance))
        self._attempt.trials, self._attempt.sums = tally.count, [(arm.total, arm.squares) for arm in tally.averages]
        enough = tally.count >= max(self._wanted, RUNS[-1])
        if enough and not self.finished and (self._revealing or not experiment.exact):
            self._settle()

    def show_solution(self) -> None:
        self._wanted, self._single, self._revealing = max(self.tally.count, RUNS[-1]), False, True
        self._run_trials()

    @on("count")
    def _settle(self) -> None:
        self._single, self._attempt.settled = False, True
        self.status = "shown" if self._revealing or self.placed is None else "solved"
        lines, won = [self.worked()[0]], self.placed is not None and self._wins(self.wagers[self.placed])
        if self.placed is not None:
            lines.append(say("odds.won") if won else self._how_lost(self.wagers[self.placed]))
        self.feedback = Feedback(tone="right" if won else "info", lines=lines)

    def _value(self, arm: int) -> float:
        return self.experiment.exact[arm] if self.experiment.exact else self.tally.averages[arm].mean

    def _how_lost(self, wager: Wager) -> Text:
        if not wager.chance:
            return say("odds.lost.arm", label=wager.label, value=self.experiment.figure(self._value(wager.arm)))
        ratio = wager.chance / self._value(0)
        way = ("rarer" if ratio > 1 else "commoner") + "_by" * (max(ratio, 1 / ratio) >= 3)
        return say(f"odds.lost.{way}", times=whole(to_one_figure(max(ratio, 1 / ratio))))

    # The answer

    def ballot(self) -> list[tuple[Text, bool]]:
        return [(wager.label, self._wins(wager)) for wager in self.wagers if wager.offered]

    def _wins(self, wager: Wager) -> bool:
        """If the answer cannot be counted exactly, the right wager is known only after the trials."""
        return wager == min(self.wagers, key=self._distance) if wager.chance else wager.arm in self.tally.leaders()

    def _distance(self, wager: Wager) -> float:
        truth = self._value(0)
        return abs(wager.chance - truth) if truth >= RARE else abs(log(wager.chance / truth))

    def worked(self) -> tuple[Text, list[Text]]:
        experiment, leaders = self.experiment, self.tally.leaders()
        key = "single" if len(experiment.arms) == 1 else "close" if len(leaders) > 1 else "clear"
        key = "equal" if key == "close" and experiment.exact else key
        labels, value = [experiment.arms[arm] for arm in leaders], experiment.figure(self._value(leaders[0]))
        return say(f"odds.answers.{key}", labels=labels, value=value), list(experiment.working)

    # Drawing

    def draw(self, help_offered: bool = True) -> Scene:
        scene = super().draw(help_offered)
        if self.placed is not None:
            scene["story"] = [*self.story, say("odds.your_bet", label=self.wagers[self.placed].label)]
        if (left := self._wanted - self.tally.count) > 0:
            show_work(scene, say("odds.working"), 1 - left / RUNS[-1])
        return scene

    def _draw_table(self) -> Scene:
        """A single trial is shown and explained. After many, a position stays as it was, and a deal shows one."""
        experiment, dealing = self.experiment, "seats" not in self.experiment.board
        working = list(experiment.working) if self.finished else []
        if not (self._single or (dealing and self.tally.count)):
            return Scene(board=deepcopy(experiment.board), steps=working)
        board, told = experiment.illustrate(self._chance(self._sample))
        board["deal"] = f"{self._attempt.run}/{self._sample}" if dealing else "1"
        return Scene(board=board, steps=told if self._single else working)

    def draw_work(self) -> Scene:
        experiment, count, scene = self.experiment, self.tally.count, self._draw_table()
        if count:
            scene["chart"] = self.tally.chart(self.finished)
        if self.placed is None and not (self._revealing or self.finished):
            wagers = [(place, wager) for place, wager in enumerate(self.wagers) if wager.offered]
            scene["actions"] = [Button(name="choose", value=n, label=w.label, role="answer") for n, w in wagers]
            return scene
        running, suggested = count < self._wanted, next((run for run in RUNS if count < run), None)
        scene["actions"] = []
        for run in RUNS:
            button = Button(name="simulate", value=run, label=say(f"odds.runs.{run}"), off=running, role="run")
            if run == suggested and not self.finished:
                button["look"] = "main"
            scene["actions"].append(button)
        if experiment.exact and not self.finished:
            button = Button(name="count", label=say("odds.count"), off=running or not count)
            scene["actions"].append(button if suggested else {**button, "look": "main"})
        return scene

    # Saving

    def essence(self) -> object:
        cards = [[face["card"] for face in row["cards"]] for row in rows_of(Scene(board=self.experiment.board))]
        return [cards, self.experiment.subject, [(wager.arm, wager.chance) for wager in self.wagers]]

    def replay(self, attempt: BetAttempt, shown: bool) -> None:
        least, most = (0, 1) if self.experiment.measure == "chance" else (-_MOST_POINTS, _MOST_POINTS)
        possible = [least * attempt.trials <= total <= most * attempt.trials for total, _ in attempt.sums]
        if possible != [True] * len(self.experiment.arms) or (attempt.bet or 0) >= len(self.wagers):
            raise ValueError("This attempt does not fit the experiment.")
        self._attempt = self.state.attempt = attempt
        self.tally.averages, self._revealing = [Average(attempt.trials, *sums) for sums in attempt.sums], shown
        if attempt.settled:
            self._settle()
