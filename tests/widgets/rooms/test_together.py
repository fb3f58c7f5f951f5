import json
import re

import pytest

from cardlab import Game
from cardlab.bots import make_bot
from tests.widgets.rooms.hall import Hall


def dealt(game="chinese-51", seats=3):
    hall = Hall("together")
    host = hall.enter(name="Mum")
    (kid,) = hall.players("Kid")
    screen = hall.enter(role="screen")
    for event in (("game", game), ("players", seats), ("start",)):
        host.send("table", *event)
    return hall, [host, kid], screen


def game_of(hall):
    return hall.desk.room._table.state.game


def play(page, move):
    page.send("table", "move", move.kind, list(move.cards))


def finish_round(hall, pages):
    while (seat := (game := game_of(hall)).to_move) is not None:
        if seat < len(pages):
            play(pages[seat], make_bot("hasty").choose(game.view(seat)))
        else:
            hall.wait(1)
        yield game


def cards_in(news):
    """But not the card that a joker in sight is labelled with, which follows from the hand that it is in."""
    news = re.sub(r'("card": "[RB]J"[^{}]*)"stands_for": "\w+"', r"\1", json.dumps(news, ensure_ascii=False))
    written = re.findall(r'"((?:10|[2-9AKQJ])[SHCD]|[RB]J)"|((?:10|[2-9AKQJ])[♠♥♣♦])', news)
    return {(plain + symbol).translate(str.maketrans("♠♥♣♦", "SHCD")) for plain, symbol in written}


@pytest.mark.parametrize("name", ["chinese-51", "wushiyi-fen", "thirty-one"])
def test_nobody_is_sent_a_card_that_they_have_not_seen(name):
    hall, pages, screen = dealt(name)
    for game in finish_round(hall, pages):
        if game.result:
            break
        states = game.rounds[0].states
        public = {card for state in states for card in game.rules.on_offer(state.layout)}
        for seat, page in enumerate([*pages, screen]):
            own = {card for state in states for card in state.hands[seat]} if page is not screen else set()
            assert cards_in(page.heard) <= public | own
            assert "file" not in page.send("table", "record")
    assert cards_in(screen.view) >= {card for hand in game.hands for card in hand if card.suit}
    assert Game.from_record(pages[1].send("table", "record")["file"]["text"]).totals == game.totals


def test_a_record_holds_no_round_that_is_being_played():
    hall, pages, _ = dealt()
    list(finish_round(hall, pages))
    for page in pages:
        page.send("table", "deal")
    record = Game.from_record(pages[0].send("table", "record")["file"]["text"])
    record.deal()
    assert game_of(hall).round == 2
    assert record.hands != game_of(hall).hands


def test_nobody_moves_for_another_seat():
    hall, (host, kid), screen = dealt(seats=2)
    game = game_of(hall)
    before, move = game.record(), game.legal_moves()[0]
    for page in ([kid, host][game.to_move], screen):
        play(page, move)
        page.send("table", "to-bot", game.to_move)
    hall.wait()
    assert game.record() == before


def test_a_quiet_51_sends_the_others_just_what_any_hand_would():
    def heard_by_others(fifth):
        hall, (host, kid), screen = dealt(seats=2)
        position = Game.position("chinese-51", [f"AH KH QH {fifth} 2C", "3S 4S 5S 6S 8D"], layout="10H", stock="4D 5D")
        hall.desk.room._table.state.game = position
        hall.desk.room.redraw()
        hall.deliver()
        starts = [(page, len(page.heard), page.table["rev"]) for page in (kid, screen)]
        host.send("table", "move", "take", ["2C"])
        if fifth == "JH":
            assert [len(page.heard) for page, _, _ in starts] == [start for _, start, _ in starts]
            host.send("table", "move", "pass")
        news = [(one["view"], revision) for page, start, revision in starts for one in page.heard[start:]]
        return [view["table"] | {"rev": view["table"]["rev"] - revision} for view, revision in news]

    assert heard_by_others("JH") == heard_by_others("9H") != []


def test_a_bot_stands_in_and_the_game_outlives_the_hosts_leaving():
    hall, (host, kid), _ = dealt()
    host.leave()
    kid.send("table", "to-bot", 0)
    kid.send("table", "to-bot", 1)
    hall.wait(600)
    assert game_of(hall).result
    back = Hall("together", hall.parts).enter(host.token)
    back.send("table", "from-bot", 0)
    assert "bot plays" not in back.table["board"]["seats"][0]["tags"]
    assert "delete" not in json.dumps(kid.view)


def test_each_player_reviews_their_own_play_and_there_is_a_rematch():
    hall, (host, kid), _ = dealt()
    list(finish_round(hall, [host, kid]))
    if any(event.seat == 1 for event in game_of(hall).rounds[0].events):
        before = host.view
        kid.send("table", "review", 1)
        hall.wait()
        assert (kid.table["label"] != before["table"]["label"], host.view) == (True, before)
        kid.send("table", "leave")
    while game_of(hall).winner is None:
        for page in (host, kid):
            page.send("table", "deal")
        list(finish_round(hall, [host, kid]))
    host.send("table", "again")
    assert "Waiting for Kid." in host.table["feedback"]["lines"]
    kid.send("table", "again")
    assert (game_of(hall).round, game_of(hall).winner) == (1, None)


def test_the_table_grows_for_whoever_comes_and_only_the_host_sets_it_up():
    hall = Hall("together")
    host = hall.enter(name="Mum")
    others = hall.players(*"ABCDEFGH")
    others[0].send("table", "start")
    host.send("table", "players", 2)
    assert (len(host.table["board"]["seats"]), host.table["label"]) == (9, "Thirty-One")
    assert hall.players("I")[0].refused == "full"
