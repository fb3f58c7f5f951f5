"""Every game, for every number of players and every house rule."""

import pytest

from cardlab.rules.register import GAMES

SHORT = {"target": 80, "lives": 2}
SETTINGS = {"stall_limit": 3, "min_call": 42}


def tables():
    for name, rules in GAMES.items():
        options = rules().options()
        short = {option: SHORT[option] for option in options if option in SHORT}
        house_rules = {option: SETTINGS.get(option, True) for option in options if option not in SHORT}
        for players in range(2, rules.most_players + 1):
            for chosen in ({}, *({option: value} for option, value in house_rules.items()), house_rules):
                yield pytest.param(name, players, short | chosen, id="-".join([name, str(players), *chosen]))


every_table = pytest.mark.parametrize(("name", "players", "options"), list(tables()))
