"""A call and its answers."""

from collections.abc import Sequence
from typing import Any

from cardlab.errors import error, whole_number
from cardlab.rules.register import make_rules
from cardlab.teaching.hand_builder import HandLike
from cardlab.text.messages import Seat, Text, seats
from cardlab_widgets.drawing.board import house_rules_in_force, tell
from cardlab_widgets.exercises.explorers.contest import ContestExplorer, go_out
from cardlab_widgets.exercises.situations.position import Position


class Challenge(Position):
    """A round that has ended with `caller`'s call: the `challengers` challenged, and everyone else passed.

    The `game` is Chinese 51 or a variant of it.
    Hands are given as for a Position, whose questions about a finished round can all be asked.
    """

    def __init__(
        self,
        hands: Sequence[HandLike],
        challengers: Sequence[int] = (),
        *,
        game: str = "chinese-51",
        caller: int = 0,
        totals: Sequence[int] | None = None,
        seed: int = 0,
        names: Sequence[str] | None = None,
        **house_rules: Any,
    ) -> None:
        if isinstance(hands, str) or not isinstance(hands, Sequence):
            raise error("hands_not_list")
        rules = make_rules(game, house_rules)  # before Position, which would take a stray `layout` for its own
        if "challenge" not in rules.kinds:
            raise error("author.not_in_game", what="Challenge", game=rules.title)
        whole_number("caller", caller, 0, max(len(hands) - 1, 0))
        super().__init__(
            *hands, game=game, players=len(hands), to_move=caller, totals=totals, seed=seed, names=names, **house_rules
        )
        if not isinstance(challengers, Sequence):
            raise error("author.challengers", value=repr(challengers))
        for seat in challengers:
            if whole_number("A challenger", seat, 0, len(hands) - 1) == caller:
                raise error("author.caller_challenges", seat=seat)
            if not self.game.hands[seat]:
                raise error("author.out_challenges", seat=seat)
        go_out(self.game, challengers)
        if challengers and not self.game.state.challengers:
            raise error("author.nothing_to_challenge", best=rules.best_value)

    def _story(self) -> list[Text]:
        state, rules = self.game.state, self.game.rules
        key = "many" if len(state.challengers) > 1 else "one" if state.challengers else "none"
        if state.result and state.result.reason == "fifty-one":
            key = "fifty_one"
        told = rules.say(f"questions.called.{key}", caller=Seat(state.ender or 0), challengers=seats(state.challengers))
        return [*house_rules_in_force(rules), tell(told)]

    def explore(self, id: str | None = None) -> ContestExplorer:
        """Change the hands, the challengers and the tie rule, and step through the scoring."""
        return ContestExplorer(self.game, id)
