"""A new language, by way of the command alone."""

import re
import shutil
from copy import deepcopy
from pathlib import Path

import pytest

from cardlab import CardlabError, Game, set_language
from cardlab.chance import Chance
from cardlab.course import bundled_lessons, read_index, read_pages
from cardlab.publish.headless.isolation import code_cells
from cardlab.publish.headless.lesson import Lesson
from cardlab.publish.pages.prose import parse
from cardlab.publish.pages.site import Site
from cardlab.publish.translating.copies import notebook_in
from cardlab.publish.translating.updating import check, update
from cardlab.text.language import speaking
from cardlab.text.messages import text
from cardlab_widgets import Hand, Worksheet
from tests.learner import Learner
from tests.notebooks import widgets_of, write_cells
from tests.translations import widen_entry, write_translation
from tests.widgets.rooms.hall import Hall

EXAMPLES = Path(__file__).parents[3] / "examples"
NOT_WORDS = {
    *("kind", "key", "traits", "name", "value", "look", "role", "clicker", "zone", "card", "mark", "stands_for"),
    *("source", "sink", "tone", "tap", "page", "slug", "file", "icon", "level", "anchor", "face", "drags", "profile"),
    *("watch", "reads", "query", "decided", "layout", "stage", "deal", "answers"),
}


@pytest.fixture(scope="module")
def pseudo(tmp_path_factory):
    """Our course, with every letter of every entry made full-width. It goes by the name of Polish."""
    folder = tmp_path_factory.mktemp("pseudo")
    shutil.copytree(bundled_lessons(), folder, ignore=shutil.ignore_patterns("translations"), dirs_exist_ok=True)
    write_translation(folder, "pl", widen_entry)
    return folder


def english_in(data, key=""):
    if isinstance(data, dict):
        parts = {name: part for name, part in data.items() if (key, name) != ("copies", "text")}
        return {words for name, part in parts.items() for words in english_in(part, name)}
    if isinstance(data, list):
        return {words for part in data for words in english_in(part, key)}
    is_english = (
        isinstance(data, str)
        and key not in NOT_WORDS
        and re.search("[a-z]{2}", re.sub("Joker[★☆]|<b>|y{9,}|[a-z0-9-]+[.]html", "", data))
    )
    return {data} if is_english else set()


def read_out(html):
    soup = parse(html)
    for tag in soup.select(
        "script, style, code, pre, math, [lang=en], .site-home, .site-still img, .site-result, title"
    ):
        tag.decompose()
    spoken = [tag.get(name, "") for tag in soup.find_all(True) for name in ("aria-label", "alt", "title")]
    return [*soup.stripped_strings, *spoken]


def played_at_random(widget, language, folder, events):
    """Yields the learner after each of some events, which are the same in every language."""
    chance = Chance(widget.id or "")
    with speaking(language, folder):
        widget = deepcopy(widget)
        widget.language = language
        learner = Learner(widget)
        for _ in range(events):
            yield learner
            try:
                name, value, cards = learner.random_event(chance)
            except IndexError, ValueError:  # nothing is on offer
                return
            if value != 10_000 and name not in ("storage", "load") and not name.startswith("name-"):
                learner.post({"rev": learner.scene["rev"], "name": name, "value": value, "cards": cards})


QUICK = ("quick-start", "how-to-play", "play", "referee")


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.slug, marks=[] if page.slug in QUICK else [pytest.mark.slow])
        for page in read_index()
        if "static" in page.hosts
    ],
)
def test_no_sentence_bypasses_the_catalogue_and_saves_are_the_same_in_every_language(pseudo, page):
    site = Site(pseudo, read_pages(pseudo)).in_language("pl")
    found = english_in(
        read_out(site.render_lesson("served.html.j2", next(one for one in site.pages if one.file == page.file)))
    )
    for widget in widgets_of(page.file):
        events = 12 if widget.kind == "exercise" else 60
        saves = [learner.saved for learner in played_at_random(widget, "en", pseudo, events)]
        for learner, saved in zip(played_at_random(widget, "pl", pseudo, events), saves, strict=True):
            found |= english_in(learner.scene)
            assert learner.saved == saved or widget.kind == "ticket"  # which notes the time
    assert found == set()


def test_nor_does_any_on_paper_or_in_a_room(pseudo, monkeypatch):
    monkeypatch.chdir(pseudo)
    with speaking("pl", pseudo):
        sheets = [
            Worksheet(game).file(kind)["text"]
            for game in ("wushiyi-fen", "thirty-one")
            for kind in ("questions", "summary", "scores")
        ]
    assert english_in([read_out(sheet) for sheet in sheets]) == set()
    hall = Hall("together")
    host, guest = hall.enter(name="1", language="pl"), hall.enter(role="player", name="2")
    host.send("table", "start")
    assert english_in(host.heard) == set()
    assert english_in(guest.heard)
    door = Site(pseudo, read_pages(pseudo)).in_language("pl").render_notice("missing")
    assert english_in(read_out(door)) == set()


