"""The games, by name."""

from collections.abc import Mapping
from typing import Any

from cardlab.cards import CardsLike, read_cards
from cardlab.errors import CardlabError, error
from cardlab.rules.base import Rules
from cardlab.rules.inspection import faults_of
from cardlab.text.messages import say

GAMES: dict[str, type[Rules]] = {}


def is_ours(game: type[Rules]) -> bool:
    return game.__module__.startswith("cardlab.") and hasattr(game, "name")


def register_game[GameClass: type[Rules]](game: GameClass) -> GameClass:
    """Make a game known by its `name` to `Game`, the bots and the widgets. Use it as a class decorator.

    A faulty game is not registered: CardlabError lists what is wrong with it. Registering a name again replaces the
    earlier game, so that a notebook's cell can be run twice, but the built-in games cannot be replaced.
    """
    if not (isinstance(game, type) and issubclass(game, Rules)):
        raise CardlabError(say("own_game.not_rules", value=repr(game)))
    if not is_ours(game):  # ours are checked by the tests, and not again at every import
        if faults := faults_of(game, [other for other in GAMES.values() if is_ours(other)]):
            raise CardlabError(say("own_game.faulty", game=game.__name__, faults=faults))
        if game.name in GAMES and is_ours(GAMES[game.name]):
            raise CardlabError(say("own_game.name_taken", game=game.__name__, name=repr(game.name)))
    GAMES[game.name] = game
    return game


def make_rules(game: str, options: Mapping[str, Any]) -> Rules:
    if not isinstance(game, str) or game not in GAMES:
        raise error("unknown_game", name=repr(game), known=list(GAMES))
    known = GAMES[game].option_specs()
    for name in options:
        if name not in known:
            raise error("unknown_rule", name=repr(name), game=game, known=sorted(known))
    return GAMES[game](**options)


def hand_value(game: str, cards: CardsLike, **house_rules: Any) -> float:
    """What a hand is worth in `game`: an int, but for the 30.5 of three of a kind."""
    rules = make_rules(game, house_rules)
    return rules.value(rules.check_hand(read_cards(cards)))
