"""The ways that people write cards: `Ah`, `♥AK9`, `ace of hearts`, `红桃A`, `🂱`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from cardlab.errors import CardlabError, error
from cardlab.spellings.text import BULLETS, QUOTES, excerpt, plain

ANY_JOKER = "joker"  # stands in a list of names until `name_jokers` says which one it is

# Each standard name, with the words and symbols for it. The name itself is read in any letter case.
_RANKS = {
    "A": "ace 尖 🅰",
    "K": "king 老k 凯 凱",
    "Q": "queen 圈 皮蛋",
    "J": "jack knave 勾 钩 鉤",
    "10": "ten 十 🔟",
    "9": "nine 九",
    "8": "eight 八",
    "7": "seven 七",
    "6": "six 六",
    "5": "five 五",
    "4": "four 四",
    "3": "three 三",
    "2": "two deuce 二",
}
_SUITS = {
    "S": "spades spade ♠ ♤ 黑桃 葵扇",
    "H": "hearts heart ♥ ♡ ❤ 红桃 紅桃 红心 紅心",
    "C": "clubs club ♣ ♧ 梅花 草花",
    "D": "diamonds diamond ♦ ♢ 方块 方塊 方片 方砖 方磚 階磚",
}
_JOKERS = {
    ("RJ", "BJ"): r"(?:(?:two|both|2)\s+)?jokers|[两兩][张張个個][王鬼]|大小[王鬼]|[双雙][王鬼]",
    ("RJ",): r"(?:red|big|colou?red)[\s_-]*joker|joker ?★|大(?:王|鬼|joker)|🂿",
    ("BJ",): r"(?:black|little|small)[\s_-]*joker|joker ?☆|小(?:王|鬼|joker)|🃟",
    (ANY_JOKER,): r"(?:(?:one|1)\s+)?(?:joker|jkr)|[王鬼]牌?|小丑牌?|🃏",
}
_FILLERS = "and an the of with plus 和 与 與 跟 及 以及 还有 還有 加 一张 一張"
_ORDER = list(_RANKS)

# Unicode has a row of sixteen for each suit. The twelfth place in a row is a knight, which our pack lacks.
_PICTURES = {
    chr(0x1F0A0 + 16 * row + place): rank + suit
    for row, suit in enumerate("SHDC")
    for place, rank in enumerate(["A", *_ORDER[:3:-1], "J", "", "Q", "K"], 1)
    if rank
}
_MEANINGS = {word: name for name, words in (_RANKS | _SUITS).items() for word in (name.lower(), *words.split())}
_MEANINGS["t"] = "10"
# Nearly every card is written in one of these ways, which need no more than a look-up.
_USUAL = {"RJ": "RJ", "BJ": "BJ"} | {
    written: rank + suit
    for rank in _RANKS
    for suit, symbol in zip(_SUITS, "♠♥♣♦", strict=True)
    for short in {rank, rank.replace("10", "T")}
    for written in (short + suit, short + symbol, symbol + short)
}
_MOST_CHARACTERS = 5000  # four times what a whole pack takes in words


def _any_of(words: str) -> str:
    """A pattern for these words, longest first. An English word must not be part of a longer one."""
    ordered = sorted(words.split(), key=len, reverse=True)
    english, others = ("|".join(word for word in ordered if word.isascii() is wanted) for wanted in (True, False))
    return f"(?<![a-z])(?:{english})(?![a-z])|{others}"


_RANK_WORDS = "|".join(word for words in _RANKS.values() for word in words.split() if word.isascii())
_ARTICLE = rf"(?<![a-z])(?:a\s+(?=(?:{_RANK_WORDS}|joker|red|black|big|little|small)\b)|(?-i:a)\s+(?=\d+\s+of\b))"
# This is slow to compile, and cards in their usual spelling never need it.
_TOKEN = "|".join(
    [
        rf"(?P<gap>(?:[\s,;、。:/|+&*_!()\[\]{{}}【】《》〈〉{QUOTES}{BULLETS}]|\.(?!\.)|\?+\s*$)+"
        rf"|{_ARTICLE}|{_any_of(_FILLERS)})",
        r"(?P<dash>[-~〜]+)",
        *(f"(?P<jokers{place}>{pattern})" for place, pattern in enumerate(_JOKERS.values())),
        f"(?P<whole>[rb]j|[{''.join(_PICTURES)}])",
        f"(?P<rank>(?!十[一二三])(?:{_any_of(' '.join(_RANKS.values()))})|10|[2-9tjqka])",
        f"(?P<suit>{_any_of(' '.join(_SUITS.values()))}|[shcd])",
        r"(?P<unknown>.)",
    ]
)
_JOKER_GROUPS = {f"jokers{place}": names for place, names in enumerate(_JOKERS)}
_QUOTING = re.compile(r"^[> ]+", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^\(?(\d{1,2})[.)、]", re.MULTILINE)
_WORD_BREAK = re.compile(r"[\s,;、-]")


class _Token(NamedTuple):
    kind: Literal["rank", "suit", "card"]
    name: str
    written: str
    before: str  # what parts it from the token before: "gap", "dash" or nothing


def card_names(text: str) -> list[str]:
    """The standard name of each card in the text, or CardlabError with the reason that it cannot be read."""
    words = text.upper().replace(",", " ").split()
    if all(map(_USUAL.__contains__, words)):
        return list(map(_USUAL.__getitem__, words))
    names: list[str] = []
    for whole, group in groupby(_tokens(text), lambda token: token.kind == "card"):
        tokens = list(group)
        names += [token.name for token in tokens] if whole else _in_pairs(tokens) or _sharing_suits(tokens)
    return names


def name_jokers(names: Sequence[str], among: Sequence[str] = ("RJ", "BJ")) -> list[str]:
    """Make each plain "joker" the first of `among` that is not named already."""
    free = [joker for joker in dict.fromkeys((*among, "RJ", "BJ")) if joker not in names]
    if names.count(ANY_JOKER) > len(free):
        raise error("spelling.jokers")
    return [free.pop(0) if name == ANY_JOKER else name for name in names]


def begins_with_card(text: str) -> bool:
    """Whether the first word is a card, or part of one."""
    try:
        return any(list(_tokens(" ".join(text.split()[:count]))) for count in (1, 2))
    except CardlabError:
        return bool(re.match(r"(?i)(?:red|black|big|little|small|both) joker", text))


def check_words(text: str) -> None:
    """Refuse any word that has no place in a list of cards."""
    list(_tokens(text))


def _tokens(text: str) -> Iterator[_Token]:
    text = _QUOTING.sub("", "\n".join(" ".join(line.split()) for line in plain(text).splitlines())).strip()
    if len(text) > _MOST_CHARACTERS:
        raise error("spelling.too_long")
    if (first := _LIST_NUMBER.match(text)) and first[1] == "1":  # no rank is written 1, so this is a numbered list
        text = _LIST_NUMBER.sub("", text)
    before = "gap"
    for found in re.finditer(_TOKEN, text, re.IGNORECASE | re.ASCII | re.DOTALL):
        kind, written = found.lastgroup or "", found[0]
        if kind in ("gap", "dash"):
            before = "gap" if before == "gap" else kind
            continue
        if kind == "rank":
            yield _Token("rank", _MEANINGS[written.lower()], written, before)
        elif kind == "suit":
            yield _Token("suit", _MEANINGS[written.lower()], written, before)
        elif kind == "unknown":
            raise _unknown(text, found.start())
        else:
            names = _JOKER_GROUPS.get(kind) or [_PICTURES.get(written, written.upper())]
            yield from (_Token("card", name, written, before) for name in names)
        before = ""


def _unknown(text: str, place: int) -> CardlabError:
    word = _WORD_BREAK.split(text[max(0, place - 12) : place])[-1] + _WORD_BREAK.split(text[place : place + 20])[0]
    return error("spelling.garbled") if "\ufffd" in word else error("unknown_card", text=excerpt(word))


def _in_pairs(tokens: list[_Token]) -> list[str]:
    """The cards, if each has its own rank and suit in either order. Otherwise nothing."""
    if len(tokens) % 2:
        return []
    names = []
    for first, second in zip(tokens[::2], tokens[1::2], strict=True):
        # "A ♠" is one card. In "♠AK ♥Q", the K and the ♥ are not.
        if first.kind == second.kind or (second.before and not first.before):
            return []
        names.append(first.name + second.name if first.kind == "rank" else second.name + first.name)
    return names


def _sharing_suits(tokens: list[_Token]) -> list[str]:
    """Cards whose suit is written once for several ranks, as in "♠AK ♥9" or "A, K and 9 of hearts"."""
    words: list[list[_Token]] = []
    for token in tokens:
        if token.before == "gap" or not words:
            words.append([])
        words[-1].append(token)
    if all(len({token.kind for token in word}) == 2 for word in words):
        return [name for word in words for name in _in_pairs(word) or _by_suit(word)]
    return _by_suit(tokens)


def _by_suit(tokens: list[_Token]) -> list[str]:
    """Read runs of ranks that all follow their suit, or all come before it."""
    runs = [list(run) for _, run in groupby(tokens, lambda token: token.kind)]
    suit_first = tokens[0].kind == "suit"
    if len(runs) % 2:
        if suit_first and len(runs) > 1 and len(runs[-2]) > 1:
            raise error("spelling.two_suits", text=_quote([runs[-3][-1], *runs[-2], runs[-1][0]]))
        if not runs[-1][0].before and len(runs) > 1:  # the end of a word, as in "ASK"
            raise error("unknown_card", text=_quote([*runs[-3][-1:], *runs[-2], *runs[-1]]))
        raise _incomplete(runs[-1])
    names = []
    for first, second in zip(runs[::2], runs[1::2], strict=True):
        suits, ranks = (first, second) if suit_first else (second, first)
        if len(suits) > 1:
            raise _incomplete(suits[:-1] if suit_first else suits[1:])
        if len(ranks) > 1:
            _check_shared(ranks, suits[0], suit_first)
        names += [rank.name + suits[0].name for rank in ranks]
    return names


def _check_shared(ranks: list[_Token], suit: _Token, suit_first: bool) -> None:
    """Refuse ranks that only seem to share a suit."""
    written = [suit, *ranks] if suit_first else [*ranks, suit]
    touching = not (ranks[0] if suit_first else suit).before
    letter = suit.written.upper() == suit.name
    apart = any(rank.before == "gap" for rank in ranks[1:])
    if touching and apart and (letter or not suit_first):  # in "AS K QH", the king's suit was left out
        raise _incomplete(ranks[1:2] if suit_first else ranks[:1])
    if touching and letter and suit_first and suit.written.islower():  # a word, such as "cat"
        raise error("unknown_card", text=_quote(written))
    if len(ranks) > 2:
        return
    if ranks[1].before == "dash" and abs(_ORDER.index(ranks[0].name) - _ORDER.index(ranks[1].name)) > 1:
        raise error("spelling.range", text=_quote(written))
    if touching and suit.written == "s":
        raise error("spelling.suited", text=_quote(written))


def _incomplete(tokens: list[_Token]) -> CardlabError:
    return error("spelling.no_suit" if tokens[0].kind == "rank" else "spelling.no_rank", text=_quote(tokens))


def _quote(tokens: list[_Token]) -> str:
    marks = {"gap": " ", "dash": "-", "": ""}
    return excerpt(tokens[0].written + "".join(marks[token.before] + token.written for token in tokens[1:20]))
