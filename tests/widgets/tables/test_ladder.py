import re
from base64 import b64encode
from datetime import timedelta
from pathlib import Path

import pytest

from cardlab import Game
from cardlab.bots import LADDER
from cardlab_widgets import Play, Progress, Table
from cardlab_widgets.core.profile import PROFILE
from cardlab_widgets.progress.progress_file import write_progress
from cardlab_widgets.tables.ladder_record import LadderRecord
from tests.engine.positions import CLUBS_45, DIAMONDS_40, SPADES_40, position
from tests.learner import NOON, Learner
from tests.widgets.tables.test_play import play_well


def ladder(*game, profile=None, now=NOON, **how):
    return Learner(Play(*game, ladder=True, **how), profile=profile, now=now)


def rungs(learner):
    return learner.scene["panels"][0]["rungs"]


def offered_rung(learner):
    return learner.scene["panels"][0]["controls"][0]["value"]


def finish(learner):
    while learner.wait().presenter.game.winner is None:
        play_well(learner)
    return learner


def last_choice(rung="steady", profile=None):
    """The last move of a duel: a challenge wins the game, and a pass loses it."""
    game = position(CLUBS_45, SPADES_40, to_move=1, totals=[0, 20], target=50, moves="call")
    state = {"record": game.record(), "seats": ["person", rung], "pace": "quick", "duel": 7}
    return Learner(Play(ladder=True), profile=profile, saved={"version": 1, "kind": "play", "state": state})


def tally(learner, rung="steady"):
    return LadderRecord.from_text(learner.profile["ladder"]).tally("chinese-51", rung)


def test_one_tap_deals_a_duel_and_a_win_leads_to_the_next_rung():
    learner = ladder().send("start")
    assert [(seat["label"], seat.get("face")) for seat in learner.scene["board"]["seats"]] == [
        ("You", None),
        ("Koala", "koala"),
    ]
    assert "1 win and 0 losses against Koala" in finish(learner).said
    elsewhere = ladder(profile=learner.profile)
    assert (offered_rung(elsewhere), rungs(elsewhere)[0]["tally"], rungs(elsewhere)[0]["beaten"]) == (
        "careless",
        "1–0",
        True,
    )
    assert offered_rung(elsewhere.send("ladder-game", "thirty-one")) == "dreamy"
    assert learner.send("climb", "careless").presenter.table.bots == {1: "careless"}


def test_neither_an_undo_nor_a_reload_nor_going_back_counts_a_game_twice():
    learner = last_choice().do(("move", "pass"))
    assert (tally(learner), "climb" in learner.offered()) == ((0, 1), False)
    learner.do(("undo",), ("move", "challenge"))
    assert (learner.presenter.game.winner, "first ended as a loss" in learner.said) == (0, True)
    learner = learner.reloaded(Play()).do(("undo",), ("move", "pass"), ("again", "steady"), ("earlier", 0))
    assert tally(learner.do(("undo",), ("move", "pass"))) == (0, 1)


def test_after_a_loss_the_ladder_offers_the_same_bot_and_after_a_win_the_next():
    after = [offered_rung(last_choice().do(("move", move), ("ladder",))) for move in ("pass", "challenge")]
    assert after == ["steady", "sharp"]


def test_a_link_with_a_seed_deals_the_table_that_it_did_before_there_was_a_ladder():
    climbed = last_choice().do(("move", "challenge")).profile
    linked = Learner(Play(ladder=True), seed=12, linked=True, profile=climbed).send("start")
    assert linked.presenter.value == Learner(Play(), seed=12).send("start").presenter.value


def test_the_top_rung_has_none_above_it():
    learner = last_choice("expert").do(("move", "challenge"))
    assert ("top bot" in learner.said, "climb" in learner.offered()) == (True, False)
    assert offered_rung(learner.send("ladder")) == "expert"


def test_a_table_of_ones_own_is_not_counted():
    learner = finish(ladder(players=2, bots="dreamy", target=1).do(("set-up",), ("start",)))
    assert "ladder" not in learner.profile
    assert learner.send("again").presenter.state.duel is None


