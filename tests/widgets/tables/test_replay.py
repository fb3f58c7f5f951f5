from base64 import b64encode

import pytest

from cardlab import Game
from cardlab.bots import make_bot
from cardlab_widgets import Replay
from tests.learner import Learner


def finished(name, **options):
    game, bot = Game(name, 3, seed=5, names=["Zoë", "Bo", "Cy"], **options), make_bot("steady")
    while game.winner is None:
        game.deal() if game.result else game.play(bot.choose(game.view(game.to_move)))
    return game


GAMES = [finished("chinese-51", target=90), finished("wushiyi-fen", target=120), finished("thirty-one", lives=2)]
RECORD = GAMES[2].record()


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_it_runs_to_the_end_and_steps_back_to_the_deal(game):
    learner = Learner(Replay(game))
    opening = learner.presenter.value
    assert learner.do(("run",)).presenter.value == game.record()
    assert "the game" in learner.scene["prompt"]
    while "back" in learner.offered():
        learner.send("back")
    assert learner.presenter.value == opening
    assert learner.send("whole").reply["file"]["text"] == game.record()


def test_hands_are_shown_hidden_or_seen_from_one_seat():
    def face_up():
        return [seat["label"] for seat in learner.scene["board"]["seats"] if seat["cards"][0]["card"]]

    learner = Learner(Replay(GAMES[0])).send("moves", 4)
    assert face_up() == ["Zoë", "Bo", "Cy"]
    learner.send("hands", 1)
    assert face_up() == ["Bo"]
    learner.send("hands", "hidden")
    assert face_up() == []
    assert all("draws a card" in line for line in learner.scene["log"] if "draws" in line)


def test_taking_over_plays_another_line_and_leaves_the_record_alone():
    learner = Learner(Replay(RECORD)).do(("round", 2))
    there = learner.presenter.value
    learner.do(("take-over", learner.presenter.game.to_move), ("move", "knock"))
    assert learner.presenter.game.result
    assert learner.reloaded(Replay(RECORD)).presenter.value == learner.presenter.value
    assert learner.send("leave").presenter.value == there
    assert learner.send("whole").reply["file"]["text"] == RECORD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_loaded_file_replaces_the_example_and_survives_a_reload(encoding):
    data = b64encode(RECORD.replace("\n", "\r\n").encode(encoding)).decode()
    learner = Learner(Replay(GAMES[0])).send("file", data)
    assert learner.said.startswith("Loaded: Thirty-One, 3 players")
    assert learner.reloaded(Replay(GAMES[0])).send("whole").reply["file"]["text"] == RECORD


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (("paste", RECORD.replace("players 3", "players 12")), "Line 3: Thirty-One is for 2 to 9 players"),
        (("paste", RECORD.replace("record 1", "record 2")), "from a newer cardlab"),
        (("paste", ""), "not a cardlab record"),
        (("paste", "#" * 1_000_001), "over 1 MB"),
        (("oversize", ""), "over 1 MB"),
        (("file", "abcde"), "missing or damaged"),
        (
            ("file", b64encode(RECORD.encode("cp1252")).decode()),
            "Line 5: This name has a letter that could not be read",
        ),
    ],
    ids=range(7),
)
def test_a_bad_record_gets_its_cause_and_changes_nothing(event, reason):
    learner = Learner(Replay(GAMES[0])).do(("next",))
    before = learner.saved
    assert reason in learner.send(*event).said
    assert learner.saved == before


def test_hidden_hands_stay_hidden_through_a_load_and_a_secret_pass_makes_no_step():
    game = Game("chinese-51", starter=0, deck="AH 3S KH 4S QH 5S JH 6S 10H 8D 2C")
    for move in ("discard 2C", "pass", "draw"):
        game.play(move)
    learner = Learner(Replay(GAMES[0])).do(("hands", "hidden"), ("paste", game.record()), ("next",))
    assert [seat["turn"] for seat in learner.scene["board"]["seats"]] == [False, True]
    assert learner.send("next").scene["log"][1:] == ["Seat 0 discards 2♣.", "Seat 1 draws a card."]
