"""The moments of a turn at the layout. What is allowed depends on the hand, and on the size of the layout."""

from cardlab.game import Game
from cardlab.games.five_card.rules import FiveCardRules
from cardlab.teaching.moments import Moment, Questions, start_of_turn


@start_of_turn.register(FiveCardRules)
class FiveCardMoment(Moment):
    def questions(self) -> Questions:
        questions: Questions = {"moment": ("turn", "drawn", "done"), "hand": ("mixed", "flush", "best")}
        if self.moment == "turn":
            questions["layout"] = tuple(range(self.rules.layout_places + 1))
        return questions

    def layout_size(self) -> int:
        return min(self.layout, self.rules.layout_places) if self.moment == "turn" else 1

    def rival_starts(self) -> bool:
        return False

    def lead_up(self) -> list[str]:
        """A finished turn is really played, since it may end on a hand that can be declared."""
        return ["draw", f"discard {self.suit('S')[0]}"] if self.moment == "done" else super().lead_up()

    def attempts(self, game: Game) -> dict[str, str]:
        return super().attempts(game) | ({"declare": "declare"} if self.moment == "done" else {})
