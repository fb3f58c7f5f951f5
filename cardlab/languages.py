"""Choosing the language of widgets and explanations, from Python."""

from cardlab.errors import error
from cardlab.text.language import choose_language
from cardlab.text.messages import OwnWords
from cardlab.text.translations import known_languages


def check_language(language: object) -> str:
    """The code of a language that we or the course have, however it was typed: zh-CN and ZH both mean zh."""
    known = {code.lower(): code for code in known_languages()}
    typed = str(language).strip().lower().replace("_", "-")
    if found := known.get(typed) or known.get(typed.partition("-")[0]):
        return found
    raise error("language", value=repr(language), known=list(known.values()))


def set_language(language: str) -> None:
    """From now on, explanations and new widgets are in this language, such as "zh". English is "en"."""
    choose_language(check_language(language))


def translated(words: str) -> str:
    """Some words of your own, as your course translates them. Use it for what no cardlab widget shows."""
    return OwnWords(words).text()
