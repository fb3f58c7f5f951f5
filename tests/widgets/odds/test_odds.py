import re

import pytest

from cardlab import CardlabError
from cardlab.bots import make_bot
from cardlab.chance import Chance
from cardlab.text import messages
from cardlab_widgets import Match, Pack, Position, Tournament, Worksheet
from tests.learner import LONG_RUN, Learner

FOUR_HEARTS = Position("AH JH 8H 5H 3C", layout="9S 4D")


def test_each_bet_gets_its_own_answer_and_any_bet_earns_the_exercise():
    said = {}
    for place, button in enumerate(Pack().bet_flush("x").scene()["actions"]):
        learner = Learner(Pack().bet_flush("x")).do(("choose", place), ("simulate", 1), ("count",))
        said[button["label"]] = (learner.tone, learner.scene["feedback"]["lines"][1], learner.scene["done"])
    assert said["About 1 in 500"] == ("right", "You win your bet.", True)
    assert said["About 1 in 100"] == ("info", "Your bet was about 5 times too high. It is rarer than that.", True)


def test_nothing_gives_the_answer_away_before_the_bet_and_a_trial():
    learner = Learner(FOUR_HEARTS.bet_outs("x"))
    assert "count" not in learner.send("choose", 0).offered()
    assert "exact" not in learner.send("simulate", 100).scene["chart"]["bars"][0]


def test_a_long_run_shows_progress_and_can_be_stopped_keeping_its_trials():
    learner = Learner(Match({"A": 0, "B": 40}).bet_winner("x")).send("choose", 0).send(*LONG_RUN).send("tick")
    assert 0 < learner.scene["meter"]["share"] < 0.1
    assert learner.offered() == ["stop"]
    title = learner.scene["chart"]["title"]
    learner.send("stop")
    assert ("busy" in learner.scene, learner.scene["done"], learner.scene["chart"]["title"]) == (False, False, title)


def test_show_me_runs_it_through_and_earns_nothing():
    learner = Learner(FOUR_HEARTS.bet_outs("x")).do(("solution",))
    assert (learner.said, learner.scene["done"]) == ("The chance is 20.0%.", False)


def test_equal_bots_are_too_close_to_call_and_a_vote_accepts_either():
    learner = Learner(Match({"A": 0, "B": 0}, game="thirty-one").bet_winner("x")).send("present", True)
    assert [tally["right"] for tally in learner.do(("vote",), ("solution",)).scene["vote"]] == [True, True]
    assert "too close to tell" in learner.send("present", False).said


@pytest.mark.parametrize("game", ["chinese-51", "wushiyi-fen", "thirty-one"])
def test_the_round_on_show_is_the_one_that_was_counted(game):
    experiment = Match({"A": 0, "B": 25, "C": 44}, game=game).bet_winner("x").task.experiment
    for seed in range(20):
        seats = sorted(experiment.illustrate(Chance(seed))[0]["seats"], key=lambda seat: seat["seat"])
        points = [int(seat.get("gain", "0").replace("−", "-")) for seat in seats]
        shown = [gain < 0 if game == "thirty-one" else gain - (sum(points) - gain) / 2 for gain in points]
        assert shown == experiment.trial(Chance(seed))


def test_a_slider_replays_only_your_own_matches():
    learner = Learner(Tournament(id="x")).do(("simulate", 100))
    before = learner.scene["sheet"]["rows"]
    assert "chart" not in learner.send("call_at", 0).scene
    after = learner.do(("simulate", 100)).scene["sheet"]["rows"]
    assert ([row[2:] for row in after[1:]], after[0] != before[0]) == ([row[2:] for row in before[1:]], True)
    assert sum(learner.presenter.value.values()) == pytest.approx(0, abs=0.03)


def test_a_function_plays_in_the_tournament():
    def copycat(view):
        return str(make_bot("steady", call_at=0, challenge_at=0).choose(view))

    assert list(Learner(Tournament(copycat)).do(("simulate", 100)).presenter.value)[:2] == ["copycat", "Hare"]


def test_a_failing_function_is_shown_its_table_and_the_reason():
    learner = Learner(Tournament(lambda view: "call")).do(("simulate", 100))
    assert (learner.tone, learner.presenter.value) == ("wrong", {})
    assert "tried 'call'" in learner.said
    assert " ".join(learner.cards("hand")) in learner.said


@pytest.mark.parametrize("topic", ["odds", "flush-odds", "outs", "call-or-wait", "tournament"])
def test_there_is_a_worksheet(topic):
    assert Worksheet(topic, questions=12).file("questions")["text"].count("<article>") == 12


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Pack().bet_value("x", 52), "certain or impossible"),
        (lambda: Pack().bet_flush("x", cards=4), "from 5 to 10"),
        (lambda: Pack("thirty-one").bet_value("x", 20, flushes=True), "no place in Thirty-One"),
        (lambda: Position("AH JH 8S 5D 3C").bet_outs("x"), "certain or impossible"),
        (lambda: FOUR_HEARTS.bet_move("x", "draw", "draw"), "different moves"),
        (lambda: FOUR_HEARTS.bet_move("x", "draw", "call"), "needs five cards of one suit"),
        (lambda: FOUR_HEARTS.bet_hidden("x", "rank"), "'suit' or 'flush'"),
        (lambda: FOUR_HEARTS.bet_hidden("x", "suit", 0), "from 1 to 2"),
        (lambda: Match([0, 40]), "names and thresholds"),
        (lambda: Match({"A": 0, "B": "high"}), "B must be a whole number"),
        (lambda: Tournament(7), "A bot is"),
    ],
)
def test_an_authors_mistake_is_named(attempt, cause):
    with pytest.raises(CardlabError, match=cause):
        attempt()


