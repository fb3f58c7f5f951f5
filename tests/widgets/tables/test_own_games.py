"""The tables follow any registered game."""

import json

import pytest

from cardlab import CardlabError, Game
from cardlab.chance import Chance
from cardlab.rules.register import GAMES
from cardlab_widgets import Play, Replay, Sandbox, Showdown, Table
from tests.learner import Learner
from tests.variants import OWN_GAMES
from tests.widgets.tables.test_play import play_well, seated

pytestmark = pytest.mark.usefixtures("own_games")
HANDS, LAYOUT = ["AS 9H 7C", "KD QH 8C"], "KS 10S 7D"


def schwimmen(stock="8S 9S JS QS"):
    return Game.position("schwimmen", HANDS, layout=LAYOUT, stock=stock, seed=1)


def choices(learner, name):
    controls = [control for panel in learner.scene["panels"] for control in panel["controls"]]
    return [option["value"] for control in controls if control["name"] == name for option in control["options"]]


def finished(name):
    learner = Learner(Play(name, players=2, bots="steady", **{GAMES[name].length: 1})).do(("start",))
    for _ in range(300):
        if learner.wait().presenter.game.winner is not None:
            return learner
        play_well(learner)
    pytest.fail("The game did not end.")


@pytest.mark.parametrize("name", OWN_GAMES)
@pytest.mark.parametrize(
    "make",
    [
        lambda name: Table(Game(name, 3, seed=1), id="x"),
        lambda name: Play(name, people=2),
        lambda name: Replay(finished(name).presenter.game),
        lambda name: Sandbox(Game(name, 2, seed=1)),
    ],
    ids=["table", "play", "replay", "sandbox"],
)
def test_whatever_is_clicked_it_answers_and_what_it_saves_restores(make, name):
    chance, learner = Chance(name), Learner(make(name))
    for _ in range(150):
        learner.send(*learner.random_event(chance))
    again = learner.reloaded(make(name))
    assert (again.reply["set_aside"], again.presenter.value) == (False, learner.presenter.value)


@pytest.mark.parametrize("name", OWN_GAMES)
def test_a_game_without_a_rollout_is_played_to_its_end_with_no_expert_and_no_coach(name):
    learner = Learner(Play(bots="expert", second_thought=True))
    assert name in choices(learner, "game")
    assert choices(learner.send("game", name), "bots") == ["dreamy", "careless", "hasty", "steady"]
    learner.do(("start",))
    assert learner.presenter.state.seats == ["person", "steady", "steady"]
    assert not {"hint", "coach"} & {*learner.offered()}
    play_well(learner)
    assert "meter" not in learner.scene
    assert (finished(name).scene["done"], "review" in finished(name).offered()) == (True, False)
    assert "expert" not in choices(Learner(Sandbox(Game(name, seed=1))).send("play"), "bot-0")


@pytest.mark.parametrize(
    "cell",
    [
        lambda: Table(schwimmen(), bots="expert"),
        lambda: Play("schwimmen", bots="expert"),
        lambda: Play("schwimmen", second_thought=True),
    ],
)
def test_asking_for_the_expert_or_the_coach_without_a_rollout_is_refused(cell):
    with pytest.raises(CardlabError, match="Schwimmen"):
        cell()


@pytest.mark.parametrize("make", [Play, Showdown, Sandbox, lambda: Replay(Game("thirty-one", seed=1))])
def test_any_table_can_be_given_another_game(make):
    widget = make()
    widget.game = schwimmen()
    assert Learner(widget, seed=None).cards("layout") == LAYOUT.split()
    with pytest.raises(CardlabError):
        widget.game = "schwimmen"


def test_a_save_of_a_game_that_this_page_lacks_is_set_aside_and_an_earlier_one_is_kept(monkeypatch):
    learner = finished("schwimmen")
    saved, record = learner.saved, learner.presenter.value
    learner.do(("set-up",), ("game", "thirty-one"), ("start",))
    with monkeypatch.context() as page:
        page.delitem(GAMES, "schwimmen")
        assert Learner(Play(), saved=saved).reply["set_aside"]
        learner = learner.reloaded(Play())
        assert "this page does not know" in learner.send("earlier", 0).said
    assert learner.reloaded(Play()).send("earlier", 0).presenter.value == record


def test_the_words_follow_the_games_facts():
    game = Game.position("low-aces", ["KS QS JS 10S 2C", "2H 3H 4H 5H 6D"], layout="9S", stock="7H 8H")
    learner = Learner(Table(game)).send("move", "take", "2C")
    assert learner.scene["prompt"].startswith("That makes 49!")
    assert learner.scene["actions"][0]["label"] == "Declare 49"
    assert "51" not in json.dumps(learner.send("move", "declare").scene)


def test_schwimmen_has_three_places_four_lives_and_its_own_buttons():
    scene = Learner(Play("schwimmen")).do(("start",)).scene
    assert (scene["board"]["layout"]["places"], scene["board"]["seats"][0]["pennies"]) == (3, 4)
    scene = seated(schwimmen(), "person", "steady").scene
    assert [(button["label"], button["detail"]) for button in scene["actions"]] == [
        ("Swap", "one for one"),
        ("Take", "all three"),
        ("Pass", "keep my cards"),
        ("Knock", "stop with 11"),
    ]
    assert scene["board"]["choose"] == {"hand": 1, "layout": 1}


@pytest.mark.parametrize("chosen", ["", "9H", "9H KS"])
def test_in_schwimmen_take_trades_the_whole_hand_whatever_is_chosen(chosen):
    assert Learner(Table(schwimmen())).send("move", "take", chosen).cards("layout") == HANDS[0].split()


def test_in_schwimmen_the_log_says_when_the_layout_is_replaced():
    learner = Learner(Table(schwimmen(), bots=None)).do(("move", "pass"), ("move", "pass"))
    assert learner.scene["log"][-1].endswith("Everyone has passed, so three new cards replace the layout.")
    assert (learner.cards("layout"), learner.scene["board"]["source"]) == (["8S", "9S", "JS"], "stock")
    assert "stock is too small" in learner.do(("move", "pass"), ("move", "pass")).scene["steps"][0]


def test_the_sandbox_sets_up_schwimmen_and_links_to_it():
    learner = Learner(Sandbox()).do(("game", "schwimmen"), ("clear",), ("complete",))
    assert "three cards" in learner.do(("tap", learner.cards("layout")[0]), ("play",)).said
    learner.do(("complete",), ("play",), ("move", "take"))
    assert Learner(Sandbox(), query=learner.scene["query"]).presenter.value == learner.presenter.value
