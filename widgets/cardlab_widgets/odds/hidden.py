"""Experiments on a position whose hidden cards are dealt afresh, to fit the moves seen."""

from collections.abc import Sequence

from cardlab import Move
from cardlab.bitmasks import cards_of
from cardlab.cards import SUITS
from cardlab.chance import Chance
from cardlab.errors import error, whole_number
from cardlab.rules.base import Rules
from cardlab.strategy.rollout import World, rollout_of
from cardlab.strategy.sampling import Sampler
from cardlab.strategy.style import Style
from cardlab.strategy.utility import lead_of
from cardlab.text.messages import Seat, Text, capitalised, say
from cardlab.view import SeatView
from cardlab_widgets.core.scene.board import Board
from cardlab_widgets.drawing.board import draw_board, move_label, tell
from cardlab_widgets.odds.experiment import Experiment

CHARACTERS = {"hare": 0, "fox": 40, "owl": 44, "crane": 47}


def describe_bot(rules: Rules, name: Text, style: Style, challenges: bool = False) -> Text:
    way = say(f"odds.ways.{rules.way_out}")
    key = "odds.character." + ("from" if style.call_at else "at_once") + "_challenging" * challenges
    return say(key, name=name, goes_out=way, least=style.call_at, challenge=style.challenge_at)


class _Redealing(Experiment):
    trials_are = "redeals"
    trials_in_a_tick = 120

    def __init__(self, view: SeatView, board: Board, kind: str, **words: object) -> None:
        self._view, self.board, self._rollout = view, board, rollout_of(view.rules)
        style = self._rollout.usual_style(4)  # whatever the table, so that one bet can be compared with the next
        self._sampler = Sampler(view, [style] * len(view.hands))
        self.story = [describe_bot(view.rules, say("odds.everyone"), style, "challenge" in view.rules.kinds)]
        said = (view.rules.say(f"odds.{kind}.{part}", **words) for part in ("ask", "hint", "title"))
        self.prompt, self.hint, self.title = map(tell, said)
        self.working = [say("odds.cannot_count")]

    def _face_up(self, world: World) -> Board:
        hands = [cards_of(hand) for hand in world.hands]
        return draw_board(self._view, face_up=hands, totals="total" in self.board["seats"][0], moved=False)


class Choosing(_Redealing):
    """What each move comes to: the lead that it gains, or in a game of lives the chance of losing a life."""

    def __init__(self, view: SeatView, board: Board, moves: Sequence[Move]) -> None:
        self.lowest_wins = view.rules.starting_lives > 0
        super().__init__(view, board, "safest" if self.lowest_wins else "richest")
        self._moves, self.arms, self.subject = moves, [move_label(move) for move in moves], [*map(str, moves)]
        self.measure, self.trials_in_a_tick = "chance" if self.lowest_wins else "points", 200 // (len(moves) + 1)

    def trial(self, chance: Chance) -> Sequence[float]:
        world, playing = self._sampler.world(chance), len(self._view.playing)
        endings = [self._rollout.play_out(world, move) for move in self._moves]
        return [points[0] < 0 if self.lowest_wins else lead_of(0, points, playing) for points in endings]

    def illustrate(self, chance: Chance) -> tuple[Board, list[Text]]:
        world, lines = self._sampler.world(chance), list[Text]()
        for label, move in zip(self.arms, self._moves, strict=True):
            points = self._rollout.play_out(world, move)
            scores = [say("odds.scores", who=Seat(seat), points=points[seat]) for seat in self._view.playing]
            key = "odds.ended.points" if not self.lowest_wins else f"odds.ended.{'lost' if points[0] else 'safe'}"
            lines.append(tell("odds.after", label=label, line=say(key, scores=scores)))
        return self._face_up(world), lines


class Reading(_Redealing):
    """What another seat is likely to hold. It is `about` the seat's main "suit", or whether it has a "flush"."""

    def __init__(self, view: SeatView, board: Board, seat: int, about: str) -> None:
        if whole_number("seat", seat, 1, len(view.hands) - 1) not in view.playing:
            raise error("author.out_challenges", seat=seat)
        super().__init__(view, board, f"their_{about}", who=Seat(seat), one_short=view.rules.hand_size - 1)
        self._seat, self._by_suit, self.subject = seat, about == "suit", [seat, about]
        names = [f"view.suits.{suit}" for suit in SUITS] if self._by_suit else ["odds.a_flush", "odds.no_flush"]
        self.arms = [capitalised(say(name)) for name in names]

    def trial(self, chance: Chance) -> Sequence[float]:
        rules, hand = self._view.rules, cards_of(self._sampler.world(chance).hands[self._seat])
        if self._by_suit:
            suit = rules.main_suit(hand)
            return [suit == other for other in SUITS]
        return [rules.is_flush(hand), not rules.is_flush(hand)]

    def illustrate(self, chance: Chance) -> tuple[Board, list[Text]]:
        return self._face_up(self._sampler.world(chance)), [say("odds.one_way")]
