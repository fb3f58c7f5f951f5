"""The script that puts an export's widgets in other people's pages."""

import json
from collections.abc import Iterable

from cardlab.publish.pages.site import ASSETS
from cardlab.text.catalogue import section
from cardlab.text.language import ENGLISH

SCRIPT = "cardlab-widget.js"  # people's pages name it, so it never changes


def embedding_script(languages: Iterable[str] = (ENGLISH,)) -> bytes:
    """It holds its own words, since it may have to say that nothing else can be fetched."""
    words = {
        language: {
            key.removeprefix("element."): sentence
            for key, sentence in section("embedding", language).items()
            if key.startswith("element.")
        }
        for language in languages
    }
    # In a block, to add no name to the page; and in ASCII, since the page may be in any encoding.
    return f"{{const WORDS = {json.dumps(words)};\n".encode() + (ASSETS / SCRIPT).read_bytes() + b"}\n"
