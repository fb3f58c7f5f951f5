import pytest

from cardlab.chance import Chance
from cardlab.course import read_index
from cardlab_widgets import Challenge, CourseMap, Deal, Hand, Knock
from tests.learner import Learner
from tests.variants import OWN_GAMES


def sizes(learner):
    return [len(seat["cards"]) for seat in learner.scene["board"]["seats"]]


@pytest.mark.parametrize(("players", "starter"), [(2, 1), (3, 0), (5, 3)])
def test_the_deal_card_by_card(players, starter):
    learner = Learner(Deal().explore()).do(("players", players), ("starter", starter))
    expected = [0] * players
    for card in range(5 * players + 1):
        expected[(starter + card) % players] += 1
        assert (sizes(learner.send("next")), learner.scene["board"]["stock"]) == (expected, 51 - card)
    assert (sizes(learner.send("next")), len(learner.cards("layout"))) == ([5] * players, 1)
    assert sum(sizes(learner.send("step", 4))) == 4
    assert learner.do(("run",)).presenter.value == 5 * players + 2


def test_a_hand_is_counted_card_by_card():
    learner, captions = Learner(Hand("AH KH 8H 5H").explore()).send("tap", "2H"), []
    while "busy" in learner.scene:
        captions.append(learner.scene["board"]["caption"])
        learner.send("tick")
    assert captions == [f"Counting: {value}…" for value in (11, 21, 29, 34)]
    assert "11 + 10 + 8 + 5 + 2 = 36" in learner.said
    assert "full" in learner.send("tap", "3H").said
    assert learner.do(("tap", "2H"), ("tap", "AS")).scene["board"]["caption"] == "Worth 0"


def test_a_challenge_is_set_up_and_stepped_through():
    learner = Learner(Challenge([45, 47, 49, 38], [1, 3]).explore())
    learner.do(("hand-1", 45), ("challenge-3", False))
    assert learner.presenter.value == [90, 0, 49, 38]
    assert learner.send("challenger_wins_ties", True).presenter.value == [0, 90, 49, 38]
    gains = []
    while "next" in learner.offered():
        gains.append([seat.get("gain") for seat in learner.send("next").scene["board"]["seats"]])
    assert gains[1:4] == [[None] * 4, [None, "+90", None, None], ["+0", "+90", None, None]]
    assert len(learner.scene["steps"]) == len(gains)


def test_any_of_four_seats_can_be_given_any_value():
    learner = Learner(Challenge([45, 0, 0, 0]).explore())
    for value in (*range(20, 52), 0, 51):
        for seat in (1, 2, 3):
            assert learner.send(f"hand-{seat}", value).presenter.game.result.values[seat] == value


def test_the_map_counts_progress_and_points_to_the_next_lesson():
    dealing = next(page for page in read_index() if page.slug == "dealing")
    keys = [f"cardlab/dealing/{name}" for name in dealing.exercises] + ["cardlab/layout/draw", "cardlab/layout/gone"]
    links = {link["slug"]: link for link in Learner(CourseMap(), progress=keys).scene["links"]}
    assert [links[slug].get("look") for slug in ("quick-start", "dealing", "layout", "scoring")] == [
        "route",
        "done",
        "next",
        None,
    ]
    assert links["layout"]["progress"][0] == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [(Deal(3), Deal(5)), (Hand("AH KH"), Hand("2C")), (Challenge([45, 47], [1]), Challenge([45, 47]))],
)
def test_an_edited_cell_outranks_what_was_saved(before, after):
    again = Learner(before.explore("x")).reloaded(after.explore("x"))
    assert (again.reply["set_aside"], repr(again.presenter)) == (True, repr(after.explore("x")))


def stops(learner, name):
    (slider,) = [c for panel in learner.scene["panels"] for c in panel["controls"] if c["name"] == name]
    return slider["value"], [option["value"] for option in slider["options"]]


@pytest.mark.usefixtures("own_games")
@pytest.mark.parametrize("game", OWN_GAMES)
def test_random_clicking_in_other_peoples_games(game):
    explorers = [lambda: Deal(game=game).explore("x"), lambda: Hand(game=game).explore("x")]
    if game != "low-aces":
        explorers.append(lambda: Knock([28, 25, 29], game=game).explore("x"))
    for explorer in explorers:
        learner, chance = Learner(explorer()), Chance(game)
        for _ in range(40):
            learner.send(*learner.random_event(chance))
        assert learner.reloaded(explorer()).presenter.value == learner.presenter.value


@pytest.mark.usefixtures("own_games")
def test_the_words_follow_the_game():
    learner = Learner(Deal(2, game="schwimmen").explore()).do(("run",))
    assert learner.scene["prompt"].startswith("Everyone has three. Then ")
    assert (learner.scene["board"]["stock"], len(learner.cards("layout"))) == (23, 3)
    best = Learner(Hand("KH QH JH 10H 9H", game="low-aces").explore())
    assert best.said.endswith("= 49. That is the best hand in the game. Declare it, and you score 98.")
    assert "best hand" not in Learner(Hand("AH KH QH JH 10H", game="low-aces").explore()).said


@pytest.mark.usefixtures("own_games")
def test_a_slider_offers_the_values_that_the_game_has():
    learner = Learner(Knock(["7S 7H 7C", 20], game="schwimmen").explore())
    assert stops(learner, "hand-0") == ("30½", [10, 11, *range(15, 22), *range(24, 31), "30½"])
    assert learner.send("hand-0", "30½").presenter.value == [0, -1]
    assert learner.send("hand-0", 15).presenter.value == [-1, 0]
    learner = Learner(Knock([30, 0], game="four-cards").explore())
    assert (stops(learner, "hand-0")[1], stops(learner, "hand-1")[1]) == ([*range(14, 42)], [0, *range(14, 42)])
