import subprocess
import sys
from itertools import islice

import pandas
import pytest

from cardlab import CardlabError
from cardlab.simulation import simulate, simulate_rounds

BOTS = ["steady", "beginner", "steady"]


@pytest.mark.parametrize("game", ["chinese-51", "wushiyi-fen", "thirty-one"])
def test_the_rows_make_a_table_that_adds_up_to_the_summary(game):
    how = {"games": 4, "seed": 2, "workers": 1}
    table, summary = pandas.DataFrame(simulate_rounds(game, BOTS, **how)), simulate(game, BOTS, **how)
    rounds = table.groupby(["game", "round"])
    assert rounds.ngroups == summary.rounds
    assert set(rounds.started.sum()) == {1}
    assert rounds.went_out.sum().max() == 1
    assert table.challenged.any() == (game == "chinese-51")
    for player, score in enumerate(summary.scores):
        own = table[table.player == player]
        assert own[own.won_game].game.nunique() == score.wins
        assert own.points.sum() / summary.rounds == pytest.approx(score.points_per_round)
        assert set(own.seat) == {0, 1, 2}


def test_games_are_played_only_as_rows_are_read_but_arguments_are_checked_at_once():
    first, second = islice(simulate_rounds("thirty-one", BOTS, games=10**12, workers=1, lives=5), 2)
    assert (first.seat, second.seat, first.total) == (0, 1, 5 + first.points)
    with pytest.raises(CardlabError, match="games"):
        simulate_rounds("thirty-one", BOTS, games=0)


def test_the_command_prints_the_same_rows_from_two_workers():
    command = [sys.executable, "-m", "cardlab", "simulate", "thirty-one", *BOTS, "--games=3", "--format=rounds"]
    printed = subprocess.run([*command, "--workers=2"], capture_output=True, text=True, check=True).stdout
    rows = list(simulate_rounds("thirty-one", BOTS, games=3, workers=1))
    assert printed.splitlines() == [",".join(map(str, row)) for row in [rows[0]._fields, *rows]]
