"""The puzzles that come with cardlab. A game's file is read when it is first needed. See docs/puzzles.md."""

import json
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from string import ascii_letters
from typing import Any, NamedTuple

from cardlab.cards import in_order
from cardlab.errors import CardlabError
from cardlab.game import Game
from cardlab.moves import Move
from cardlab.puzzles.puzzle import Hunch, Outlook, Puzzle, Rating
from cardlab.puzzles.scenario import Scenario
from cardlab.text.messages import say

VERSION = 1
FOLDER = Path(__file__).with_name("data")
GAMES = ("chinese-51", "wushiyi-fen", "thirty-one")  # the daily puzzle is from the first
FILES = tuple(f"puzzles/data/{game}.json" for game in GAMES)  # from the top of the package


class Entry(NamedTuple):
    """A puzzle as it is filed. Its round is replayed only when it is opened."""

    game: str
    number: int  # the seed of its deal
    grade: str
    themes: tuple[str, ...]
    row: dict[str, Any]

    @property
    def id(self) -> str:
        return f"{self.game}-{self.number}"

    def open(self) -> Puzzle:
        row, game, moves = self.row, Game(self.game, self.row["players"], seed=self.number), []
        for letter in row["moves"]:
            moves.append(_lettered(game.legal_moves())[letter])
            game.play(moves[-1])
        scenario = Scenario(self.game, row["players"], self.number, tuple(moves), tuple(row["totals"]))
        legal, outlooks = _lettered(game.legal_moves()), [Outlook(*figures) for figures in row["outlooks"]]
        ratings = [
            Rating(legal[letter], cost, letter in row["right"], outlooks[place] if place < len(outlooks) else None)
            for place, (letter, cost) in enumerate(zip(row["ranking"], row["costs"], strict=True))
        ]
        return Puzzle(scenario, self.grade, self.themes, tuple(ratings), Hunch(*row["hunch"]))


def _lettered(moves: Iterable[Move]) -> dict[str, Move]:
    """The letters do not depend on the order in which the rules list the moves, or a take its cards."""
    tidy = (Move("take", in_order(move.cards)) if move.kind == "take" else move for move in moves)
    return dict(zip(ascii_letters, sorted(tidy, key=_spelling), strict=False))


def _spelling(move: Move) -> tuple[str, ...]:
    return (move.kind, *(sorted(move.cards) if move.kind == "take" else move.cards))


def _row_of(puzzle: Puzzle) -> dict[str, Any]:
    scenario = puzzle.scenario
    game, path = scenario._replace(moves=()).replay(), ""

    def letter_of(move: Move) -> str:
        return next(letter for letter, legal in _lettered(game.legal_moves()).items() if legal == move)

    for move in scenario.moves:
        path += letter_of(move)
        game.play(move)
    ratings = sorted(puzzle.ratings, key=lambda rating: rating.outlook is None)
    return {
        "seed": scenario.seed,
        "players": scenario.players,
        "totals": scenario.totals,
        "moves": path,
        "grade": puzzle.grade,
        "themes": puzzle.themes,
        "ranking": "".join(letter_of(rating.move) for rating in ratings),
        "right": "".join(letter_of(rating.move) for rating in ratings if rating.right),
        "costs": [rating.cost for rating in ratings],
        "outlooks": [rating.outlook for rating in ratings if rating.outlook],
        "hunch": puzzle.hunch,
    }


def write_entries(path: Path, puzzles: Sequence[Puzzle]) -> None:
    rows = ",\n".join(json.dumps(_row_of(puzzle), separators=(",", ":")) for puzzle in puzzles)
    path.write_text(f'{{"version":{VERSION},"puzzles":[\n{rows}\n]}}\n', "utf-8")


def read_entries(path: Path) -> tuple[Entry, ...]:
    """The file is named for its game."""
    content = json.loads(path.read_text("utf-8"))
    if content["version"] != VERSION:
        raise CardlabError(say("puzzles.other_version", path=str(path), version=content["version"], known=VERSION))
    return tuple(Entry(path.stem, row["seed"], row["grade"], tuple(row["themes"]), row) for row in content["puzzles"])


@cache
def entries(game: str) -> tuple[Entry, ...]:
    return read_entries(FOLDER / f"{game}.json")


def find(id: str) -> Entry | None:
    game = id.rpartition("-")[0]
    return next((entry for entry in entries(game) if entry.id == id), None) if game in GAMES else None


def daily(day: date) -> Entry:
    """The file holds whole weeks, each from Monday to Sunday. After the last, it begins again."""
    weeks = entries(GAMES[0])
    return weeks[(day.toordinal() - 1) % len(weeks)]
