"""The puzzle page."""

import json
from datetime import UTC, datetime, timedelta, timezone

import pytest

from cardlab.chance import Chance
from cardlab.puzzles import collection
from cardlab.puzzles.collection import GAMES, daily, entries, find
from cardlab_widgets import Puzzles, WhoseRules
from cardlab_widgets.core.profile import PROFILE, merge_part
from cardlab_widgets.core.scene import rows_of
from cardlab_widgets.tables.puzzles.record import PuzzleRecord
from tests.learner import NOON, Learner, move_event
from tests.widgets.core.test_messages import english_in

TODAY, DAY = daily(NOON.date()), timedelta(days=1)


def on_table(learner):
    return find(learner.scene["query"])


def solve(learner):
    return learner.send(*move_event(on_table(learner).open().best.move))


def miss(learner):
    return learner.send(*move_event(on_table(learner).open().rival.move))


def record(learner):
    return PuzzleRecord.from_text(learner.profile["puzzles"])


def test_no_file_is_read_until_a_view_opens(monkeypatch):
    monkeypatch.setattr(collection, "entries", None)
    assert "query" not in Puzzles().scene()


def test_everyone_gets_the_puzzle_of_their_own_date():
    assert on_table(Learner(Puzzles(), seed=1)) == on_table(Learner(Puzzles(), seed=2)) == TODAY
    east = NOON.astimezone(timezone(timedelta(hours=13)))
    assert on_table(Learner(Puzzles(), now=east)) == daily(NOON.date() + DAY) != TODAY


@pytest.mark.parametrize("rule_set", ["standard", "fujian"])
def test_someone_who_chose_other_rules_is_told_that_puzzles_do_not_use_them(rule_set):
    profile = Learner(WhoseRules("chinese-51")).send("rule-set", rule_set).profile
    story = Learner(Puzzles(), profile=profile).scene.get("story", [])
    assert [line for line in story if "rules" in line] == ["Puzzles do not use your Fujian rules."] * (
        rule_set == "fujian"
    )


def test_a_solved_puzzle_is_explained_and_counted():
    learner = solve(Learner(Puzzles()))
    assert learner.tone == "right"
    assert TODAY.open().rival.move.kind in learner.said.partition("Why not")[2]
    assert record(learner) == PuzzleRecord({TODAY.game: {TODAY.number}}, {}, {NOON.date().toordinal()})
    assert learner.send("numbers").scene["chart"]["bars"][0]["value"] == 0
    elsewhere = Learner(Puzzles(), profile=learner.profile)
    assert "You have done today’s" in elsewhere.scene["prompt"]


def test_a_wrong_try_is_explained_and_survives_a_reload():
    learner = miss(Learner(Puzzles()))
    assert (learner.tone, "Why not" in learner.said, "The best move is" in learner.said) == ("wrong", True, False)
    again = learner.reloaded(Puzzles())
    assert again.said == learner.said
    assert not record(again).did(NOON.date())
    assert record(solve(again)) == PuzzleRecord({}, {TODAY.game: {TODAY.number}}, {NOON.date().toordinal()})


def test_an_illegal_move_or_a_hint_is_not_a_try():
    entry = next(entry for entry in entries(GAMES[0]) if entry.themes == ("trade",))
    learner = Learner(Puzzles(), query=entry.id).send("move", "swap").send("hint")
    assert learner.profile == {}
    assert record(solve(learner)).solved_count == 1
    assert not record(learner).did(NOON.date())


@pytest.mark.parametrize("game", GAMES)
def test_the_table_shows_only_cards_that_the_player_has_seen(game):
    shown = 0
    for entry in entries(game)[:15]:
        puzzle, learner = entry.open(), Learner(Puzzles(), query=entry.id).send("solution")
        seen = {card for event in puzzle.view.history for card in event.gained}
        for row in rows_of(learner.scene):
            if row["zone"].startswith("seat"):
                cards = {face["card"] for face in row["cards"]} - {None}
                assert cards <= seen & {*puzzle.scenario.replay().hands[row["seat"]]}
                shown += len(cards)
    assert shown


