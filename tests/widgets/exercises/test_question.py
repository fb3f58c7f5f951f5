from decimal import Decimal
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from cardlab import Card, CardlabError
from cardlab_widgets import Question
from tests.learner import Learner

ASK = Question("Which bar is tallest?")


def bars(**more):
    return ASK.choose_answer("bars", "Spades", {"Hearts": "It is second.", "Clubs": "It is shortest."}, **more)


def options(learner):
    return [button["label"] for button in learner.scene["actions"] if button.get("role") == "answer"]


def typed(answer, *arguments, **more):
    return Learner(ASK.predict_number("n", *arguments, **more)).send("answer", answer)


def test_each_wrong_choice_gets_its_reason_and_the_right_one_earns_progress():
    learner = Learner(bars(why="It reaches 40."))
    assert (options(learner), learner.offered()[-1:]) == (["Clubs", "Hearts", "Spades"], ["solution"])
    assert "hint" not in learner.offered()
    assert (learner.send("choose", 1).said, learner.tone) == ("It is second.", "wrong")
    learner = learner.reloaded(bars(why="It reaches 40."))
    assert (learner.said, learner.presenter.value) == ("It is second.", False)
    scene = learner.send("choose", 2).scene
    assert (learner.said, scene["steps"], learner.presenter.value) == ("Right: Spades.", ["It reaches 40."], True)
    assert (scene["teaches"], scene["missed"], "board" in scene) == ("Which bar is tallest?", True, False)


def test_rewording_keeps_an_answer_but_other_options_do_not():
    learner = Learner(bars()).send("choose", 2)
    reworded = Question("Tallest?").choose_answer("bars", "Spades", {"Hearts": "No.", "Clubs": "No."}, hint="Look.")
    assert learner.reloaded(reworded).scene["done"]
    assert not learner.reloaded(ASK.choose_answer("bars", "Stars", {"Hearts": "No.", "Clubs": "No."})).scene["done"]


def test_options_are_sorted_by_size_unless_an_order_is_given():
    wrong = {100: "a", Fraction(1, 3): "b", -2: "c", 0.1 + 0.2: "d", Card("QH"): "e"}
    assert options(Learner(ASK.choose_answer("x", 9, wrong))) == ["−2", "0.3", "1/3", "9", "100", "Q♥"]
    assert options(Learner(bars(order=["Spades", "Clubs", "Hearts"]))) == ["Spades", "Clubs", "Hearts"]


def test_a_list_of_right_options_must_all_be_ticked():
    learner = Learner(ASK.choose_answer("x", ["A", "C"], {"B": "Not B."})).do(("tick-box", 0), ("check",))
    assert learner.said == "You left out a right answer."
    assert learner.do(("tick-box", 1), ("tick-box", 2), ("check",)).said == "Not B."
    assert learner.do(("tick-box", 1), ("check",)).scene["done"]


def test_an_authors_words_stay_as_they_are():
    odd = "<b>{who}</b> & 1.5 {0"
    exercise = Question(odd, cards="AS KS").choose_answer("x", f"{odd}?", {odd: odd}, hint=odd, why=odd)
    learner = Learner(exercise)
    assert [learner.scene["prompt"], learner.send("hint").said, learner.send("choose", 0).said] == [odd] * 3
    assert (learner.send("choose", 1).said, learner.cards("cards")) == (f"Right: {odd}?", ["AS", "KS"])
    assert odd in ElementTree.fromstring(exercise._repr_svg_()).itertext()


def test_the_still_picture_shows_the_options_and_not_the_answer():
    words = list(ElementTree.fromstring(bars(why="It reaches 40.")._repr_svg_()).itertext())
    assert words == ["Which bar is tallest?", "○ Clubs", "○ Hearts", "○ Spades"]


@pytest.mark.parametrize(
    ("right", "more", "accepted", "refused", "queried"),
    [
        (0.25, {}, "0.25|.25|0,25|25%|1/4|¼|２５％|1 in 4", "0.24|0|26%|250", "25|0.25%|0.3|many|"),
        (Fraction(1, 3), {}, "1/3|2/6|0.33|0.333|33%|33.3%|33⅓%", "0.34|0.334|1/4|0", "0.3|33"),
        (5148 / 2598960, {}, "0.002|0.2%|0.198%|1/505|5148/2598960", "0.0019|1/400|2%", "0.2"),
        (43.2871, {}, "43|43.3|43,29", "43.7|44|40|43.2", ""),
        (30.5, {}, "30.5|30½|61/2", "30|31", ""),
        (0.1 + 0.2, {}, "0.3", "0.31", ""),
        (Decimal("1.5"), {}, "1.5|1,500|150%", "1500", ""),
        (2598960, {}, "2598960|2,598,960|2 598 960", "2600000", ""),
        (25, {}, "25|25.0|25%", "0.25|-25", ""),
        (0, {}, "0|-0|0%|0/5", "0.001", ""),
        ("25%", {}, "25|25%|1/4", "26|2500", "0.25"),
        (25, {"unit": "%", "within": "2%"}, "23|27%|1/4", "22.9|27.1", "0.24"),
        (-0.3, {"within": 0.1}, "-0.2|−0.4", "0.3|-0.41", ""),
        (Fraction(1, 3), {"within": 0}, "1/3", "0.333", ""),
        (12, {"unit": "Cards"}, "12|12 cards", "13 cards", "cards"),
    ],
)
def test_what_is_typed_is_right_wrong_or_not_yet_an_answer(right, more, accepted, refused, queried):
    for answers, tone in ((accepted, "right"), (refused, "wrong"), (queried or "?", "info")):
        for answer in answers.split("|"):
            learner = typed(answer, right, **more)
            assert (answer, learner.tone, "missed" in learner.scene) == (answer, tone, tone == "wrong")
    shown = Learner(ASK.predict_number("n", right, **more)).send("solution")
    assert shown.reloaded(ASK.predict_number("n", right, **more)).said == shown.said
    assert typed(shown.said.removeprefix("The answer: ").removesuffix("."), right, **more).tone == "right"


