"""Every bot against every other, with a place for one of the learner's."""

from dataclasses import dataclass, field, replace
from itertools import combinations
from math import hypot
from operator import itemgetter
from typing import Annotated, ClassVar

from cardlab import CardlabError, Game
from cardlab.bots import make_bot
from cardlab.bots.entrants import Chooser, Entrant
from cardlab.chance import Chance
from cardlab.games import Chinese51
from cardlab.probability.estimates import Z95, Average
from cardlab.simulation.fixture import STALL_LIMIT
from cardlab.strategy.rollout import rollout_of
from cardlab.strategy.style import Style
from cardlab.text.messages import Text, Voice, say
from cardlab.text.stock_names import BOTS
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.job import show_work
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.saving import Between
from cardlab_widgets.core.scene import Bar, Button, Chart, Control, Event, Feedback, Panel, Scene, Sheet, choice
from cardlab_widgets.drawing.board import draw_board
from cardlab_widgets.drawing.charts import chart, decimal, whole
from cardlab_widgets.odds.hidden import CHARACTERS, describe_bot
from cardlab_widgets.odds.match import deal_among, game_from

_RULES = Chinese51(stall_limit=STALL_LIMIT)
_THRESHOLDS = range(30, _RULES.best_value + 1)
_SLIDERS = {"call_at": (0, *_THRESHOLDS), "challenge_at": tuple(_THRESHOLDS)}
_PAIRS = list(combinations(range(1 + len(CHARACTERS)), 2))  # your bot is number 0
# Somebody's own function is played on the engine, which is slower than the rollout.
_RUNS, _OWN_RUNS = (100, 10_000), (100, 2000)
_EFFORT_IN_A_TICK, _OWN_EFFORT = 180, 20
_ENOUGH_FOR_A_RANGE = 10
_MOST_LEAD = 2 * _RULES.best_value  # in one round


@dataclass
class TournamentState:
    call_at: int
    challenge_at: int
    seed: int | None = None
    # For each pair: the rounds played, the first bot's total lead, and the sum of its squares. Empty until play begins.
    results: list[tuple[Annotated[int, Between(0, 10**9)], float, float]] = field(default_factory=list)

    def __post_init__(self) -> None:
        if any(getattr(self, name) not in values for name, values in _SLIDERS.items()):
            raise ValueError("A slider has no such value.")
        if self.results and (self.seed is None or len(self.results) != len(_PAIRS)):
            raise ValueError("The results are incomplete.")
        for count, total, squares in self.results:
            if not (abs(total) <= count * _MOST_LEAD and 0 <= squares <= count * _MOST_LEAD**2):
                raise ValueError("No rounds could give these results.")

    def leads(self) -> dict[tuple[int, int], Average]:
        results = self.results or [(0, 0.0, 0.0)] * len(_PAIRS)
        return {pair: Average(*sums) for pair, sums in zip(_PAIRS, results, strict=True)}

    def keep(self, seed: int, leads: dict[tuple[int, int], Average]) -> None:
        if any(lead.count for lead in leads.values()):
            self.seed, self.results = seed, [(lead.count, lead.total, lead.squares) for lead in leads.values()]


