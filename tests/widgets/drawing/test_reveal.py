"""The end of a round, as the table tells it."""

from itertools import product

import pytest

from cardlab import Game, Move, register_game
from cardlab.bots import make_bot
from cardlab.games import Chinese51, PointsRules, ThirtyOne
from cardlab.teaching.cues import cues_of
from cardlab_widgets import Challenge, Table
from tests.engine.games.test_endings import ENDINGS
from tests.engine.positions import CLUBS_45, DIAMONDS_40, FIFTY_ONE, MIXED, SPADES_40, position
from tests.learner import Learner
from tests.variants import OWN_GAMES


def told(game):
    """The board after the last move of a finished round is made again, by a person who holds only seat 0's cards."""
    game = game.copy()
    table = Table(game)
    if game.rounds[-1].events:
        table.table.make(game.undo())
        table.refresh()
    return Learner(table).scene["board"]


def words(board, *kinds):
    beats = [beat for beat in board["reveal"]["beats"] if beat["kind"] in kinds]
    return [(beat["plaque"]["look"], beat["plaque"]["headline"]) for beat in beats]


def flights(board):
    return [tuple(flight.values()) for beat in board["reveal"]["beats"] for flight in beat.get("flights", [])]


def check_against_the_engine(game):
    board, result, places, turned = told(game), game.result, {}, []
    for beat in board["reveal"]["beats"]:
        places |= {place["seat"]: place for place in beat["seats"]}
        if beat["kind"] == "turn":
            turned += beat["focus"]
            assert float(beat["counts"][-1].replace("½", ".5")) == result.values[turned[-1]]
        face_up = {seat for seat, place in places.items() if any(face["card"] for face in place["cards"])}
        assert face_up <= {0, *turned}
        if beat["kind"] == "pay":
            assert [places[seat]["total"] for seat in sorted(places)] == list(game.rounds[-1].standing.totals)
    assert sorted(turned) == list(game.state.playing)
    assert [places[seat]["total"] for seat in sorted(places)] == list(game.totals)
    for seat, points in enumerate(result.points):
        if game.rules.starting_lives:
            assert flights(board).count((seat, None, "")) == -points
        elif points >= 0:
            assert sum(int(text) for _, end, text in flights(board) if end == seat) == points
    assert all(board["plaque"].values())


@pytest.mark.parametrize("name", ENDINGS)
def test_each_ending_has_cues_and_agrees_with_the_engine(name):
    game = ENDINGS[name]()
    assert {step.message.key.removeprefix("steps.") for step in game.result.steps} <= set(cues_of(game.rules))
    check_against_the_engine(game)


def test_somebodys_own_game_is_told_too(own_games):
    for name, seed in product(OWN_GAMES, range(3)):
        game, bot = Game(name, players=2 + seed, seed=seed), make_bot("steady", seed=seed)
        while game.to_move is not None:
            game.play(bot.choose(game.view(game.to_move)))
        check_against_the_engine(game)


def test_a_hand_is_counted_card_by_card():
    board = told(position(FIFTY_ONE, CLUBS_45, moves="call"))
    assert board["reveal"]["beats"][1]["counts"] == ["11", "21", "31", "41", "51"]
    assert words(board, "tell") == [("best", "51!")]


def test_a_tie_is_shown_before_the_rule_that_settles_it():
    board = told(position(SPADES_40, DIAMONDS_40, MIXED, moves="call, challenge, pass"))
    level, rule = (beat for beat in board["reveal"]["beats"] if beat["kind"] == "tell")
    assert (level["plaque"]["headline"], level["focus"]) == ("40 = 40", [0, 1])
    assert [(place["seat"], place["decides"], place["look"]) for place in rule["seats"]] == [(0, True, "glad")]
    assert flights(board) == [(0, 0, "40"), (1, 0, "40")]
    assert rule["plaque"]["caption"] in board["plaque"]["caption"]  # for a reader who skips, or wants no motion


def test_a_tie_on_jokers_lights_the_joker():
    seats = told(ENDINGS["fewer jokers"]())["seats"]
    assert [face["card"] for place in seats for face in place["cards"] if face.get("mark") == "lit"] == ["RJ"]