def test_a_wrong_number_gets_its_reason_in_any_spelling_and_others_a_direction():
    wrong = {Fraction(2, 3): "That is the rest.", "50%": "They are not even."}
    said = [typed(answer, 1 / 3, wrong, hint="Count.").said for answer in ("0.67", "2/3", "½", "0.1", "90%")]
    reasons = ["That is the rest.", "That is the rest.", "They are not even."]
    assert said == [*reasons, "0.1 is too low. Count.", "90% is too high. Count."]


def test_a_near_answer_is_told_the_exact_one_and_survives_a_reload():
    learner = typed("41", 42.5, within=2).reloaded(ASK.predict_number("n", 42.5, within=2))
    assert (learner.said, learner.scene["steps"]) == ("Right: 41.", ["More exactly, it is 42.5."])


def test_numpys_numbers_are_numbers():
    numpy = pytest.importorskip("numpy")
    for right in (numpy.float32(0.1), numpy.float64(0.1), numpy.array(0.1)):
        assert typed("10%", right, within=numpy.int64(0)).tone == "right"
    choices = ASK.choose_answer("x", numpy.int64(41), {numpy.float32(0.1): "No.", numpy.True_: "No."})
    assert options(Learner(choices)) == ["0.1", "41", "True"]
    with pytest.raises(CardlabError, match="must be one number"):
        ASK.predict_number("n", numpy.arange(99))


@pytest.mark.parametrize(
    ("exercise", "ballot"),
    [
        (bars, [("Clubs", False), ("Hearts", False), ("Spades", True)]),
        (lambda: ASK.predict_number("n", "25%", {75: "The rest."}), [("25%", True), ("75%", False)]),
        (lambda: ASK.predict_number("n", 5), [("2", False), ("5", True), ("8", False)]),
        (lambda: ASK.predict_number("n", 1, within=1), [("1", True), ("4", False), ("7", False)]),
    ],
)
def test_a_class_can_vote_on_it(exercise, ballot):
    learner = Learner(exercise())
    learner.post({"name": "present", "value": True})
    assert "number" not in learner.do(("vote",), ("vote-0", 7)).scene
    assert [(tally["label"], tally["right"]) for tally in learner.send("solution").scene["vote"]] == ballot


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Question(" "), "must be some words"),
        (lambda: ASK.choose_answer("x", [], {"A": "No."}), "at least one right"),
        (lambda: ASK.choose_answer("x", None, {"A": "No."}), "An option must be"),
        (lambda: ASK.choose_answer("x", "A", {}), "at least one wrong"),
        (lambda: ASK.choose_answer("x", "A", ["B"]), "a reason for each"),
        (lambda: ASK.choose_answer("x", "A", {"B": ""}), "The reason for 'B'"),
        (lambda: ASK.choose_answer("x", "A", {"A ": "No."}), "as a right answer, and as a wrong one"),
        (lambda: ASK.choose_answer("x", "A", {1: "No.", "1": "No."}), "given twice"),
        (lambda: ASK.choose_answer("x", 0, dict.fromkeys(range(1, 13), "No.")), "at most 12"),
        (lambda: bars(order=["Spades", "Clubs"]), "each option once"),
        (lambda: ASK.predict_number("x", float("nan")), "must be one number"),
        (lambda: ASK.predict_number("x", True), "must be one number"),
        (lambda: ASK.predict_number("x", "many"), "must be one number"),
        (lambda: ASK.predict_number("x", 10**400), "too large"),
        (lambda: ASK.predict_number("x", 5, within=-1), "0 or more"),
        (lambda: ASK.predict_number("x", 50, within="2%"), "unclear"),
        (lambda: ASK.predict_number("x", 5, {6: "No."}, within=1), "counts as right"),
        (lambda: ASK.predict_number("x", 5, {0.5: "No.", "1/2": "No."}), "given twice"),
        (lambda: ASK.predict_number("No id", 5), "lower-case"),
    ],
)
def test_an_authors_mistake_gets_a_clear_error(make, words):
    with pytest.raises(CardlabError, match=words):
        make()
