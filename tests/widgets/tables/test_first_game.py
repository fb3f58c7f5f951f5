import re

import pytest

from cardlab import CardlabError, Game
from cardlab.chance import Chance
from cardlab.moves import CALL
from cardlab_widgets import FirstGame
from cardlab_widgets.drawing.rule_sets import ChosenRules
from cardlab_widgets.tables.first_game.advice import tip_for
from cardlab_widgets.tables.first_game.rounds import ROUNDS
from tests.learner import Learner, move_event

SUITS = {"spade": "S", "heart": "H", "diamond": "D", "club": "C"}
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}


def begun(name="standard"):
    return Learner(FirstGame(), profile={ChosenRules.name: ChosenRules({"chinese-51": name}).to_text()})


def play_round(learner):
    """Do as advised, and give the kinds of move that were made."""
    kinds = []
    while not learner.wait().presenter.game.result:
        move = tip_for(learner.presenter.game.view(0)).move
        learner.send(*move_event(move))
        kinds.append(move.kind)
    return kinds


@pytest.mark.parametrize("name", ["standard", "fujian"])
def test_following_the_advice_makes_every_move_and_wins(name):
    learner = begun(name)
    assert play_round(learner) == ["discard", "draw", "discard", "call"]
    assert play_round(learner.send("deal")) == ["take", "pass"]
    assert (learner.presenter.game.totals[0], learner.scene["actions"][0]["label"]) == (89 + 43, "Try a challenge")
    assert "This time, challenge" in learner.send("answer-again").reloaded(FirstGame()).scene["prompt"]
    assert "answer-again" not in learner.send("move", "challenge").offered()
    assert not learner.scene["done"]
    assert play_round(learner.send("deal")) == ["take", "draw", "discard", "swap", "declare"]
    learner = learner.reloaded(FirstGame())
    assert learner.scene["prompt"].endswith("You win your first game, with 275!")
    assert learner.scene["done"]
    assert learner.presenter.game.rules.rule_set == name
    assert learner.scene["board"]["plaque"]["headline"] == "You win the game!"


def test_a_mixed_hand_is_not_asked_to_answer_a_call():
    learner = begun()
    play_round(learner)
    learner.do(("deal",), ("move", "draw"), ("move", "discard", "AS"))
    assert learner.scene["prompt"] == "You had no flush, so you score 0."
    assert [button["name"] for button in learner.scene["actions"]] == ["deal"]


def test_a_round_can_be_tried_again_and_the_earlier_ones_stand():
    learner = begun()
    play_round(learner)
    dealt = learner.send("deal").wait().cards("hand")
    play_round(learner.do(("move", "draw")))
    learner.send("retry").wait()
    assert (learner.cards("hand"), learner.presenter.game.totals) == (dealt, [89, 0, 38])


def test_a_move_that_is_not_allowed_is_explained_and_costs_nothing():
    learner = begun().do(("move", "discard", "3S"))
    advice = learner.scene["prompt"]
    assert (learner.send("move", "call").tone, learner.scene["prompt"]) == ("wrong", advice)


def test_it_follows_the_choice_of_rules_only_until_the_first_move():
    learner = begun().send("rule-set", "fujian").do(("move", "discard", "3S"), ("rule-set", "standard"))
    learner = learner.reloaded(FirstGame())
    assert learner.scene["rule_sets"]["title"] == "Fujian rules"
    assert "keeps its own rules" in learner.scene["story"][0]
    assert learner.send("restart").scene["rule_sets"]["title"] == "Standard rules"


def test_another_game_cannot_be_put_on_it_or_restored_into_it():
    saved = begun().saved
    saved["state"]["record"] = Game("chinese-51", 3, seed=4).record()
    assert Learner(FirstGame(), saved=saved).reply["set_aside"]
    with pytest.raises(CardlabError):
        FirstGame().game = Game("chinese-51", 3)


