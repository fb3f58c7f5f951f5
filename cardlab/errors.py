"""The errors that cardlab raises, and checks for plain arguments."""

from cardlab.text.messages import Message, say


class CardlabError(ValueError):
    """Bad input. The message names the cause, and nothing has been changed."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, whose frames would all be inside cardlab."""
        return [f"{type(self).__name__}: {self}"]


class IllegalMove(CardlabError):
    """A move that the rules do not allow now. The message gives the rule and what would be legal."""

    @property
    def rule(self) -> str | None:
        """The identifier of the rule that forbids it; None for a slip, such as a card that is not held."""
        return self.message.rule


class UnreadableMove(IllegalMove):
    """Text that is not the notation of any move."""


def error(key: str, /, **params: object) -> CardlabError:
    return CardlabError(say(f"errors.{key}", **params))


def whole_number(name: str, value: object, least: int | None = None, most: int | None = None) -> int:
    """Return `value` if it is an int within the bounds; otherwise say what `name` should have been."""
    if (
        isinstance(value, int)
        and not isinstance(value, bool)
        and (least is None or value >= least)
        and (most is None or value <= most)
    ):
        return value
    key = "number" if least is None else "number_from" if most is None else "number_between"
    raise error(key, name=name, value=repr(value), least=least, most=most)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise error("flag", name=name, value=repr(value))
    return value
