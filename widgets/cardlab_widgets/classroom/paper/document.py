"""The page that everything printed goes on."""

from html import escape
from pathlib import Path
from typing import NamedTuple

from cardlab.art import definitions
from cardlab.text.messages import OwnWords, Text, Voice, in_words, say, without_joker_signs
from cardlab.theme.colours import WHITE, palette, readable_on
from cardlab.theme.files import logo_address
from cardlab.theme.settings import Theme
from cardlab.theme.styles import font_faces, font_stack


class Letterhead(NamedTuple):
    """What a theme puts on paper. A sheet is one file, so its logo and fonts are inside it."""

    name: str = ""
    footer: str = ""
    logo: str = ""
    css: str = ""

    @classmethod
    def of(cls, theme: Theme) -> Letterhead:
        css = font_faces(theme)
        for selector, key in (("body", "text"), ("h1,h2", "headings")):
            css += f"{selector}{{font-family:{font_stack(theme, key)}}}" * (key in theme.fonts)
        if "accent" in {*theme.light, *theme.dark}:
            css += f"h1,h2,footer b{{color:{readable_on(WHITE, palette(theme, 'light')['accent'])}}}"
        return cls(theme.name, theme.footer, logo_address(theme), css)


class Printer:
    """Writes HTML in one language. Every method gives HTML."""

    def __init__(self, language: str, letterhead: Letterhead | None = None) -> None:
        self._voice, self._letterhead = Voice(language=language), letterhead or Letterhead()

    def words(self, words: Text) -> str:
        return escape(without_joker_signs(in_words(words, self._voice), self._voice.language))

    def say(self, key: str, /, **params: object) -> str:
        return self.words(say(key, **params))

    def paragraph(self, words: Text, bold: bool = False) -> str:
        return f"<p><b>{self.words(words)}</b></p>" if bold else f"<p>{self.words(words)}</p>"

    def heading(self, title: Text, aside_html: str = "") -> str:
        return f"<header><h1>{self.words(title)}</h1><span>{aside_html}</span></header>"

    def _foot(self) -> str:
        name, footer, logo, _ = self._letterhead
        picture = f'<img alt="" src="{escape(logo)}">' * bool(logo)
        words = f"<b>{self.words(OwnWords(name))}</b><span>{self.words(OwnWords(footer))}</span>"
        return f"<footer>{picture}{words}</footer>" if name or footer or logo else ""

    def document(self, title: Text, *sections_html: str) -> str:
        """Each section begins a new page."""
        style = Path(__file__).with_name("paper.css").read_text("utf-8") + self._letterhead.css
        body = "".join(f"<section>{section}{self._foot()}</section>" for section in sections_html)
        return (
            f'<!DOCTYPE html><html lang="{self.say("site.language")}"><meta charset="utf-8">'
            '<meta name="generator" content="cardlab">'
            f'<meta name="viewport" content="width=760"><title>{self.words(title)}</title><style>{style}</style>'
            f'<svg width="0" height="0" style="position:absolute"><defs>{definitions(body)}</defs></svg>{body}</html>\n'
        )