def test_another_puzzle_fits_the_choice_and_missed_ones_come_back_last():
    learner = Learner(Puzzles()).do(("choose",), ("pick-game", "thirty-one"), ("pick-theme", "stop"), ("next",))
    fitting = [entry for entry in entries("thirty-one") if "stop" in entry.themes]
    met = [on_table(learner)]
    learner.send("solution")
    for _ in fitting[1:]:
        met.append(on_table(solve(learner.send("next"))))
    assert sorted(met) == sorted(fitting)
    assert on_table(learner.send("next")) == met[0]
    assert "That is all of them" in solve(learner).send("choose").scene["panels"][0]["note"]
    assert on_table(learner.do(("back",), ("today",))) == TODAY


def test_another_puzzle_is_not_tomorrows():
    assert on_table(solve(Learner(Puzzles())).send("next")) == daily(NOON.date() - DAY)


def test_a_theme_that_the_new_game_lacks_is_dropped():
    learner = Learner(Puzzles()).do(("choose",), ("pick-theme", "answer"), ("pick-game", "thirty-one"), ("next",))
    assert on_table(learner).game == "thirty-one"


@pytest.mark.parametrize("then", [NOON + DAY, NOON + 4000 * DAY, datetime(1970, 1, 2, tzinfo=UTC)])
def test_any_other_date_gives_its_own_puzzle_and_loses_nothing(then):
    learner = solve(Learner(Puzzles()))
    learner.now = then
    learner = learner.reloaded(Puzzles())
    assert on_table(learner) == daily(then.date())
    assert record(solve(learner)).days == {NOON.date().toordinal(), then.date().toordinal()}
    learner.now = NOON
    assert "You have done today’s" in learner.reloaded(Puzzles()).scene["prompt"]


def test_midnight_does_not_take_the_puzzle_away():
    learner = Learner(Puzzles())
    learner.now += DAY
    assert on_table(learner.greet()) == TODAY
    assert record(solve(learner)).days == {NOON.date().toordinal()}
    assert on_table(learner.send("today")) == daily(learner.now.date())


def test_a_link_always_opens_its_puzzle_and_a_bad_one_says_so():
    entry = entries("wushiyi-fen")[3]
    learner = solve(Learner(Puzzles(), query=entry.id)).send("next")
    assert on_table(learner).game == "wushiyi-fen"
    assert on_table(learner.reloaded(Puzzles())) == entry
    lost = Learner(Puzzles(), query="poker-7")
    assert on_table(lost) == TODAY
    assert "no puzzle called “poker-7”" in lost.said


@pytest.mark.parametrize(
    "damage", [{"puzzle": "chinese-51-0"}, {"tries": ["knock"]}, {"day": 0}, {"choice": {"game": "?"}}]
)
def test_a_damaged_or_outdated_save_still_opens(damage):
    saved = miss(Learner(Puzzles())).saved
    saved["state"] |= damage
    learner = solve(Learner(Puzzles(), saved=saved, profile={"puzzles": "{"}))
    assert on_table(learner.send("next")).game == "chinese-51"


def test_a_class_sees_no_answer_and_its_tries_are_not_the_teachers():
    learner = solve(Learner(Puzzles()))
    before = dict(learner.profile)
    learner.post({"name": "present", "value": True})
    assert "feedback" not in learner.scene
    miss(solve(learner).send("next"))
    assert learner.profile == before


def test_a_progress_file_adds_its_puzzles_and_solved_beats_missed():
    here, there = PuzzleRecord({"a": {1}}, {"a": {2}}, {7}), PuzzleRecord({"a": {2}}, {"a": {1}, "b": {3}}, {8})
    merged = merge_part("puzzles", here.to_text(), there.to_text())[PROFILE + "puzzles"]
    state = {"solved": {"a": [1, 2]}, "missed": {"a": [], "b": [3]}, "days": [7, 8]}
    assert json.loads(merged) == {"version": 1, "state": state}
    assert merge_part("puzzles", merged, there.to_text()) == {}


def test_whatever_is_pressed_it_draws_only_messages_and_its_save_restores():
    chance, learner = Chance("puzzles"), Learner(Puzzles())
    for _ in range(150):
        learner.send(*learner.random_event(chance))
        assert dict(english_in(learner.presenter.draw())).keys() <= {".board.seats.face"}
        assert learner.reloaded(Puzzles()).saved == learner.saved
