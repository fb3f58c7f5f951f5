"""A round, as it was set up and with its moves so far, in a link."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from cardlab import Game
from cardlab.cards import spell
from cardlab.errors import error, whole_number
from cardlab.rules.base import Rules
from cardlab.rules.register import make_rules
from cardlab_widgets.core.safe_json import read_json
from cardlab_widgets.sandbox.draft import Draft
from cardlab_widgets.tables.levels import LEVELS

LINK_VERSION = 2
_FIELDS = {"1": 8, "2": 11}  # how many follow each version
_POSITION_FIELDS = 8
_LONGEST_LINK, _LONGEST_BOX = 8000, 400
_BY_HAND = "me"
_PLAY, _EDIT, _EDIT_AND_FILL = "play", "edit", "edit-fill"
_SHOWN, _HIDDEN = "shown", "hidden"


class Shared(NamedTuple):
    """What a link holds: a round in play or a position that is being set up, who plays it, and what is on show."""

    position: Game | Draft
    bots: Mapping[int, str]  # by seat
    face_up: bool


def write_link(shared: Shared) -> str:
    """Only letters, digits and * . - _ are used, so no chat program will mangle it."""
    position, bots, face_up = shared
    if isinstance(position, Game):
        fields, players, screen = _write_game(position), position.players, _PLAY
    else:
        fields, players = _write_draft(position), position.players
        screen = _EDIT_AND_FILL if position.fill else _EDIT
    seats = [bots.get(seat, _BY_HAND) for seat in range(players)]
    return "*".join([str(LINK_VERSION), *fields, _join(seats), screen, _SHOWN if face_up else _HIDDEN])


def read_link(link: str) -> Shared:
    version, *fields = link.split("*")
    if version.isascii() and version.isdecimal() and len(version) < 9 and int(version) > LINK_VERSION:
        raise error("link.newer")
    if len(fields) != _FIELDS.get(version) or len(link) > _LONGEST_LINK:
        raise error("link.cut_short")
    if version == "1":
        return Shared(_read_game(fields), {}, True)
    *fields, who, screen, hands = fields
    seats, players = who.split("."), fields[1].count(".") + 1
    known = {*seats} <= {_BY_HAND, *LEVELS} and screen in (_PLAY, _EDIT, _EDIT_AND_FILL) and hands in (_SHOWN, _HIDDEN)
    if not known or len(seats) != players:
        raise error("link.cut_short")
    position = _read_game(fields) if screen == _PLAY else _read_draft(fields, fill=screen == _EDIT_AND_FILL)
    return Shared(position, {seat: bot for seat, bot in enumerate(seats) if bot != _BY_HAND}, hands == _SHOWN)


def same_position(link: str, other: str) -> bool:
    """Whether two written links differ at most in who plays and what is on show. A saved one may be version 1."""

    def position(link: str) -> list[str]:
        fields = link.split("*")[1:]
        return [*fields[:_POSITION_FIELDS], fields[-2] if len(fields) > _POSITION_FIELDS else _PLAY]

    return position(link) == position(other)


def _join(items: Iterable[object]) -> str:
    return ".".join(str(item).replace(" ", "-") for item in items)


def changed_options(rules: Rules) -> dict[str, Any]:
    usual = make_rules(rules.name, {}).options()
    return {name: value for name, value in rules.options().items() if value != usual[name]}


def _write_options(rules: Rules) -> str:
    return _join(f"{name}-{json.dumps(value)}" for name, value in changed_options(rules).items())


def _read_rules(name: str, options: str) -> Rules:
    try:
        changed = {key: read_json(value) for key, _, value in (o.partition("-") for o in options.split(".") if o)}
    except ValueError:
        raise error("link.cut_short") from None
    return make_rules(name, changed)


def _read_number(word: str) -> int:
    try:
        return int(word)
    except ValueError:
        raise error("link.cut_short") from None


# A round in play


def _write_game(game: Game) -> list[str]:
    played = game.rounds[-1]
    opening = played.states[0]
    cards = [_join(map(spell, opening.hands)), _join([spell(opening.layout)]), _join([spell(opening.stock)])]
    moves = _join(event.move for event in played.events)
    return [game.name, *cards, _join(opening.totals), _write_options(game.rules), moves, str(opening.seat)]


def _read_game(fields: list[str]) -> Game:
    name, hands, layout, stock, totals, options, moves, seat = fields
    numbers, to_move = [_read_number(total) for total in totals.split(".")], _read_number(seat)
    rules = _read_rules(name, options).options()
    game = Game.position(
        name, hands.split("."), layout=layout, stock=stock, to_move=to_move, totals=numbers, seed=0, **rules
    )
    for move in filter(None, moves.split(".")):
        game.play(move.replace("-", " "))
    return game


def last_round(game: Game) -> Game:
    """The round in play as a game of its own, as a link would give it."""
    return _read_game(_write_game(game))


# A position that is being set up. It may be unfinished or mistyped, so the link holds the text of its boxes.


def _escape(typed: str) -> str:
    return _join([re.sub("[^A-Za-z0-9 ]", lambda sign: "_" + sign[0].encode().hex("_").upper(), typed)])


def _unescape(word: str) -> str:
    typed = unquote(word.replace("-", " ").replace("_", "%"))
    if len(typed) > _LONGEST_BOX:
        raise error("link.cut_short")
    return typed


def _write_draft(draft: Draft) -> list[str]:
    readable = draft.readable()
    *hands, layout, stock = (
        _escape(spell(readable[place]) if place in readable else draft.typed(place)) for place in draft.places
    )
    table = [_join(hands), layout, stock, _escape(draft.totals)]
    return [draft.game, *table, _write_options(draft.rules), "", str(draft.to_move)]


def _read_draft(fields: list[str], fill: bool) -> Draft:
    name, hands, layout, stock, totals, options, moves, seat = fields
    if moves:
        raise error("link.cut_short")
    seats = {f"seat-{number}": hand for number, hand in enumerate(hands.split("."))}
    cards = {place: _unescape(word) for place, word in (seats | {"layout": layout, "stock": stock}).items()}
    rules, to_move = _read_rules(name, options), whole_number("to_move", _read_number(seat), 0, len(seats) - 1)
    return Draft(name, rules.options(), len(seats), cards, fill, _unescape(totals), to_move)
