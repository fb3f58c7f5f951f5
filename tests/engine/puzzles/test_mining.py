"""The scripts that find, build and recheck puzzles, with very short searches."""

from dataclasses import replace

from cardlab.puzzles.collection import entries, read_entries, write_entries
from tools.puzzles.build import puzzle_from
from tools.puzzles.mine import mine, read_finds
from tools.puzzles.recheck import recheck


def test_mining_goes_on_after_being_cut_off_and_its_finds_become_puzzles(tmp_path):
    path, out = tmp_path / "finds", tmp_path / "chinese-51.json"
    mine(path, "chinese-51", 1, worlds=100)
    (first,) = read_finds(path)
    path.write_text(path.read_text() + '\n{"game": "chin')
    mine(path, "chinese-51", 2, worlds=100)
    finds = read_finds(path)
    assert finds[0] == first
    assert [find["seed"] > first["seed"] for find in finds] == [False, True]
    puzzles = [puzzle_from(find) for find in finds]
    write_entries(out, puzzles)
    assert [entry.open().ratings for entry in read_entries(out)] == [puzzle.ratings for puzzle in puzzles]


def test_a_recheck_confirms_a_right_answer_and_catches_a_wrong_one():
    puzzle = next(
        entry for entry in entries("chinese-51") if entry.themes == ("answer",) and entry.grade == "easy"
    ).open()
    assert recheck(puzzle, seed=1, worlds=200) == (True, True)
    backwards = tuple(rating._replace(right=not rating.right) for rating in puzzle.ratings)
    assert recheck(replace(puzzle, ratings=backwards), seed=1, worlds=200) == (False, False)
