import re
from itertools import combinations

import pytest

from cardlab import CardlabError, hand_value
from cardlab_widgets import Challenge, Compare, Deal, Drill, Goal, Hand, Knock, Position, lesson
from tests.learner import Learner, move_event


def test_every_move_that_meets_the_goal_is_accepted_and_no_other():
    position = Position("KH QH 9H 6H 2C", layout="8H AS AH 4C 3H")
    accepted = set()
    for move in position.game.legal_moves()[1:]:
        if Learner(position.make_move("x", Goal(value=43))).do(move_event(move)).scene["done"]:
            accepted.add(str(move))
    assert accepted == {"swap 2C for 8H", "swap 2C for AH"}


def test_every_set_of_cards_with_the_value_is_accepted_and_no_other():
    cards = "AC KC QC 9C 8C 7C 4C 3C 10H"
    for five in combinations(cards.split(), 5):
        learner = Learner(Hand(cards).pick_hand("x", value=40)).do(("check", None, five))
        assert learner.scene["done"] is (hand_value("chinese-51", five) == 40)


def test_best_is_worked_out_from_the_cards():
    for layout, best in (("8H AS AH 4C JH", "AH"), ("8H AS 7H 4C JH", "JH")):
        exercise = Position("KH 10H 9H 6H 2H", layout=layout).make_move("x", Goal(value="best"))
        assert "make a better one" in Learner(exercise).do(("move", "swap", "2H 8H")).said
        assert Learner(exercise).do(("retry",), ("move", "swap", f"2H {best}")).scene["done"]


def test_a_goal_may_be_met_early_and_fails_when_the_turns_run_out():
    position = Position("AS JS 9S 4H 2D", layout="KS 7S")
    assert Learner(position.reach("x", Goal(flush=True), turns=2)).do(("move", "take", "4H 2D")).scene["done"]
    learner = Learner(position.reach("x", Goal(flush=True), turns=2)).do(("move", "draw"), ("move", "discard", "AS"))
    assert (learner.tone, learner.scene["board"]["caption"]) == (None, "1 turn left")
    assert learner.do(("move", "draw"), ("move", "discard", "JS")).tone == "wrong"


def test_the_guide_follows_the_learner():
    learner = Learner(Position("AH JH 8H 5H 3C", layout="9S", stock="KH").make_move("x", Goal(flush=True), guide=True))
    assert learner.said == "Press Draw."
    assert learner.send("move", "draw").said == "Tap 3♣, then press Discard."


@pytest.mark.parametrize(
    ("exercise", "answer", "mistake"),
    [
        (lambda: Hand("AD KD QD JD 10H").predict_value("x"), 41, "counted just one suit"),
        (lambda: Hand("AD KD QD JD 10H").predict_value("x"), 51, "only for a flush"),
        (lambda: Hand("AS QS JS 7S 2S").predict_value("x"), 30, "ace"),
        (lambda: Hand("KS QS 9S 7S 2S").predict_value("x"), 43, "Each is worth 10"),
        (lambda: Challenge([46, 41, 35], [1]).predict_points("x"), 46, "all the hands in the contest"),
        (lambda: Challenge([46, 41, 35], [1]).predict_points("x"), 122, "a player who passed"),
        (lambda: Challenge([46, 41, 50], [1]).predict_points("x"), 0, "best hand passed"),
        (lambda: Challenge([46, 41, 35], [1]).predict_points("x", 2), 0, "Passing is not giving up"),
        (lambda: Challenge([44, 44], [1]).predict_points("x"), 44, "do not share.*caller wins"),
        (lambda: Challenge([40, 44, 44], [1, 2]).predict_points("x", 1), 128, "last to challenge"),
        (lambda: Challenge([44, 44], [1], challenger_wins_ties=True).predict_points("x"), 88, "With these rules"),
        (lambda: Challenge([44, 51], [1]).predict_points("x", 1), 146, "counts as 51"),
        (lambda: Challenge([51, 44]).predict_points("x"), 51, "scores double"),
        (
            lambda: Position(0, layout="2H 3H 4H 5H 6H", stock="AS").predict_layout("x", "draw", "discard AS"),
            6,
            "never has more than five",
        ),
        (lambda: Deal(4).predict_stock("x"), 32, "sixth card"),
        (lambda: Deal(4).predict_stock("x"), 3, "3 is too low"),
    ],
)
def test_a_likely_mistake_is_named(exercise, answer, mistake):
    assert re.search(mistake, Learner(exercise()).do(("answer", str(answer))).said)


@pytest.mark.parametrize("typed", ["", "forty", "4.25", "²x"])
def test_what_is_not_a_number_is_not_a_miss(typed):
    learner = Learner(Deal(4).predict_stock("x")).do(("answer", typed))
    assert (learner.tone, learner.presenter.task.state.misses) == ("info", 0)
    assert learner.do(("answer", " ３１ ")).tone == "right"


