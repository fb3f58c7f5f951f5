"""The conformance suite on our games, for every number of players and every house rule."""

from cardlab.testing import check_table
from tests.engine.tables import every_table


@every_table
def test_bots_finish_a_game_that_adds_up_replays_and_unwinds(name, players, options):
    assert check_table(name, players, options, seed=0) > 0
