"""Finding a record's lines in text that has been through chat, mail or a word processor."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from cardlab.errors import CardlabError, error
from cardlab.spellings.moves import begins_with_move, is_move
from cardlab.spellings.text import BULLETS, INVISIBLE, QUOTES, excerpt, plain

HEADER, MOVE, OTHER = "cardlab", "move", ""
KEYWORDS = {"game", "players", "seed", "name", "rule", "round", "starter", "deck", "hand", "layout", "stock", "totals"}

_BARE_HEADER = re.compile(r"cardlab\s+record\s+(\d{1,9})", re.IGNORECASE)
_HEADER = re.compile(r"cardlab\s+record[\s:]+v?(\d{1,9})[\W_]*$", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"cardlab\s+record\s+\d{1,9}(?:\W|\\n){1,9}game\b", re.IGNORECASE)
_PLAIN_MOVE = re.compile(r"(\d): ([a-z]+(?: (?:(?:10|[2-9AKQJ])[SHCD]|[RB]J|for))*)")
_SEAT_FIRST = re.compile(r"(?:seat ?|座位 ?)?(\d+)(?:\b|(?=[^\x00-\x7f]))(?:号位?|號位?)?(.*)", re.IGNORECASE)
_WORD = re.compile(r"(\d+\b|round(?=\d)|[^\s:=：＝]+)[\s:=：＝]*(.*)", re.IGNORECASE | re.DOTALL)
# Quoting, list marks and emphasis at the start of a line.
_MARKS = re.compile(rf"[\s>＞|*＊_`+\-－‐-―{BULLETS}{INVISIBLE}]*")
_LIST_NUMBER = re.compile(r"[(（]?\d{1,5}[.)、．）]\s*")
_TIME = re.compile(r"\[[^\]]{0,24}\d:\d\d[^\]]{0,12}\]\s*|[\d/.-]{6,10},? \d\d?:\d\d(?:\s?[ap]m)? - ", re.IGNORECASE)
_SENDER = re.compile(r"[^:：]{1,40}[:：]\s*")
_SIGN_OFF = re.compile(r"--$|```|_{5}|sent from |get outlook |发自我的|從我的|从我的", re.IGNORECASE)
_JSON_NAME = re.compile(r'("(?:[^"\\]|\\.)*+")\s*(?:#.*)?', re.DOTALL)
_CURLY_NAME = re.compile(r'[“”„＂"](.*?)[”“＂"]\s*(?:#.*)?', re.DOTALL)
_CARDS_ONLY = re.compile(r"(?:(?:(?:10|[2-9AKQJ])[SHCD♠♥♣♦]|[♠♥♣♦](?:10|[2-9AKQJ])|[RB]J)[ ,]*)+", re.IGNORECASE)
_AROUND = f" .,;:!*_@|。、{QUOTES}"
_LONGEST_SIGNATURE = 500  # lines
_MOST_MOVER = 48  # characters: the longest name, and the marks around it


class Line(NamedTuple):
    """`word` is a keyword, HEADER, MOVE or OTHER. A name's line keeps its `rest` just as it was typed."""

    number: int
    word: str
    rest: str
    seat: int | None = None  # of a move that begins with its seat's number
    exact: bool = False  # whether `rest` is one move, in the notation that cardlab writes


@contextmanager
def on(line: Line) -> Iterator[None]:
    """Blame `line` for any error raised inside."""
    try:
        yield
    except CardlabError as cause:
        raise error("record.line", number=line.number, cause=cause.message) from None


def record_lines(text: str) -> list[Line]:
    """The lines that matter, from the header on, or none if there is no header. Anything above it is a title."""
    rows = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    start = next((n for n, row in enumerate(rows) if _BARE_HEADER.fullmatch(row.partition("#")[0].strip())), None)
    if start is None:
        rows = text.splitlines()  # word processors have line breaks of their own
        start = _marked_header(rows)
    if start is None:
        if _RUN_TOGETHER.search(plain(text)):
            raise error("record.one_line")
        return []
    lines: list[Line] = []
    quoted, end = _is_quoted(rows[start]), None
    for number, row in enumerate(rows[start:], start + 1):
        if not row:
            continue
        if move := _PLAIN_MOVE.fullmatch(row):
            lines.append(Line(number, MOVE, move[2], int(move[1]), True))
            end = None
            continue
        if end is None and row.strip() and (_SIGN_OFF.match(row.strip("> \t\xa0")) or (quoted and not _is_quoted(row))):
            end = len(lines)
        if row.lstrip("> ").startswith("```") or not (line := _read_line(number, row)):
            continue
        if line.word == HEADER and lines:
            with on(line):
                raise error("record.two_games")
        lines.append(line)
        if end is not None and len(lines) - end > _LONGEST_SIGNATURE:
            with on(lines[end]):
                raise error("record.stray", text=excerpt(lines[end].rest, 30))
        if end is not None and _is_play(line):
            end = None
    return lines[:end]  # without a signature, or the reply that follows a quoted record


