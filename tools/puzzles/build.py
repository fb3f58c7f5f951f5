"""Choose puzzles from a file of finds, tag and grade them, and write the files that come with cardlab.

python -m tools.puzzles.build FINDS
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from cardlab.bitmasks import cards_of
from cardlab.cards import SUITS, without
from cardlab.chance import Chance
from cardlab.moves import Move
from cardlab.probability.counting import of_suit
from cardlab.puzzles.collection import FOLDER, GAMES, write_entries
from cardlab.puzzles.explanation import CAUSES, reasons_against
from cardlab.puzzles.puzzle import GRADES, Hunch, Outlook, Puzzle, Rating
from cardlab.puzzles.scenario import Scenario, plan_of
from cardlab.strategy.coach.effects import kept_after
from cardlab.strategy.rollout import rollout_of
from cardlab.strategy.sampling import Sampler
from cardlab.strategy.style import Style
from cardlab.strategy.utility import Utility
from cardlab.view import SeatView
from tools.puzzles.mine import Find, read_finds
from tools.puzzles.trial import MATTERS, SURE

COUNTS = dict(zip(GAMES, (57 * 7, 70, 70), strict=True))
_TEMPTING = 4  # how many wrong moves keep an outlook, besides those that share the best move's plan
_WORLDS = 200  # for guessing what is in the stock
_CLEAR_SUIT = 0.7
_ANSWER_SHARE = 1 / 3
_LOW_STOCK = 4
_NARROW, _WIDE = 3, 12  # a lead over the rival move, as a multiple of the least loss that counts


def puzzle_from(find: Find) -> Puzzle | None:
    """None if every move is near enough to the best."""
    moves = tuple(map(Move.parse, find["moves"]))
    scenario = Scenario(find["game"], find["players"], find["seed"], moves, tuple(find["totals"]))
    view = scenario.view()
    best, *rest = _ratings(find, view)
    if not (wrong := [rating for rating in rest if not rating.right]):
        return None
    wrong.sort(key=lambda rating: (_implausibility(view, best.move, rating.move), rating.cost))
    kept = [
        rating
        if place < _TEMPTING or plan_of(view, rating.move) == plan_of(view, best.move)
        else rating._replace(outlook=None)
        for place, rating in enumerate(wrong)
    ]
    ratings = (best, *kept, *(rating._replace(outlook=None) for rating in rest if rating.right))
    puzzle = Puzzle(scenario, "", (), ratings, _hunch(find, view, best.move, wrong[0].move))
    when_level = Move.parse(max(find["rated"], key=lambda rated: rated["level"])["move"])
    score_matters = puzzle.is_late and not puzzle.rating(when_level).right
    puzzle = replace(puzzle, themes=tuple(themes_of(puzzle, score_matters)))
    return replace(puzzle, grade=grade_of(puzzle))


def _ratings(find: Find, view: SeatView) -> Iterator[Rating]:
    """A move with the best plan is right too, unless its spare cards surely cost a third of what the plan gains."""
    plan = plan_of(view, Move.parse(find["rated"][0]["move"]))
    others = [rated["cost"] for rated in find["rated"] if plan_of(view, Move.parse(rated["move"])) != plan]
    bar = max(MATTERS[find["unit"]], min(others, default=0) / 3)
    for rated in find["rated"]:
        move = Move.parse(rated["move"])
        right = plan_of(view, move) == plan and rated["cost"] - SURE * rated["error"] < bar
        averages = (_rounded(rated[name]) for name in Outlook._fields[:2])
        outlook = Outlook._make([*averages, *(round(100 * rated[name]) for name in Outlook._fields[2:])])
        yield Rating(move, _rounded(max(rated["cost"], 0), 1), right, outlook)


def _simple_moves(view: SeatView) -> list[Move]:
    """What two players do who follow the rules of thumb: one with the tuned thresholds, and one with middling ones."""
    rollout = rollout_of(view.rules)
    usual, middle = rollout.usual_style(len(view.playing)), rollout.priors.middle
    return [rollout.choose(view, style) for style in (usual, Style(middle, middle))]


def _implausibility(view: SeatView, best: Move, move: Move) -> int:
    """0 for a simple player's move. 2 for one that gives up a card of its own suit, or trades for nothing."""
    if move in _simple_moves(view):
        return 0
    if not move.cards or plan_of(view, move) == plan_of(view, best):
        return 1
    rules, after = view.rules, view.hand_after(move)
    wasteful = of_suit(without(move.cards, view.layout), rules.main_suit(after))
    idle = view.phase == "turn" and rules.promise(after) <= rules.promise(view.hand)
    return 2 if wasteful or idle else 1


