"""Cards, moves and records as people write them, and as chat and mail deliver them."""

import re
import textwrap
import unicodedata

import pytest

from cardlab import Card, CardlabError, Game, Move, UnreadableMove, hand_value
from cardlab.bots import make_bot
from cardlab.cards import PACK, read_cards, read_places, spell
from cardlab.record import decode


@pytest.mark.parametrize(
    "typed",
    [
        "[Qd Jd 7d]",
        "['QD', 'JD', '7D']",
        "(Q♦)(J♦)(7♦)",
        "【Q♦】【J♦】【7♦】",
        "Q♦, J♦, and 7♦.",
        "Q♦️ + J♦️ & 7️⃣♦️!",
        "QD/JD|7D",
        "“QD JD 7D”",
        "**QD** `JD` _7D_",
        "♦QJ7",
        "♦ Q J 7",
        "♦Q-J-7",
        "QJ7♦",
        "QJ7d",
        "D: QJ7",
        "Diamonds: Q, J, 7",
        "Q J 7 of diamonds",
        "queen, jack and seven of diamonds",
        "The Queen of Diamonds, a jack of diamonds and a 7 of diamonds",
        "Q:diamonds: J:diamonds: 7:diamonds:",
        "方块Q 方块J 方块7",
        "方片Q、J、7。",
        "方塊Ｑ，方塊Ｊ和方塊七",
        "一张方块圈，方块勾，还有方块7",
        "🃍🃋🃇",
        "\u200eQD\u00a0J\u200bD\u30007D\ufeff",
        "> QD JD\n> 7D",
        "- QD\n- JD\n• 7D",
        "1. QD\r\n2. JD\r\n3) 7D",
        ["queen of diamonds", "♦J7"],
    ],
)
def test_one_hand_in_many_spellings(typed):
    assert spell(read_cards(typed)) == "QD JD 7D"
    assert hand_value("thirty-one", typed) == 27


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("♠AK ♥109 ♣2", "AS KS 10H 9H 2C"),
        ("♠AK♥9", "AS KS 9H"),
        ("AK♠ 9♥", "AS KS 9H"),
        ("A♠ ♥K9", "AS KH 9H"),
        ("♠A K♥", "AS KH"),
        ("♠AK♥", "AS KH"),
        ("黑桃A K 红心十", "AS KS 10H"),
        ("ace and king of spades, two of clubs", "AS KS 2C"),
        ("joker", "RJ"),
        ("Joker, joker", "RJ BJ"),
        (["joker", "🃏"], "RJ BJ"),
        ("joker RJ", "BJ RJ"),
        ("♠KQ2 and two jokers", "KS QS 2S RJ BJ"),
        ("♠K 2 joker", "KS 2S RJ"),
        ("小王 大王", "BJ RJ"),
        ("大小王", "RJ BJ"),
        ("black joker and a red joker", "BJ RJ"),
    ],
)
def test_several_suits_and_jokers(typed, cards):
    assert spell(read_cards(typed)) == cards


def test_every_card_is_read_from_its_symbol_its_picture_and_its_unicode_name():
    pictures = [chr(code) for code in range(0x1F0A1, 0x1F0DF) if " OF " in unicodedata.name(chr(code), "")]
    pictures = [picture for picture in pictures if "KNIGHT" not in unicodedata.name(picture)]
    by_name = [Card(unicodedata.name(picture).removeprefix("PLAYING CARD ")) for picture in pictures]
    assert list(map(Card, pictures)) == by_name
    assert sorted(by_name) == sorted(PACK)
    assert all(Card(card.symbol) is card for card in (*PACK, *read_cards("RJ BJ")))


def test_plain_jokers_at_one_table_are_different_cards():
    assert read_places(["joker AS", "", "joker"]) == [("RJ", "AS"), (), ("BJ",)]
    assert read_places(["joker", "大王"]) == [("BJ",), ("RJ",)]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("AS K QH", "'K' has no suit"),
        ("A K 9", "'A K 9' has no suit"),
        ("AS hearts", "'hearts' has no rank"),
        ("♠AK ♥", "not clear which suit"),
        ("♥AK9♠", "not clear which suit"),
        ("2-6♥", "all the cards between"),
        ("AKs", "two spades, or"),
        ("joker joker joker", "more than two jokers"),
        ("AH or KH", "'or' is not a card"),
        ("AH ? KH", r"'\?' is not a card"),
        ("AH KH ...", "is not a card"),
        ("cat", "'cat' is not a card"),
        ("黑桃十二", "is not a card"),
        ("🂬", "is not a card"),
        ("A\ufffd", "UTF-8"),
        pytest.param("♠AK" * 2000, "much too long", id="long"),
    ],
)
def test_unclear_cards_get_their_cause(typed, cause):
    with pytest.raises(CardlabError, match=cause):
        read_cards(typed)