def test_a_bet_in_hand_outlives_rewording_but_not_a_change_of_moves(monkeypatch):
    saved = (
        Learner(FOUR_HEARTS.bet_route("x", "draw", "take 5H 3C", turns=2)).do(("choose", 0), ("simulate", 100)).saved
    )
    monkeypatch.setattr("cardlab_widgets.odds.outs.move_label", lambda move: f"Do {move}")
    assert "chart" in Learner(FOUR_HEARTS.bet_route("x", "draw", "take 5H 3C", turns=2), saved=saved).scene
    assert "chart" not in Learner(FOUR_HEARTS.bet_route("x", "draw", "take 8H 3C", turns=2), saved=saved).scene


def test_a_range_is_in_the_units_of_the_axis():
    (bar,) = Learner(Pack().bet_flush("x")).do(("choose", 0), ("simulate", 100), ("count",)).scene["chart"]["bars"]
    assert re.search(r"between [\d.]+% and [\d.]+%\. Exactly, 1 in 505\.$", bar["note"])


def test_a_tournaments_results_survive_a_reload_and_carry_on_as_they_would_have():
    learner = Learner(Tournament(id="x")).do(("call_at", 45), ("simulate", 100))
    again = learner.reloaded(Tournament(id="x"))
    assert again.scene["chart"] == learner.scene["chart"]
    assert again.do(("simulate", 100)).scene["chart"] == learner.do(("simulate", 100)).scene["chart"]


@pytest.mark.parametrize("junk", [[-1, 0, 0], [1, float("nan"), 0], [1, 1e300, 0], [1, "x", 0], [1]])
def test_damaged_results_are_set_aside(junk):
    state = {"call_at": 42, "challenge_at": 42, "seed": 1, "results": [junk] * 10}
    assert Learner(Tournament(id="x"), saved={"version": 1, "kind": "tournament", "state": state}).reply["set_aside"]


def test_a_functions_results_are_never_taken_from_a_save():
    learner = Learner(Tournament(id="x")).do(("simulate", 100))
    assert learner.reloaded(Tournament(lambda view: "draw", id="x")).presenter.value == {}


def test_the_tournaments_caption_counts_every_round_behind_the_results():
    learner = Learner(Tournament(id="x")).do(("simulate", 100)).send(*LONG_RUN).send("stop")
    counts = {count for count, _, _ in learner.saved["state"]["results"]}
    assert re.findall(r"\d+", learner.scene["chart"]["title"]) == [str(count) for count in counts]
    learner.do(("call_at", 0), ("simulate", 100))
    assert re.findall(r"\d+", learner.scene["chart"]["title"]) == ["100", str(*counts)]


def test_the_seed_decides_the_tournament_even_for_a_reader_who_has_only_moved_the_sliders():
    saved = {"version": 1, "kind": "tournament", "state": {"call_at": 42, "challenge_at": 42}}
    readers = [Learner(Tournament(id="x"), seed, saved=kept) for seed in (7, 8) for kept in (None, saved)]
    assert all(reader.scene["seed"] is None for reader in readers)  # so a link's seed is asked for
    first, same, other, _ = (reader.do(("simulate", 100)).presenter.value for reader in readers)
    assert first == same != other
    assert readers[0].scene["seed"] == 7


def test_a_bets_trials_are_the_same_in_every_language(monkeypatch):
    english, bets = messages.shared_entry, [Pack().bet_longest("x"), Pack().bet_longest("x")]
    monkeypatch.setattr(messages, "shared_entry", lambda key, language: english(key) if language == "en" else "zzz")
    bets[1].language = "zz"
    first, second = (Learner(bet).do(("choose", 0), ("simulate", 100)) for bet in bets)
    assert (second.scene["prompt"], second.saved) == ("zzz", first.saved)


def test_a_wild_guess_is_not_offered_but_a_saved_one_still_opens():
    def labels(bet):
        return [button["label"] for button in Learner(bet).scene["actions"]]

    assert labels(Pack().bet_commonest("x")) == ["36", "41", "46"]
    assert labels(Pack("wushiyi-fen").bet_flush("x")) == ["About 1 in 10", "About 1 in 50", "About 1 in 300"]
    earlier = Pack().bet_commonest("x")
    earlier.task.wagers = [wager._replace(offered=True) for wager in earlier.task.wagers]
    again = Learner(earlier).send("choose", 3).reloaded(Pack().bet_commonest("x"))
    assert "You bet on 51" in again.do(("simulate", 1), ("count",)).said