def test_changing_an_exercise_sets_aside_the_attempt_but_not_the_progress():
    def exercise(layout, **words):
        return Position("AH JH 8H 5H 3C", layout=layout, stock="KH").make_move("x", Goal(flush=True), **words)

    learner = Learner(exercise("9S")).do(("move", "draw"), ("move", "discard", "3C"), ("retry",), ("move", "draw"))
    assert len(learner.reloaded(exercise("9S", ask="Reworded.")).cards("hand")) == 6
    changed = learner.reloaded(exercise("9D"))
    assert (len(changed.cards("hand")), changed.scene["done"]) == (5, False)
    assert "still counts" in changed.scene["story"][0]
    later = Learner(exercise("9D"), saved=changed.saved, done=True)  # the browser never takes progress back
    assert not later.scene["done"]
    assert Learner(exercise("9S"), saved=later.saved, done=True).scene["done"]
    solved = later.do(("move", "draw"), ("move", "discard", "3C")).reloaded(exercise("9D"))
    assert (solved.scene["done"], "still counts" in str(solved.scene)) == (True, False)


def test_a_changed_exercise_that_was_never_solved_claims_nothing():
    tried = Learner(Deal(4).predict_stock("x")).send("answer", "3")
    assert "still counts" not in str(tried.reloaded(Deal(3).predict_stock("x")).scene)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Position("AS KS 2H 3D 4C", layout="5D").make_move("x", Goal(flush=True)), "cannot be reached"),
        (lambda: Position(40, to_move=1).make_move("x", Goal(flush=True)), "seat 0’s move"),
        (lambda: Position(40).make_move("x", "flush"), "must be a Goal"),
        (lambda: Position(40).make_move("My Id", Goal(flush=True)), "lower-case"),
        (lambda: Position(40).reach("x", Goal(flush=True), turns=9), "turns must be"),
        (lambda: Position(40).predict_points("x"), "finished round"),
        (lambda: Position(40).predict_layout("x"), "at least one move"),
        (lambda: Position(40).choose_next("x", "draw"), "must finish a turn"),
        (lambda: Position(0).choose_allowed("x", "call"), "None of these"),
        (lambda: Position(40, 40, 40, players=2), "3 hands are given"),
        (lambda: Position(), "your own hand"),
        (lambda: Position(19), "from 20 to 51"),
        (lambda: Position("AS KS QS JS 9S", layout="AS"), "AS is named more than once"),
        (lambda: Challenge([51] * 5), "No flush worth 51"),
        (lambda: Challenge([40, 41], [0]), "made the call"),
        (lambda: Challenge([40, 41], [2]), "challenger must be"),
        (lambda: Challenge([51, 41], [1]), "cannot be challenged"),
        (lambda: Challenge([0, 41], [1]), "five cards of one suit"),
        (lambda: Challenge([40, 41]).choose_winner("x"), "Nobody challenges"),
        (lambda: Hand("AS KS").predict_value("x"), "5 cards, not 2"),
        (lambda: Hand("AS KS QS JS 9H").pick_hand("x"), "cannot make the hand"),
        (lambda: Deal(3).choose_seat("x", 17), "card must be"),
        (lambda: Challenge([40, 41], players=3), "not a house rule"),
        (lambda: Position(0).choose_allowed("x", "draw", "knock"), "is not a move"),
        (lambda: Deal().predict_stock("x", ask=3), "must be text"),
        (lambda: Goal(), "at least one condition"),
        (lambda: Goal(play="fold"), "play must be"),
        (lambda: Drill("bidding"), "no topic called 'bidding'"),
        (lambda: lesson("a/b"), "name is its notebook"),
    ],
)
def test_an_authors_mistake_names_its_cause(attempt, cause):
    with pytest.raises(CardlabError, match=cause):
        attempt()


def test_a_hint_says_so_when_the_goal_is_out_of_reach():
    exercise = Position("AS JS 9S 4H 2D", layout="KS 7S").reach("x", Goal(play="call"), turns=2, hint="Take first.")
    learner = Learner(exercise).do(("move", "draw"), ("hint",))
    assert "cannot reach the goal" in learner.said
    assert learner.do(("retry",), ("hint",)).said == "Take first."


WUSHIYI, THIRTY_ONE = {"game": "wushiyi-fen"}, {"game": "thirty-one"}