MOVES = {
    "draw": ["Draws.", "I draw a card from the stock", "ｄｒａｗ", "> - draw!", "1. draw", "摸牌", "我抓了"],
    "pickup": ["Pick\u00a0up", "picks up the top discard", "take the discard", "捡牌"],
    "discard 2C": ["discard: 2♣️", "throws away the two of clubs", "“discard 2c”", "打出梅花2", "弃牌：草花二。"],
    "take 2C 9D": ["takes [2c, 9d]", "Put down 2♣ 9♦ and take the layout", "take 2C and\n9D", "全换 梅花2 方块9"],
    "swap 2C for AH": ["swap 2♣ → A♥", "swaps 2C with AH", "trade 2c->ah", "用梅花2换红桃A", "梅花2 換 紅心A"],
    "declare": ["declares 51!", "宣布51"],
    "pass": ["passes", "过", "不挑战"],
    "challenge": ["Challenged", "挑战！"],
    "knock": ["**knock**", "敲桌子"],
    "call": ["calls", "叫牌"],
}


@pytest.mark.parametrize(("typed", "move"), [(typed, move) for move, ways in MOVES.items() for typed in ways])
def test_moves_in_many_spellings(typed, move):
    assert str(Move.parse(typed)) == move


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("draw, then discard 2C", "'draw' and 'discard 2C' are two moves"),
        ("pickup 9H", "Nothing may follow 'pickup'"),
        ("swap AH <- 2C", "is not a card"),
        ("drawn", "is not a move"),
        ("discard king", "'king' has no suit"),
    ],
)
def test_unclear_moves_get_their_cause(typed, cause):
    with pytest.raises(UnreadableMove, match=cause):
        Move.parse(typed)


def test_a_plain_joker_in_a_move_is_the_one_at_hand():
    black, red = read_cards("BJ 2C"), read_cards("RJ")
    assert str(Move.parse("discard joker", black, red)) == "discard BJ"
    assert str(Move.parse("swap 2C for joker", red, black)) == "swap 2C for BJ"
    assert str(Move.parse("swap joker for joker", black, red)) == "swap BJ for RJ"


def test_a_game_follows_each_plain_joker():
    game = Game.position("wushiyi-fen", ["♠AKQ2 joker", "♥2345 joker"], stock="9C 8C", to_move=1)
    game.play("draw")
    game.play("discard joker")
    assert (game.hands[0][-1], game.layout) == ("RJ", ["BJ"])


def played(name="wushiyi-fen", names=("Mary Jo", "李雷")):
    game, bot = Game(name, seed=5, names=names), make_bot("beginner", seed=1)
    for _ in range(60):
        game.deal() if game.to_move is None else game.play(bot.choose(game.view(game.to_move)))
    return game.record()


RECORD = played()


def each_line(change, text=RECORD):
    return "\n".join(change(line) if line else line for line in text.splitlines()) + "\n"


def movers(first, second):
    return re.sub("(?m)^1: ", second, re.sub("(?m)^0: ", first, RECORD))


def wrapped(width):
    return each_line(lambda line: textwrap.fill(line, width))