def _hunch(find: Find, view: SeatView, best: Move, rival: Move) -> Hunch:
    seats, stock = find["seats"], []
    following = seats[(view.seat + 1) % len(seats)]
    hands = [kept_after(view, move) for move in (best, rival)]
    if len(set(map(view.rules.main_suit, hands))) > 1 and not any(map(view.rules.is_complete, hands)):
        sampler, chance = Sampler(view), Chance("stock", find["seed"])
        suits = Counter(card.suit for _ in range(_WORLDS) for card in cards_of(sum(sampler.world(chance).stock)))
        stock = [round(suits[suit] / _WORLDS) for suit in SUITS]
        if abs(suits[view.rules.main_suit(hands[0])] - suits[view.rules.main_suit(hands[1])]) < _WORLDS:
            stock = []  # less than a card apart
    return Hunch(
        danger=None if find["danger"] is None else round(100 * find["danger"]),
        ready=round(100 * max(seat["complete"] for number, seat in enumerate(seats) if number != view.seat)),
        suit=following["suit"] if following["sure"] >= _CLEAR_SUIT else "",
        stock=stock,
    )


def _rounded(number: float, places: int = 2) -> float:
    return round(number) if abs(number) >= 10 else round(number, places if abs(number) < 1 else 1)


def themes_of(puzzle: Puzzle, score_matters: bool) -> Iterator[str]:
    """The most telling theme comes first, since it gives the hint."""
    view, rules, moves = puzzle.view, puzzle.view.rules, (puzzle.best.move, puzzle.rival.move)
    kinds, hands = {move.kind for move in moves}, [kept_after(view, move) for move in moves]
    reasons = [reason.name for reason in reasons_against(puzzle, puzzle.rival)]
    ours, theirs = (of_suit(hand, rules.main_suit(hand)) for hand in hands)
    two_suits = rules.main_suit(hands[0]) != rules.main_suit(hands[1])
    holds = {
        "score": score_matters,
        "defence": any(name.startswith("feeds") for name in reasons[:1]),
        "last": view.phase in ("turn", "discard") and (view.caller is not None or view.stock_size <= _LOW_STOCK),
        "suit": two_suits and (len(theirs) >= len(ours) or rules.main_suit(ours) != rules.main_suit(view.hand)),
        "stop": bool(kinds & {rules.way_out, "declare"}),
        "answer": view.phase == "answer",
        "trade": view.phase == "turn" and bool(kinds & {"take", "swap", "pickup"}),
        "discard": view.phase == "discard",
        "jokers": any(not card.suit for card in (*view.hand, *view.layout)),
    }
    return (theme for theme, fits in holds.items() if fits)


def difficulty(puzzle: Puzzle) -> int:
    """A point for each simple player who misses it, for a narrow lead, and for a score to mind. A wide lead is −1."""
    if is_plain(puzzle):
        return -1
    misses = sum(not puzzle.rating(move).right for move in _simple_moves(puzzle.view))
    lead = min(rating.cost for rating in puzzle.ratings if not rating.right) / MATTERS[Utility(puzzle.view).unit]
    return misses + (lead < _NARROW) + ("score" in puzzle.themes) - (lead > _WIDE)


def grade_of(puzzle: Puzzle) -> str:
    return GRADES[min(max(difficulty(puzzle), 0), len(GRADES) - 1)]


