"""What can be wrong with one entry of a translation."""

import re
from collections.abc import Iterator

from babel.messages.catalog import Message as Entry

from cardlab.publish.pages.markdown import markdown_html
from cardlab.publish.pages.prose import parse
from cardlab.text import po
from cardlab.text.messages import Message, say

_CARD = re.compile("(?:10|[2-9AKQJ])[♠♥♣♦]")
_FORMS = re.compile(r"\{\w+:([^{}]*\|[^{}]*)\}")


def faults_of(entry: Entry, language: str, is_prose: bool) -> Iterator[Message]:
    english, words = str(entry.id), str(entry.string)
    if entry.fuzzy:
        yield say("translating.stale")
    elif wrong := po.wrong_placeholders(entry):
        yield say("translating.placeholders", wrong=wrong)
    elif entry.context:
        forms = po.plural_table(language).forms
        if any(choices.count("|") + 1 not in (2, len(forms)) for choices in _FORMS.findall(words)):
            yield say("translating.forms", count=len(forms), forms=forms)
    elif changed := {*_CARD.findall(english)} ^ {*_CARD.findall(words)}:
        yield say("translating.cards", cards=sorted(changed))
    elif is_prose:
        yield from _markdown_faults(english, words)


def _markdown_faults(english: str, words: str) -> Iterator[Message]:
    """Links, steps and decks depend on a cell's shape, so that must be the same in every language."""
    ours, theirs = parse(markdown_html(english)), parse(markdown_html(words))
    places = [
        {str(tag.get("href") or tag["id"]) for tag in soup.select("a[href], span[id]")} for soup in (ours, theirs)
    ]
    if changed := places[0] ^ places[1]:
        yield say("translating.links", links=sorted(changed))
    if [tag.name for tag in ours.select("h1, h2, h3, tr")] != [tag.name for tag in theirs.select("h1, h2, h3, tr")]:
        yield say("translating.shape")
    if theirs.get_text().count("*") > ours.get_text().count("*"):
        yield say("translating.stars")
