"""Setting up a challenge or a knock, and stepping through its scoring."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from cardlab import CardlabError, Game
from cardlab.cards import Cards
from cardlab.chance import Chance
from cardlab.moves import CHALLENGE, DRAW, PASS, Move
from cardlab.result import Finish, Worth
from cardlab.teaching.contests import house_rules_to_try, values_to_try
from cardlab.teaching.hand_builder import HandBuilder
from cardlab.teaching.hand_search import Wanted
from cardlab.text.messages import Seat, Text, numeral, say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.saving import Count
from cardlab_widgets.core.scene import Button, Control, Event, Feedback, Panel, Scene, choice, switch
from cardlab_widgets.drawing.board import draw_board, spell_table, tell, tell_result
from cardlab_widgets.drawing.naming import voice_at, with_names
from cardlab_widgets.exercises.explorers.changing_hands import change_hand, count_jokers


def keep_hand(game: Game) -> None:
    """The seat to move takes a turn that leaves its hand as it is."""
    if DRAW in game.legal_moves():
        game.play(DRAW)
        game.play(Move("discard", game.state.hand[-1:]))
    else:
        game.play(PASS)


def go_out(game: Game, challengers: Collection[int] = ()) -> None:
    """The seat to move calls or knocks. The others answer, or take a last turn that changes nothing."""
    game.play(game.rules.way_out)
    while game.to_move is not None:
        if game.state.phase == "answer":
            game.play(CHALLENGE if game.to_move in challengers else PASS)
        else:
            keep_hand(game)


@dataclass
class ContestState:
    record: Game  # a finished round, in which the starter went out at once
    challengers: set[int]  # remembered even while the caller's hand is one that cannot be challenged
    step: Count  # how many steps of the scoring are on show

    def __post_init__(self) -> None:
        game = self.record
        if not game.result or game.state.ender != game.starter or self.step > len(game.result.steps):
            raise ValueError("This is not a step in the scoring of a call or a knock.")


class ContestExplorer(Presenter):
    """`value` is the points by seat."""

    kind: ClassVar[str] = "challenge"
    can_be_prepared = True
    state: ContestState

    def __init__(self, game: Game, id: str | None) -> None:
        super().__init__(id)
        self.state = ContestState(game, set(game.state.challengers), 0)
        self._house_rules = house_rules_to_try(game.rules)
        self.origin, self._names, self._voice = spell_table(game), game.names or None, voice_at(game)

    @property
    def value(self) -> list[int]:
        return list(self.state.record.view(0).scores[-1])

    def current_game(self) -> Game:
        return self.state.record

    def draw(self) -> Scene:
        game, step = self.state.record, self.state.step
        view, rules = game.view(0), game.rules
        steps = tell_result(view)
        forward = "explore.contest.next" if step else "explore.contest.first"
        scene = Scene(
            label=say("explore.label"),
            prompt=tell(rules.say("explore.contest.finished" if step == len(steps) else "explore.contest.prompt")),
            board=draw_board(view, steps=step, totals=bool(rules.starting_lives), middle=False, moved=False),
            actions=[
                Button(name="back", label=say("explore.back"), off=not step, clicker="back"),
                Button(name="next", label=say(forward), look="main", clicker="forward", off=step == len(steps)),
            ],
            steps=steps[:step],
            panels=[
                *(Panel(controls=self._seat_controls(seat)) for seat in game.state.playing),
                *(Panel(controls=[self._house_rule_control(name)]) for name in self._house_rules),
            ],
        )
        return with_names(scene, self._voice)

    def _house_rule_control(self, name: str) -> Control:
        """A choice between two sides, if the game has words for them. Otherwise a switch."""
        rules, key = self.state.record.rules, f"explore.contest.{name}"
        if not rules.entry(f"{key}.label"):
            return switch(name, rules.option_label(name), rules.options()[name])
        sides = {side: rules.say(f"{key}.{side}") for side in (False, True)}
        return choice(name, rules.say(f"{key}.label"), rules.options()[name], sides)

    def _seat_controls(self, seat: int) -> list[Control]:
        game = self.state.record
        rules, hand = game.rules, game.state.hands[seat]
        controls = [self._value_slider(seat)]
        if seat != game.starter and "challenge" in rules.kinds:
            label = tell("explore.contest.challenges", who=Seat(seat))
            controls.append(switch(f"challenge-{seat}", label, seat in self.state.challengers))
        if rules.jokers and rules.is_flush(hand):
            controls.append(switch(f"joker-{seat}", say("explore.contest.joker"), count_jokers(hand) > 0))
        return controls

    def _value_slider(self, seat: int) -> Control:
        game = self.state.record
        rules, values = game.rules, values_to_try(game.rules)
        if seat == game.starter:
            values = [v for v in values if not rules.finish_objection(Finish("out", {0: Worth(v)}, (0,), ender=0))]
        held = rules.value(game.state.hands[seat])
        stops: dict[int | str, Text] = {
            _stop(value): numeral(value) if value else say("explore.contest.mixed") for value in sorted({held, *values})
        }
        return choice(f"hand-{seat}", tell("explore.contest.hand", who=Seat(seat)), _stop(held), stops, slider=True)

    @on("back", "next")
    def _step(self, event: Event) -> None:
        self.state.step += 1 if event.name == "next" else -1

    @on("challenge-*")
    def _set_challenge(self, event: Event) -> None:
        challengers = self.state.challengers
        (challengers.add if event.value else challengers.discard)(int(event.suffix))
        self._play_again(self.state.record.state.hands)

    @on("hand-*", "joker-*")
    def _change_hand(self, event: Event) -> None:
        if isinstance(event.value, str):  # the half that the seat holds already
            return
        game, seat = self.state.record, int(event.suffix)
        hand = game.state.hands[seat]
        if event.name.startswith("hand"):
            wanted = Wanted(event.number, count_jokers(hand))
        else:
            wanted = Wanted(int(game.rules.value(hand)), int(event.number))
        try:
            self._play_again(change_hand(game.rules, game.state.hands, seat, wanted))
        except CardlabError as refusal:
            self.notice = Feedback(tone="info", lines=[with_names(tell(refusal.message), self._voice)])

    @on("*")
    def _set_house_rule(self, event: Event) -> None:
        self._play_again(self.state.record.state.hands, **{event.name: bool(event.value)})

    def _play_again(self, hands: Sequence[Cards], **house_rules: Any) -> None:
        before = self.state.record
        stock = HandBuilder(Chance(), sum(hands, ()), before.rules).left
        options, totals = before.rules.options() | house_rules, before.rounds[0].standing.totals
        game = Game.position(
            before.name, hands, stock=stock, to_move=before.starter, totals=totals, seed=0, names=self._names, **options
        )
        go_out(game, self.state.challengers)
        self.state.record, self.state.step = game, 0


def _stop(value: float) -> int | str:
    """A slider's stop for a hand's value. An event cannot carry a fraction, so 30½ travels as text."""
    return int(value) if value == int(value) else numeral(value)
