"""The question "Whose rules?", for a lesson that follows the answer."""

from typing import ClassVar

from cardlab import CardlabError
from cardlab.rules.register import make_rules
from cardlab.rules.rule_sets import STANDARD
from cardlab.text.messages import say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.scene import Event, Panel, Scene
from cardlab_widgets.drawing.rule_sets import ChosenRules, choose_set, chosen_set, rule_set_buttons


class WhoseRules(Presenter):
    """Lets the learner choose one of a game's named sets of house rules. `value` is the name of the set."""

    kind: ClassVar[str] = "whose-rules"
    traits = ("narrow", "no-done-mark")
    remembers = (ChosenRules,)
    follows_profile = True

    def __init__(self, game: str = "chinese-51") -> None:
        super().__init__(None)
        self._rules = make_rules(game, {})
        if not self._rules.rule_sets:
            raise CardlabError(say("rule_sets.faults.no_sets", game=self._rules.title))

    @property
    def value(self) -> str:
        return chosen_set(self.profile, self._rules) or STANDARD

    def draw(self) -> Scene:
        scene = Scene(prompt=say("rule_sets.whose.prompt"), actions=rule_set_buttons(self._rules, self.value))
        scene["panels"], scene["onward"] = [Panel(controls=[], note=say("rule_sets.whose.note"))], True
        return scene

    def note_profile(self) -> None:
        self.done = chosen_set(self.profile, self._rules) is not None

    @on("rule-set")
    def _choose(self, event: Event) -> None:
        choose_set(self.profile, self._rules, str(event.value))
        self.done = True
