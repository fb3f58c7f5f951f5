"""A course's theme.toml."""

import re
import shutil
from pathlib import Path

import pytest

from cardlab import CardlabError
from cardlab.cli.authoring import check_lessons
from cardlab.course import read_pages
from cardlab.publish.pages.site import TEMPLATE, Site
from cardlab.publish.pages.theming import checked_theme
from cardlab.text.language import speaking
from cardlab.theme.advice import warnings
from cardlab.theme.colours import OURS
from cardlab_widgets import Play, Worksheet
from tests.learner import Learner
from tests.notebooks import write_notebook

EXAMPLE = Path(__file__).parents[2] / "examples/harbour-club"


def theme_of(folder, text, encoding="utf-8"):
    (folder / "theme.toml").write_bytes(text.encode(encoding))
    return checked_theme(folder)


def test_the_example_is_sound():
    assert check_lessons(EXAMPLE) == "Checked 1 notebook with 3 exercises: nothing is broken."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_is_read_as_notepad_saves_it(tmp_path, encoding):
    assert theme_of(tmp_path, 'name = "Café"\r\n[light]\r\naccent = "#ABC"\r\n', encoding).light == {
        "accent": "#aabbcc"
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('nmae = "x"', "nmae: there is no such key. Did you mean name?"),
        ('accent = "#123"', "belongs under the heading [light] or [dark]"),
        ('[light]\npage = "red; }"', "light.page: "),
        ('logo = "gone.png"', "gone.png"),
        ('logo = "../secret.png"', "secret.png"),
        ('logo = "theme.toml"', "is not a picture"),
        ("name = “Club”", "line 1"),
        ('[links]\nx = "javascript:alert(1)"', "is not a link"),
        ('[bots]\nfox = "Owl"', "somebody else at the table is called Owl"),
        ("version = 2", "Update cardlab"),
        ("#" * 30_000, "longer than 20 KB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(tmp_path, text, said):
    with pytest.raises(CardlabError, match=re.escape(said)):
        theme_of(tmp_path, text)


def test_poor_contrast_is_warned_of_with_a_colour_that_will_do(tmp_path):
    (warning,) = warnings(tmp_path, theme_of(tmp_path, 'scheme = "light"\n[light]\naccent = "#9fd"'), {})
    better = re.search(r'Try (accent = "#\w+")', warning)[1]
    assert warnings(tmp_path, theme_of(tmp_path, f'scheme = "light"\n[light]\n{better}'), {}) == []


def test_the_colours_that_are_checked_are_the_ones_in_the_style_sheet():
    tokens = (TEMPLATE / "tokens.css").read_text("utf-8").replace("#fff,", "#ffffff,")
    for name, light in OURS["light"].items():
        assert f"light-dark({light}, {OURS['dark'][name]})" in tokens or f", {light})" in tokens


def test_every_value_stays_text_on_a_page_and_on_paper(tmp_path):
    write_notebook(tmp_path / "one.ipynb", "One")
    markup = "</style><script>{x}</script>"
    theme_of(tmp_path, f'name = "{markup}"\nfooter = "{markup}"\n[fonts]\ntext = "{markup}"\n[bots]\nfox = "<i>{{y}}"')
    site = Site(tmp_path, read_pages(tmp_path))
    with speaking("en", tmp_path):
        paper = Worksheet("challenges").file("questions")["text"]
    for html in (site.render_notice("lessons"), paper):
        assert "&lt;script&gt;{x}" in html
        assert "<script>{x}" not in html
    assert "&lt;i&gt;{y}" in paper


def test_bots_are_renamed_on_the_table_but_not_in_the_record(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    with speaking("en", tmp_path):
        themed = Learner(Play()).send("start")
    plain = Learner(Play()).send("start")
    assert [(seat["label"], seat.get("face")) for seat in themed.scene["board"]["seats"]][1] == ("Skipper", "fox")
    assert themed.saved == plain.saved


def test_only_the_chosen_parts_of_the_header_appear(tmp_path):
    for name in ("one", "two"):
        write_notebook(tmp_path / f"{name}.ipynb", name)
    site = Site(tmp_path, pages := read_pages(tmp_path))
    parts = ('class="site-home"', 'data-present="start"', 'class="site-menu"')
    for header, expected in (('["menu"]', [False, False, True]), ('["name", "present"]', [True, True, False])):
        theme_of(tmp_path, f"header = {header}")
        assert [part in site.render_lesson("served.html.j2", pages[0]) for part in parts] == expected
