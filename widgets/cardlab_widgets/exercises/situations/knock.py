"""A knock, and the showdown that follows it."""

from collections.abc import Sequence
from typing import Any

from cardlab.errors import error, whole_number
from cardlab.rules.register import make_rules
from cardlab.teaching.hand_builder import HandLike
from cardlab.text.messages import Seat, Text
from cardlab_widgets.drawing.board import house_rules_in_force, tell
from cardlab_widgets.exercises.explorers.contest import ContestExplorer, go_out
from cardlab_widgets.exercises.situations.position import Position


class Knock(Position):
    """A round that `knocker` has ended, in any `game` that has a knock. These are the hands at the showdown.

    Hands are given as for a Position, whose questions about a finished round can all be asked.
    """

    def __init__(
        self,
        hands: Sequence[HandLike],
        *,
        game: str,
        knocker: int = 0,
        totals: Sequence[int] | None = None,
        seed: int = 0,
        names: Sequence[str] | None = None,
        **house_rules: Any,
    ) -> None:
        if isinstance(hands, str) or not isinstance(hands, Sequence):
            raise error("hands_not_list")
        rules = make_rules(game, house_rules)
        if "knock" not in rules.kinds:
            raise error("author.not_in_game", what="Knock", game=rules.title)
        whole_number("knocker", knocker, 0, max(len(hands) - 1, 0))
        super().__init__(
            *hands, game=game, players=len(hands), to_move=knocker, totals=totals, seed=seed, names=names, **house_rules
        )
        if self.game.result:
            raise error("author.knock_and_31", best=rules.best_value)
        go_out(self.game)

    def _story(self) -> list[Text]:
        rules = self.game.rules
        return [*house_rules_in_force(rules), tell(rules.say("questions.knocked", who=Seat(self.game.starter)))]

    def explore(self, id: str | None = None) -> ContestExplorer:
        """Change the hands, and step through the scoring."""
        return ContestExplorer(self.game, id)