class Tournament(Presenter):
    """Four characters and yours play Chinese 51, two at a time. Yours is set by sliders, or is the function `bot`.

    `value` is each one's lead: the points a round by which it outscores its rivals. With an `id`, the sliders and their
    results survive a reload. A function's results do not, since the function may have been changed meanwhile.
    """

    kind: ClassVar[str] = "tournament"
    seeded: ClassVar[bool] = True
    state: TournamentState

    def __init__(self, bot: Chooser | None = None, *, id: str | None = None) -> None:
        super().__init__(id)
        self._own = None if bot is None else Entrant.of(bot)
        self.state = TournamentState(call_at=42, challenge_at=42)
        yours = self._own.name if self._own else say("odds.tournament.yours")
        self._names: list[Text] = [yours, *(say(BOTS[name]) for name in CHARACTERS)]
        self._owed = 0  # how many rounds the latest run had to play
        self._failed: Game | None = None
        self._rival: Text = ""  # in that round
        self.resume()

    def resume(self) -> None:
        earlier = replace(self.state, results=[]) if self._own else self.state
        self._seed, self._leads, self._wanted = earlier.seed or 0, earlier.leads(), 0

    @property
    def value(self) -> dict[str, float]:
        return {str(name): round(self._overall(seat)[0], 2) for seat, name in enumerate(self._names) if self._played}

    def current_game(self) -> Game | None:
        """The round in which your function failed, if it did."""
        return self._failed

    @property
    def _played(self) -> int:
        return min(lead.count for lead in self._leads.values())

    @property
    def _begun(self) -> bool:
        return any(lead.count for lead in self._leads.values())

    @property
    def _styles(self) -> list[Style]:
        others = (Style(least, least) for least in CHARACTERS.values())
        return [Style(self.state.call_at, self.state.challenge_at), *others]

    # Playing

    @on(*_SLIDERS)
    def _slide(self, event: Event) -> None:
        setattr(self.state, event.name, event.number)
        self._leads |= {pair: Average() for pair in _PAIRS if pair[0] == 0}
        self.state.keep(self._seed, self._leads)
        self._stop()

    @on("stop")
    def _stop(self) -> None:
        self._wanted = 0

    @on("simulate")
    def _simulate(self, event: Event) -> None:
        if not self._begun:
            self._seed = self.offered_seed or 0
        self._wanted, self._failed = self._played + event.number, None
        self._owed = self._rounds_left()
        self._play_some()

    def _rounds_left(self) -> int:
        return sum(max(self._wanted - lead.count, 0) for lead in self._leads.values())

    @on("tick")
    def _play_some(self) -> None:
        """Play whole laps, in which every pair that is behind has one round. Stopping then leaves the counts level."""
        effort, styles = 0, self._styles
        while effort < _EFFORT_IN_A_TICK and (number := self._played) < self._wanted:
            lap = {}
            for pair in [pair for pair, lead in self._leads.items() if lead.count == number]:
                world = deal_among(_RULES, [styles[seat] for seat in pair], Chance(self._seed, *pair, number))
                if self._own and pair[0] == 0:
                    game, effort = game_from(_RULES, world, world.stock), effort + _OWN_EFFORT
                    if not self._play_own(game, self._own, pair[1]):
                        return
                    points = game.totals
                else:
                    points, effort = rollout_of(_RULES).play_out(world), effort + 1
                lap[pair] = points[0] - points[1]
            for pair, lead in lap.items():
                self._leads[pair].add(lead)
        if not self._own:
            self.state.keep(self._seed, self._leads)

    def _play_own(self, game: Game, own: Entrant, rival: int) -> bool:
        bots = [own, Entrant.of(make_bot("steady", **self._styles[rival]._asdict()))]
        try:
            while (seat := game.to_move) is not None:
                bots[seat].move(game, seat)
        except CardlabError as fault:
            self._rival = self._names[rival]
            self._wanted, self._failed, self.notice = 0, game, Feedback(tone="wrong", lines=[fault.message])
        return self._failed is None

    # Drawing

    def _lead(self, seat: int, rival: int) -> float:
        return self._leads[min(seat, rival), max(seat, rival)].mean * (1 if seat < rival else -1)

    def _overall(self, seat: int) -> tuple[float, float]:
        """The average lead, and its margin."""
        pairs = [pair for pair in self._leads if seat in pair]
        mean = sum(self._lead(seat, sum(pair) - seat) for pair in pairs) / len(pairs)
        return mean, Z95 * hypot(*(self._leads[pair].error for pair in pairs)) / len(pairs)

    def draw(self) -> Scene:
        running, runs = self._played < self._wanted, _OWN_RUNS if self._own else _RUNS
        scene = Scene(label=say("odds.tournament.label"), settings_first=True)
        scene["prompt"] = say(f"odds.tournament.{'enter' if self._own else 'set'}", name=self._names[0])
        scene["story"] = [describe_bot(_RULES, *bot) for bot in zip(self._names[1:], self._styles[1:], strict=True)]
        labels = {run: say("odds.tournament.run", number=whole(run)) for run in runs}
        scene["actions"] = [
            Button(name="simulate", value=run, label=label, off=running, role="run") for run, label in labels.items()
        ]
        scene["actions"][self._played >= runs[0]]["look"] = "main"
        if not self._own:
            scene["panels"] = [Panel(controls=[self._slider(name) for name in _SLIDERS])]
        if self._failed:
            voice = Voice([self._names[0], self._rival], symbols=True)
            scene["board"], scene["settings_first"] = draw_board(self._failed.view(0), voice, moved=False), False
        elif self._played:
            scene["chart"], scene["sheet"] = self._chart(), self._sheet()
        if self._begun:
            scene["seed"] = self._seed
        if running:
            show_work(scene, say("odds.working"), 1 - self._rounds_left() / self._owed)
        return scene

    def _slider(self, name: str) -> Control:
        labels = {least: str(least) if least else say("odds.tournament.at_once") for least in _SLIDERS[name]}
        return choice(name, say(f"odds.tournament.{name}"), getattr(self.state, name), labels, slider=True)

    def _chart(self) -> Chart:
        bars = []
        for seat, name in enumerate(self._names):
            mean, margin = self._overall(seat)
            rivals = [(self._lead(seat, n), rival) for n, rival in enumerate(self._names) if n != seat]
            note = say(
                "odds.tournament.note",
                name=name,
                best=max(rivals, key=itemgetter(0))[1],
                worst=min(rivals, key=itemgetter(0))[1],
            )
            bars.append(bar := Bar(label=name, value=mean, text=decimal(mean, signed=True), note=note))
            if self._played >= _ENOUGH_FOR_A_RANGE:
                bar["range"] = mean - margin, mean + margin
                bar["text"] = say("odds.give_or_take", number=bar["text"], margin=decimal(margin))
        # A slider starts only your own matches again, so the others may have played more.
        most = max(lead.count for lead in self._leads.values())
        key = "odds.tournament.chart" if most == self._played else "odds.tournament.chart_uneven"
        title = say(key, number=whole(self._played), most=whole(most))
        return chart(title, bars, {mark: say(f"odds.key.{mark}") for mark in ("bar", "range")})

    def _sheet(self) -> Sheet:
        seats = range(len(self._names))
        rows = [
            [name, *("–" if rival == seat else decimal(self._lead(seat, rival), signed=True) for rival in seats)]
            for seat, name in enumerate(self._names)
        ]
        head = [say("odds.tournament.against"), *self._names]
        return Sheet(title=say("odds.tournament.sheet"), head=head, rows=rows, foot=[], open=True)
