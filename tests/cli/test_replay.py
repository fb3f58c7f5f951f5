import subprocess
import sys
from pathlib import Path

import pytest

RECORD = (Path(__file__).parents[1] / "data" / "record-v1.txt").read_text()


def replay(folder, data):
    if data is not None:
        (folder / "game.txt").write_bytes(data)
    command = [sys.executable, "-m", "cardlab", "replay", "game.txt"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_it_tells_the_game_with_its_scores(tmp_path):
    told = replay(tmp_path, RECORD.encode()).stdout
    assert told.count("started by") == 2
    assert "After this round: Seat 0 has 46 (" in told
    assert told.endswith("Seat 2 wins the game with 79, the highest total.\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    saved = f"Café night\n{RECORD}".replace("\n", "\r\n").encode(encoding)
    assert replay(tmp_path, saved).stdout == replay(tmp_path, RECORD.encode()).stdout != ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "Cannot read game.txt"),
        (b"", "not a cardlab record"),
        (RECORD.replace("players 3", "players 6").encode(), "Line 3: Chinese 51 is for 2 to 5"),
        (RECORD.encode() + b"\n" * 1_000_000, "over 1 MB"),
    ],
    ids=["missing", "empty", "wrong", "huge"],
)
def test_a_bad_file_gets_one_line_and_status_2(tmp_path, data, cause):
    run = replay(tmp_path, data)
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert cause in run.stderr