SENT = {
    "full-width colons": RECORD.replace(": ", "：").replace("name 0 ", "name 0："),
    "full-width throughout": each_line(
        lambda line: line if "name" in line else "".join(chr(ord(c) + 0xFEE0) if c > " " else "\u3000" for c in line)
    ),
    "names": movers("Mary Jo: ", "李雷："),
    "names without colons": movers("mary jo ", "李雷"),
    "names in bold": movers("**Mary Jo:** ", "@李雷 - "),
    "seats": movers("Seat 0: ", "1) "),
    "whole turns": re.sub(r"draw\n\d: ", "draws, then ", RECORD),
    "quoted twice": "On Friday, Bo wrote:\n" + each_line(lambda line: "> > " + line) + "\nWell played!\nCall me.\n",
    "wrapped": wrapped(30),
    "wrapped, with symbols": re.sub(r"(?<=[\dAKQJ])H\b", "♥️", wrapped(24)),
    "wrapped after quoting": each_line(lambda line: textwrap.fill("> " + line, 40)),
    "bullets": each_line(lambda line: "• " + line),
    "numbered": "\n".join(f"{n}. {line}" for n, line in enumerate(filter(None, RECORD.splitlines()), 1)),
    "numbered, with names": re.sub("(?m)^(?=Mary|李)", "7. ", movers("Mary Jo: ", "李雷: ")),
    "fenced": f"Look:\n```text\n{RECORD}```\nWhat should I have done?",
    "signed": f"Subject: cardlab record 1\n\n{RECORD}\n-- \nMary Jo\n12 High Street",
    "from a phone": RECORD + "\nSent from my phone",
    "rules between rounds": RECORD.replace("\nround", "\n--\nround"),
    "chat": "[25/12/26, 18:43:01] Bo: " + RECORD,
    "chat, line by line": each_line(lambda line: "\u200e[6:43 PM] Bo: " + line),
    "curled quotes": re.sub('"(.*)"', r"“\1”", RECORD),
    "hard spaces": each_line(lambda line: line.replace(" ", "\u00a0", 2)),
    "hard hyphens": RECORD.replace("-fen", "\u2011fen"),
    "the game's title": RECORD.replace("wushiyi-fen", "Wushiyi Fen"),
    "full stops": each_line(lambda line: line if "name" in line else line + "."),
    "line separators": RECORD.replace("\n", "\u2028"),
}


@pytest.mark.parametrize("how", SENT)
def test_a_record_reads_the_same_however_it_was_sent(how):
    assert SENT[how] != RECORD
    assert Game.from_record(SENT[how]).record() == RECORD


@pytest.mark.parametrize(
    "names", [("Jack", "Ace"), ("Round", "Deck"), ("Al", "Al Pass"), ("ann", "Ann"), ("🙂", "A: B")]
)
def test_a_mover_may_have_an_awkward_name(names):
    record = played(names=names)
    named = re.sub(r"(?m)^(\d):", lambda seat: names[int(seat[1])] + ":", record)
    assert Game.from_record(named).record() == record


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_in_any_unicode_encoding(encoding):
    assert decode(RECORD.encode(encoding)) == RECORD


POSITION = """cardlab record 1
game wushiyi-fen
players 2
name 0 Ann
name 1 ann
round 1
hand 0 ♠AKQ 2♦ and a joker
hand 1 红桃2 3 4 5 joker
stock 9C 8C 7C
"""


def test_a_typed_record_follows_each_plain_joker():
    game = Game.from_record(POSITION + "Ann draws and discards 2♦\nann：摸牌，打出joker")
    assert (game.hands[0][3], game.layout) == ("RJ", ["2D", "BJ"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (POSITION + "\nThe next game\n" + POSITION, "Line 12: A second game begins here"),
        (POSITION + "Cy: draw", r"Line 10: Nobody .* called 'Cy'.* 0 \(Ann\) or 1 \(ann\)"),
        (POSITION + "ANN: draw", "Line 10: 'ANN' could be seat 0 or 1"),
        (POSITION + "ann: draw", r"Line 10: It is the turn of Seat 0 \(Ann\)"),
        (POSITION + "Ann: fold", "Line 10: 'fold' is not a move"),
        (POSITION + "draw", "Line 10: 'draw' does not say who moves"),
        (POSITION + "Thanks for the game", "Line 10: .* put # in front"),
        (POSITION + "6C 1C", "Line 10: '1C' is not a card"),
        (POSITION + "--\nCy: draw", "Line 11: Nobody"),
        (POSITION.replace("round 1", "0: draw"), "Line 6: This move comes before any round"),
        (POSITION.replace("\n", " "), "lost its line breaks"),
        (decode(POSITION.replace("♠AKQ 2♦", "黑桃AKQ 方块2").encode("gbk")), "Line 7: .*UTF-8"),
    ],
)
def test_an_unclear_record_gets_its_line_and_cause(text, cause):
    with pytest.raises(CardlabError, match=cause):
        Game.from_record(text)
