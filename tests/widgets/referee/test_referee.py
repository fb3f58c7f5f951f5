import pytest

from cardlab import CardlabError, register_game
from cardlab.chance import Chance
from cardlab.games import Chinese51
from cardlab_widgets import Referee
from cardlab_widgets.core.scene import buttons_of
from cardlab_widgets.drawing.rule_sets import ChosenRules
from tests.learner import Learner
from tests.variants import OWN_GAMES


def fill(learner, ender, *values):
    return learner.do(("ender", ender), *((f"value-{s}", str(v)) for s, v in enumerate(values) if v is not None))


def score(learner, *round):
    return fill(learner.do(*[("next",)] * ("next" in learner.offered())), *round).send("score")


def started(*settings, **arguments):
    return Learner(Referee(**arguments)).do(("name-0", "Ann"), ("name-1", "Bo"), *settings, ("start",))


def test_a_game_to_its_end_with_cards_values_and_a_challenge():
    learner = fill(started(("length", "120"), players=2), 0, 45).do(("challenge-1", True), ("cards", 1))
    learner.do(*(("tap", card) for card in ("AS", "KS", "QS", "JS", "2S")), ("form",), ("score",))
    assert "Ann scores all the hands in the contest: 45 + 43 = 88." in learner.scene["steps"]
    score(learner, 1, 35, 51)
    assert (learner.scene["prompt"], learner.presenter.value) == (
        "Ann wins the game with 123, the highest total.",
        [123, 102],
    )
    assert "next" not in learner.offered()
    assert learner.send("csv").reply["file"]["text"].splitlines()[1:] == ["1,88,0", "2,35,102", '"Total",123,102']


def test_a_refusal_keeps_what_was_entered_and_so_does_a_reload():
    learner = started().do(("value-0", "45"), ("score",))
    assert learner.said == "First answer this: Who called, or declared 51?"
    assert "Bo’s hand cannot be worth 15" in score(learner, 0, None, 15, 0).said
    assert learner.reloaded(Referee()).do(("value-1", "25"), ("score",)).presenter.value == [45, 25, 0]


def test_a_card_cannot_be_in_two_hands():
    learner = started().do(("cards", 0), ("tap", "AS"), ("form",), ("cards", 1), ("tap", "AS"))
    assert (learner.said, learner.cards("hand")) == ("A♠ is in Ann’s hand already.", [])


def test_it_asks_about_jokers_in_a_tie():
    learner = score(started(game="wushiyi-fen"), 0, 44, 44, 0)
    assert "What does Ann hold?" in learner.scene["prompt"]
    assert learner.do(("more", "full_1"), ("more", "full_0")).presenter.value == [-44, 88, 0]
    assert learner.reloaded(Referee()).presenter.value == [-44, 88, 0]


def test_a_round_is_corrected_or_voided_without_losing_the_one_being_entered():
    learner = score(score(started(), 0, 40, 0, 0), 1, 0, 30, 0).do(("next",), ("value-2", "33"))
    learner.do(("round", 0), ("correct", 0), ("value-0", "41"))
    assert learner.presenter.value == [40, 30, 0]
    assert learner.send("score").presenter.value == [41, 30, 0]
    assert (learner.send("void").presenter.value, learner.scene["sheet"]["struck"]) == ([0, 30, 0], [0])
    assert score(learner.send("unvoid"), 2, 0, 0).presenter.value == [41, 30, 33]


def test_a_correction_that_changes_who_is_out_asks_for_the_later_round_to_be_mended():
    learner = score(score(started(game="thirty-one", lives=1), 0, 10, 20, 25), 1, None, 20, 25)
    assert "wins the game" in learner.scene["prompt"]
    fill(learner.do(("round", 0), ("correct", 0)), 0, 20, 10).send("score")
    assert "Bo is not in this round" in learner.said
    assert "next" not in learner.offered()
    assert fill(learner.send("correct", 1), 0, 28).send("score").presenter.value == [1, 0, 0]


def test_stopping_early_names_the_leader_and_can_be_taken_back():
    learner = score(started(), 1, 0, 40, 0).send("stop").reloaded(Referee())
    assert learner.scene["prompt"] == "The game was stopped early. Bo has the highest total: 40."
    assert "next" in learner.send("resume").offered()


def test_names_can_be_changed_and_the_sheet_lasts_until_a_new_game_starts():
    learner = score(started(), 1, 0, 40, 0).do(("rename",), ("name-1", "Ann"), ("renamed",))
    assert "Two players are called Ann" in learner.said
    assert learner.do(("name-1", "Cy"), ("renamed",)).scene["sheet"]["head"][1:] == ["Ann", "Cy", "Player 3"]
    learner.do(("set-up",), ("players", 7), ("length", "soon"), ("start",))
    assert "must be a whole number" in learner.said
    assert learner.reloaded(Referee()).send("back").presenter.value == [0, 40, 0]
    assert learner.do(("length", "300"), ("start",)).presenter.value == [0] * 7


