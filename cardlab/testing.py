"""The conformance suite: what must hold in every game. We run it on ours, and you can run it on your own."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from cardlab.bots import make_bot
from cardlab.chance import Chance
from cardlab.errors import CardlabError, whole_number
from cardlab.game import Game
from cardlab.moves import Move
from cardlab.referee.judging import MoreNeeded, Report, judge
from cardlab.rules.register import make_rules
from cardlab.rules.trial import (
    check_legal_moves,
    check_message,
    check_move_made,
    check_result,
    explain_exception,
    require,
)
from cardlab.state import State
from cardlab.text.messages import NEUTRAL, say, text
from cardlab.text.narration import tell_game

__all__ = ["check_game"]

_BOTS = ("steady", "beginner", "random")
_MOST_MOVES, _MOST_ROUNDS = 1000, 100


def check_game(name: str, games: int = 1) -> str:
    """Have bots play so many `games` for each number of players and each house rule, and check every move.

    Returns a line that says what was checked. At the first fault it raises CardlabError, which says what went wrong
    and ends with the record of the game so far.
    """
    games = whole_number("games", games, 1, 1000)
    played = [(players, options, seed) for players, options in tables(name) for seed in range(games)]
    moves = sum(check_table(name, *table) for table in played)
    return text("conformance.passed", game=make_rules(name, {}).title, games=len(played), moves=moves)


def tables(name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Every number of players, with no house rule, with each one, and with all of them. The games are short."""
    rules = make_rules(name, {})
    specs = rules.option_specs()
    length = min(rules.options()[rules.length], 2 if rules.starting_lives else 3 * rules.best_value // 2)
    short = {rules.length: max(length, specs[rules.length].least or 1)}
    house_rules = {
        option: not spec.default if isinstance(spec.default, bool) else next(filter(None, spec.usual), spec.default)
        for option, spec in specs.items()
        if option != rules.length
    }
    for players in range(2, rules.most_players + 1):
        for chosen in ({}, *({option: value} for option, value in house_rules.items()), house_rules):
            yield players, short | chosen


def check_table(name: str, players: int, options: dict[str, Any], seed: int) -> int:
    """Check one whole game, and return the number of moves in it."""
    game = None
    try:
        game = Game(name, players, seed=1000 * seed + players, **options)
        return _check_whole_game(game)
    except Exception as fault:
        cause, title = explain_exception(fault), make_rules(name, {}).title
        if game is None:
            raise CardlabError(say("conformance.no_deal", game=title, cause=cause, options=str(options))) from fault
        raise CardlabError(say("conformance.failed", game=title, cause=cause, record=game.record())) from fault


def _check_whole_game(game: Game) -> int:
    bots = [make_bot(_BOTS[seat % len(_BOTS)], seed=seat) for seat in range(game.players)]
    chance, before_each_move = Chance(game.seed), []
    while True:
        while (seat := game.to_move) is not None:
            check_legal_moves(game.rules, game.state)
            _check_refusals(game, chance)
            _check_secrets(game, chance.between(0, game.players - 1))
            before_each_move.append(game.state)
            game.play(move := bots[seat].choose(game.view(seat)))
            check_move_made(game.rules, before_each_move[-1], move, game.state)
            require(len(game.rounds[-1].states) < _MOST_MOVES, "endless_round", moves=_MOST_MOVES)
        check_result(game.rules, game.rounds[-1].standing, game.state)
        _check_referee(game)
        if game.winner is not None:
            break
        require(game.round < _MOST_ROUNDS, "endless_game", rounds=_MOST_ROUNDS)
        game.deal()
    require(NEUTRAL.name(game.winner) in list(tell_game(game))[-1], "winner")
    require(_replays(game, before_each_move), "replays")
    return len(before_each_move)


def _replays(game: Game, before_each_move: list[State]) -> bool:
    """Whether the record gives the same game, which can then be undone move by move."""
    try:
        replayed = Game.from_record(game.record())
    except CardlabError:
        return False
    if (replayed.record(), replayed.hands) != (game.record(), game.hands):
        return False
    return all(replayed.undo() and replayed.state == state for state in reversed(before_each_move))


def _check_refusals(game: Game, chance: Chance) -> None:
    """A few moves that are not legal are refused, each with a reason."""
    legal, state = game.legal_moves(), game.state
    nearby = state.hand + game.rules.on_offer(state.layout) + state.stock[:1]
    for kind in game.rules.kinds:
        count = chance.between(0, min(3, len(nearby))) if kind in ("discard", "take", "swap") else 0
        if (move := Move(kind, tuple(chance.sample(nearby, count)))) not in legal:
            check_message("explain_refusal", game.rules.refusal(state, move))


def _check_secrets(game: Game, seat: int) -> None:
    """A seat's view names no card that is in the stock, or that another seat was dealt or drew and still holds."""
    view = game.view(seat)
    if view.result:  # as it would be, were a quiet 51 passed on
        return
    shown = {card for event in view.history for card in event.gained + event.move.cards}
    hidden = {card for other, hand in enumerate(game.hands) if other != seat for card in hand} | set(game.stock)
    leaked = (hidden - shown) & set(json.dumps(view.to_dict()).replace('"', " ").split())
    require(not leaked, "secret", seat=seat, cards=sorted(leaked))


def _check_referee(game: Game) -> None:
    rules, state, result = game.rules, game.state, game.result
    if rules.has_referee and result and not result.ran_out:
        report = Report(dict(enumerate(state.hands)), state.ender, frozenset(state.challengers))
        with suppress(MoreNeeded):  # the cards alone do not say, for example, whether a 51 was declared
            require(judge(rules, game.rounds[-1].standing, report).points == result.points, "referee")
