"""Chinese 51 has two moments of its own: answering a call, and the starter's opening discard."""

from cardlab.cards import Cards
from cardlab.game import Game
from cardlab.games.chinese51.rules import Chinese51
from cardlab.games.five_card.moments import FiveCardMoment
from cardlab.teaching.moments import Questions, start_of_turn


@start_of_turn.register(Chinese51)
class Chinese51Moment(FiveCardMoment):
    rules: Chinese51

    def questions(self) -> Questions:
        questions = super().questions()
        questions["moment"] += ("called", "opening")
        if self.rules.value(self.cards("low")) < (self.rules.min_call or 0):
            questions["hand"] = ("mixed", "low", "flush", "best")
        return questions

    def own_hand(self) -> Cards:
        extra = self.suit("S")[3:4] if self.moment == "opening" else ()
        return super().own_hand() + extra

    def layout_size(self) -> int:
        return 0 if self.moment == "opening" else super().layout_size()

    def rival_starts(self) -> bool:
        return self.moment == "called"

    def lead_up(self) -> list[str]:
        return ["call"] if self.moment == "called" else super().lead_up()

    def attempts(self, game: Game) -> dict[str, str]:
        if self.moment == "called":
            return {"challenge": "challenge", "pass": "pass", "draw": "draw"}
        if self.moment == "opening":
            return {"discard_any": f"discard {game.state.hand[-1]}", "draw": "draw", "call": "call"}
        return super().attempts(game)
