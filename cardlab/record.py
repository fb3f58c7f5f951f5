"""A game as text, and back. The format is described in docs/formats.md."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from cardlab.cards import Cards, read_cards, spell
from cardlab.errors import CardlabError, error
from cardlab.names import check_name, check_names
from cardlab.rules.base import Rules
from cardlab.rules.register import GAMES, make_rules
from cardlab.spellings.cards import begins_with_card, check_words
from cardlab.spellings.moves import split_moves
from cardlab.spellings.records import (
    MOVE,
    OTHER,
    Line,
    first_word,
    named_move,
    on,
    read_integer,
    read_name,
    record_lines,
)
from cardlab.spellings.text import QUOTES, excerpt
from cardlab.state import Round, State
from cardlab.text.messages import NEUTRAL

VERSION = 1
MOST_BYTES = 1_000_000
_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_HEADING = ("game", "players", "seed", "name", "rule")
_DEAL = ("starter", "deck")
_POSITION = ("hand", "layout", "stock", "totals")
_MOST_WRAPS = 200
_MAY_WRAP = ("deck", "hand", "layout", "stock", MOVE)


class Replayable(Protocol):
    """What reading a record needs of `Game`, which imports this module."""

    @property
    def state(self) -> State: ...

    @property
    def starter(self) -> int: ...

    @property
    def names(self) -> list[str]: ...

    def deal(self, deck: Cards) -> None: ...

    def play(self, move: str) -> None: ...


def write_record(rules: Rules, seed: int, names: Sequence[str], rounds: Sequence[Round]) -> str:
    lines = [f"cardlab record {VERSION}", f"game {rules.name}", f"players {len(rounds[0].standing.totals)}"]
    lines.append(f"seed {seed}")
    lines += [f"name {seat} {json.dumps(name, ensure_ascii=False)}" for seat, name in enumerate(names)]
    for name, value in rules.options().items():
        if value is not None and (value is not False or rules.option_specs()[name].default):
            lines.append(f"rule {name} {'yes' if value is True else 'no' if value is False else value}")
    for number, played in enumerate(rounds, 1):
        if not played._written or played._written[0] is not played.states[-1]:
            played._written = played.states[-1], "\n".join(["", f"round {number}", *_round_lines(played)])
        lines.append(played._written[1])
    return "\n".join(lines) + "\n"


def _round_lines(played: Round) -> list[str]:
    lines = [f"starter {played.starter}"]
    if played.deck is None:
        opening = played.states[0]
        lines += [f"hand {seat} {spell(hand)}".rstrip() for seat, hand in enumerate(opening.hands)]
        lines += [f"layout {spell(opening.layout)}".rstrip(), f"stock {spell(opening.stock)}".rstrip()]
        lines.append(f"totals {' '.join(map(str, played.standing.totals))}")
    else:
        lines.append(f"deck {spell(played.deck)}")
    lines += [f"{event.seat}: {event.move}" for event in played.events]
    if result := played.states[-1].result:
        lines.append(f"# points {' '.join(map(str, result.points))}")
    return lines


def decode(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise error("record.too_long")
    return decode_text(data)


def decode_text(data: bytes) -> str:
    """A file's text. A byte that cannot be read becomes U+FFFD, which does no harm in a title or a comment."""
    return data.decode(json.detect_encoding(data), "replace")


@dataclass
class _Block:
    """The heading or one round: the line that opens it, its settings by name, and its moves."""

    opener: Line
    allowed: tuple[str, ...]
    settings: dict[str, Line] = field(default_factory=dict)
    moves: list[Line] = field(default_factory=list)

    def add_setting(self, line: Line) -> None:
        with on(line):
            if line.word == OTHER:
                raise _stray(line)
            if line.word == MOVE:
                raise error("record.early_move")
            if line.word not in self.allowed or self.moves:
                raise error("record.unexpected", word=repr(line.word))
            key = line.word
            if key in ("rule", "name", "hand") and (parts := first_word(line.rest)):
                key, line = f"{key} {parts[0]}", line._replace(rest=parts[1])
            if key in self.settings:
                raise error("record.repeated", word=key)
        self.settings[key] = line

    def required(self, name: str) -> Line:
        with on(self.opener):
            if name not in self.settings:
                raise error("record.missing", word=name)
        return self.settings[name]

    def number(self, name: str) -> int | None:
        if line := self.settings.get(name):
            with on(line):
                return read_integer(line.rest)
        return None

    def cards(self, name: str, rules: Rules) -> Cards:
        if line := self.settings.get(name):
            with on(line):
                return rules.check_cards(read_cards(line.rest))
        return ()


def read_record[AnyGame: Replayable](
    text: str, dealt: Callable[..., AnyGame], placed: Callable[..., AnyGame]
) -> AnyGame:
    """Replay a record on a game that is made by `dealt`, or by `placed` if it starts from a set position."""
    lines = _lines(text)
    first_round = next((place for place, line in enumerate(lines) if line.word == "round"), len(lines))
    heading = _Block(lines[0], _HEADING)
    for line in lines[1:first_round]:
        heading.add_setting(line)
    with on(heading.opener):
        if first_round == len(lines):
            raise error("record.missing", word="round 1")
    rules, players = _rules(heading)
    names = _names(heading, players)
    called = names or [NEUTRAL.name(seat) for seat in range(players)]
    rounds = _rounds(_moves_and_settings(lines[first_round:], called))
    game = _open(dealt, placed, rules, players, names, heading.number("seed"), rounds[0])
    for number, block in enumerate(rounds, 1):
        deck, starter = block.cards("deck", rules), block.number("starter")
        with on(block.opener):
            if read_integer(block.opener.rest) != number:
                raise error("record.round_number", expected=number)
            if number > 1:
                game.deal(deck)
        if starter not in (None, game.starter):
            with on(block.settings["starter"]):
                raise error("record.starter", who=_who(game, game.starter))
        for line in block.moves:
            with on(line):
                _play(game, line)
    return game


