"""Markdown as JupyterLab reads it: GitHub's kind, with its formulas lifted out first so that nothing in them is markup.

Formulas and footnotes are left marked for `prose.py`, since they depend on the rest of the page.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any

import pygments
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from cardlab.publish.pages.autolinks import add_autolinks

_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t>]*\n))"
_FORMULA = re.compile(
    rf"""
      \\\\\[ (?P<bracketed>{_IN_PARAGRAPH}+?) \\\\\]
    | \\\\\( (?P<parenthesised>{_IN_PARAGRAPH}+?) \\\\\)
    | (?P<environment> \\begin\{{(?P<name>[a-zA-Z]+\*?)\}} (?s:.*?) \\end\{{(?P=name)\}} )
    | \$\$ (?P<display>(?s:[^`]+?)) \$\$
    # Two sums of money, as in "$5 or $10", are not a formula.
    | \$ (?= \d[^$\\]* (?: \$\d | \s\$[\w\\] ) )
    | \$ (?P<inline> (?: \\(?:text|[hm]box)\{{[^{{}}]*\}} | \\. | (?![$`]){_IN_PARAGRAPH} )++ ) \$
    # The classic Notebook allowed spaces in a link to a file, and older notebooks are full of them.
    | \]\( (?P<spaced> [^\s()<>"][^\n()<>"]*?[ ][^\n()<>"]*? \.[A-Za-z]\w{{1,4}} (?:\#[^\s()<>]*)? ) \)
    # A dollar means nothing in code, a tag, an address or an escape.
    | ^[ \t>]* (?P<fence>```+(?!.*`)|~~~+) (?s:.*?) (?: ^[ \t>]*(?P=fence)[`~]* | \Z )
    | (?P<ticks>`++) {_IN_PARAGRAPH}+? (?<!`)(?P=ticks)(?!`)
    | <(?P<code>code|pre|script|style)\b (?s:.*?) </(?P=code)> | <!-- (?s:.*?) --> | </?[a-zA-Z][^<>]*>
    | \]\([^()\s]*\) | https?://[^\s\]<]+ | \\.
    """,
    re.VERBOSE | re.MULTILINE,
)
_IS_DISPLAY = {"bracketed": True, "parenthesised": False, "environment": True, "display": True, "inline": False}
# In a formula's place: its number, between two characters that Unicode keeps for a program's own use.
_PLACE = "\ufdd0(\\d+)\ufdd1"


def highlighted(code: str, language: str) -> str:
    """Code as HTML, for inside a `pre`. It is coloured if the language is known."""
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return escape(code)
    return pygments.highlight(code, lexer, HtmlFormatter(nowrap=True, classprefix="code-"))


def _footnote_mark(_: Any, tokens: Sequence[Token], place: int, *__: Any) -> str:
    return f'<sup data-note="{escape(tokens[place].meta["label"])}"></sup>'


def _footnote_opening(_: Any, tokens: Sequence[Token], place: int, *__: Any) -> str:
    return f'<div class="site-note" role="note" data-note="{escape(tokens[place].meta["label"])}">'


_READER = MarkdownIt("gfm-like", {"linkify": False, "highlight": lambda code, language, _: highlighted(code, language)})
_READER.use(add_autolinks)
_READER.use(tasklists_plugin, enabled=True, label=True)
_READER.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
_READER.add_render_rule("footnote_ref", _footnote_mark)
_READER.add_render_rule("footnote_reference_open", _footnote_opening)
_READER.add_render_rule("footnote_reference_close", lambda *_: "</div>")
_READER.validateLink = lambda url: True  # type: ignore[method-assign]  # links.py judges each address, and says why


@lru_cache(maxsize=4096)
def markdown_html(source: str) -> str:
    """A formula is an empty `math` with `data-tex`. A footnote and each mark for it have its label in `data-note`."""
    lifted: list[re.Match[str]] = []

    def lift(found: re.Match[str]) -> str:
        if found["spaced"]:
            return f"](<{found['spaced']}>)"
        if found.lastgroup not in _IS_DISPLAY:
            return found[0]
        lifted.append(found)
        return f"\ufdd0{len(lifted) - 1}\ufdd1"

    def put_back(found: re.Match[str]) -> str:
        if found[1]:
            return _marked(lifted[int(found[1])])
        return re.sub(_PLACE, lambda place: escape(lifted[int(place[1])][0]), found[0])

    html = _READER.render(_FORMULA.sub(lift, re.sub("[\ufdd0\ufdd1]", "", re.sub(r"\r\n?", "\n", source))))
    # Indented code and a picture's description get the TeX as it was typed.
    return re.sub(rf"{_PLACE}|<pre\b(?s:.*?)</pre>|<[^<>]*>", put_back, html) if lifted else html


def _marked(found: re.Match[str]) -> str:
    kind = found.lastgroup or ""
    is_quoted = found.string[: found.start()].rpartition("\n")[2].lstrip().startswith(">")
    tex = re.sub(r"\n[ \t]*>[ \t>]*", "\n", found[kind]) if is_quoted else found[kind]
    display = ' display="block"' if _IS_DISPLAY[kind] else ""
    return f'<math data-tex="{escape(tex.strip())}"{display}></math>'
