"""Likely mistakes about who loses a life."""

from cardlab.games.lives.rules import LivesRules
from cardlab.teaching.mistakes import ScoreMistakes, reasons, score_mistakes
from cardlab.text.messages import Message, Seat

_MOST_LIVES_GUESSED = 5


@score_mistakes.register(LivesRules)
class LivesMistakes(ScoreMistakes):
    def hint(self, seat: int) -> Message:
        return self.rules.say("questions.losers.hint")

    def why(self, seat: int) -> Message:
        return self.rules.say(f"mistakes.fates.{self._fate(seat)}", who=Seat(seat), value=self.result.values[seat])

    def _fate(self, seat: int) -> str:
        is_knocker, lost = seat == self.state.ender, self.result.points[seat]
        lowest = self.step("lowest", "tied")
        if lowest is None:  # somebody holds 31
            return "holds_31" if not lost else "knocker_and_31" if is_knocker else "others_lose"
        if seat not in lowest.seats:
            return "not_lowest"
        if not lost:
            return "all_out" if self.step("all_out") else "spared"
        if self.step("tied"):
            return "knocker_ties" if is_knocker else "ties_with_spared" if self.step("knocker_spared") else "ties_lose"
        return "knocker_pays" if self.step("knocker_pays") else "knocker_lowest" if is_knocker else "lowest"

    def wrong_numbers(self, seat: int) -> dict[float, Message]:
        before, lost = self.state.totals[seat], self.result.points[seat]
        near = [before, before - 1] if lost else [before, before - 1, before - 2]
        too_many = range(before + 1, max(before + 1, _MOST_LIVES_GUESSED) + 1)
        return {
            **reasons(self.rules, ((lives, "one_life") for lives in range(before - 1))),
            **{lives: self.why(seat) for lives in near if lives >= 0},
            **reasons(self.rules, ((lives, "never_regained") for lives in too_many)),
        }
