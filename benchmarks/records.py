"""How the time to read a record grows with its length, up to the limit of 1 MB."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from timeit import repeat

from cardlab import CardlabError, Game
from cardlab.record import MOST_BYTES

FACTOR, MOST_GROWTH = 8, 12
OPENING = "cardlab record 1\ngame chinese-51\nplayers 2\nrule target 999999999\nround 1\nstarter 0\n"
DECK = "deck AH 2S KH 3S QH 4S JH 5S 10H 6S 2C\n"


def many_rounds(size: int) -> str:
    rounds = (f"round {n}\n{DECK}{1 - n % 2}: discard 2C\n{1 - n % 2}: declare\n" for n in range(2, size // 80))
    return f"{OPENING}{DECK}0: discard 2C\n0: declare\n{''.join(rounds)}"


def one_long_round(size: int) -> str:
    lap = "1: take 2S\n0: take 2C\n1: take AH\n0: take 2S\n1: take 2C\n0: take AH\n"
    return f"{OPENING}{DECK.replace('QH', 'QD')}0: discard AH\n{lap * (size // len(lap) - 3)}"


SHAPES: dict[str, Callable[[int], str]] = {
    "many rounds": many_rounds,
    "one long round": one_long_round,
    "one long line of cards (refused)": lambda size: f"{OPENING}deck {'A♠' * (size // 4 - 50)}",
    "one long name (refused)": lambda size: "cardlab record 1\nname 0 " + '"\\' * (size // 2 - 50),
}


def refuse(text: str) -> None:
    with suppress(CardlabError):
        Game.from_record(text)


def main() -> None:
    met = True
    for name, make in SHAPES.items():
        read = refuse if "refused" in name else Game.from_record
        short, long = (
            min(repeat(partial(read, make(size)), number=1, repeat=3)) for size in (MOST_BYTES // FACTOR, MOST_BYTES)
        )
        print(
            f"{name}: {long:.2f} s for 1 MB, {long / short:.1f} times that for 1/{FACTOR} (target: under {MOST_GROWTH})"
        )
        met &= long / short < MOST_GROWTH
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
