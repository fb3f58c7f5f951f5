"""Some cards on their own, and the exercises that can be set on them."""

from typing import Any

from cardlab.art import cards_picture
from cardlab.cards import CardsLike, read_cards
from cardlab.errors import error
from cardlab.rules.register import make_rules
from cardlab_widgets.exercises.explorers.hand import HandExplorer
from cardlab_widgets.exercises.situations.hand_tasks import HandTasks
from cardlab_widgets.exercises.situations.house_rules import options_in_force
from cardlab_widgets.exercises.tasks.exercise import Exercise


class Hand:
    """Cards to be valued in a `game`: a whole hand to count, more to choose from, or fewer to build on."""

    def __init__(self, cards: CardsLike = "", *, game: str = "chinese-51", **house_rules: Any) -> None:
        self._rules = make_rules(game, options_in_force(game, house_rules))
        self.cards = self._rules.check_cards(read_cards(cards))

    @property
    def tasks(self) -> HandTasks:
        return HandTasks(self._rules, self.cards)

    def __repr__(self) -> str:
        return f"<Hand {' '.join(self.cards)}>"

    def _repr_svg_(self) -> str | None:
        return cards_picture(self.cards)

    def explore(self, id: str | None = None) -> HandExplorer:
        """Build any hand from the pack, and watch it being counted."""
        if len(self.cards) > self._rules.hand_size:
            raise error("author.too_many_cards", most=self._rules.hand_size, count=len(self.cards))
        return HandExplorer(self._rules, self.cards, id)

    def predict_value(self, id: str, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """What is this hand worth?"""
        return Exercise(id, self.tasks.value(), hint, ask)

    def pick_hand(
        self, id: str, *, value: int | None = None, hint: str | None = None, ask: str | None = None
    ) -> Exercise:
        """Pick the hand that is worth most, or any worth exactly `value`."""
        return Exercise(id, self.tasks.pick(value), hint, ask)

    def pick_counting(self, id: str, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """In a game such as Thirty-One, where only the best suit counts: which cards count?"""
        return Exercise(id, self.tasks.counting(), hint, ask)

    def pick_joker(self, id: str, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """In Wushiyi Fen: which cards do this hand's jokers stand for?"""
        return Exercise(id, self.tasks.joker(), hint, ask)
