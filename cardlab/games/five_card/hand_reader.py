"""Reading a five-card hand from its owner's moves: which suit is being collected, and how many of it are held.

Each guess is a suit and a count, jokers included, and has a weight. A turn moves weight between guesses by how likely
a collector was to play it so. No guess is ever ruled out by style alone, since people play as they please.
"""

from bisect import bisect, bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate, combinations
from typing import Final

from cardlab.bitmasks import CARD, JOKER_BITS, SHIFTS, SUIT, bits_of
from cardlab.chance import Chance
from cardlab.strategy.evidence import Evidence, Turn, pick
from cardlab.strategy.habits import Habits
from cardlab.strategy.style import Style
from cardlab.view import SeatView

Guess = tuple[int, int]  # a suit's bits with the jokers', and a count
_SUITS: Final = tuple(SUIT << shift | JOKER_BITS for shift in SHIFTS)
_WAITING: Final = 6  # in place of a count: a flush that could have gone out, and did not
_DEALT: Final = {2: 0.58, 3: 0.37, 4: 0.045, 5: 0.002}  # the longest suit of five cards
_CHANGES_SUIT: Final = {2: 0.07, 3: 0.005}  # on a draw, to each other suit
_ODD: Final = 0.03  # the weight of a move that makes no sense for a guess
_TRIES: Final = 40


