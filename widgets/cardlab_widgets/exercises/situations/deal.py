"""A deal, and the exercises that can be set on it."""

from collections.abc import Sequence

from cardlab_widgets.drawing.naming import seat_names
from cardlab_widgets.exercises.explorers.deal import DealExplorer, open_round
from cardlab_widgets.exercises.situations.deal_tasks import DealTasks
from cardlab_widgets.exercises.situations.house_rules import options_in_force
from cardlab_widgets.exercises.tasks.exercise import Exercise


class Deal:
    """The deal of a round of any `game`. The learner is seat 0. `names` has a name for each seat."""

    def __init__(
        self,
        players: int = 3,
        *,
        game: str = "chinese-51",
        starter: int = 0,
        seed: int = 0,
        names: Sequence[str] | None = None,
    ) -> None:
        self.game = open_round(game, players, starter, seed, seat_names(names, players), **options_in_force(game, {}))

    @property
    def tasks(self) -> DealTasks:
        return DealTasks(self.game)

    def explore(self, id: str | None = None) -> DealExplorer:
        """Step or scrub through the deal, changing the number of players and the starter."""
        return DealExplorer(self.game, id)

    def choose_seat(self, id: str, card: int, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """Who gets this card, counting from 1? The last card dealt is -1."""
        return Exercise(id, self.tasks.seat(card), hint, ask)

    def pick_cards(self, id: str, seat: int = 0, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """With the top of the pack face up: which cards go to `seat`?"""
        return Exercise(id, self.tasks.cards(seat), hint, ask)

    def predict_cards(self, id: str, seat: int = 0, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """How many cards is `seat` dealt?"""
        return Exercise(id, self.tasks.count(seat), hint, ask)

    def predict_stock(self, id: str, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """How many cards are left for the stock?"""
        return Exercise(id, self.tasks.stock(), hint, ask)

    def choose_starter(self, id: str, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """Who starts the round after this one?"""
        return Exercise(id, self.tasks.starter(), hint, ask)
