import pytest

from cardlab import CardlabError, Game
from cardlab.bots import LADDER, make_bot
from cardlab.simulation import simulate
from tests.engine.positions import CLUBS_45, DIAMONDS_40, FULL_LAYOUT, MIXED, NEARLY_51, SPADES_40, position


def choice(name, game, **thresholds):
    return str(make_bot(name, **thresholds).choose(game.view(game.to_move)))


def winner(names, seed, kind="chinese-51", **options):
    game = Game(kind, len(names), seed=seed, **({} if kind == "thirty-one" else {"target": 100}), **options)
    for _ in range(20_000):
        if game.winner is not None:
            return names[game.winner]
        if game.to_move is None:
            game.deal()
        game.play(make_bot(names[game.to_move], seed=seed).choose(game.view(game.to_move)))
    pytest.fail("the game never ended")


@pytest.mark.parametrize("name", ["beginner", "steady"])
@pytest.mark.parametrize("kind", ["chinese-51", "wushiyi-fen", "thirty-one"])
def test_bots_that_try_beat_the_one_that_does_not(name, kind):
    assert [winner([name, "random"], seed, kind) for seed in range(20)].count(name) >= 17


@pytest.mark.parametrize("kind", ["chinese-51", "wushiyi-fen", "thirty-one"])
def test_steady_beats_beginner(kind):
    assert simulate(kind, ["steady", "beginner"], games=30, workers=1).scores[0].wins > 15


@pytest.mark.parametrize("name", ["beginner", "steady"])
def test_a_table_of_one_kind_finishes_even_when_calling_is_hard(name):
    assert winner([name] * 5, seed=3, min_call=50, take_five=True) == name


@pytest.mark.parametrize("name", ["beginner", "steady"])
def test_sensible_moves(name):
    assert choice(name, position(NEARLY_51, MIXED, layout="10H")) == "take 2C"
    assert choice(name, position(NEARLY_51, MIXED, layout="10H", moves="take 2C")) == "declare"
    assert choice(name, position(NEARLY_51, MIXED, layout="9C 9D")) == "draw"
    assert choice(name, position(NEARLY_51, MIXED, stock="9H 4S", moves="draw")) == "discard 2C"
    assert choice(name, position(SPADES_40, MIXED, moves="call")) == "pass"


@pytest.mark.parametrize("kind", ["chinese-51", "wushiyi-fen", "thirty-one"])
def test_two_rungs_up_wins_most_games(kind):
    """benchmarks/ladder.py compares each rung with the next, which takes far more games."""
    length = {} if kind == "thirty-one" else {"target": 100}
    for lower, higher in (("dreamy", "hasty"), ("careless", "steady")):
        assert simulate(kind, [higher, lower], games=20, workers=1, **length).scores[0].wins > 11


def test_every_rung_plays_by_the_house_rules_of_fujian():
    for bots in (LADDER[:3], LADDER[3:]):
        summary = simulate("chinese-51", bots, games=1, workers=1, target=1, take_five=True, challenger_wins_ties=True)
        assert summary.cut_off == 0 < summary.rounds


def test_sharp_sometimes_sees_a_51_where_steady_would_call():
    stock = "2H 8H 4H 5H 6H 7H AD KD QD JD"
    hands = ["AS KS QS JS 9S", MIXED]
    game = Game.position("chinese-51", hands, layout="10S", stock=stock)
    assert choice("steady", game) == "call"
    assert {choice("sharp", game, seed=seed) for seed in range(8)} == {"call", "take 9S"}


def test_steady_swaps_for_the_best_card():
    assert choice("steady", position(NEARLY_51, MIXED, layout=FULL_LAYOUT)) == "swap 2C for 9H"


def test_steadys_thresholds_are_parameters():
    mine = position(SPADES_40, CLUBS_45)
    assert [choice("steady", mine, call_at=least) for least in (40, 41)] == ["call", "draw"]
    theirs = position(SPADES_40, CLUBS_45, moves="call")
    assert [choice("steady", theirs, challenge_at=least) for least in (45, 46)] == ["challenge", "pass"]
    second = position(SPADES_40, DIAMONDS_40, CLUBS_45, moves="call, challenge")
    assert [choice("steady", second, challenge_at=44, caution=extra) for extra in (1, 2)] == ["challenge", "pass"]


def test_a_choice_depends_only_on_the_seed_and_the_view():
    view, bot = position(NEARLY_51, MIXED, layout=FULL_LAYOUT).view(0), make_bot("random", seed=5)
    twin = position(NEARLY_51, CLUBS_45, layout=FULL_LAYOUT, stock="AS KS QS JS").view(0)
    assert len({bot.choose(view), bot.choose(view), make_bot("random", seed=5).choose(twin)}) == 1
    assert len({make_bot("random", seed=seed).choose(view) for seed in range(20)}) > 5


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: make_bot("genius"), "no bot called 'genius'"),
        (lambda: make_bot("random", call_at=40), "no setting 'call_at'"),
        (lambda: make_bot("steady", call_at="high"), "call_at must be a whole number"),
        (lambda: make_bot("steady").choose(position(MIXED, CLUBS_45)), "seat's view"),
        (lambda: make_bot("steady").choose(position(MIXED, CLUBS_45).view(1)), "Seat 1 has no move"),
    ],
)
def test_bad_input(attempt, cause):
    with pytest.raises(CardlabError, match=cause):
        attempt()