def test_each_void_button_names_its_round_and_the_one_that_no_longer_fits_has_its_own():
    learner = score(started(game="thirty-one", lives=2), 0, 10, 20, 25)
    score(score(learner, 0, 10, 20, 25), 1, None, 20, 25)
    fill(learner.do(("round", 1), ("correct", 1)), 0, 20, 10).send("score")
    assert "Round 3 no longer fits" in learner.said
    voids = {button["label"]: button.get("value") for button in buttons_of(learner.scene) if button["name"] == "void"}
    assert list(voids) == ["Cross out round 3", "Cross out round 2"]
    assert learner.send("void", voids["Cross out round 3"]).scene["sheet"]["struck"] == [2]
    assert (learner.presenter.value, {"next", "unvoid"} <= {*learner.offered()}) == ([1, 1, 2], True)


@pytest.mark.parametrize("leave", [("cancel",), ("round", 0), ("round", 1)])
def test_a_correction_that_is_left_is_dropped_and_the_referee_says_so(leave):
    learner = score(score(started(), 0, 40, 0, 0), 1, 0, 30, 0).do(("round", 0), ("correct", 0))
    recorded = learner.scene["panels"]
    assert "round 1 were not scored" in learner.do(("value-0", "41"), ("ender", 2), leave).said
    learner = learner.reloaded(Referee()).do(("round", 0), ("correct", 0))
    assert learner.scene["panels"] == recorded
    assert learner.send(*leave).tone is None


def test_names_that_were_not_saved_are_not_offered_for_the_next_game():
    learner = score(started(), 0, 40, 0, 0).do(("rename",), ("name-0", "Oops"), ("back",), ("set-up",))
    assert learner.scene["panels"][1]["controls"][0]["value"] == "Ann"


@pytest.mark.usefixtures("own_games")
def test_schwimmen_is_scored_from_values_and_from_cards():
    learner = started(game="schwimmen")
    assert (
        score(learner, 0, 30, "30½", 12).said
        == "Player 3’s hand cannot be worth 12. No cards in this game add up to that."
    )
    assert "from 8 to 31" in score(learner, 0, None, None, 6).said
    learner.do(("cards", 2), ("tap", "7S"), ("tap", "7H"), ("tap", "7C"), ("form",), ("score",))
    assert (learner.presenter.value, learner.scene["steps"][2]) == ([3, 4, 4], "Ann’s 30 is the lowest.")


@pytest.mark.usefixtures("own_games")
@pytest.mark.parametrize(
    ("game", "options", "key"),
    [
        ("schwimmen", {}, "½"),
        ("forty-one", {"three_of_a_kind": True}, "½"),
        ("forty-one", {}, None),
        ("low-aces", {}, None),
    ],
)
def test_there_is_a_key_for_a_half_only_if_a_hand_can_be_worth_one(game, options, key):
    assert started(game=game, **options).scene["panels"][1]["controls"][0].get("key") == key


@pytest.mark.usefixtures("own_games")
@pytest.mark.parametrize("game", OWN_GAMES)
def test_random_clicking_in_other_peoples_games(game):
    learner, chance = started(game=game, players=2), Chance(game)
    for _ in range(150):
        learner.send(*learner.random_event(chance))
    again = learner.reloaded(Referee())
    assert (again.reply["set_aside"], again.saved) == (False, learner.saved)


def test_it_is_offered_only_for_a_game_whose_hands_can_be_listed():
    @register_game
    class Pairs(Chinese51):
        name = "pairs"

        def value(self, hand):
            return super().value(hand) or len(hand) - len({card.rank for card in hand})

    with pytest.raises(CardlabError, match="The referee is not offered for Pairs"):
        Referee("pairs")
    offered = Learner(Referee()).scene["panels"][0]["controls"][1]["options"]
    assert [option["value"] for option in offered] == ["chinese-51", "wushiyi-fen", "thirty-one"]


def chose(name):
    return {ChosenRules.name: ChosenRules({"chinese-51": name}).to_text()}


def tie(learner):
    fill(learner.do(*[("next",)] * ("next" in learner.offered())), 0, 45, 45, 0)
    return learner.do(("challenge-1", True), ("score",)).presenter.value


def test_a_sheet_keeps_the_rules_that_it_began_with_and_the_next_follows_the_choice():
    learner = Learner(Referee(), profile=chose("fujian")).send("start")
    assert (tie(learner), learner.scene["story"]) == ([0, 90, 0], [])
    learner = learner.do(("rule-set", "standard"), ("rename",), ("back",)).reloaded(Referee())
    assert (tie(learner), learner.scene["rule_sets"]["title"]) == ([0, 180, 0], "Fujian rules")
    assert learner.scene["story"] == ["This game keeps its own rules. The next game will use Standard rules."]
    assert tie(learner.do(("set-up",), ("start",))) == [90, 0, 0]
    assert learner.profile == chose("standard")


def test_a_switch_flipped_by_hand_stays_until_a_set_is_chosen_again():
    learner = Learner(Referee(), profile=chose("fujian")).send("challenger_wins_ties", False).reloaded(Referee())
    assert learner.scene["rule_sets"]["title"] == "Your own rules"
    assert learner.send("rule-set", "fujian").scene["rule_sets"]["title"] == "Fujian rules"


def test_the_choice_is_taken_up_on_turning_to_its_game_but_never_against_the_cell():
    learner = Learner(Referee("thirty-one"), profile=chose("fujian"))
    assert "rule_sets" not in learner.scene
    assert learner.send("game", "chinese-51").scene["rule_sets"]["title"] == "Fujian rules"
    assert tie(Learner(Referee(challenger_wins_ties=False), profile=chose("fujian")).send("start")) == [90, 0, 0]
