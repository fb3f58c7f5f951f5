import json

import pytest

from cardlab import CardlabError, Game, IllegalMove, Move, hand_value
from tests.engine.positions import CLUBS_45, FULL_LAYOUT, MIXED, NEARLY_51, SPADES_40, position


def test_a_seed_means_this_deal_on_every_python():
    game = Game("chinese-51", players=3, seed=7)
    assert (game.starter, game.hands[0]) == (0, ["9D", "7S", "4D", "7D", "KC", "JC"])


def test_a_rounds_deck_depends_only_on_the_seed_and_its_number():
    games = [
        position(SPADES_40, CLUBS_45, moves=moves) for moves in ("call, pass", "draw, discard 4S, call, challenge")
    ]
    for game in games:
        game.deal()
    assert games[0].hands == games[1].hands
    assert games[0].stock == games[1].stock != Game("chinese-51", seed=1).stock


def test_the_first_starter_varies_with_the_seed():
    assert {Game("chinese-51", players=4, seed=seed).starter for seed in range(30)} == {0, 1, 2, 3}


def test_undo_crosses_a_deal_and_restores_totals():
    game = position(SPADES_40, CLUBS_45, totals=[10, 20], moves="call, pass")
    game.deal()
    assert (game.round, game.totals) == (2, [50, 65])
    assert str(game.undo()) == "pass"
    assert (game.round, game.totals, game.to_move, game.result) == (1, [10, 20], 1, None)


def test_what_a_game_hands_out_cannot_change_it():
    game = position(SPADES_40, CLUBS_45, layout="9H", moves="call, pass")
    before = game.view(0).to_dict()
    for handed_out in (
        game.hands[0],
        game.layout,
        game.stock,
        game.totals,
        game.result.points,
        game.view(0).result.points,
    ):
        handed_out.clear()
    game.copy().undo()
    assert game.view(0).to_dict() == before


def test_a_move_built_by_hand_is_checked():
    game = position(NEARLY_51, MIXED, layout="9H")
    for move in (Move("draw", tuple(game.layout)), Move("take", ("ZZ",)), Move("take", (3,)), Move("dance")):
        with pytest.raises(IllegalMove):
            game.play(move)
    game.play(Move("take", ("2c",)))
    assert game.layout[0].points == 2


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Game("poker"), "no game called 'poker'"),
        (lambda: Game("chinese-51", players=1), "2 to 5 players, not 1"),
        (lambda: Game("chinese-51", players=6), "2 to 5 players, not 6"),
        (lambda: Game("chinese-51", players="3"), "not '3'"),
        (lambda: Game("chinese-51", starter=2), "starter must be .* 0 to 1"),
        (lambda: Game("chinese-51", seed=1.5), "seed must be a whole number"),
        (lambda: Game("chinese-51", zero_jokers=True), "'zero_jokers' is not a house rule"),
        (lambda: Game("chinese-51", take_five="no"), "take_five must be True or False"),
        (lambda: Game("chinese-51", min_call=52), "min_call"),
        (lambda: Game("chinese-51", target=0), "target"),
        (lambda: Game("chinese-51", stall_limit=0), "stall_limit"),
        (lambda: Game("chinese-51", deck="AS as"), "AS is named more than once"),
        (lambda: Game("chinese-51", deck="RJ"), "RJ is not in the pack"),
        (lambda: Game("chinese-51").undo(), "no move to undo"),
        (lambda: Game("chinese-51").deal(), "round is not over"),
        (lambda: Game("chinese-51").view(-1), "seat must be"),
        (lambda: hand_value("chinese-51", "AS KS"), "5 cards, not 2"),
        (lambda: hand_value("chinese-51", "AS AS KS QS JS"), "AS is named more than once"),
        (lambda: hand_value("chinese-51", MIXED, lives=3), "'lives' is not a house rule"),
        (lambda: position(MIXED), "2 to 5 players, not 1"),
        (lambda: position(MIXED, "AS KS"), "Seat 1 holds 2 cards"),
        (lambda: position(MIXED, f"{CLUBS_45} 2C"), "Seat 1 holds 6 cards"),
        (lambda: position(f"{CLUBS_45} 2C", MIXED, layout=FULL_LAYOUT), "Seat 0 holds 6 cards"),
        (lambda: position(MIXED, CLUBS_45, ""), "Seat 2 holds 0 cards"),
        (lambda: position(MIXED, CLUBS_45, layout="2S"), "2S is named more than once"),
        (lambda: position(MIXED, CLUBS_45, layout=f"{FULL_LAYOUT} 4H"), "at most 5"),
        (lambda: position(MIXED, CLUBS_45, stock=""), "stock is empty"),
        (lambda: position(MIXED, CLUBS_45, to_move=2), "to_move"),
        (lambda: position(MIXED, CLUBS_45, totals=[1]), "each of the 2 players"),
        (lambda: position(MIXED, CLUBS_45, totals=[1, "2"]), "totals must be a whole number"),
        (lambda: Game.position("chinese-51", MIXED, stock="AS"), "hands must be a list"),
    ],
)
def test_bad_input_names_its_cause(attempt, cause):
    with pytest.raises(CardlabError, match=cause):
        attempt()


def test_a_bad_deck_leaves_the_round_undealt():
    game = position(SPADES_40, CLUBS_45, moves="call, pass")
    with pytest.raises(ValueError, match="more than once"):
        game.deal("AS AS")
    assert (game.round, game.result.points) == (1, [40, 45])


def test_a_view_shows_only_its_own_draws_and_all_hands_at_the_end():
    game = position(SPADES_40, CLUBS_45, moves="draw")
    assert [game.view(seat).to_dict()["history"][0]["gained"] for seat in (0, 1)] == [["4S"], []]
    for move in ("discard 4S", "call"):
        game.play(move)
    assert "KC" not in json.dumps(game.view(0).to_dict())
    game.play("challenge")
    assert game.view(0).to_dict()["hands"] == game.hands


@pytest.mark.parametrize("stock", ["10H 4S", "10H"])
def test_nobody_else_can_tell_that_a_51_is_being_weighed_or_was_passed(stock):
    game = position(NEARLY_51, MIXED, stock=stock, moves="draw, discard 2C")
    weighing = game.view(1).to_dict()
    assert (game.to_move, game.view(0).to_dict()["legal_moves"]) == (0, ["declare", "pass"])
    game.play("pass")
    assert game.view(1).to_dict() == weighing
    assert [event["move"] for event in weighing["history"]] == ["draw", "discard 2C"]
    assert game.view(0).to_dict()["history"][-1]["move"] == "pass"
    assert "0: pass" in game.record()


def test_a_move_does_not_share_the_list_that_it_was_built_from():
    game = position(NEARLY_51, MIXED, layout="9H")
    for move in (Move("take", game.hands[0][-1:]), "draw", "discard 4S"):
        game.play(move)
    game.undo()
    assert game.layout == ["2C"]
