"""Checks on what an author writes."""

from cardlab import CardlabError
from cardlab.text.messages import OwnWords, say


def fault(key: str, /, **params: object) -> CardlabError:
    return CardlabError(say(f"authors.faults.{key}", **params))


def brief(value: object) -> str:
    """A value for an error's one line. A whole table would bury the sentence."""
    return spelt if len(spelt := repr(value)) <= 40 and "\n" not in spelt else f"a value of type {type(value).__name__}"


def check_words(name: str, value: object) -> str:
    if not (isinstance(value, str) and value.strip()):
        raise fault("words", name=name, value=brief(value))
    return OwnWords(value)
