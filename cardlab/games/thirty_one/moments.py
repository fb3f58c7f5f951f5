"""In Thirty-One, play goes on when the stock is empty, with a pass in place of the draw."""

from cardlab.games.lives.moments import LivesMoment
from cardlab.games.thirty_one.rules import ThirtyOne
from cardlab.teaching.moments import Questions, start_of_turn


@start_of_turn.register(ThirtyOne)
class ThirtyOneMoment(LivesMoment):
    def questions(self) -> Questions:
        return super().questions() | {"stock": (True, False)}