@pytest.fixture
def course(tmp_path):
    cell = ">>> from cardlab_widgets import Hand\nHand('AH KH 9H 5H 2H').predict_value('count', ask='Add them up.')"
    write_cells(tmp_path / "sums.ipynb", "# Sums", "Count A♥ as **eleven**. See [more](https://example.org).", cell)
    return tmp_path


def test_plural_forms_come_from_cldr_and_a_missing_entry_is_in_english(course):
    forms = "{count} {count:ученик|ученика|учеников|ученика}"
    write_translation(course, "ru", lambda entry: forms * (entry.context == "live.joined"))
    with speaking("ru", course):
        said = [text("live.joined", count=count).split()[1] for count in (1, 2, 5, 11, 21, 1002)]
        assert said == ["ученик", "ученика", "учеников", "учеников", "ученик", "ученика"]
        assert text("live.pooled", title="T", count=21) == "T · from 21 pupils"


def test_an_author_translates_only_their_own_words_and_a_change_makes_them_stale(course):
    assert "with 4 entries left" in update(course, "zh")
    words = {"Sums": "加法", "# Sums": "# 加法", "Add them up.": "加起来。"}
    write_translation(course, "zh", lambda entry: words.get(entry.id, "A♥ 算**十一**。见[更多](https://example.org)。"))
    assert check(course, "zh").startswith("All 4 entries")
    site = Site(course, pages := read_pages(course)).in_language("zh")
    assert "<strong>十一</strong>" in site.render_lesson("served.html.j2", pages[0])
    with speaking("zh", course):
        assert Hand("AH KH 9H 5H 2H").predict_value("count", ask="Add them up.").scene()["prompt"] == "加起来。"
    (notebook := course / "sums.ipynb").write_text(notebook.read_text("utf-8").replace("eleven", "11"), "utf-8")
    assert "十一" not in site.render_lesson("served.html.j2", pages[0])
    update(course, "zh")
    assert "十一" in (course / "translations/zh/pages/sums.po").read_text("utf-8")
    with pytest.raises(CardlabError, match="the English has changed"):
        check(course, "zh")


@pytest.mark.parametrize(
    ("english", "words", "said"),
    [
        ("Count A♥", "K♥ **elf** [mehr](https://example.org)", "names A♥ and K♥"),
        ("Count A♥", "A♥ **elf**", "link or anchor https://example.org"),
        ("Count A♥", "A♥ **elf.**Siehe [mehr](https://example.org)", "a \\* is left showing"),
        ("# Sums", "## Summen", "same headings"),
        ("Seat {number}", "Platz {nummer}", "{number} and {nummer}"),
        ("Seat {number}", "{number} {number:a|b|c}", "two forms"),
    ],
)
def test_the_check_names_what_is_wrong(course, english, words, said):
    write_translation(course, "de", lambda entry: words * entry.id.startswith(english))
    with pytest.raises(CardlabError, match=said):
        check(course, "de")


def test_a_file_as_notepad_saves_it_is_read_and_a_broken_one_is_named_and_left_alone(course):
    write_translation(course, "zh", lambda entry: entry.id)
    file = course / "translations/zh/course.po"
    file.write_bytes(file.read_text("utf-8").replace("\n", "\r\n").encode("utf-16"))
    assert check(course, "zh").startswith("All 4")
    file.write_text('msgid "Sums"\nmsgstr "加法"\nnonsense\n', "utf-8")
    with pytest.raises(CardlabError, match=r"course\.po, line 3"):
        update(course, "zh")
    assert "nonsense" in file.read_text("utf-8")
    with pytest.raises(CardlabError, match="not the code of a language"):
        update(course, "../x")


def test_an_authors_game_is_translated_the_same_way(tmp_path):
    write_cells(tmp_path / "one.ipynb", f">>> {(EXAMPLES / 'schwimmen.py').read_text('utf-8')}")
    write_translation(tmp_path, "zh", lambda entry: "游泳" * (entry.context == "Schwimmen.title"))
    with speaking("zh", tmp_path):
        assert str(Game("schwimmen").rules.title) == "游泳"


def test_a_chinese_copy_of_a_notebook_chooses_its_language(tmp_path):
    page = next(page for page in read_index() if page.slug == "layout")
    (tmp_path / page.file).write_text(notebook_in("zh", bundled_lessons(), page), "utf-8")
    assert read_pages(tmp_path)[0].title != page.title
    assert "摸牌" in repr(Lesson(page.file, code_cells(tmp_path / page.file)).widget(1))
    assert text("words.you") == "You"
    with pytest.raises(CardlabError, match="The languages are en and zh"):
        set_language("xx")


def test_chinese_spaces_a_number_or_a_card_from_its_neighbours_and_leaves_a_name_as_typed():
    with speaking("zh"):
        assert text("words.and", first="2", last="8") == "2 和 8"
        assert text("words.and", first="小 明", last="A小红") == "小 明和 A小红"
        assert text("events.discard", who="小明", given="10♥") == "小明弃掉 10♥。"
        assert text("events.discard", who="Ana", given="这张牌") == "Ana 弃掉这张牌。"