def check_advice(words, view):
    """Read the sentence as a learner would, and hold each thing that it says to the cards."""
    tip, rules = tip_for(view), view.rules
    assert tip.move in view.legal_moves
    after, drawn = view.hand_after(tip.move), view.history[-1].gained if view.history else ()
    named = {card for card in rules.pack if re.search(rf"\b{card.symbol}", words)}
    assert named <= {*view.hand, *view.layout}
    assert named >= {*tip.move.cards} or "all your cards" in words
    assert tip.move.kind in words.lower() or "Your rules let you take" in words
    suit = next((letter for word, letter in SUITS.items() if word in words), None)
    held, gained = (sum(card.suit == suit for card in cards) for cards in (view.hand, after))
    claims = {
        r"You drew (\S+)\.": lambda card: card == drawn[0].symbol,
        r"You need (\w+) more": lambda count: NUMBERS[count] == 5 - held,
        r"(?:you will have|for its) (\w+) ": lambda count: NUMBERS[count] == gained,
        r"the layout has none": lambda: all(card.suit != suit for card in view.layout),
        r"not get you closer": lambda: all(
            sum(card.suit == suit for card in view.hand_after(move)) <= held for move in view.legal_moves
        ),
        r"sweep|is full|full layout": lambda: len(view.layout) == 5,
        r"Keep your": lambda: gained == held >= 2,
        r"you have a flush": lambda: gained == 5,
        r"worth more": lambda: rules.value(after) > rules.value(tuple(card for card in view.hand if card not in drawn)),
        r"(?:worth|[Yy]our) (\d+)": lambda value: int(value) == rules.value(view.hand),
        r"would (?:have|give you) 51": lambda: rules.value(after) == 51,
        r"(?:That is|hold) 51": lambda: rules.value(view.hand) == 51,
        r"You may call": lambda: CALL in view.legal_moves,
        r"(\w+) has called": lambda name: name == ["You", "Fox", "Owl"][view.caller],
    }
    for pattern, holds in claims.items():
        if found := re.search(pattern, words):
            assert holds(*found.groups()), (words, view.hand, view.layout)
    return tip.words.key


def stray(name, seed):
    """A whole game in which some moves are random. Gives the advice that was met."""
    learner, chance, met = begun(name), Chance(name, seed), set()
    wildness = chance.choice([0.2, 0.5, 1])
    for number in range(len(ROUNDS)):
        game, turns = learner.wait().presenter.game, 0
        while not game.result:
            met.add(check_advice(learner.scene["prompt"], view := game.view(0)))
            kind = chance.choice(sorted({move.kind for move in view.legal_moves}))
            wild = chance.choice([move for move in view.legal_moves if move.kind == kind])
            turns += view.phase == "turn"
            learner.do(move_event(wild if chance.fraction() < wildness else tip_for(view).move))
            assert learner.tone != "wrong"
        assert turns <= 6
        points = game.result.points[0]
        assert re.search(rf"\b{points}\b", learner.scene["prompt"])
        if number + 1 < len(ROUNDS):
            learner.send("deal")
    again = learner.reloaded(FirstGame())
    assert (again.scene["done"], again.scene["prompt"]) == (True, learner.scene["prompt"])
    assert ("You win" in again.scene["prompt"]) == (game.totals[0] > max(game.totals[1:]))
    return met


@pytest.mark.parametrize("name", ["standard", "fujian"])
@pytest.mark.parametrize("walks", [10, pytest.param(60, marks=pytest.mark.slow)])
def test_the_advice_stays_true_and_the_rounds_stay_short_however_the_learner_strays(name, walks):
    met = set().union(*(stray(name, seed) for seed in range(walks)))
    assert len(met) >= 11
    assert name == "fujian" or "first_game.advice.take_all" not in met


def test_random_clicking_always_reloads():
    learner, chance = begun(), Chance("clicks")
    for _ in range(8):
        for _ in range(40):
            learner.send(*learner.random_event(chance))
        again = learner.reloaded(FirstGame())
        assert (again.reply["set_aside"], again.scene["prompt"]) == (False, learner.scene["prompt"])