def is_plain(puzzle: Puzzle) -> bool:
    """Whether it is only "take the card of your suit", or "throw away the odd card"."""
    view, best = puzzle.view, puzzle.best.move
    same_suit = view.rules.main_suit(kept_after(view, best)) == view.rules.main_suit(view.hand)
    obvious = all(puzzle.rating(move).right for move in _simple_moves(view))
    return bool(best.cards) and same_suit and obvious and not {"stop", "score", "defence"} & {*puzzle.themes}


def is_explained(puzzle: Puzzle) -> bool:
    """An exchange that does no more for the hand than its rival needs a reason in the cards, and not just a result."""
    view, best, rival = puzzle.view, puzzle.best.move, puzzle.rival.move
    reasons = {reason.name for reason in reasons_against(puzzle, puzzle.rival)}
    ours, theirs = (view.rules.promise(kept_after(view, move)) for move in (best, rival))
    return bool(reasons & {*CAUSES} if best.cards and ours <= theirs else reasons)


def _kind_of(puzzle: Puzzle) -> tuple[str, ...]:
    if is_plain(puzzle):
        return ("plain",)
    return (puzzle.best.move.kind, puzzle.rival.move.kind, puzzle.grade, *puzzle.themes[:1])


def choose(puzzles: Sequence[Puzzle], count: int) -> list[Puzzle]:
    """One of each kind in turn, so that only the commonest kinds are cut. A puzzle needs a theme, and a reason."""
    kinds: dict[tuple[str, ...], list[Puzzle]] = {}
    for puzzle in puzzles:
        if puzzle.themes and is_explained(puzzle):
            kinds.setdefault(_kind_of(puzzle), []).append(puzzle)
    answers = Counter[str]()

    def is_surplus(puzzle: Puzzle) -> bool:
        """So that no one kind of move, such as a draw, is the answer too often."""
        answers[puzzle.best.move.kind] += 1
        return answers[puzzle.best.move.kind] > _ANSWER_SHARE * count

    in_turn = [puzzle for turn in zip_longest(*kinds.values()) for puzzle in turn if puzzle]
    return sorted(in_turn, key=is_surplus)[:count]


def in_weeks(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """Whole weeks, each from easy to hard. Where it can, a day has another theme and answer than the days before."""
    ranked = sorted(Chance("weeks").shuffled(puzzles[: len(puzzles) // 7 * 7]), key=difficulty)
    weeks = len(ranked) // 7
    days = [Chance("day", day).shuffled(ranked[day * weeks : (day + 1) * weeks]) for day in range(7)]
    order: list[Puzzle] = []

    def sameness(puzzle: Puzzle) -> int:
        recent = order[-2:]
        return sum(
            (puzzle.themes[0] == other.themes[0]) + (puzzle.best.move.kind == other.best.move.kind) for other in recent
        )

    for day in days * weeks:
        order.append(min(day[:4], key=sameness))  # a wider choice would leave the commonest kinds for the last weeks
        day.remove(order[-1])
    return order


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("finds", type=Path)
    finds = read_finds(parser.parse_args().finds)
    found = {
        game: [puzzle for find in finds if find["game"] == game and (puzzle := puzzle_from(find))] for game in COUNTS
    }
    chosen = {game: in_weeks(choose(found[game], count)) for game, count in COUNTS.items()}
    if short := [
        f"{game} has {len(chosen[game])} of {count}" for game, count in COUNTS.items() if len(chosen[game]) < count
    ]:
        parser.error(f"Too few finds: {', '.join(short)}. Mine some more.")
    for game, puzzles in chosen.items():
        write_entries(FOLDER / f"{game}.json", puzzles)
        print(f"{game}: {len(puzzles)} of {len(found[game])} finds")
        print(" ", dict(Counter(puzzle.grade for puzzle in puzzles)))
        print(" ", dict(Counter(theme for puzzle in puzzles for theme in puzzle.themes)))
        print(" ", dict(Counter(puzzle.best.move.kind for puzzle in puzzles)))


if __name__ == "__main__":
    main()
