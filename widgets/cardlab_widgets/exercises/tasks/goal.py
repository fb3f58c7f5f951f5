"""What a learner is asked to bring about."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Literal

from cardlab import Game
from cardlab.cards import CardsLike, read_cards, without
from cardlab.errors import error, flag, whole_number
from cardlab.moves import KINDS
from cardlab.rules.base import Rules
from cardlab.state import MoveMade
from cardlab.text.messages import Message


@dataclass(frozen=True, kw_only=True)
class Goal:
    """Conditions that must all hold at the end of one of the learner's turns.

    play: a kind of move was made. sweep: a draw swept the layout. hold: these cards are in the hand.
    flush: it is all of one suit. value: it is worth this much or more. points: the round is over, with this many
    points or more. safe: it is over, with nothing lost. win: the game is won. For `value` and `points`, "best" means
    the most that can be reached.
    """

    play: str | None = None
    sweep: bool = False
    hold: CardsLike = ()
    flush: bool = False
    value: float | Literal["best"] | None = None
    points: int | Literal["best"] | None = None
    safe: bool = False
    win: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "hold", read_cards(self.hold))
        if self.play is not None and self.play not in KINDS:
            raise error("author.unknown_play", known=KINDS, value=repr(self.play))
        for name in ("sweep", "flush", "safe", "win"):
            flag(name, getattr(self, name))
        for name in ("value", "points"):
            wanted = getattr(self, name)
            is_half = name == "value" and isinstance(wanted, float) and wanted > 1 and wanted % 1 == 0.5  # such as 30½
            if wanted not in (None, "best") and not is_half:
                whole_number(name, wanted, least=1)
        if not self.conditions():
            raise error("author.empty_goal")

    def conditions(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self) if getattr(self, field.name)}

    @property
    def needs_result(self) -> bool:
        return self.win or self.safe or self.points is not None

    def describe(self, rules: Rules) -> Message:
        def in_words(name: str, wanted: object) -> Message:
            if name == "play" or wanted == "best":
                return rules.say(f"tasks.goals.{name}_{wanted}")
            return rules.say(f"tasks.goals.{name}", wanted=wanted)

        *first, last = (in_words(name, wanted) for name, wanted in self.conditions().items())
        return rules.say("tasks.goals.several", first=first, last=last) if first else last

    def shortfall(self, game: Game, made: Sequence[MoveMade]) -> Message | None:
        """The first condition that seat 0 has not met, after the moves it has `made`. "best" must be settled first."""
        hand, rules = tuple(game.hands[0]), game.rules
        value = rules.value(hand)
        if self.play and not any(event.move.kind == self.play for event in made):
            return rules.say("tasks.short.play", wanted=rules.say(f"tasks.goals.play_{self.play}"))
        if self.sweep and not any(event.swept for event in made):
            return rules.say("tasks.short.sweep")
        if missing := without(read_cards(self.hold), hand):
            return rules.say("tasks.short.hold", cards=missing)
        if not rules.is_flush(hand) and (self.flush or (self.value and not value)):
            return rules.say("tasks.short.mixed", hand=hand)
        if isinstance(self.value, int | float) and value < self.value:
            return rules.say("tasks.short.value", value=value)
        return self._shortfall_in_result(game, made) if self.needs_result else None

    def _shortfall_in_result(self, game: Game, made: Sequence[MoveMade]) -> Message | None:
        hand, result, rules = tuple(game.hands[0]), game.result, game.rules
        value, kept_quiet = rules.value(hand), any(event.secret for event in made[-1:])
        if not result:
            why = "kept_quiet" if kept_quiet else "not_out" if value or rules.is_complete(hand) else "not_out_mixed"
            return rules.say(f"tasks.short.{why}", value=value)
        if isinstance(self.points, int) and result.points[0] < self.points:
            count = rules.explain_worth(hand, "empty-stock") if result.ran_out else None
            why = "points_undeclared" if kept_quiet else "points_counted" if count else "points"
            return rules.say(f"tasks.short.{why}", points=result.points[0], count=count)
        if self.safe and result.points[0] < 0:
            return rules.say("tasks.short.safe", value=value, points=result.points[0])
        if self.win and game.winner != 0:
            return rules.say("tasks.short.win", total=game.totals[0], standing=rules.explain_standing(game.standing))
        return None
