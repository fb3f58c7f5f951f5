import csv
import gc
import json
import weakref

import pytest

from cardlab import Game
from cardlab.bots import make_bot
from cardlab.cards import JOKERS, PACK
from cardlab_widgets import Play
from tests.engine.positions import MIXED, NEARLY_51, position
from tests.learner import Learner, move_event


def play_well(learner):
    game = learner.wait().presenter.game
    if game.to_move is None:
        learner.send("deal")
    elif "uncover" in learner.offered():
        learner.send("uncover")
    else:
        learner.send(*move_event(make_bot("steady").choose(game.view(game.to_move))))


def named(learner):
    words = json.dumps(learner.scene, ensure_ascii=False)
    return {card for card in PACK + JOKERS if f'"card": "{card}"' in words or card.symbol in words}


def seated(game, *seats):
    state = {"record": game.record(), "seats": list(seats), "pace": "normal"}
    return Learner(Play(), saved={"version": 1, "kind": "play", "state": state})


@pytest.mark.parametrize(
    ("name", "players", "people"),
    [
        ("chinese-51", 2, 1),
        ("chinese-51", 5, 3),
        ("wushiyi-fen", 8, 1),
        ("wushiyi-fen", 2, 2),
        ("thirty-one", 9, 4),
        ("thirty-one", 3, 0),
    ],
)
def test_a_whole_game_shows_cards_only_to_their_holder_and_ends_with_a_winner(name, players, people):
    learner = Learner(Play(name), seed=players).do(("players", players), ("bots", "steady"))
    for seat in range(players):
        learner.send(f"seat-{seat}", "person" if seat < people else "steady")
    game, holder = learner.send("start").presenter.game, 0 if people == 1 else None
    while game.winner is None:
        played = game.rounds[-1]
        public = {card for state in played.states for card in state.layout}
        still_in = [seat for seat in range(people) if game.hands[seat]]
        holder = still_in[0] if len(still_in) == 1 else holder if holder == game.to_move else None
        own = {card for state in played.states for card in state.hands[holder]} if holder is not None else set()
        assert game.result or named(learner) <= public | own
        if "uncover" in learner.offered():
            holder = game.to_move
        learner.send("tick") if "busy" in learner.scene else play_well(learner)
    assert "the game" in learner.scene["prompt"]
    assert learner.scene["done"]
    assert learner.scene["sheet"]["foot"][1:] == [str(total).replace("-", "−") for total in game.totals]
    assert len(learner.scene["sheet"]["rows"]) == game.round > 1


def test_the_number_playing_decides_which_games_are_offered():
    def games():
        control = learner.scene["panels"][0]["controls"][1]
        return control["value"], [option["value"] for option in control["options"] if not option.get("off")]

    learner = Learner(Play()).do(("take_five", True), ("players", 6))
    assert games() == ("wushiyi-fen", ["wushiyi-fen", "thirty-one"])
    learner.do(("players", 9))
    assert games() == ("thirty-one", ["thirty-one"])
    assert learner.do(("players", 4), ("game", "chinese-51"), ("start",)).presenter.game.rules.take_five


def test_between_people_comes_a_cover_with_what_happened_since_their_last_turn():
    hands = ["KH 9H 4S", "KC QC 2D", "AD 8C 6S"]
    game = Game.position("thirty-one", hands, layout="3D", stock="2S 3S 5S", names=["Ann", "Bo", "Fox"])
    learner = seated(game, "person", "person", "steady").do(("uncover",), ("move", "draw"))
    assert "undo" not in learner.offered()  # the card has been seen
    learner.do(("move", "discard", "4S"))
    assert (learner.scene["prompt"], learner.cards("hand")) == ("Hand the device to Bo.", [None] * 3)
    assert learner.said == "Since your last turn: Ann draws a card. Ann discards 4♠."
    assert learner.send("uncover").cards("hand") == ["KC", "QC", "2D"]
    assert "cover" in learner.reloaded(Play()).scene["board"]
    learner.do(("move", "knock"))
    assert learner.said.startswith("Since your last turn: Bo knocks. Fox ")