def _play(game: Replayable, line: Line) -> None:
    """Make the line's move, or each of them if it holds a whole turn."""
    for notation in (line.rest,) if line.exact else split_moves(line.rest):
        state = game.state
        if not state.result and line.seat != state.seat:
            raise error("record.out_of_turn", who=_who(game, state.seat))
        game.play(notation)


def _who(game: Replayable, seat: int) -> str:
    """A seat by its number, and by its name too if it has one."""
    label = NEUTRAL.name(seat)
    return label if not game.names or game.names[seat] == label else f"{label} ({game.names[seat]})"


def _rules(heading: _Block) -> tuple[Rules, int]:
    """The rules that the heading names, and the number of players."""
    named, counted = heading.required("game"), heading.required("players")
    name = named.rest.lower()
    if name not in GAMES and (dashed := re.sub(r"[\s_-]+", "-", name.strip(f".,;。{QUOTES}"))) in GAMES:
        name = dashed  # a title, such as "Chinese 51"
    with on(named):
        rules = make_rules(name, {})
    with on(counted):
        players = rules.check_players(read_integer(counted.rest))
    options: dict[str, Any] = {}
    for key, line in heading.settings.items():
        if line.word == "rule":
            with on(line):
                value = line.rest.lower().rstrip(".,;。")
                options[key.removeprefix("rule ")] = _SWITCHES[value] if value in _SWITCHES else read_integer(value)
                rules = make_rules(name, options)
    return rules, players


def _open[AnyGame: Replayable](
    dealt: Callable[..., AnyGame],
    placed: Callable[..., AnyGame],
    rules: Rules,
    players: int,
    names: list[str] | None,
    seed: int | None,
    first: _Block,
) -> AnyGame:
    """The game as it stands before the first move."""
    starter = first.number("starter")
    options: dict[str, Any] = {"names": names, "seed": seed or 0, **rules.options()}
    if not any(line.word in _POSITION for line in first.settings.values()):
        if seed is None:  # then nothing else could say what was dealt, or to whom
            first.required("deck")
            first.required("starter")
        deck = first.cards("deck", rules)
        with on(first.settings.get("starter", first.opener)):
            return dealt(rules.name, players, starter=starter, deck=deck, **options)

    seats = [f"hand {seat}" for seat in range(players)]
    for key, line in first.settings.items():
        if key == "deck" or (line.word == "hand" and key not in seats):
            with on(line):
                raise error("record.unexpected", word=repr(key))
    for key in seats:
        first.required(key)
    places, totals = [*seats, "layout", "stock"], None
    for key in places:
        first.cards(key, rules)  # on its own first, so that a mistake gets its line
    if listed := first.settings.get("totals"):
        with on(listed):
            totals = [read_integer(word) for word in re.sub("[,;、]", " ", listed.rest).split()]
    with on(first.opener):
        *hands, layout, stock = (first.settings[key].rest if key in first.settings else "" for key in places)
        return placed(rules.name, hands, layout=layout, stock=stock, to_move=starter or 0, totals=totals, **options)


def _names(heading: _Block, players: int) -> list[str] | None:
    given = {key: line for key, line in heading.settings.items() if line.word == "name"}
    names = {f"name {seat}": NEUTRAL.name(seat) for seat in range(players)}
    for key, line in given.items():
        with on(line):
            if key not in names:
                raise error("record.name_seat", last=players - 1)
            names[key] = check_name(read_name(line.rest))
    for line in list(given.values())[-1:]:
        with on(line):
            return list(check_names(list(names.values()), players))
    return None


def _lines(text: str) -> list[Line]:
    if not isinstance(text, str):
        raise error("record.not_text")
    if len(text) > MOST_BYTES:
        raise error("record.too_long")
    if not (lines := record_lines(text)):
        raise error("record.header", known=VERSION)
    with on(lines[0]):
        if not 1 <= (version := int(lines[0].rest)) <= VERSION:
            raise error("record.newer" if version else "record.header", found=lines[0].rest, known=VERSION)
    return lines


def _moves_and_settings(lines: list[Line], names: Sequence[str]) -> list[Line]:
    """Give each move by a named player its seat, and join each wrapped line to the one above it."""
    joined: list[Line] = []
    wrapped: dict[int, list[str]] = {}
    for line in lines:
        if line.word == OTHER:
            with on(line):
                line = named_move(line, names) or line
                more = line.rest.removeprefix("for ")
                if line.word == OTHER and joined[-1].word in _MAY_WRAP and begins_with_card(more):
                    check_words(more)
                    wrapped.setdefault(len(joined) - 1, []).append(line.rest)
                    if len(wrapped[len(joined) - 1]) > _MOST_WRAPS:
                        raise error("spelling.too_long")
                    continue
                if line.word == OTHER:
                    raise _stray(line)
        joined.append(line)
    for place, rests in wrapped.items():
        joined[place] = joined[place]._replace(rest=" ".join([joined[place].rest, *rests]), exact=False)
    return joined


def _stray(line: Line) -> CardlabError:
    return error("spelling.garbled" if "\ufffd" in line.rest else "record.stray", text=excerpt(line.rest, 30))


def _rounds(lines: list[Line]) -> list[_Block]:
    rounds: list[_Block] = []
    for line in lines:
        if line.word == MOVE:
            rounds[-1].moves.append(line)
        elif line.word == "round":
            rounds.append(_Block(line, _DEAL if rounds else _DEAL + _POSITION))
        else:
            rounds[-1].add_setting(line)
    return rounds
