"""The part of a scene that shows the ladder of opponents."""

from typing import TypedDict

from cardlab.text.messages import Text


class Rung(TypedDict):
    face: str
    rank: Text  # its place on the ladder, in words
    motto: Text
    habit: Text  # how it plays
    record: Text  # the reader's wins and losses, in words
    tally: Text  # the same in figures, or "" before the first game
    beaten: bool