@pytest.mark.parametrize(
    ("exercise", "answer", "reason"),
    [
        (lambda: Hand("AH 2H 3H 4H RJ", **WUSHIYI).predict_value("x"), 31, "not always 11"),
        (lambda: Hand("KH 2H 3H 4H RJ", **WUSHIYI).predict_value("x"), 29, "not always 10"),
        (lambda: Knock([41, 46], **WUSHIYI).predict_points("x"), 0, "worse than 0"),
        (lambda: Knock([46, 41], **WUSHIYI).predict_points("x"), 87, "no challenges"),
        (lambda: Knock([40, 44, 48], **WUSHIYI).predict_points("x", seat=1), 84, "only the best"),
        (lambda: Knock(["KS QS 9S 6S RJ", 46], **WUSHIYI).predict_points("x"), 92, "count the jokers"),
        (lambda: Hand("8C 9C JD", **THIRTY_ONE).predict_value("x"), 27, "added all three"),
        (lambda: Hand("8C 8H 8D", **THIRTY_ONE).predict_value("x"), 24, "Three of a kind is nothing"),
        (lambda: Knock([20, 20, 25], **THIRTY_ONE).predict_lives("x"), 3, "not protect you in a tie"),
    ],
)
def test_the_expected_mistakes_in_the_other_games_are_named(exercise, answer, reason):
    assert reason in Learner(exercise()).send("answer", str(answer)).said


def test_a_joker_shows_what_it_stands_for_unless_that_is_the_question():
    def joker(learner):
        return learner.scene["board"]["rows"][0]["cards"][-1].get("stands_for")

    learner = Learner(Hand("AH 2H 3H 4H RJ", **WUSHIYI).predict_value("x"))
    assert joker(learner) is None
    assert joker(learner.send("answer", "30")) == "KH"


def test_either_of_two_equal_suits_may_be_picked():
    for cards in ("KS", "6H 4H"):
        assert Learner(Hand("KS 6H 4H", **THIRTY_ONE).pick_counting("x")).send("check", None, cards).tone == "right"


def test_a_comparison_holds_back_only_the_last_answer():
    learner = Learner(Compare(Challenge([44, 47], [1]), Knock([44, 47], **WUSHIYI)).predict_points("x"))
    assert [column["headline"] for column in learner.scene["columns"]] == ["0", "?"]
    assert [column["headline"] for column in learner.send("answer", "-44").scene["columns"]] == ["0", "−44"]


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Knock([40, 41], game="chinese-51"),
        lambda: Knock([31, 20], **THIRTY_ONE),
        lambda: Knock([0, 40], **WUSHIYI),
        lambda: Knock([20, 21], **THIRTY_ONE).predict_points("x"),
        lambda: Knock([40, 41], **WUSHIYI).choose_losers("x"),
        lambda: Position(20, **THIRTY_ONE).predict_layout("x", "pickup"),
        lambda: Position(20, **THIRTY_ONE).choose_last_lap("x"),
        lambda: Position(32, **THIRTY_ONE),
        lambda: Hand("AS KS QS JS 2S", **WUSHIYI).pick_joker("x"),
        lambda: Compare(Hand("AS KS QS JS 2S"), Position(40)).predict_value("x"),
    ],
)
def test_a_question_that_has_no_meaning_in_its_game_is_refused(attempt):
    with pytest.raises(CardlabError):
        attempt()


def test_when_the_stock_runs_out_the_best_suit_is_counted_with_its_joker():
    dry = Position("9S 8S 7H 2D RJ", 0, stock="2H", stock_size=1, **WUSHIYI).after("draw", "discard 2H")
    learner = Learner(dry.predict_points("x")).do(("answer", "28"))
    assert "Your hand: The joker stands for A♠. The best suit is worth 28: 9 + 8 + 11." in learner.scene["steps"]
    assert learner.scene["board"]["seats"][0]["cards"][-1]["stands_for"] == "AS"


def test_a_story_tells_a_turn_in_one_sentence():
    position = Position("AH JH 8H 5H 3C", "KS 9S 6S 4D 2D", layout="7C", stock="2C QS")
    story = position.after("draw", "discard 2C", "draw", "discard 4D").choose_allowed("x").scene()["story"]
    assert story == ["You draw 2♣ and discard it.", "Fox draws a card and discards 4♦."]


@pytest.mark.parametrize("game", ["chinese-51", "wushiyi-fen", "thirty-one"])
def test_a_deal_marks_its_starter(game):
    seats = Deal(3, game=game, starter=1).explore().scene()["board"]["seats"]
    assert [seat["tags"] for seat in seats] == [[], ["starter"], []]


def test_a_51_kept_quiet_on_the_last_card_is_not_blamed_on_the_hand():
    position = Position("AH KH JH 10H 7H", 41, layout="4S", stock="QH", stock_size=1, peek=True)
    learner = Learner(position.make_move("x", Goal(points="best")))
    learner.do(("move", "draw"), ("move", "discard", "7H"), ("move", "pass"))
    assert (learner.tone, "kept it secret" in learner.said) == ("wrong", True)


def test_too_few_cards_is_not_yet_an_answer():
    learner = Learner(exercise := Hand("AS 7D KS 2D 9D QS 5D 4D").pick_hand("x")).send("check", None, "7D")
    assert (learner.tone, learner.said, exercise.task.state.misses) == (
        "info",
        "A hand has 5 cards. You picked 1.",
        0,
    )
