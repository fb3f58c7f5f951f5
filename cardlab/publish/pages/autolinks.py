"""A markdown-it plugin that makes links of bare URLs and email addresses, as JupyterLab does.

markdown-it's own `linkify` option does not support linkify-it-py 3. The `gfm_autolink` plugin ignores a URL that
follows a quotation mark, a colon or a Chinese character.
"""

import re
from collections.abc import Sequence

from linkify_it import LinkifyIt, Match
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml as escape
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# linkify-it needs a space or punctuation before a URL, and Chinese text has neither.
_BEFORE_SCHEME = re.compile(r"[^\x00-\x7f](?=https?://)")
_AFTER_SCHEME = re.compile(r"://[\w./~*?=%#+:@-]*(?:[^\W_]|/)", re.ASCII)
_AFTER_WWW = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)+(/[!-~]*[\w/])?", re.IGNORECASE | re.ASCII)


def _measure_www_address(text: str, start: int) -> int:
    return len(match[0]) if (match := _AFTER_WWW.match(text, start)) else 0


def _add_scheme(match: Match) -> None:
    match.url = f"https://{match.url}"


# A domain needs a scheme or "www.", so that a file name such as game.py stays text.
_LINKIFIER = LinkifyIt({"fuzzy_link": False}).add("www.", {"validate": _measure_www_address, "normalize": _add_scheme})


def _consume_url_as_text(state: StateInline, silent: bool) -> bool:
    """An inline rule that keeps `_` and `*` inside a URL, as in `/__init__.py`, from being parsed as emphasis."""
    if silent or not (match := _AFTER_SCHEME.match(state.src, state.pos, state.posMax)):
        return False
    state.pending += match[0]
    state.pos = match.end()
    return True


def _is_inside_link(preceding_tokens: Sequence[Token]) -> bool:
    """Return True if `preceding_tokens` leave a Markdown link or an HTML `<a>` element open."""
    for token in reversed(preceding_tokens):
        if token.tag == "a":
            return token.type == "link_open"
        if token.type == "html_inline" and (tag := re.match(r"<(/?)a[\s>]", token.content, re.IGNORECASE)):
            return not tag[1]
    return False


def add_autolinks(parser: MarkdownIt) -> None:
    def render_text(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
        text, html, offset = tokens[index].content, "", 0
        if (matches := _LINKIFIER.match(_BEFORE_SCHEME.sub(" ", text))) and not _is_inside_link(tokens[:index]):
            for match in matches:
                link = f'<a href="{escape(parser.normalizeLink(match.url))}">{escape(match.raw)}</a>'
                html, offset = html + escape(text[offset : match.index]) + link, match.last_index
        return html + escape(text[offset:])

    parser.inline.ruler.push("url_as_text", _consume_url_as_text)
    parser.add_render_rule("text", render_text)
