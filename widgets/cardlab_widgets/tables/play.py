"""A whole game, for any mix of people and bots, from choosing the table to the last round."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal, cast

from cardlab import Game
from cardlab.bots import LADDER
from cardlab.chance import Chance
from cardlab.errors import flag, whole_number
from cardlab.rules.register import make_rules
from cardlab.strategy.rollout import rollout_of
from cardlab.text.messages import Text, say
from cardlab_widgets.core.earlier import Earlier, describe_game
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.scene import Button, Event, Scene
from cardlab_widgets.core.scene.links import Link
from cardlab_widgets.drawing.rule_sets import ChosenRules, add_rule_sets, choose_set, follow_choice, other_house_rules
from cardlab_widgets.tables.bot_table import BotTable
from cardlab_widgets.tables.coaching.coach import Coach
from cardlab_widgets.tables.game_table import Pace, pace_panel
from cardlab_widgets.tables.ladder import Ladder, buttons_after_duel, tell_record
from cardlab_widgets.tables.ladder_record import LadderRecord
from cardlab_widgets.tables.levels import LEVELS, check_level
from cardlab_widgets.tables.seating import PERSON, Seating, short_game
from cardlab_widgets.tables.widget import TableWidget

# "seated" is the set-up with its settings folded away, which is how a Play without the ladder opens.
Screen = Literal["ladder", "seated", "set-up", "game"]


@dataclass
class PlayState:
    record: Game
    seats: list[str]  # PERSON, or a bot's level
    pace: Pace
    second_thought: bool | None = None  # None if a save does not say
    last_seed: int | None = None  # of the latest deal, if the reader has gone back to a game before that one
    earlier: Earlier = field(default_factory=Earlier)
    duel: int | None = None  # in a game on the ladder, its id in the learner's record
    followed: dict[str, str] = field(default_factory=dict)  # see `follow_choice`

    def __post_init__(self) -> None:
        if len(self.seats) != self.record.players or not {*self.seats} <= {PERSON, *LEVELS}:
            raise ValueError(self.seats)
        if self.duel is not None and self.seats not in ([PERSON, rung] for rung in LADDER):
            raise ValueError(self.seats)

    def describe(self) -> Text:
        return describe_game(self.record)


class Play(TableWidget):
    """Any game, for people who share one device and for bots, with a coach. The arguments are what is offered first.

    With `ladder`, it opens on the ladder of opponents, and the table that they describe is one tap away.
    """

    kind: ClassVar[str] = "play"
    counts: ClassVar[bool] = True
    seeded: ClassVar[bool] = True
    traits = ("running-log", "no-done-mark")
    remembers = (LadderRecord, ChosenRules)
    follows_profile = True
    state: PlayState
    table: BotTable
    _screen: Screen

    def __init__(
        self,
        game: str = "chinese-51",
        *,
        players: int = 3,
        people: int = 1,
        bots: str = "beginner",
        second_thought: bool = False,
        ladder: bool = False,
        id: str = "game",
        **options: Any,
    ) -> None:
        super().__init__(id)
        rules = make_rules(game, short_game(game).options() | options)
        people = whole_number("people", people, 0, rules.check_players(players))
        check_level(bots, rules)
        if flag("second_thought", second_thought):
            rollout_of(rules)  # which refuses a game that has no coach
        self._asked = {rules.name: options}
        self._followed: dict[str, str] = {}
        self._seating = Seating(rules, [PERSON] * people + [bots] * (players - people), bots)
        self._ladder = Ladder(self.profile)
        stand_in = self._seating.deal(0)  # until the reader deals
        self._sit_down(PlayState(stand_in, list(self._seating.seats), "normal", second_thought))
        self._offers_rooms = ladder  # as on the page Play, and not in a lesson
        self._started, self._screen = False, "ladder" if flag("ladder", ladder) else "seated"

    def _sit_down(self, state: PlayState) -> None:
        self.state, self._started = state, True
        self._screen = "game"
        self.table = BotTable(self, state.record, {seat: who for seat, who in enumerate(state.seats) if who != PERSON})
        self._coach = Coach(self.table, state)

    def show(self, game: Game) -> None:
        seats = (self.state.seats + [self._seating.level] * game.players)[: game.players]
        self._sit_down(replace(self.state, record=game, seats=seats, duel=None))

    def begin(self, seed: int) -> None:
        if self._started:
            return
        self.game.seed = seed
        if self.seed_is_linked and self._screen == "ladder":  # everyone gets one table, however far they have climbed
            self._screen = "set-up"

    def save(self) -> dict[str, Any] | None:
        return super().save() if self._started else None

    def resume(self) -> None:
        self._sit_down(self.state)
        self._set_up_as_before()

    def _set_up_as_before(self) -> None:
        """Make the set-up that of the game in hand. A duel has no table of its own, so only its rules are taken."""
        if self.state.duel is None:
            self._seating = Seating.like(self.game, self.state.seats)
        else:
            self._seating = self._seating.for_rules(self.game.rules)
        self._followed = dict(self.state.followed)
        self.note_profile()

    def note_profile(self) -> None:
        rules = self._seating.rules
        self._seating.rules = follow_choice(self.profile, rules, self._followed, self._asked.get(rules.name, {}))

    def game_changed(self) -> None:
        game, duel = self.game, self.state.duel
        self.done |= game.winner is not None
        if game.winner is not None and duel is not None:
            record = self.profile.read(LadderRecord)
            record.count(game.name, self.state.seats[1], duel, won=game.winner == 0)
            self.profile.write(record)

    @property
    def _last_seed(self) -> int:
        """The next game's seed is drawn from this, so that cards which have been seen are never dealt again."""
        return self.game.seed if self.state.last_seed is None else self.state.last_seed

    def _worth_keeping(self) -> PlayState | None:
        """The game in hand, unless nobody has played in it yet."""
        game, people = self.game, self.table.people
        played = game.round > 1 or game.result or any(event.seat in people for event in game.rounds[0].events)
        return replace(self.state, last_seed=None, earlier=Earlier()) if self._started and played else None

    # Drawing

    def draw(self) -> Scene:
        if self._screen == "game" and self._coach.review_screen:
            scene = self._coach.review_screen.draw()
            self.table.add_faces(scene)
            add_rule_sets(scene, self.game.rules, upcoming=self._seating.rules)
            return scene
        scene = self._draw_game() if self._screen == "game" else self._draw_choices()
        scene["panels"] += self.state.earlier.panels(say("table.earlier.games"), PlayState)
        scene["page"] = self._screen
        return scene

    def _draw_choices(self) -> Scene:
        rules, back = self._seating.rules, []
        if self._started:
            key = "table.play.resume" if self.game.winner is None else "table.play.last_game"
            back.append(Button(name="resume", label=say(key)))
        keeps = say("table.earlier.keeps_game") if self._worth_keeping() and self.game.winner is None else None
        if self._screen == "ladder":
            scene = self._ladder.draw(rules, bool(self.state.second_thought), keeps, back)
        else:
            scene = self._seating.draw(folded=self._screen == "seated")
            scene["actions"] += back
            scene["tools"] = [Button(name="ladder", label=say("ladder.open"))]
            if keeps:
                scene["actions"][0]["detail"] = keeps
        scene["story"] = [] if self._screen == "set-up" else other_house_rules(rules)
        if self._offers_rooms:
            scene["links"] = [
                Link(slug="together", file="80-together.ipynb", label=say("ladder.together"), look="reference")
            ]
        add_rule_sets(scene, rules)
        return scene

    def _draw_game(self) -> Scene:
        game, state = self.game, self.state
        leave = Button(name="set-up", label=say("table.play.new_game"))
        afterwards = [Button(name="again", label=say("table.play.again"), look="main")]
        if state.duel is not None:
            leave, afterwards = (
                Button(name="ladder", label=say("ladder.back")),
                buttons_after_duel(game, state.seats[1]),
            )
        scene = self.table.draw_game(afterwards, state.pace)
        scene["story"] = other_house_rules(game.rules)
        add_rule_sets(scene, game.rules, upcoming=self._seating.rules)
        if state.duel is not None and game.winner is not None:
            tell_record(scene, self.profile.read(LadderRecord), game, state.seats[1], state.duel)
        self._coach.add_to(scene)
        if "meter" not in scene:
            scene["tools"].append(leave)
        if self.table.bots:
            scene["panels"].insert(0, pace_panel(state.pace))
        return scene

    # Events

    def parts(self) -> Iterable[HandlesEvents]:
        if self._screen != "game":
            return [self._ladder, self._seating]
        return [self._coach.review_screen, self._coach] if self._coach.review_screen else [self._coach, self.table]

    def act(self, event: Event) -> bool:
        """Any setting may bring in another game, for which the learner may have chosen a set of house rules."""
        before = self._seating.rules.name
        handled = super().act(event)
        if self._seating.rules.name != before:
            self._ladder.pick = None
            self.note_profile()
        return handled

    @on("pace")
    def _choose_pace(self, event: Event) -> None:
        self.state.pace = cast(Pace, event.value)

    @on("second-thought")
    def _switch_coach(self, event: Event) -> None:
        self.state.second_thought = bool(event.value)

    @on("ladder-game")
    def _choose_game(self, event: Event) -> None:
        self._seating.switch_game(str(event.value))

    @on("rule-set")
    def _choose_rule_set(self, event: Event) -> None:
        if self._screen == "game" and self._seating.rules.name != self.game.name:
            choose_set(self.profile, self.game.rules, str(event.value))
        else:
            self._seating.rules = choose_set(self.profile, self._seating.rules, str(event.value), self._followed)

    @on("ladder", "set-up", "resume")
    def _turn_page(self, event: Event) -> None:
        if self._screen == "game" and self.state.duel is not None and self.game.winner != 0:
            self._ladder.pick = self.state.seats[1]
        self._screen = "game" if event.name == "resume" else cast(Screen, event.name)

    @on("start")
    def _start(self) -> None:
        self._deal(self._ladder.picked(self._seating.rules) if self._screen == "ladder" else None)

    @on("again", "climb")
    def _play_on(self, event: Event) -> None:
        """The same game again: at the same table, or against the rung that the button names."""
        upcoming, followed = self._seating.rules, self._followed
        self._set_up_as_before()
        if upcoming.name == self.game.name:  # the reader may have chosen other house rules for the next game
            self._seating.rules, self._followed = upcoming, followed
        self._deal(None if event.value is None else str(event.value))

    def _deal(self, rung: str | None) -> None:
        seed = Chance(self._last_seed, "next game").between(0, 10**9)
        if rung is None:
            game, seats, duel = self._seating.deal(seed), list(self._seating.seats), None
        else:
            asked = self._asked.get(self._seating.rules.name, {})
            game, seats = self._seating.deal_duel(rung, seed, asked), [PERSON, rung]
            # Two devices that share a progress file go on to the same seeds. The time tells their games apart.
            duel = Chance(seed, str(self.now)).between(0, 10**9)
        self.state.earlier.keep(self._worth_keeping())
        followed = dict(self._followed)
        self._sit_down(replace(self.state, record=game, seats=seats, last_seed=None, duel=duel, followed=followed))
        self._ladder.pick = None
        self.deals += 1

    @on("earlier")
    def _go_back(self, event: Event) -> None:
        earlier, seed = self.state.earlier, self._last_seed
        wanted = earlier.go_back(event.number, PlayState, self._worth_keeping())
        self.state = replace(wanted, earlier=earlier, last_seed=None if seed == wanted.record.seed else seed)
        self.resume()
        self.deals += 1
