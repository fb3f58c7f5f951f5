"""The ways that people write moves: `Draws.`, `throw away the 2 of clubs`, `swap 2♣ → A♥`, `打出梅花2`."""

import re
from functools import cache

from cardlab.errors import CardlabError, error
from cardlab.spellings.cards import begins_with_card, card_names
from cardlab.spellings.text import BULLETS, QUOTES, excerpt, plain

WITH_CARDS = ("discard", "take", "swap")
BARE = ("draw", "call", "declare", "challenge", "pass", "knock", "pickup")

_CARD = r"(?: (?:a|one|the top) card)?"
_LAYOUT = r"(?:the )?(?:whole )?layout"
# Each kind of move in English, then in Chinese. The first to match wins, so "take the discard" is a pickup.
_VERBS = {
    "pickup": (
        rf"pick(?:s|ed)?[ _-]?up{_CARD}(?: (?:from )?(?:the )?(?:top )?(?:discard pile|discard|pile))?"
        r"|(?:takes?|took) the (?:top )?discard",
        "[捡撿拾拿]起?[弃棄]牌|[捡撿拾]起?牌?",
    ),
    "draw": (rf"(?:draws?|drew){_CARD}(?: from (?:the )?(?:stock|deck))?", "[摸抓抽](?:一?[张張])?牌?"),
    "discard": (r"discard(?:s|ed)?|(?:throws?|threw)(?: away| out)?", "[弃棄丢丟扔][掉牌]?|打[出掉牌]?|出牌?"),
    "take": (rf"(?:takes?|took)(?: {_LAYOUT}(?: for)?)?|puts? down", "全[拿换換收]|[拿收]牌?"),
    "swap": (r"swap(?:s|ped)?|exchange[sd]?|trade[sd]?", "交?[换換]牌?"),
    "call": (r"call(?:s|ed)?", "叫牌?"),
    "declare": (r"declare[sd]?(?: (?:a )?(?:51|fifty[ -]one))?", "宣[布佈告] ?(?:51|五十一)?分?"),
    "challenge": (r"challenge[sd]?", "挑[战戰]|[质質]疑"),
    "pass": (r"pass(?:es|ed)?", "[过過]牌?|不要|不挑[战戰]"),
    "knock": (r"knock(?:s|ed)?", "敲(?:桌子?|牌)?"),
}
_FLAGS = re.IGNORECASE | re.ASCII
_MARKS = f" .,;:!?*_~()[]【】。、{QUOTES}"
_LEADING = f"{_MARKS}{BULLETS}>+-"
_LIST_NUMBER = re.compile(r"\d{1,4}[.)、] ?")
_AND_TAKE = re.compile(rf",? and (?:takes?|took) {_LAYOUT}", _FLAGS)
_CHINESE_SWAP = re.compile("我?[用把拿]?([^换換]{1,20}?)交?[换換][成了]?(.+)")
_FOR = re.compile(r"(?<![a-z])for(?![a-z])|<?[-=]{1,2}>|[→↔⇄⇆➡]|[换換]成?", _FLAGS)
_BETWEEN_MOVES = re.compile(
    r"(?:[,;.。、/+&]|\b(?:and|then)\b|然[后後]|再)(?: ?(?:and |then |然[后後]|再))* ?| ", _FLAGS
)


def move_parts(text: str) -> tuple[str, list[str]]:
    """A move's kind and the names of its cards, or CardlabError with the reason that it cannot be read."""
    first, *others = split_moves(text)
    if others:
        raise error("spelling.two_moves", first=excerpt(first, 30), second=excerpt(others[0], 30))
    if not (start := _start(first)):
        raise error("spelling.garbled") if "\ufffd" in text else error("unreadable_move", text=repr(text)[:60])
    kind, rest = start
    if kind in WITH_CARDS:
        return kind, card_names(_FOR.sub(" ", rest) if kind == "swap" else rest)
    if rest := rest.strip(_MARKS):
        raise error("spelling.bare_move", kind=kind, text=excerpt(rest))
    return kind, []


def begins_with_move(text: str) -> bool:
    return _start(_tidy(text)) is not None


def is_move(text: str) -> bool:
    """Whether the text begins with a whole move that can be read."""
    try:
        move_parts(split_moves(text)[0])
    except CardlabError:
        return False
    return True


def split_moves(text: str) -> list[str]:
    """Each move of a text such as "draw, then discard 2C". Text that holds no second move comes back as one."""
    text = _AND_TAKE.sub("", _tidy(text))
    moves, start = [], 0
    verb = _verb().match(text)
    verb_end = verb.end() if verb else 0
    for between in _BETWEEN_MOVES.finditer(text):
        if between.start() < verb_end or not (verb := _verb().match(text, between.end())):
            continue
        if verb.lastgroup == "swap" and not verb[0].isascii():  # 换 stands between the two cards of one swap
            continue
        moves.append(text[start : between.start()].rstrip(_MARKS).removesuffix(" and"))
        start, verb_end = between.end(), verb.end()
    return [*moves, text[start:]]


@cache
def _verb() -> re.Pattern[str]:
    """It is slow to compile, and a move in its usual spelling never needs it."""
    verbs = (f"(?P<{kind}>(?:{english})(?![a-z])|{chinese})" for kind, (english, chinese) in _VERBS.items())
    return re.compile(f"(?:I |我)?(?:{'|'.join(verbs)})了?", _FLAGS)


def _tidy(text: str) -> str:
    text = " ".join(word for word in plain(text).split() if word.strip(">")).lstrip(_LEADING)
    number = _LIST_NUMBER.match(text)
    return text[number.end() :] if number and _verb().match(text, number.end()) else text


def _start(text: str) -> tuple[str, str] | None:
    """The kind of move that the text begins with, and what is left to name its cards."""
    if (swap := _CHINESE_SWAP.match(text)) and begins_with_card(swap[1]):
        return "swap", f"{swap[1]} {swap[2]}"
    verb = _verb().match(text)
    return (verb.lastgroup or "", text[verb.end() :]) if verb else None
