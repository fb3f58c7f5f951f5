"""Is this allowed? The engine's verdict on everything that a player might try at one moment of a turn."""

from dataclasses import replace
from typing import Any, ClassVar

from cardlab import CardlabError, Game, IllegalMove, Move
from cardlab.rules.base import Rules
from cardlab.rules.register import make_rules
from cardlab.teaching.moments import start_of_turn
from cardlab.text.messages import Message, Text, say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.scene import Column, Event, Feedback, Panel, Scene, choice
from cardlab_widgets.drawing.rule_sets import ChosenRules, add_rule_sets, choose_set, follow_choice
from cardlab_widgets.drawing.set_up import house_rule_controls


class Allowed(Presenter):
    """Settles an argument in mid-turn. `value` says, for each thing that a player might try, whether it is allowed."""

    kind: ClassVar[str] = "allowed"
    remembers = (ChosenRules,)
    follows_profile = True

    def __init__(self, game: str = "chinese-51", **house_rules: Any) -> None:
        super().__init__(None)
        self._moment = start_of_turn(make_rules(game, house_rules))
        self._moment.example()  # if even this cannot be set up, the cell should say so
        self._asked, self._followed = tuple(house_rules), dict[str, str]()

    @property
    def value(self) -> dict[str, bool]:
        return {str(verdict["title"]): verdict["tone"] == "right" for verdict in self.scene()["verdicts"]}

    def draw(self) -> Scene:
        moment, rules = self._moment, self._moment.rules
        questions = [
            choice(name, rules.say(f"allowed.ask.{name}"), getattr(moment, name), self._labels(name, answers))
            for name, answers in moment.questions().items()
        ]
        panels = [Panel(controls=questions)]
        if house_rules := house_rule_controls(rules, lambda spec: spec.changes_moves):
            panels.append(Panel(title=say("table.play.house_rules"), controls=house_rules))
        scene = Scene(label=rules.title, prompt=say("allowed.prompt"), panels=panels, settings_first=True, verdicts=[])
        add_rule_sets(scene, rules)
        try:
            game = moment.example()
        except CardlabError:
            scene["feedback"] = Feedback(tone="info", lines=[say("allowed.impossible")])
        else:
            scene["verdicts"] = [_verdict(game, name, Move.parse(move)) for name, move in moment.attempts(game).items()]
        return scene

    def _labels(self, question: str, answers: tuple[object, ...]) -> dict[object, Text]:
        if question == "layout":
            return {size: str(size) for size in answers}
        return {answer: self._moment.rules.say(f"allowed.{question}.{answer}") for answer in answers}

    @on("moment", "hand", "layout", "knocked", "stock")
    def _answer(self, event: Event) -> None:
        change: dict[str, Any] = {event.name: event.value}
        self._moment = replace(self._moment, **change)

    def note_profile(self) -> None:
        self._play_by(follow_choice(self.profile, self._moment.rules, self._followed, self._asked))

    @on("rule-set")
    def _choose_rules(self, event: Event) -> None:
        self._play_by(choose_set(self.profile, self._moment.rules, str(event.value), self._followed))

    @on("*")
    def _set_house_rule(self, event: Event) -> None:
        rules = self._moment.rules
        self._play_by(make_rules(rules.name, rules.options() | {event.name: event.value}))

    def _play_by(self, rules: Rules) -> None:
        before, self._moment = self._moment, replace(self._moment, rules=rules)
        hands = self._moment.questions().get("hand", (before.hand,))
        if before.hand not in hands:  # such as a flush under the minimum, once there is no minimum
            self._moment = replace(self._moment, hand="flush")


def _verdict(game: Game, attempt: str, move: Move) -> Column:
    refusal = _refusal(game, move)
    return Column(
        title=game.rules.say(f"allowed.tries.{attempt}"),
        headline=say("allowed.no" if refusal else "allowed.yes"),
        lines=[refusal or _what_follows(game, attempt, move)],
        tone="wrong" if refusal else "right",
    )


def _refusal(game: Game, move: Move) -> Message | None:
    if move.kind not in game.rules.kinds:
        return game.rules.say(f"allowed.foreign.{move.kind}")
    if game.to_move != 0:
        return game.rules.say("allowed.never_declare" if move.kind == "declare" else "allowed.turn_over")
    try:
        game.copy().play(move)
    except IllegalMove as refusal:
        # The reason must not name the cards of our example.
        vague = {"card": say("allowed.that_card"), "value": say("allowed.less"), "example": say("allowed.other_cards")}
        return replace(refusal.message, params={**refusal.message.params, **vague})
    return None


def _what_follows(game: Game, attempt: str, move: Move) -> Message:
    """The game's own words for it, if it has any. Otherwise, what happens when the move is made in the example."""
    if game.rules.entry(key := f"allowed.then.{attempt}"):
        return game.rules.say(key)
    after = game.copy()
    after.play(move)
    if after.result and game.state.ender is None:  # after a knock, that would depend on who is still owed a turn
        return say("allowed.next.round_over")
    return say("allowed.next.discard" if after.state.phase == "discard" else "allowed.next.turn_over")