class SuitReader:
    """`value` gives a flush's value, and `least_call` is the least that the rules let anyone go out with."""

    def __init__(
        self,
        view: SeatView,
        evidence: Evidence,
        seat: int,
        habits: Habits,
        value: Callable[[int], int],
        least_call: int,
    ) -> None:
        self._value, self._least_call = value, least_call
        self._known, self._unseen = evidence.known[seat], evidence.unseen
        self._hidden = 5 - self._known.bit_count()
        turns = evidence.turns[seat]
        self._said = turns[-1].kind if turns and view.phase == "answer" else ""
        self._earlier = view.challengers.index(seat) if seat in view.challengers else 0
        self._pools = {suit: (bits_of(evidence.unseen & suit), bits_of(evidence.unseen & ~suit)) for suit in _SUITS}

        weights = {(suit, count): weight for suit in _SUITS for count, weight in _DEALT.items()}
        for _ in range(2 * evidence.earlier_laps):  # twice as many, to allow for trades
            weights = self._after(weights, Turn("draw", 0), 1.0)
        waits = habits.waits(least_call)
        for turn in turns:
            if turn.kind in ("draw", "discard", "take", "swap"):
                weights = self._after(weights, turn, waits)
        claims = self._said in ("call", "challenge")
        counts = (5, _WAITING) if claims else range(2, _WAITING + 1)
        self._guesses = [
            (suit, count) for suit in _SUITS for count in counts if self._fits(suit, count, evidence.unseen)
        ]
        self._running = list(accumulate([weights.get(guess, 0.0) + 1e-6 for guess in self._guesses]))
        self._flushes = self._list_flushes(weights) if claims else []
        self._flush_values = [value for value, _, _ in self._flushes]
        self._flush_weights = [0.0, *accumulate([weight for _, _, weight in self._flushes])]

    def _list_flushes(self, weights: dict[Guess, float]) -> list[tuple[int, int, float]]:
        """Every flush that might be held, lowest first: its value, its cards and its weight."""
        flushes = []
        for suit in (suit for suit in _SUITS if not self._known & ~suit):
            hands = [self._known | sum(cards) for cards in combinations(self._pools[suit][0], self._hidden)]
            weight = weights.get((suit, 5), 0.0) + weights.get((suit, _WAITING), 0.0) + 1e-6
            flushes += [(self._value(hand), hand, weight / len(hands)) for hand in hands]
        return sorted([flush for flush in flushes if flush[0] < 51 or self._said == "challenge"])

    def _after(self, weights: dict[Guess, float], turn: Turn, waits: float) -> dict[Guess, float]:
        after: dict[Guess, float] = {}
        total = 0.0
        for (suit, count), weight in weights.items():
            if count >= 5:
                weight *= waits if count == 5 else max(waits, 0.7)
                count = _WAITING
            for guess, odds in (self._trading if turn.gained else self._drawing)(suit, count, turn):
                after[guess] = after.get(guess, 0.0) + weight * odds
                total += weight * odds
        return {guess: weight / total for guess, weight in after.items()}

    def _drawing(self, suit: int, count: int, turn: Turn) -> Iterator[tuple[Guess, float]]:
        size, wanted = turn.offered.bit_count(), (turn.offered & suit).bit_count()
        passed_up = count < 5 and wanted and (size == 5 or min(count, 5 - size) + wanted > count)
        odds = 3 * _ODD if passed_up else 1.0
        hit = ((self._unseen & suit).bit_count() + 1) / (self._unseen.bit_count() + 4)
        height = (CARD[turn.given].points - 2) / 9 if turn.given else 0.45
        if turn.given & suit:  # which makes sense only as the lowest of six
            lowest = 14 * (1 - height) * (1 - height) * (1 - height) + 0.3
            yield (suit, count), odds * (hit * lowest if count >= 5 else _ODD)
        elif count >= 5:
            yield (suit, count), 1 - hit * bool(turn.given)
        else:  # the more spare cards there are, the lower is the one thrown
            yield (suit, count + 1), odds * hit * (1 + (0.55 - height) * 0.45 * (4 - count))
            yield (suit, count), odds * (1 - hit) * (1 + (0.55 - height) * 0.45 * (5 - count))
        for other in _SUITS if count in _CHANGES_SUIT else ():
            if other != suit and not turn.given & other:
                yield (other, 3), odds * _CHANGES_SUIT[count]

    def _trading(self, suit: int, count: int, turn: Turn) -> Iterator[tuple[Guess, float]]:
        size, held = turn.given.bit_count(), min(count, 5)
        given, gained = (turn.given & suit).bit_count(), (turn.gained & suit).bit_count()
        now = max(min(held - given + gained, 5), 2)
        odds = 1.0 if now > held or (now == 5 and gained) else 0.15 if now == held and gained else _ODD
        yield (suit, count if now == held else now), odds * (1.0 if given == max(held + size - 5, 0) else _ODD)
        for other in _SUITS if held <= 3 else ():
            for kept in (1, 2):
                now = (turn.gained & other).bit_count() + kept
                if other != suit and not turn.given & other and kept + size <= 5 and now > held:
                    yield (other, now), 0.35 if held == 2 or kept == 1 else 0.12

    def _fits(self, suit: int, count: int, free: int) -> bool:
        inside = min(count, 5) - (self._known & suit).bit_count()
        outside = self._hidden - inside
        return 0 <= inside <= (free & suit).bit_count() and 0 <= outside <= (free & ~suit).bit_count()

    def hand(self, chance: Chance, free: int, style: Style) -> int:
        """A hand from the known and the `free` cards."""
        hand = self._claimed(chance, free, style) if self._flushes else 0
        return hand or self._guessed(chance, free, style)

    def _claimed(self, chance: Chance, free: int, style: Style) -> int:
        """For a player who has called or challenged: a flush good enough for that, or else the best one possible."""
        least = style.challenge_at + style.caution * self._earlier
        least = max(style.call_at, self._least_call) if self._said == "call" else least
        running, taken = self._flush_weights, ~(free | self._known)
        first = bisect_left(self._flush_values, min(least, self._flush_values[-1]))
        for _ in range(_TRIES):
            point = running[first] + chance.fraction() * (running[-1] - running[first])
            hand = self._flushes[bisect(running, point, hi=len(running) - 1) - 1][1]
            if not hand & taken:
                return hand
        return next((hand for _, hand, _ in reversed(self._flushes) if not hand & taken), 0)

    def _guessed(self, chance: Chance, free: int, style: Style) -> int:
        """For any other player. A flush so good that they would have gone out is dealt again, a few times."""
        fraction, running, guesses = chance.fraction, self._running, self._guesses
        best, least_over, again = 0, 999, False
        suit = count = 0
        for tries in range(_TRIES if guesses else 0):
            if not again:
                suit, count = guesses[bisect(running, fraction() * running[-1], hi=len(running) - 1)]
                if not self._fits(suit, count, free):
                    continue
            inside = min(count, 5) - (self._known & suit).bit_count()
            ins, outs = self._pools[suit]
            hand = self._known | pick(fraction, ins, free, inside) | pick(fraction, outs, free, self._hidden - inside)
            over = self._value(hand) - self._most(style, count) if count >= 5 else 0
            if over <= 0:
                return hand
            if over < least_over:
                best, least_over = hand, over
            if tries >= 4:
                break
            again = True
        return best or self._known | pick(fraction, bits_of(free), free, self._hidden)

    def _most(self, style: Style, count: int) -> int:
        most = max(style.call_at, self._least_call) + 1 if count == _WAITING else 50
        return min(most, style.challenge_at - 1) if self._said == "pass" else most
