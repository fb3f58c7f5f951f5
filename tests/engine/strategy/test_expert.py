"""The expert and the coach, and the redealing that both stand on."""

import pytest

from cardlab import Game, Move
from cardlab.bitmasks import cards_of, mask_of
from cardlab.bots import make_bot
from cardlab.chance import Chance
from cardlab.probability.estimates import Average
from cardlab.strategy.coach.advice import Advice, RatedMove, advise
from cardlab.strategy.coach.reasons import explain
from cardlab.strategy.sampling import Sampler
from cardlab.strategy.search import finish
from cardlab.strategy.utility import Utility
from tests.engine.tables import every_table

EXPERT = make_bot("expert")
# The hands and the number of moves in one round between experts. Retake them when its play is changed on purpose.
GOLDEN = {"chinese-51": ([49, 46], 89), "wushiyi-fen": ([35, 38], 28), "thirty-one": ([26, 17], 15)}


def position(*hands, game="chinese-51", layout="2C", moves=(), **table):
    named = " ".join([*hands, layout]).split()
    stock = [card for card in Game(game, seed=1).rounds[0].deck if card not in named]
    played = Game.position(game, hands, layout=layout, stock=stock, **table)
    for move in moves:
        played.play(move)
    return played


def choice(game):
    return str(EXPERT.choose(game.view(game.to_move)))


@every_table
def test_a_redeal_fits_the_view_whatever_has_been_played(name, players, options):
    game, chance = Game(name, players, seed=players, **options), Chance(name, players)
    while game.to_move is not None:
        view = game.view(game.to_move)
        if chance.fraction() < 0.3 or view.phase == "answer":
            world = Sampler(view).world(chance)
            cards = [*map(cards_of, world.hands), *map(cards_of, world.stock), view.layout, view.swept]
            assert sorted(card for some in cards for card in some) == sorted(game.rules.pack)
            assert [hand.bit_count() for hand in world.hands] == list(view.hand_sizes)
            for event in view.history:
                held = mask_of(set(event.gained) & set(game.hands[event.seat]))
                assert world.hands[event.seat] & held == held
            assert view.phase != "answer" or game.rules.is_flush(cards[view.caller])
        game.play(make_bot(chance.choice(["random", "steady", "steady"])).choose(view))


@pytest.mark.parametrize("name", ["chinese-51", "wushiyi-fen", "thirty-one"])
def test_a_seed_gives_the_same_round_on_every_machine(name):
    game = Game(name, 2, seed=4)
    while game.to_move is not None:
        game.play(choice(game))
    assert (game.result.values, len(game.rounds[0].events)) == GOLDEN[name]


def test_hidden_cards_change_neither_the_move_nor_the_advice():
    games = [position("AH KH 9H 4H 3D", theirs) for theirs in ("AS KS QS JS 9S", "3S 4C 5D 6S 7D")]
    first, second = ((choice(game), finish(advise(game.view(0)))) for game in games)
    assert first == second


def test_it_remembers_what_the_caller_picked_up():
    def after_taking(layout):
        game = position("AH KH 9H 7H 5H", "JS 9S 4C 3D 2D", layout=layout, to_move=1, moves=["take 4C 3D 2D", "draw"])
        game.play(f"discard {game.hands[0][-1]}")
        game.play("call")
        return choice(game)

    assert [after_taking(layout) for layout in ("2S 3S 4S", "AS KS QS")] == ["challenge", "pass"]


def test_it_plays_to_the_score():
    beaten = position("AH KH 9H 8H 6H", "AS KS 9S 8S 7S", totals=[470, 470], to_move=1, moves=["call"])
    ahead = position("AH KH QH 9H 8H", "AS KS 9S 8S 7S", totals=[480, 440], to_move=1, moves=["call"])
    assert Utility(beaten.view(0)).worth([44, 45]) == 0
    assert choice(ahead) == "pass"  # a pass wins the game for certain
    assert choice(position("AH KH QH 9H 8H", "AS KS 9S 8S 7S", to_move=1, moves=["call"])) == "challenge"


def test_it_learns_that_a_rival_is_patient():
    game, patient = Game("chinese-51", seed=2, target=5000), make_bot("steady", call_at=46)
    while game.round < 12:
        if game.to_move is None:
            game.deal()
        game.play(patient.choose(game.view(game.to_move)))

    def patient_share(view):
        sampler, chance = Sampler(view), Chance(1)
        return sum(sampler.world(chance).styles[1].call_at >= 42 for _ in range(200)) / 200

    assert patient_share(game.wound_back(1, 0).view(0)) < 0.45 < 0.8 < patient_share(game.view(0))


def test_the_coach_tells_a_mistake_from_a_close_call():
    view = position("AH KH QH 9H 2D", "3S 4S 5S 6D 7D", layout="JH").view(0)
    assert finish(advise(view, [Move.parse("take AH")])).on(Move.parse("take AH")).mistake
    view = position("AH KH QH 9H 2D 2S", "3S 4S 5S 6D 7D", layout="").view(0)
    advice = finish(advise(view))
    assert [option.mistake for option in advice.options] == [False, False]
    assert "about as good" in str(explain(view, advice)[-1])


def test_advice_to_give_up_the_longest_suit_says_so():
    view = position("KH 9D 5D 4D 2C", "3S 4S 5S 6D 7D", layout="AH QH").view(0)
    lines = list(map(str, explain(view, Advice("lead", [RatedMove(Move.parse("take 5D 4D"), 0, 0, False)], Average()))))
    assert lines[0].startswith("You have three diamonds")
    assert lines[-1].endswith("collect hearts instead.")


@pytest.mark.parametrize(
    ("name", "options"),
    [("chinese-51", {}), ("wushiyi-fen", {"zero_jokers": True, "short_flushes": True}), ("thirty-one", {})],
)
def test_the_coach_has_words_for_every_moment_of_a_round(name, options):
    game = Game(name, 3, seed=5, **options)
    while game.to_move is not None:
        view = game.view(game.to_move)
        if view.seat == 0:
            advice = finish(advise(view))
            assert advice.best in view.legal_moves
            assert advice.best.describe().text() in " ".join(map(str, explain(view, advice)))
        game.play(make_bot("steady").choose(view))
