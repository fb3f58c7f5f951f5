"""Every rule has an identifier, a place in its rulebook, and an exercise whose explanation rests on it."""

import re
from copy import deepcopy

import pytest

from cardlab import Game, IllegalMove
from cardlab.course import bundled_lessons, read_pages
from cardlab.games import Chinese51, ThirtyOne, WushiyiFen
from cardlab.notebooks import read_notebook
from cardlab.publish.headless.runner import run_notebook
from cardlab.rules.register import GAMES
from cardlab.text.catalogue import read_entries, section
from cardlab.text.messages import NEUTRAL, Message
from tests.learner import Learner, right_answer, wrong_answers

IDS = {game.name: game.keys_by_rule() for game in (Chinese51, WushiyiFen, ThirtyOne)}
PAGES = read_pages(bundled_lessons())
SLIPS = {"refusals.foreign", "refusals.round_over", "refusals.game_over", "refusals.not_held"}
every_game = pytest.mark.parametrize("game", IDS)


@every_game
def test_every_explanation_of_the_engines_names_one_of_the_games_rules(game):
    rules, folder = GAMES[game](), GAMES[game].words
    own = [key for key in read_entries(folder / "en.toml") if key.startswith(("steps.", "refusals.", "value."))]
    assert own
    assert [key for key in own if rules.say(key).rule not in IDS[game]] == []
    for rule, keys in IDS[game].items():
        for key in keys:
            file = key.partition(".")[0]
            entries = [*rules.own_words(), *(f"{file}.{name}" for name in section(file))]
            assert any(re.fullmatch(key, entry) for entry in entries), key
            assert rules.say(key).rule == rule


def test_every_shared_refusal_but_a_slip_names_a_rule():
    assert {f"refusals.{key}" for key in section("refusals") if not Chinese51().rule_of(f"refusals.{key}")} == SLIPS


def test_refusals_and_results_carry_their_rules():
    game = Game.position("chinese-51", ["AH KH QH JH 7H", "AS KS QS JS 7S"], layout="2C 3C", stock="4D")
    with pytest.raises(IllegalMove) as refusal:
        game.play("take 7H")
    for move in ("call", "challenge"):
        game.play(move)
    assert (refusal.value.rule, game.result.rules) == ("take", ["challenge", "tie-with-caller", "contest", "contest"])


@every_game
def test_every_rule_is_in_the_rulebook_once(game):
    (page,) = [page for page in PAGES if page.slug == f"{game}-rules"]
    prose = " ".join(cell["source"] for cell in read_notebook(bundled_lessons() / page.file)["cells"])
    assert sorted(re.findall(r'<span id="rule-([\w-]+)"></span>\S', prose)) == sorted(IDS[game])


@every_game
def test_every_rule_is_explained_by_some_exercise_once_it_is_answered(game, monkeypatch):
    sentences, put_into_words, shown = set(), Message.text, []

    def overhear(message, voice=NEUTRAL):
        words = put_into_words(message, voice)
        sentences.add((words, GAMES[game]().rule_of(message.key)))
        return words

    monkeypatch.setattr(Message, "text", overhear)
    lessons = [page for page in PAGES if page.section == str(GAMES[game]().title) and page.role == "lesson"]
    widgets = [value for page in lessons for value in run_notebook(bundled_lessons() / page.file) if value]
    for exercise in (widget for widget in widgets if widget.kind == "exercise"):
        for events in (right_answer(exercise.task), *wrong_answers(exercise.task)[:8]):
            learner = Learner(deepcopy(exercise)).do(*events)
            shown.append(learner.said)
            shown += [line for part in ("steps", "log", "story") for line in learner.scene.get(part, ())]
    everything = " ".join(set(shown))
    assert set(IDS[game]) - {rule for words, rule in sentences if rule and words in everything} == set()
