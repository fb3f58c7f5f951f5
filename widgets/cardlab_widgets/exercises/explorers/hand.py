"""Building a hand from the pack, and watching it being counted."""

from dataclasses import dataclass
from typing import ClassVar

from cardlab import Card
from cardlab.cards import Cards, read_cards, spell, without
from cardlab.rules.base import Rules
from cardlab.text.messages import say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.scene import Button, Event, Feedback, Scene
from cardlab_widgets.core.scene.board import Board, Row, faces
from cardlab_widgets.drawing.board import house_rules_in_force, tell
from cardlab_widgets.drawing.counting import being_counted
from cardlab_widgets.drawing.pack import draw_pack

_COUNT_PAUSE = 420


@dataclass
class HandState:
    hand: str  # the cards' names


class HandExplorer(Presenter):
    """`value` is the hand, as text."""

    kind: ClassVar[str] = "hand"
    can_be_prepared = True
    state: HandState

    def __init__(self, rules: Rules, cards: Cards, id: str | None) -> None:
        super().__init__(id)
        self.state, self.origin = HandState(spell(cards)), spell(cards)
        self._rules, self._count = rules, rules.hand_size  # how many cards have been added up so far

    @property
    def value(self) -> str:
        return spell(self._hand)

    @property
    def _hand(self) -> Cards:
        return read_cards(self.state.hand)

    def resume(self) -> None:
        if len(self._rules.check_cards(self._hand)) > self._rules.hand_size:
            raise ValueError("The hand has too many cards.")

    def draw(self) -> Scene:
        rules, hand, size = self._rules, self._hand, self._rules.hand_size
        row = Row(zone="hand", label=say("questions.your_hand"), cards=faces(hand), places=size)
        scene = Scene(
            label=say("explore.label"),
            story=house_rules_in_force(rules),
            prompt=say("explore.hand.more" if len(hand) < size else "explore.hand.change", count=size - len(hand)),
            board=Board(rows=[row], tap=["hand"], caption=say("explore.hand.so_far", count=len(hand), size=size)),
            pack=draw_pack(rules, hand),
            tools=[Button(name="clear", label=say("explore.hand.clear"), off=not hand)],
        )
        if len(hand) == size:
            row["cards"], points = being_counted(rules, hand, self._count), list(rules.counting(hand).values())
            if any(points) and self._count < len(points):
                running = sum(points[: self._count])
                scene["board"]["caption"], scene["busy"] = say("explore.hand.counting", value=running), _COUNT_PAUSE
            else:
                value = rules.value(hand)
                scene["board"]["caption"] = say("explore.hand.worth", value=value)
                lines = [tell(rules.explain_value(hand))]
                if value == rules.best_value:
                    lines.append(tell(rules.say("explore.hand.best")))
                scene["feedback"] = Feedback(tone="right" if value else "info", lines=[*lines])
        return scene

    @on("tick")
    def _count_a_card(self) -> None:
        self._count += 1

    @on("clear")
    def _clear(self) -> None:
        self.state.hand = ""

    @on("tap")
    def _tap(self, event: Event) -> None:
        hand, card = self._hand, Card(str(event.value))
        if card in hand:
            self.state.hand = spell(without(hand, [card]))
        elif len(hand) < self._rules.hand_size:
            self.state.hand, self._count = spell((*hand, card)), 1
        else:
            self.notice = Feedback(tone="info", lines=[say("explore.hand.full")])
