import re
from itertools import combinations

import pytest

from cardlab import CardlabError, hand_value, register_game
from cardlab.cards import read_cards
from cardlab.chance import Chance
from cardlab.games import Chinese51
from cardlab.rules.register import GAMES
from cardlab.text import messages
from cardlab_widgets import Goal, Position, Ticket, Worksheet
from cardlab_widgets.classroom.paper.choosing import different_tasks
from cardlab_widgets.classroom.paper.document import Printer
from cardlab_widgets.classroom.paper.questions import _answer
from cardlab_widgets.core.scene import rows_of
from cardlab_widgets.exercises.drills.syllabus import Syllabus
from cardlab_widgets.exercises.drills.topics import TOPICS
from tests.learner import Learner
from tests.variants import OWN_GAMES


@pytest.mark.parametrize("topic", TOPICS)
def test_every_topic_has_a_seeded_sheet_that_stands_alone_with_a_key(topic):
    sheets = [Worksheet(topic, seed=seed).file("questions")["text"] for seed in (1, 1, 2)]
    assert sheets[0] == sheets[1] != sheets[2]
    _, questions, key = sheets[0].split("<section>")
    assert (questions.count("<article>"), key.count("<li>")) == (6, 6)
    assert set(re.findall(r'href="#?([^"]+)"', sheets[0])) <= set(re.findall(r' id="([^"]+)"', sheets[0]))


def test_the_key_agrees_with_the_cards_that_are_printed():
    _, questions, key = Worksheet("thirty-one-counting", questions=40).file("questions")["text"].split("<section>")
    pairs = zip(questions.split("<article>")[1:], re.findall(r"<li><p><b>([^<]+)", key), strict=True)
    values = [(re.findall(r'aria-label="(\w+)"', asked), answer) for asked, answer in pairs if "hand worth?" in asked]
    assert len(values) > 15
    assert [str(hand_value("thirty-one", cards)) for cards, _ in values] == [answer for _, answer in values]


def test_the_buttons_download_what_was_chosen():
    learner = Learner(Worksheet()).do(
        ("game", "wushiyi-fen"), ("topic", "wushiyi-knock"), ("seed", "x"), ("questions",)
    )
    assert ("file" in learner.reply, learner.tone) == (False, "wrong")
    file = learner.do(("seed", "9"), ("count", 4), ("questions",)).reply["file"]
    assert file == Worksheet("wushiyi-knock", seed=9, questions=4).file("questions")
    assert learner.send("summary").reply["file"]["text"].count("<h2>Wushiyi Fen") == 6
    assert "When anyone has 1000" in learner.send("scores").reply["file"]["text"]
    assert "scores" not in learner.send("game", "").offered()


def printed(topic, seed, count):
    _, questions, key = Worksheet(topic, seed=seed, questions=count).file("questions")["text"].split("<section>")
    asked = [re.sub(r"<b>\d+\. ", "", one.partition("</article>")[0]) for one in questions.split("<article>")[1:]]
    return asked, key.split("<li>")[1:]


@pytest.mark.parametrize("topic", TOPICS)
def test_no_sheet_repeats_a_question(topic):
    for seed, count in [(4, 6), (1, 40)]:
        asked, answers = printed(topic, seed, count)
        assert len(set(asked)) == count
        prompts = [question.partition("</p>")[0] for question in asked]
        sums = [(prompt, answer) for prompt, answer in zip(prompts, answers, strict=True) if " = " in answer]
        assert len(set(sums)) == len(sums)


def count_right_answers(task):
    if task.form == "cards":
        rows = [row for row in rows_of({"board": task.setup.board}) if row["zone"] in task.zones]
        cards = read_cards([face["card"] for row in rows for face in row["cards"]])
        picks = (picked for size in range(1, 6) for picked in combinations(cards, size))
        return sum(not task.fault(picked) for picked in picks)
    if task.form != "move":
        return 1

    def ways(attempt):
        if attempt.solved or attempt.game.to_move != 0:
            return attempt.solved
        return sum(ways(attempt.after(move)) for move in attempt.game.legal_moves())

    return ways(task.start)


def test_a_key_allows_other_answers_only_where_there_are_some():
    found = set()
    for topic in ("welcome", "layout", "scoring", "wushiyi-jokers", "thirty-one-counting", "thirty-one-turns"):
        tasks = different_tasks(Syllabus([topic], None, {}), topic, 2, 24)
        for task, answer in zip(tasks, printed(topic, 2, 24)[1], strict=True):
            several = count_right_answers(task) > 1
            assert ("more than one right answer" in answer) == several
            found.add((task.form, several))
    assert found >= {("cards", True), ("cards", False), ("move", False)}
    either_discard = Position("♠AK9742").tasks.move(Goal(flush=True))
    assert "more than one right answer" in _answer(either_discard, Printer("en"))


def test_a_sheet_has_the_same_cards_in_another_language(monkeypatch):
    english, worksheet = messages.shared_entry, Worksheet("odds", questions=40)
    monkeypatch.setattr(messages, "shared_entry", lambda key, language: english(key) if language == "en" else "zzz")
    before = worksheet.file("questions")["text"]
    worksheet.language = "zz"
    after = worksheet.file("questions")["text"]
    assert re.findall(r'aria-label="\w+"', after) == re.findall(r'aria-label="\w+"', before)
    words = re.findall(r"[A-Za-z]{3,}", re.sub(r"<[^>]*>", " ", after[after.index("<section>") :]))
    assert set(words) == {"zzz", "Discards"}  # that one is a game's own word, and the games are not translated here


def test_registering_a_game_changes_no_list_of_topics():
    def scenes():
        return [Ticket().scene(), Ticket("layout").scene(), Worksheet().scene(), Worksheet("layout").scene()]

    before = scenes()
    register_game(type("NamedLikeALesson", (Chinese51,), {"name": "layout"}))
    try:
        assert scenes() == before
    finally:
        del GAMES["layout"]


@pytest.mark.parametrize("game", OWN_GAMES)
def test_a_game_without_drills_offers_only_what_can_be_printed(own_games, game):
    learner, chance = Learner(Worksheet(game)), Chance(game)
    assert learner.offered() == ["summary"] * (game != "schwimmen") + ["scores"]
    for _ in range(4):
        assert learner.send(*learner.random_event(chance)).reply["file"]["name"].startswith(game)
    with pytest.raises(CardlabError, match="has no drills"):
        Worksheet(game).file("questions")


def test_a_summary_follows_a_variant_and_a_game_without_one_is_told(own_games):
    assert "<b>Aim:</b> five cards of one suit. Ace 1, pictures 10." in Worksheet("low-aces").file("summary")["text"]
    assert "<b>41:</b> show it at once." in Worksheet("forty-one").file("summary")["text"]
    with pytest.raises(CardlabError, match="Schwimmen has no turn summary"):
        Worksheet("schwimmen").file("summary")