def test_the_choice_about_a_51_comes_before_the_cover_and_leaves_no_trace():
    learner = seated(position(NEARLY_51, MIXED, layout="10H"), "person", "person").do(
        ("uncover",), ("move", "take", "2C")
    )
    assert "cover" not in learner.scene["board"]
    learner.do(("move", "pass"))
    for _ in range(2):
        assert "quiet" not in json.dumps(learner.scene)
        assert [seat["tags"] for seat in learner.scene["board"]["seats"]] == [[], []]
        learner.do(*[("uncover",)] * ("uncover" in learner.offered()))
    assert "cover" in learner.do(("undo",)).scene["board"]


def test_a_new_round_begins_with_how_the_last_came_out():
    game = Game.position("thirty-one", ["AS KS QS", "2C 3C 4C"], names=["Ann", "Bo"], seed=1)
    assert seated(game, "person", "person").do(("deal",)).said == "Since your last turn: You lost 1 life in round 1."


def test_names_are_checked_and_stay_text_in_the_record_and_the_csv():
    learner = Learner(Play(players=3, people=3, target=1)).do(("name-0", "Ann"), ("name-1", " Ann "))
    assert ("start" in learner.offered(), learner.said) == (
        False,
        "Two players are called Ann. Give one of them another name.",
    )
    assert learner.scene["panels"][1]["note"] == learner.said  # under the boxes too
    names = ['=1+1,"x"', "# <b>{who}", "李雷"]
    learner.do(*((f"name-{seat}", name) for seat, name in enumerate(names)), ("start",))
    while not learner.presenter.game.result:
        play_well(learner)
    assert Game.from_record(learner.send("record").reply["file"]["text"]).names == names
    head, first, total = csv.reader(learner.send("csv").reply["file"]["text"].removeprefix("\ufeff").splitlines())
    assert head == ["Round", "'" + names[0], *names[1:]]
    assert first[1:] == total[1:] == [str(points) for points in learner.presenter.game.totals]
    assert "file" not in learner.send("set-up").reply


def test_house_rules_reach_the_engine_and_survive_a_reload_with_the_game(monkeypatch):
    settings = [("take_five", True), ("min_call", 42), ("target", 500), ("bots", "steady")]
    learner = Learner(Play()).do(*settings, ("start",), ("pace", "quick"))
    for _ in range(12):
        play_well(learner)
    monkeypatch.setattr("cardlab.bots.Bot.choose", None)  # restoring must not run a bot
    again = learner.reloaded(Play())
    assert again.presenter.value == learner.presenter.value
    assert again.presenter.game.rules.options().items() >= dict(settings[:3]).items()
    assert (again.presenter.table.bots[1], again.presenter.state.pace) == ("steady", "quick")
    assert again.scene["log"] == learner.scene["log"]


def test_the_game_in_hand_is_kept_until_a_new_one_is_dealt():
    learner = Learner(Play()).do(("start",))
    record = learner.presenter.value
    learner.do(("set-up",), ("players", 7))
    assert learner.reloaded(Play()).presenter.value == record
    assert learner.do(("resume",)).presenter.value == record
    assert learner.do(("set-up",), ("start",)).presenter.game.players == 7


def test_each_visitor_gets_other_cards():
    assert len({Learner(Play(), seed=seed).send("start").presenter.value for seed in range(5)}) == 5


def test_five_lives_are_a_bus_and_fewer_are_pennies():
    def board(lives, totals):
        game = Game.position("thirty-one", ["2S 3S 4S", "2C 3C 4C"], totals=totals, lives=lives)
        return seated(game, "person", "steady").scene["board"]

    assert board(5, [5, 1])["bus"]["riders"] == [["You", 0], ["Fox", 4]]
    assert [(seat["total"], seat["pennies"]) for seat in board(3, [3, 1])["seats"]] == [(3, 3), (1, 3)]


def test_ten_games_in_a_row_are_all_different_and_leave_nothing_behind():
    learner, openings, games = Learner(Play("thirty-one", players=3, lives=1)), set(), []
    for _ in range(10):
        game = learner.do(("start",)).presenter.game
        openings.add(game.rounds[0].deck)
        while game.winner is None:
            learner.do(("deal",) if game.to_move is None else move_event(make_bot("steady").choose(game.view(0))))
        games.append(weakref.ref(game))
        learner.send("set-up")
    assert len(openings) == 10
    gc.collect()
    assert [game() for game in games[:-1]] == [None] * 9