def test_games_on_two_devices_add_up_and_the_same_file_twice_changes_nothing():
    def load(here, file):
        progress = Learner(Progress(), stored={PROFILE + "ladder": here})
        text = write_progress({PROFILE + "ladder": file})
        return progress.send("file", b64encode(text.encode()).decode()).reply["store"]

    phone, laptop = (
        finish(ladder(target=1, now=NOON + timedelta(hours=later)).send("start")).profile["ladder"] for later in (0, 1)
    )
    both = load(phone, laptop)[PROFILE + "ladder"]
    assert sum(LadderRecord.from_text(both).tally("chinese-51", "dreamy")) == 2
    assert load(both, laptop) == load(both, both) == {}


def test_one_game_with_two_endings_counts_once():
    won, lost = (last_choice().do(("move", move)).profile["ladder"] for move in ("challenge", "pass"))
    assert LadderRecord.from_text(won).merged_with(LadderRecord.from_text(lost)).tally("chinese-51", "steady") == (1, 0)


def test_a_full_record_still_fits_in_the_profile():
    record = LadderRecord()
    for id in range(16_000):
        record.count("chinese-51", "steady", 10**9 - id, won=True)
    assert 100_000 < len(record.to_text()) < 200_000


def test_a_saved_duel_that_is_not_one_against_one_is_set_aside():
    state = {"record": Game("chinese-51", seed=1).record(), "seats": ["person"] * 2, "pace": "quick", "duel": 1}
    assert Learner(Play(), saved={"version": 1, "kind": "play", "state": state}).reply["set_aside"]


def test_the_ladder_takes_house_rules_from_the_set_up_but_not_its_seats_or_length():
    learner = ladder().do(("set-up",), ("min_call", 42), ("target", 1), ("players", 9), ("ladder",))
    game = learner.do(("ladder-game", "chinese-51")).send("start").presenter.game
    assert (game.players, game.rules.target, game.rules.min_call) == (2, 150, 42)
    assert "42" in learner.scene["story"][0]
    assert learner.do(("ladder",), ("set-up",)).send("start").presenter.game.players == 5


@pytest.mark.parametrize("opens_on_ladder", [False, True])
def test_a_chosen_rule_set_is_dealt_and_named(opens_on_ladder):
    browser = ladder().send("rule-set", "fujian").profile
    learner = Learner(Play("thirty-one", ladder=opens_on_ladder), profile=browser)
    learner.send("ladder-game" if opens_on_ladder else "game", "chinese-51")
    assert "Fujian" in learner.scene["rule_sets"]["title"]
    learner.send("start")
    assert learner.presenter.game.rules.rule_set == "fujian"
    assert "Fujian" in learner.reloaded(Play()).scene["rule_sets"]["title"]


def test_a_review_names_the_rule_set_and_keeps_the_bots_face():
    scene = last_choice().do(("move", "pass"), ("review", 0), ("rule-set", "fujian")).scene
    assert ("Review" in scene["label"], "Standard" in scene["rule_sets"]["title"]) == (True, True)
    assert "face" in scene["board"]["seats"][1]


def test_a_set_chosen_during_a_game_is_for_the_next_one():
    learner = last_choice().do(("rule-set", "fujian"), ("move", "challenge"))
    assert learner.presenter.game.rules.rule_set == "standard"
    assert learner.reloaded(Play()).send("again", "steady").presenter.game.rules.rule_set == "fujian"
    assert learner.send("climb", "sharp").presenter.game.rules.rule_set == "fujian"


def test_every_bot_has_a_face_that_is_drawn_and_no_person_has_one():
    drawn = re.findall(
        r"^  (\w+): \{", (Path(__file__).parents[3] / "widgets/frontend/src/faces.tsx").read_text(), re.M
    )
    person, *bots = Learner(Play("thirty-one", players=9)).send("start").scene["board"]["seats"]
    faces = [seat["face"] for seat in bots] + [rung["face"] for rung in rungs(ladder())]
    assert (sorted(faces), "face" in person, len(rungs(ladder()))) == (sorted(drawn), False, len(LADDER))
    named = Table(position(SPADES_40, DIAMONDS_40, CLUBS_45, names=["Fox", "Owl", "Ann"]))
    assert [seat.get("face") for seat in Learner(named).scene["board"]["seats"]] == [None, "owl", "robot"]
