"""Look through simulated rounds for positions in which one move is clearly best, and add them to a file of finds.

    python -m tools.puzzles.mine FINDS GAME COUNT

It stops once FINDS holds COUNT finds of that game. Stop it whenever you like: it goes on from its last find.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardlab import Game
from cardlab.chance import Chance
from cardlab.puzzles.scenario import Scenario, plan_of
from cardlab.rules.base import Rules
from cardlab.strategy.rollout import rollout_of
from cardlab.strategy.style import Style
from cardlab.view import SeatView
from tools.puzzles.trial import SURE, Line, Trial

Find = dict[str, Any]
WORLDS = 5000  # of the confirming search. The expert tries at most 336.
_PLAYERS = (2, 3, 3, 3, 4, 4)
_LATE = 0.4  # the share of rounds that are played late in a game
_LONGEST = 60  # moves. A longer story is too much to read.
_LOOKS = {"turn": 0.5, "discard": 0.35, "answer": 1.0, "declare": 1.0}  # the share of positions that are screened
_KIND_SHARE = 1 / 22  # no kind of find may be much more of the whole than this


def scenarios(name: str, seed: int) -> Iterator[tuple[Scenario, SeatView]]:
    """Some positions of one round, in random order. Its players follow the rules of thumb, with varied thresholds."""
    chance = Chance("mine", name, seed)
    players = chance.choice(_PLAYERS)
    game = Game(name, players, seed=seed)
    rollout = rollout_of(game.rules)
    usual = rollout.usual_style(players)
    styles = [usual._replace(call_at=chance.choice([usual.call_at, *rollout.priors.calls])) for _ in range(players)]
    totals = _late_totals(game.rules, styles, chance) if chance.fraction() < _LATE else ()
    scenario, found = Scenario(name, players, seed, (), totals), []
    while game.to_move is not None and len(scenario.moves) < _LONGEST:
        view = game.view(game.to_move)
        pointless = view.phase == "answer" and not view.rules.value(view.hand)
        if len(view.legal_moves) > 1 and not pointless and chance.fraction() < _LOOKS[view.phase]:
            found.append((scenario, replace(view, totals=totals or view.totals)))
        move = rollout.choose(view, styles[view.seat])
        game.play(move)
        scenario = scenario._replace(moves=(*scenario.moves, move))
    yield from chance.shuffled(found)[:8]


def _late_totals(rules: Rules, styles: list[Style], chance: Chance) -> tuple[int, ...]:
    """The totals of a simulated game, before the last round that everybody played."""
    rollout, standing = rollout_of(rules), rules.opening_standing(len(styles))
    while True:
        world = rollout.deal(chance, styles, chance.between(0, len(styles) - 1))
        world.totals = standing.totals
        after = rules.standing_after(standing, rollout.play_out(world))
        if after.playoff or len(after.playing) < len(styles):
            return standing.totals
        standing = after


def screen(view: SeatView, chance: Chance, full: set[str]) -> str | None:
    """A cheap search of the likely moves. It gives the kind of puzzle that this may be, unless that kind is `full`."""
    rules, rollout = view.rules, rollout_of(view.rules)
    late = view.totals != rules.opening_standing(len(view.hands)).totals
    trial = Trial(view, chance, counting=late)
    usual = rollout.choose(view, trial.usual)
    lines = [Line(move, trial.usual.call_at) for move in dict.fromkeys([usual, *rollout.candidates(view)])]
    for worlds, doubt in ((40, 0.3), (80, 0.0), (240, -0.7)):
        trial.extend(lines, worlds)
        best, *rest = sorted(lines, key=trial.mean, reverse=True)
        rivals = [line for line in rest if trial.gap(best, line).mean > trial.matters]
        others = [line for line in rest if plan_of(view, line.move) != plan_of(view, best.move)]
        if not rivals:
            return None
        for line in others or rivals[-1:]:
            gap = trial.gap(best, line)
            if gap.mean + doubt * gap.error < 1.8 * trial.matters:
                return None
        rival = (others or rivals)[0]
        if late and all(trial.counts(line)["level"] <= trial.counts(best)["level"] for line in others):
            return None  # the score must be the point
        features = {
            "surprise": usual in [line.move for line in rivals],
            "complete": rules.is_complete(view.hand),
            "completes": rules.is_complete(view.hand_after(best.move)),
            "changes": rules.main_suit(view.hand_after(best.move)) != rules.main_suit(view.hand),
            "spare": not others,
            "last": view.caller is not None,
            "late": late,
        }
        kind = " ".join([best.move.kind, rival.move.kind, *(name for name, holds in features.items() if holds)])
        telling = any(features[name] for name in ("surprise", "changes", "spare", "late"))
        if best.move.cards and rival.move.kind != rules.way_out and not telling:
            kind = "plain"  # take the card of your suit, or throw away the odd one
        if kind in full:
            return None
    return kind


def best_lines(view: SeatView, chance: Chance, worlds: int) -> list[Line]:
    """Every legal move, the best first, each with the goal that suits it, so that none is badly followed up."""
    trial, calls = Trial(view, chance), rollout_of(view.rules).priors.calls
    lines = [Line(move, trial.usual.call_at) for move in view.legal_moves]
    trial.extend(lines, max(worlds // 8, 2))
    lines.sort(key=trial.mean, reverse=True)
    close = [line for line in lines if _in_doubt(trial, lines[0], line)][:8]
    close += [line for line in lines if line not in close and (not line.move.cards or line == lines[1])]
    goals = {trial.usual.call_at} | (
        set() if view.caller is not None else {calls[1], calls[len(calls) // 2], calls[-2]}
    )
    trial = Trial(view, chance)
    trial.extend([Line(line.move, goal) for line in close for goal in sorted(goals)], worlds)
    tuned = [max((Line(line.move, goal) for goal in sorted(goals)), key=trial.mean) for line in close]
    return sorted(tuned, key=trial.mean, reverse=True) + [line for line in lines if line not in close]


def _in_doubt(trial: Trial, best: Line, line: Line) -> bool:
    gap = trial.gap(best, line)
    return gap.mean - SURE * gap.error < 3 * trial.matters


def weigh(view: SeatView, lines: list[Line], chance: Chance, worlds: int) -> Trial:
    """The long search. A move that is far behind `lines[0]` is dropped early, but never the runner-up."""
    trial, running = Trial(view, chance, counting=True), lines
    for share in (0.05, 0.15, 0.8):
        trial.extend(running, max(round(share * worlds), 2))
        rival = [line for line in lines if plan_of(view, line.move) != plan_of(view, lines[0].move)][:1]
        running = [line for line in running if line in rival or _in_doubt(trial, lines[0], line)]
    return trial


def confirm(scenario: Scenario, view: SeatView, worlds: int) -> Find | None:
    """The best move is chosen first, and then measured in fresh worlds, so that luck in choosing cannot flatter it."""
    labels = (scenario.game, scenario.seed, len(scenario.moves))
    lines = best_lines(view, Chance("choose", *labels), max(worlds // 12, 2))
    trial, best = weigh(view, lines, Chance("confirm", *labels), worlds), lines[0]
    gaps = {line: trial.gap(best, line) for line in lines}
    right = [line for line, gap in gaps.items() if gap.mean - SURE * gap.error < trial.matters]
    if len(right) == len(lines) or any(plan_of(view, line.move) != plan_of(view, best.move) for line in right):
        return None
    rated = [
        {"move": str(line.move), "goal": line.goal, "worlds": gap.count, "worth": round(trial.mean(line), 2)}
        | {"cost": round(gap.mean, 2), "error": round(gap.error, 2), **trial.counts(line)}
        for line, gap in gaps.items()
    ]
    where = scenario._asdict() | {"moves": [str(move) for move in scenario.moves]}
    return where | {"unit": trial.utility.unit, "rated": rated, **trial.glimpse()}


def read_finds(path: Path) -> list[Find]:
    """A last line that was cut off, when the miner was stopped, is left out."""
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    finds = []
    for line in lines:
        try:
            finds.append(json.loads(line))
        except ValueError:
            continue
    return finds


def mine(path: Path, name: str, count: int, worlds: int = WORLDS, first_seed: int = 1) -> None:
    """At most one find comes from a round, so the game and the seed name it."""
    finds = [find for find in read_finds(path) if find["game"] == name]
    kinds = Counter(find["kind"] for find in finds)
    seed = max([first_seed - 1, *(find["seed"] for find in finds)])
    while (total := sum(kinds.values())) < count:
        seed += 1
        full = {kind for kind, times in kinds.items() if times > 2 + _KIND_SHARE * total * (1 + ("surprise" in kind))}
        for scenario, view in scenarios(name, seed):
            kind = screen(view, Chance("screen", name, seed, len(scenario.moves)), full)
            if kind and (find := confirm(scenario, view, worlds)):
                kinds[kind] += 1
                with path.open("a", encoding="utf-8") as file:
                    file.write("\n" + json.dumps(find | {"kind": kind}))
                print(f"{total + 1} of {count}: seed {seed}, {kind}", flush=True)
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("finds", type=Path)
    parser.add_argument("game")
    parser.add_argument("count", type=int)
    parser.add_argument("--worlds", type=int, default=WORLDS, help="the length of the confirming search")
    parser.add_argument("--first-seed", type=int, default=1)
    given = parser.parse_args()
    mine(given.finds, given.game, given.count, given.worlds, given.first_seed)


if __name__ == "__main__":
    main()
