import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from cardlab import CardlabError
from cardlab.bots import make_bot
from cardlab.simulation import simulate
from tests.needs import eventually

COMMAND = [sys.executable, "-m", "cardlab", "simulate"]
PIPED = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
# A background job starts with SIGINT ignored, and passes that on to whatever it starts.
AT_A_TERMINAL = """
import runpy, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
runpy.run_module("cardlab", run_name="__main__")
"""


def test_the_result_depends_on_the_seed_and_not_on_the_workers():
    def run(workers, seed=3):
        bots = ["steady:call_at=25", make_bot("beginner"), "random"]
        return simulate("thirty-one", bots, games=20, seed=seed, workers=workers, lives=2).to_dict()

    assert run(1) == run(2) == run(3) != run(1, seed=4)
    assert [score["bot"] for score in run(1)["scores"]] == ["steady:call_at=25", "beginner", "random"]


def test_seats_rotate_and_wins_follow_the_bot():
    seats = []

    def spy(view):
        seats.append(view.seat)
        return make_bot("steady").choose(view)

    first, mine, _ = simulate("chinese-51", ["random", spy, "random"], games=9, target=60).scores
    assert (set(seats), mine.bot, mine.wins, mine.low < 1 == mine.high) == ({0, 1, 2}, "spy", 9, True)
    assert mine.points_per_round > 30 > first.points_per_round


def test_games_that_are_cut_off_or_stall_are_reported():
    summary = simulate("chinese-51", ["random", "random"], games=3, max_rounds=2, stall_limit=2, workers=1)
    assert (summary.cut_off, summary.rounds, summary.stalled) == (3, 6, 6)
    assert "3 games were cut off after 2 rounds" in str(summary)


def test_an_interrupt_gives_the_games_so_far():
    def interrupt(done, wanted):
        if done == 5:
            raise KeyboardInterrupt

    summary = simulate("thirty-one", ["steady"] * 2, games=10**9, workers=2, progress=interrupt)
    assert summary.stopped
    assert summary.scores == simulate("thirty-one", ["steady"] * 2, games=5, workers=1).scores


@pytest.mark.skipif(os.name != "posix", reason="it sends SIGINT")
def test_ctrl_c_ends_the_command_and_its_workers():
    arguments = ["thirty-one", "--games", "99999999", "--workers", "2", "--format", "json"]
    with subprocess.Popen([sys.executable, "-c", AT_A_TERMINAL, "simulate", *arguments], **PIPED) as command:
        try:
            children = psutil.Process(command.pid).children
            eventually(lambda: len(workers := children()) == 2 and workers[1].cpu_times().user > 0.5)
            workers = children()
            command.send_signal(signal.SIGINT)
            out, err = command.communicate(timeout=60)
        finally:
            command.kill()  # its workers then end by themselves
    assert (command.returncode, err, json.loads(out)["stopped"]) == (130, "", True)
    assert not any(worker.is_running() for worker in workers)


def test_the_command_writes_csv_and_names_a_mistake():
    arguments = ["chinese-51", "steady:call_at=40,caution=1", "random", "--games", "2", "--rule", "target=50"]
    lines = subprocess.check_output([*COMMAND, *arguments, "--rule", "take_five", "--format", "csv"], text=True)
    assert lines.startswith('bot,wins,share,low,high,points_per_round,games\n"steady:call_at=40,caution=1",2,1.0,')
    refused = subprocess.run([*COMMAND, "chinese-51", "--rule", "seed=3"], capture_output=True, text=True)
    assert (refused.returncode, refused.stderr.count("\n"), "not a house rule" in refused.stderr) == (2, 1, True)


def clumsy(view):
    return view.hand[9]


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (clumsy, r"clumsy raised IndexError.*line \d+: return view.hand\[9\].*legal moves were"),
        (lambda view: None, "returned None"),
        (lambda view: 7, "not a move"),
        (lambda view: view.hand[0], "is not a move"),
        (lambda view: "knock", "tried 'knock'. There is no 'knock' in Chinese 51"),
        ("genius", "no bot called"),
        ("steady:call_at", "whole number"),
        ("steady:=3", "not a setting"),
        (7, "A bot is"),
    ],
)
def test_a_bad_bot_is_told_what_went_wrong(bot, cause):
    with pytest.raises(CardlabError, match=cause):
        simulate("chinese-51", [bot, "steady"], games=1)


def test_a_notebook_shows_the_scores_as_a_table():
    def bot(view):
        return view.legal_moves[-1]

    bot.__name__ = "<mine>"
    summary = simulate("thirty-one", [bot, "beginner"], games=2, seed=1, progress=False)
    assert f"<tr><td>&lt;mine&gt;</td><td>{summary.scores[0].wins}</td>" in summary._repr_html_()
