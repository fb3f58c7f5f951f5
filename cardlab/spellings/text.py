"""Undoing what keyboards, chat and mail do to text."""

import re
import unicodedata

# Soft hyphens, zero-width and direction marks, byte-order marks, and the marks that turn a symbol into an emoji.
INVISIBLE = "\u00ad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\u20e3\ufe00-\ufe0f\ufeff"
BULLETS = "•◦▪▫‣⁃●○■□·・"
QUOTES = "\"'`‘’‚“”„«»「」『』"
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_DASH = re.compile("[‐-―−]")


def plain(text: str) -> str:
    """The text with ordinary letters, digits, spaces and dashes in place of their full-width or typeset forms."""
    if text.isascii():
        return text
    return _DASH.sub("-", unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)))


def excerpt(text: str, most: int = 20) -> str:
    """The start of some text, in quotation marks, for an error message."""
    return repr(text[:most])
