"""The part of a scene that leads to other pages."""

from typing import Literal, NotRequired, TypedDict

from cardlab.text.messages import Text

# How well a rule is known: not met yet, answered wrongly last time, due for review, remembered, and lasting.
Level = Literal["new", "missed", "fading", "known", "strong"]
Icon = Literal["learn", "play", "score", "resume", "review", "puzzle"]


class KnownRule(TypedDict):
    title: Text
    level: Level
    level_name: Text
    note: Text


class Link(TypedDict):
    slug: str
    file: str
    label: Text
    detail: NotRequired[Text]
    meta: NotRequired[Text]
    badge: NotRequired[str]
    progress: NotRequired[tuple[int, int]]
    # A "door" is one of the home page's main ways in. A "tile" is there only for someone who returns.
    look: NotRequired[Literal["route", "next", "done", "reference", "door", "tile"]]
    icon: NotRequired[Icon]
    anchor: NotRequired[str]  # a place on that page
    rules: NotRequired[list[KnownRule]]  # the rules that it teaches; it opens to list them, above the link itself
    fold: NotRequired[Text]  # the title of the folded list that it is in
    section: NotRequired[Text]  # the heading that it stands under
