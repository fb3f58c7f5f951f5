"""In a game of lives, play goes on after a knock, so it matters whether there has been one."""

from cardlab.games.lives.rules import LivesRules
from cardlab.teaching.moments import Moment, Questions, start_of_turn


@start_of_turn.register(LivesRules)
class LivesMoment(Moment):
    def questions(self) -> Questions:
        return super().questions() | ({"knocked": (False, True)} if "knock" in self.rules.kinds else {})