def _marked_header(rows: list[str]) -> int | None:
    """Where a header stands among other marks. One that no game follows, such as a mail's subject, is passed over."""
    start = None
    for place, row in enumerate(rows):
        if start is not None or "cardlab" in plain(row).lower():
            word = line.word if (line := _read_line(place, row)) else OTHER
            if word == "game":
                break
            start = place if word == HEADER else start
    return start


def _is_quoted(row: str) -> bool:
    return row.lstrip().startswith((">", "＞"))


def _is_play(line: Line) -> bool:
    """Whether this is surely more of the game, so that what looked like the end of the record was not."""
    if line.word == OTHER:
        moves = [line.rest, *(move for _, move in _splits(line.rest))]
        return bool(_CARDS_ONLY.fullmatch(line.rest)) or any(map(is_move, moves))
    return begins_with_move(line.rest) if line.word == MOVE else True


def _read_line(number: int, row: str) -> Line | None:
    row = _unmarked(row)
    prefix = _LIST_NUMBER.match(row)
    if time := _TIME.match(row):
        row = _unmarked(row[time.end() :])
        prefix = _SENDER.match(row)
    # Straight before a move, a number is the mover's seat and a sender is the mover.
    if prefix and not begins_with_move(rest := _unmarked(row[prefix.end() :])):
        line = _labelled(number, rest)
        if not line or line.word or any(_splits(line.rest)):
            return line
    return _labelled(number, row)


def _unmarked(row: str) -> str:
    marks = _MARKS.match(row)
    return row[marks.end() if marks else 0 :].rstrip()


def _labelled(number: int, row: str) -> Line | None:
    if (parts := _WORD.match(row)) and plain(parts[1]).lower().rstrip("*_") == "name":
        return Line(number, "name", parts[2])
    content = " ".join(plain(row).partition("#")[0].split()).rstrip("*_`|\\ ")
    if not content.strip("=~-. "):
        return None
    if header := _HEADER.search(content):
        return Line(number, HEADER, header[1])
    if seat := _SEAT_FIRST.match(content):
        rest = seat[2].lstrip(" :=.)、,*_-")
        if len(seat[1]) < 10 and (seat[2].lstrip().startswith((":", "=")) or begins_with_move(rest)):
            return Line(number, MOVE, rest, int(seat[1]))
    if (parts := _WORD.match(content)) and (word := parts[1].lower().rstrip("*_")) in KEYWORDS:
        rest = parts[2].lstrip("*_ ")
        if word not in ("round", "deck", "hand", "stock") or not begins_with_move(rest):  # or it is someone's name
            return Line(number, word, rest)
    return Line(number, OTHER, content)


def first_word(text: str) -> tuple[str, str] | None:
    """Part "take_five yes" or "0: Ann" into the first word, in lower case, and the rest."""
    parts = _WORD.match(text)
    return (plain(parts[1]).lower().replace("-", "_"), parts[2]) if parts else None


def read_name(text: str) -> str:
    """A name as it follows its seat's number: bare, as a JSON string, or in the quotation marks that mail curls."""
    if quoted := _JSON_NAME.fullmatch(text):
        try:
            return str(json.loads(quoted[1]))
        except json.JSONDecodeError:
            raise error("record.name_quotes") from None
    if (curled := _CURLY_NAME.fullmatch(text)) and not set(curled[1]) & set('“”"'):
        return curled[1]
    if text.startswith('"'):
        raise error("record.name_quotes")
    return text.partition("#")[0]


def read_integer(text: str) -> int:
    try:
        return int(text.strip(_AROUND))
    except ValueError:
        raise error("record.number", text=excerpt(text)) from None


def named_move(line: Line, names: Sequence[str]) -> Line | None:
    """A line such as "Ann: draw" or "Ann draws" as a move by her seat. None if the line is not of that kind."""
    splits = list(_splits(line.rest))
    sender, colon, said = line.rest.partition(":")
    for mover, move in [*reversed(splits), *[(sender, said.strip())] * bool(colon)]:
        seats = [seat for seat, name in enumerate(names) if _bare(name).casefold() == _bare(mover).casefold()]
        exact = [seat for seat in seats if _bare(names[seat]) == _bare(mover)]
        if len(exact or seats) > 1:
            raise error("record.which_player", name=excerpt(_bare(mover), 40), seats=seats)
        if seats:
            return Line(line.number, MOVE, move, (exact or seats)[0])
    if begins_with_move(line.rest):
        raise error("record.no_mover", text=excerpt(line.rest))
    if splits and (colon or " " not in _bare(splits[0][0])):
        known = [f"{seat} ({name})" if name != f"Seat {seat}" else seat for seat, name in enumerate(names)]
        raise error("record.unknown_player", name=excerpt(_bare(splits[0][0]), 40), known=known)
    return None


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """Each way to part the text into somebody and their move."""
    for place in range(1, min(len(text), _MOST_MOVER)):
        inside_word = text[place - 1 : place + 1].isascii() and text[place - 1].isalnum()
        if text[place].isalnum() and not inside_word and begins_with_move(text[place : place + 60]):
            yield text[:place], text[place:]


def _bare(name: str) -> str:
    return " ".join(plain(name).split()).strip(f"{_AROUND}{BULLETS}=>+-") or name.strip(": ")