def test_a_failure_stays_on_the_table_unless_the_reader_caused_it():
    mine = told(position(SPADES_40, CLUBS_45, game="wushiyi-fen", stock="4S", moves="knock"))
    theirs = told(position(CLUBS_45, SPADES_40, game="wushiyi-fen", stock="4S", to_move=1, moves="knock"))
    assert (mine["plaque"]["look"], mine["plaque"]["headline"]) == ("failed", "Your knock fails!")
    assert ("failed", "Fox’s knock fails!") in words(theirs, "tell")
    assert theirs["plaque"]["headline"] == "45 beats 40"


def test_a_51_has_its_moment_where_it_wins_nothing_outright():
    board = told(position(FIFTY_ONE, SPADES_40, game="wushiyi-fen", stock="4S", moves="knock"))
    assert words(board, "tell")[0] == ("best", "51!")


@pytest.mark.parametrize(("totals", "look", "score"), [([490, 0], "won", "535 to 40"), ([0, 490], "lost", "530 to 45")])
def test_the_end_of_a_game_is_kept_for_last(totals, look, score):
    board = told(position(CLUBS_45, SPADES_40, totals=totals, moves="call, pass"))
    assert (board["plaque"]["look"], score in board["plaque"]["caption"]) == (look, True)
    assert "wins the game" not in str(board["reveal"])
    assert ("'winner'" in str(board["seats"]), "'winner'" in str(board["reveal"])) == (True, False)


def test_a_game_with_its_own_scoring_is_not_told_by_its_parents_rules():
    @register_game
    class HighestLoses(ThirtyOne):
        name = "highest-loses"

        def round_points(self, finish):
            return [-(value == max(finish.values)) for value in finish.values]

    @register_game
    class NoPot(Chinese51):
        name = "no-pot"

        def round_points(self, finish):
            return [int(value) for value in finish.values]

    lives = position("AH KH 2C", "2D 3C 4H", game="highest-loses", stock="4S 5S", moves="knock, draw, discard 4S")
    points = position(SPADES_40, CLUBS_45, game="no-pot", moves="call, challenge")
    for game in (lives, points):
        check_against_the_engine(game)
        assert not any(word in str(told(game)) for word in ("lowest", "contest"))


def test_a_games_own_sentences_are_shown():
    @register_game
    class Bonus(PointsRules):
        name, most_players, hand_size, turned_up = "bonus", 4, 5, 1
        kinds = ("draw", "discard", "knock")
        words = {"steps.bonus": "{who} got 5 more for knocking."}  # noqa: RUF012

        def legal_moves(self, state):
            if state.phase == "discard":
                return [Move("discard", [card]) for card in state.hand]
            return [Move("draw"), Move("knock")]

        def round_points(self, finish):
            return [int(value) + 5 * (seat == finish.ender) for seat, value in enumerate(finish.values)]

        def explain_points(self, finish, points):
            yield self.step("bonus", (finish.ender,))

    game = position(SPADES_40, CLUBS_45, game="bonus", stock="4S", moves="knock")
    check_against_the_engine(game)
    assert told(game)["plaque"]["caption"] == "You got 5 more for knocking."


def test_a_round_that_was_over_already_is_not_played_again():
    board = Learner(Table(ENDINGS["declared"]())).scene["board"]
    assert ("reveal" in board, board["plaque"]["headline"]) == (False, "51!")


@pytest.mark.parametrize("values", [True, False])
def test_an_answer_is_scored_on_the_table_with_no_suspense(values):
    learner = Learner(Challenge([45, 45, 40], challengers=[1]).predict_points("tie", values=values))
    assert not {"plaque", "reveal"} & set(learner.scene["board"])
    board = learner.send("answer", "90").scene["board"]
    assert "suspense" not in board["reveal"]
    assert len(words(board, "turn")) == (0 if values else 3)
    assert (words(board, "tell")[0], words(board, "pay")) == (("tie", "45 = 45"), [("plain", "+90")])
