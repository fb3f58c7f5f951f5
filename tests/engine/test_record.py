from pathlib import Path

import pytest

from cardlab import CardlabError, Game
from tests.engine.positions import CLUBS_45, SPADES_40, position

SAVED = (Path(__file__).parents[1] / "data" / "record-v1.txt").read_text()
TYPED = """cardlab record 1
game chinese-51
players 2
round 1
hand 0 AH KH QH JH 2C
hand 1 3S 4S 5S 6S 7S
layout 10H
stock 4D 5D
0: take 2C
0: declare
"""


def test_a_version_1_record_keeps_opening():
    game = Game.from_record(SAVED)
    assert (game.round, game.totals, game.winner) == (2, [46, 35, 79], 2)
    assert game.record() == SAVED


def test_the_decks_in_a_record_outrank_its_seed():
    assert Game.from_record(SAVED.replace("seed 11", "seed 12")).totals == Game.from_record(SAVED).totals


def test_a_position_with_a_seat_out_replays():
    game = position(SPADES_40, "", CLUBS_45, totals=[510, 3, 510], to_move=2, moves="call, pass")
    assert Game.from_record(game.record()).winner == 2


@pytest.mark.parametrize(
    "retyped",
    [
        "\ufeff" + TYPED.replace("\n", "\r\n"),
        TYPED.upper(),
        "Friday's game\n\n" + TYPED.replace("\n", "   # a remark\n\n"),
        TYPED.replace("H", "♥").replace(": ", " "),
        TYPED.replace("game ", "game: ").replace("hand 0", "Hand 0:"),
    ],
)
def test_a_record_reads_the_same_as_people_type_it(retyped):
    assert Game.from_record(retyped).record() == Game.from_record(TYPED).record()
    assert Game.from_record(retyped).totals == [102, 25]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("record 1", "record 2", "Line 1: .*newer cardlab"),
        ("cardlab record 1", "", "not a cardlab record"),
        ("chinese-51", "poker", "Line 2: There is no game"),
        ("players 2", "players two", "Line 3: 'two' should be a whole number"),
        ("players 2", "", "Line 1: A 'players' line"),
        ("players 2", "players 2\nplayers 3", "Line 4: 'players' has been given"),
        ("players 2", "players 2\nrule lives 3", "Line 4: 'lives' is not a house rule"),
        ("round 1", "round 2", "Line 4: This should be round 1"),
        ("JH 2C", "JH 1C", "Line 5: '1C' is not a card"),
        ("hand 1", "hand 2", "Line 6: 'hand 2' does not belong"),
        ("0: take", "1: take", "Line 9: It is the turn of Seat 0"),
        ("take 2C", "take 2C AH", "Line 9: You must take the whole layout"),
        ("0: declare", "round 2", "Line 10: This round is not over"),
        ("0: declare", "0: declare\n1: draw", "Line 11: The round is over"),
        ("0: declare", "0: declare\nround 2\nstarter 0", "Line 12: This round is started by Seat 1"),
    ],
)
def test_a_wrong_record_gets_its_line_and_cause(old, new, complaint):
    with pytest.raises(CardlabError, match=complaint):
        Game.from_record(TYPED.replace(old, new))


NAMED = "cardlab record 1\ngame thirty-one\nplayers 2\nseed 1\n{}\nround 1\n"


@pytest.mark.parametrize("name", ["Ann", "# 1", '"Al" \\', ": round 2", "李雷", "👩‍🚀", "x" * 40])
def test_a_name_comes_back_as_it_was(name):
    assert Game.from_record(Game("thirty-one", names=[name, "Bo"]).record()).names == [name, "Bo"]


def test_a_typed_name_needs_no_quotes_and_keeps_its_case():
    assert Game.from_record(NAMED.format("NAME 1: Mary Jo  # late")).names == ["Seat 0", "Mary Jo"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("name 2 Ann", "from 0 to 1"),
        ("name Ann", "from 0 to 1"),
        ("name 0", "needs a name"),
        ('name 0 "Ann', "must close with one"),
        ('name 0 "A\\u001b[2J"', "one line of ordinary text"),
        ("name 0 " + "x" * 41, "at most 40"),
        ("name 0 Seat 1", "Two players are called"),
    ],
)
def test_a_bad_name_gets_its_line(line, cause):
    with pytest.raises(CardlabError, match=f"Line 5: .*{cause}"):
        Game.from_record(NAMED.format(line))
