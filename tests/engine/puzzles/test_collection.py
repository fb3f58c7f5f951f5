"""The puzzles that come with cardlab, and the file that they are kept in."""

from collections import Counter
from datetime import date, timedelta

import pytest

from cardlab import CardlabError
from cardlab.puzzles.collection import FOLDER, GAMES, daily, entries, find, read_entries, write_entries
from cardlab.puzzles.puzzle import GRADES, THEMES
from cardlab.puzzles.scenario import plan_of
from tools.puzzles.build import is_plain


@pytest.mark.parametrize(("game", "least"), [*zip(GAMES, (365, 60, 60), strict=True)])
def test_every_puzzle_rates_each_legal_move_and_has_one_right_plan(game, least):
    assert len({entry.id for entry in entries(game)}) >= least
    plain = 0
    for entry in entries(game):
        puzzle = entry.open()
        view, right = puzzle.view, [rating.move for rating in puzzle.ratings if rating.right]
        assert Counter(rating.move for rating in puzzle.ratings) == Counter(view.legal_moves), entry.id
        assert {plan_of(view, move) for move in right} == {plan_of(view, puzzle.best.move)}, entry.id
        assert (puzzle.best.right, puzzle.best.cost, puzzle.rival.right) == (True, 0, False), entry.id
        assert all(rating.cost >= 1 for rating in puzzle.ratings if not rating.right), entry.id
        plain += is_plain(puzzle)
    assert plain < 0.15 * least


@pytest.mark.parametrize("game", GAMES)
def test_the_puzzles_are_varied(game):
    themes = Counter(theme for entry in entries(game) for theme in entry.themes)
    grades = Counter(entry.grade for entry in entries(game))
    assert {*themes} <= {*THEMES}
    assert len(themes) >= 5
    assert all(grades[grade] > len(entries(game)) / 8 for grade in GRADES)


def test_no_daily_puzzle_comes_twice_in_a_year_and_each_week_gets_harder():
    monday = date(2027, 1, 4)
    year = [daily(monday + timedelta(days)) for days in range(371)]
    assert len({entry.id for entry in year}) == 371
    for week in range(0, 371, 7):
        grades = [GRADES.index(entry.grade) for entry in year[week : week + 7]]
        assert (grades[0], grades[-1], grades) == (0, 2, sorted(grades))
    assert daily(date.min).game == daily(date.max).game == "chinese-51"


@pytest.mark.parametrize("id", ["", "chinese-51", "chinese-51-0", "poker-3", "../data/thirty-one-2"])
def test_an_unknown_id_finds_nothing(id):
    assert find(id) is None


def test_a_file_is_written_back_as_it_was_read_and_a_newer_one_is_refused(tmp_path):
    path = tmp_path / "thirty-one.json"
    write_entries(path, [entry.open() for entry in entries("thirty-one")])
    assert path.read_text("utf-8") == (FOLDER / path.name).read_text("utf-8")
    path.write_text('{"version": 2}')
    with pytest.raises(CardlabError, match="version 2"):
        read_entries(path)
