"""Writes an author's course: notebooks, a game of their own, a theme that sets every key, and a translation."""

import shutil

import nbformat
import segno

from cardlab.publish.pages.site import TEMPLATE
from tests.released.surface import ROOT
from tests.translations import widen_entry, write_translation

EXAMPLES = ROOT / "examples"
THEME = """\
version = 1
name = "Harbour Card Club"
logo = "logo.svg"
preview = "preview.png"
card_back = "#1d3f6e"
footer = "The club is made up."
header = ["logo", "name", "place", "present", "language", "menu"]
scheme = "auto"
corners = 4

[light]
page = "#eef3f7"
surface = "#fdfeff"
text = "#14263a"
accent = "#a8401c"
on_accent = "#fffefd"
table = "#24507f"
highlight = "#ffd94a"

[dark]
page = "#0e1823"
surface = "#172534"
text = "#e8eef5"
accent = "#ffa27d"
on_accent = "#101112"
table = "#1b3c60"
highlight = "#ffe27a"

[fonts]
text = ["Charter", "Georgia", "serif"]
headings = "Verdana"

[bots]
fox = "Skipper"
owl = "Bosun"

[links]
"The full rules" = "https://example.org/rules"
"""


def write_tagged_notebook(path):
    """A page must show each word that starts with `shown-`, and none that starts with `hidden-`."""

    def make_markdown(source, *tags):
        return nbformat.v4.new_markdown_cell(source, metadata={"tags": list(tags)})

    def make_code(source, *tags):
        return nbformat.v4.new_code_cell(source, metadata={"tags": list(tags)})

    cells = [
        make_markdown("# Tags\n\nshown-prose, $x^2$, www.example.org and [a lesson](my-lesson.ipynb#count)."),
        make_markdown("hidden-prose", "notebook-only"),
        make_code("from cardlab_widgets import Hand, lesson\nlesson('tags')\nprint('hidden-output')", "notebook-only"),
        make_code("print('shown-output')  # hidden-source"),
        make_code("Hand('AS KS 9S 4S 2S').predict_value('count', ask='shown-question')"),
        make_code("print('hidden', 'run', sep='-')  # shown-source", "see-python"),
        make_code("print('hidden-run')  # hidden-aside", "try-python"),
    ]
    metadata = {"cardlab": {"role": "extra", "steps": False, "next": "my-lesson"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)


def write_course(directory):
    directory.mkdir()
    for name in ("harbour-club/thirty-one-night.ipynb", "harbour-club/logo.svg", "schwimmen.ipynb", "schwimmen.py"):
        shutil.copy(EXAMPLES / name, directory)
    shutil.copyfile(TEMPLATE / "lesson.ipynb", directory / "my-lesson.ipynb")
    write_tagged_notebook(directory / "tags.ipynb")
    (directory / "theme.toml").write_text(THEME, "utf-8")
    segno.make("cardlab").save(directory / "preview.png")
    write_translation(directory, "de", widen_entry)
    shutil.rmtree(directory / "__pycache__", ignore_errors=True)
