"""All the English that a reader can meet, gathered into the parts that a translation has."""

import ast
from collections.abc import Iterator
from contextlib import chdir, suppress
from pathlib import Path
from typing import NamedTuple

from cardlab.course import Page
from cardlab.notebooks import page_sources, read_notebook
from cardlab.publish.headless.data_files import modules_imported
from cardlab.publish.headless.lesson import Lesson
from cardlab.rules.register import GAMES
from cardlab.rules.wording import place_of_words, words_of
from cardlab.text.catalogue import FOLDER, read_entries
from cardlab.text.translations import COURSE, OWN_WORDS, PAGES
from cardlab.theme import read_theme

# Entries whose keys begin so are only for somebody who is writing code or running a command. They stay in English.
_NOT_FOR_READERS = (
    *("conformance.", "own_game.", "simulation.", "theme.", "translating.", "embedding.not_a_site", "prose.fault"),
    *("errors.author.", "errors.command.", "errors.course.", "errors.export.", "errors.files.", "errors.serving."),
    *("authors.faults.", "rule_sets.faults.", "site.language\n", "view.language\n", "site.serving", "site.lab\n"),
)
_SPOKEN_OF_EXPORT = "export.frozen."
_WORDED_ARGUMENTS = ("ask", "hint", "why", "title")
_WORDED_FIRST = ("Question", "Topic", "Passage", "translated")


class English(NamedTuple):
    context: str  # the key of a sentence that has placeholders; a course's own words have none
    words: str
    place: str = ""


def is_for_readers(key: str) -> bool:
    return key.startswith(_SPOKEN_OF_EXPORT) or not f"{key}\n".startswith((*_NOT_FOR_READERS, "export."))


def _games_words(ours: bool) -> Iterator[tuple[str, English]]:
    for kind in dict.fromkeys(kind for game in GAMES.values() for kind in reversed(game.__mro__)):
        part, prefix = place_of_words(kind)
        if (part != COURSE) == ours:
            yield from ((part, English(prefix + key, words)) for key, words in words_of(kind).items() if words)


def our_parts() -> dict[str, list[English]]:
    """What the engine, the widgets and the pages' frame say."""
    parts: dict[str, list[English]] = {}
    for file in sorted(FOLDER.glob("*.toml")):
        for name, words in read_entries(file).items():
            if words and is_for_readers(key := f"{file.stem}.{name}"):
                parts.setdefault(OWN_WORDS + file.stem, []).append(English(key, words))
    for part, english in _games_words(ours=True):
        parts.setdefault(part, []).append(english)
    return parts


def course_parts(folder: Path, pages: list[Page]) -> dict[str, list[English]]:
    """Each notebook's prose; and, in one part, titles, what code cells say, and the words of the theme and of games."""
    parts = {COURSE: [English("", words, "theme.toml") for words in read_theme(folder).words.values()]}
    for page in pages:
        notebook = read_notebook(folder / page.file)
        prose = [cell["source"].strip() for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
        parts[PAGES + page.slug] = [English("", words) for words in prose if words]
        sources = page_sources(notebook)
        code = [*sources, *(module.decode(errors="replace") for module in modules_imported(folder, sources).values())]
        said = [page.title, page.summary, page.section, *(words for source in code for words in _said_in(source))]
        parts[COURSE] += [English("", words, page.file) for words in said if words.strip()]
        if any("register_game" in source for source in code):
            _run(folder, page, sources)
    parts[COURSE] += [english for _, english in _games_words(ours=False)]
    return parts


def _run(folder: Path, page: Page, sources: list[str]) -> None:
    """So that its games are registered. `cardlab check` reports a cell that fails."""
    with chdir(folder):
        lesson = Lesson(page.file, ["import sys; sys.path.append('')", *sources])
        for _ in lesson.sources:
            with suppress(Exception):
                lesson.run_next()


def _said_in(source: str) -> Iterator[str]:
    """The words that are typed into the calls which show them."""
    try:
        calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    except SyntaxError, ValueError:
        return
    for call in calls:
        name = ast.unparse(call.func).rpartition(".")[2]
        worded = [one.value for one in call.keywords if one.arg in _WORDED_ARGUMENTS]
        worded += call.args[:1] if name in _WORDED_FIRST else []
        if name in ("choose_answer", "predict_number"):
            worded += [*call.args[1:], *(one.value for one in call.keywords if one.arg in ("right", "wrong"))]
        for node in worded:
            yield from filter(lambda words: any(map(str.isalpha, words)), _texts_in(node))


def _texts_in(node: ast.expr | None) -> Iterator[str]:
    match node:
        case ast.Constant(str(words)):
            yield words
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            yield from (words for item in items for words in _texts_in(item))
        case ast.Dict(keys, values):
            yield from (words for item in (*keys, *values) for words in _texts_in(item))
