"""Players' own names in an exercise. It is worded for "You" and the animals, and the names go in as it is drawn."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardlab import CardlabError, Game
from cardlab.names import check_names
from cardlab.text.messages import Message, Text, Voice, as_recorded, say
from cardlab_widgets.drawing.board import BOT_NAMES, LEARNER

_SEAT_OF = {name.key: seat for seat, name in enumerate(LEARNER.names) if isinstance(name, Message)}


def _is_you(name: str) -> bool:
    return name.lower() == as_recorded(LEARNER.label(0)).lower()


def seat_names(names: Sequence[str] | None, players: int) -> tuple[str, ...] | None:
    """Check the names that an author gives to a situation."""
    if names is None:
        return None
    checked = check_names(names, players)
    if any(map(_is_you, checked[1:])):
        raise CardlabError(say("authors.faults.you"))
    return checked


def voice_at(game: Game | None) -> Voice:
    """While the round goes on, the learner plays seat 0 and is spoken to. Once it is over, all are spoken of by name.

    Seats that are added later get animals' names.
    """
    if game is None or not game.names:
        return LEARNER
    first, *others = game.names
    rest: list[Text] = [*others, *(name for name in BOT_NAMES if as_recorded(name) not in game.names)]
    if _is_you(first):
        return replace(LEARNER, names=[LEARNER.label(0), *rest])
    if game.result:
        return replace(LEARNER, names=[first, *rest], you=None)
    return replace(LEARNER, names=[say("authors.named_you", name=first), *rest])


def with_names[T](words: T, voice: Voice) -> T:
    """A message, or a scene or any other nest of them, with the names of `voice` in place of the usual ones."""
    return words if voice == LEARNER else _renamed(words, voice)


def _renamed(data: Any, voice: Voice) -> Any:
    if isinstance(data, Message):
        if data.key in _SEAT_OF:
            return voice.label(_SEAT_OF[data.key])
        return replace(data, params=_renamed(data.params, voice), voice=voice if data.voice == LEARNER else data.voice)
    if isinstance(data, dict):
        return {key: _renamed(item, voice) for key, item in data.items()}
    if type(data) in (list, tuple):
        return type(data)(_renamed(item, voice) for item in data)
    return data
