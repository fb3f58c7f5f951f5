"""Something to try many times, and the tally of its trials."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal

from cardlab.chance import Chance
from cardlab.probability.estimates import Average, share_interval
from cardlab.text.messages import Message, Text, say, sentences
from cardlab_widgets.core.scene import Bar, Chart
from cardlab_widgets.core.scene.board import Board
from cardlab_widgets.drawing.charts import chance_in_words, chart, decimal, percent, whole

_MOST_BARS = 8  # beyond this, a chart stands upright


class Experiment(ABC):
    """It compares some `arms`, such as moves or bots. Each trial gives a number for each, and the best average wins.

    With only one arm, the question is how likely that one thing is.
    """

    prompt: Message
    hint: Text
    title: Text  # of its chart
    arms: list[Text]
    subject: object  # JSON-ready data that tells it from other experiments on the same cards, however it is worded
    board: Board  # before any trial
    story: Sequence[Text] = ()
    trials_are: str  # a key under odds.trials
    measure: Literal["chance", "points"] = "chance"
    lowest_wins = False
    trials_in_a_tick = 600
    exact: list[float] | None = None  # the true averages, where they can be counted
    working: Sequence[Text] = ()  # how they are counted

    @abstractmethod
    def trial(self, chance: Chance) -> Sequence[float]: ...

    @abstractmethod
    def illustrate(self, chance: Chance) -> tuple[Board, list[Text]]:
        """The same trial that `trial` gives for this chance, shown in cards and in words."""

    def figure(self, value: float) -> Text:
        if self.measure == "points":
            return decimal(value, signed=True)
        return chance_in_words(value) if len(self.arms) == 1 else percent(value)


class Trials:
    """The results of an experiment so far."""

    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment
        self.averages = [Average() for _ in experiment.arms]

    @property
    def count(self) -> int:
        return self.averages[0].count

    def add(self, outcomes: Sequence[float]) -> None:
        for average, outcome in zip(self.averages, outcomes, strict=True):
            average.add(outcome)

    def interval(self, arm: int) -> tuple[float, float]:
        average = self.averages[arm]
        return (
            share_interval(average.total, average.count) if self._experiment.measure == "chance" else average.interval
        )

    def leaders(self) -> list[int]:
        """The best arm, and then any that cannot be told from it."""
        experiment = self._experiment
        values = experiment.exact or [average.mean for average in self.averages]
        best, *rest = sorted(range(len(values)), key=values.__getitem__, reverse=not experiment.lowest_wins)
        if experiment.exact:
            return [best, *(arm for arm in rest if values[arm] == values[best])]
        low, high = self.interval(best)
        return [best, *(arm for arm in rest if self.interval(arm)[0] <= high and low <= self.interval(arm)[1])]

    def chart(self, settled: bool) -> Chart:
        experiment, upright = self._experiment, len(self.averages) > _MOST_BARS
        bars = [self._bar(arm, settled, upright) for arm in range(len(self.averages))]
        if settled and len(bars) > 1:
            leaders = self.leaders()
            for arm in leaders:
                tag = "close" if len(leaders) > 1 else "lowest" if experiment.lowest_wins else "highest"
                bars[arm]["tag"] = say(f"odds.tags.{tag}")
        trials = say(f"odds.trials.{experiment.trials_are}", count=self.count, number=whole(self.count))
        key = {mark: say(f"odds.key.{mark}") for mark in ("bar", "range", "exact")}
        title = say("odds.chart", title=experiment.title, trials=trials)
        return chart(title, bars, key, shares=experiment.measure == "chance", upright=upright)

    def _bar(self, arm: int, settled: bool, upright: bool) -> Bar:
        experiment, average = self._experiment, self.averages[arm]
        # What is simulated is in the axis's units, and only the exact chance may be "1 in 505".
        label, figure = experiment.arms[arm], percent if experiment.measure == "chance" else experiment.figure
        hits, count = whole(average.total), whole(average.count)
        notes = [
            say(f"odds.notes.{experiment.measure}", label=label, hits=hits, count=count, mean=figure(average.mean))
        ]
        bar = Bar(label=label, value=average.mean, text=figure(average.mean), note="")
        if average.count > (0 if experiment.measure == "chance" else 9):
            low, high = self.interval(arm)
            notes.append(say("odds.notes.range", low=figure(low), high=figure(high)))
            if not upright:
                bar["range"] = low, high
        if settled and experiment.exact:
            bar["exact"] = experiment.exact[arm]
            notes.append(say("odds.notes.exact", value=experiment.figure(bar["exact"])))
        bar["note"] = sentences(notes)
        return bar
