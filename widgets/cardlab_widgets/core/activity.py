"""The half of a presenter that each widget fills in: what it shows, what it saves, and how it starts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import datetime
from typing import Any, ClassVar, Protocol

from cardlab import Game
from cardlab.errors import error
from cardlab.text.messages import Text
from cardlab_widgets.core.handlers import HandlesEvents
from cardlab_widgets.core.lessons import check_id, current_lesson
from cardlab_widgets.core.profile import Profile, ProfilePart
from cardlab_widgets.core.saving import decode, encode
from cardlab_widgets.core.scene import Feedback, File, Scene, Trait


class Votable(Protocol):
    """What a class vote needs from a task."""

    @property
    def finished(self) -> bool: ...

    @property
    def goes_on(self) -> bool:
        """Whether there is still something to do once it is finished."""

    def ballot(self) -> Sequence[tuple[Text, bool]]:
        """A few answers, each with whether it is right."""

    def reset(self) -> None: ...


class Activity(HandlesEvents, ABC):
    """A widget `draw`s a scene, and declares a handler for each event that the scene offers.

    If it has an id, the browser keeps its `state`. Widgets subclass `Presenter`, which adds the talk with the view.
    """

    kind: ClassVar[str]
    traits: ClassVar[tuple[Trait, ...]] = ()
    counts: ClassVar[bool] = False  # whether finishing it earns progress
    seeded: ClassVar[bool] = False  # whether a link's seed decides its cards
    reads: ClassVar[str] = ""  # a parameter of the page's address, whose value goes to `follow`
    can_be_prepared: ClassVar[bool] = False  # whether its replies depend on no seed, clock or storage
    presented_apart: ClassVar[bool] = False  # whether a class gets a `state` and `task` of its own in Present
    remembers: tuple[type[ProfilePart], ...] = ()  # the parts of the learner's `profile` that it reads or writes
    follows_profile = False  # whether it is drawn again when another widget or tab changes one of those
    state: Any = None  # a dataclass that holds all that is saved; see saving.py
    first_answers: list[tuple[str, Any]] | None = None  # a live class gives it a list, for each skill and grade
    origin = ""  # what the cell asked for; a save is not used if this has changed since

    def __init__(self, id: str | None) -> None:
        self.id = None if id is None and not self.counts else check_id("id", id)
        self.course, self.lesson = current_lesson()
        self.done = False
        self.presenting = False  # whether a teacher is showing it to a class
        self.notice: Feedback | None = None  # shown until the person's next action
        self.download: File | None = None  # sent once, with the answer to the event that asked for it
        self.offered_seed: int | None = None  # the link's seed, or a fresh one; None until a view has mounted
        self.seed_is_linked = False  # whether the seed came from a link, which a class may share
        self.browser_forgets = False  # whether the browser erases its storage after a week away
        self.profile = Profile()
        self.now: datetime | None = (
            None  # by the reader's clock, at their latest message; None until a view has mounted
        )

    @abstractmethod
    def draw(self) -> Scene: ...

    @property
    def value(self) -> object:
        return self.done

    @property
    def game(self) -> Game | None:
        return self.current_game()

    @game.setter
    def game(self, game: Game) -> None:
        raise error("author.fixed_game")

    def current_game(self) -> Game | None:
        return None

    def current_task(self) -> Votable | None:
        return None

    def save(self) -> dict[str, Any] | None:
        return None if self.state is None else encode(self.state)

    def restore(self, state: dict[str, Any]) -> None:
        self.state = decode(type(self.state), state)
        self.resume()

    def resume(self) -> None:
        """`state` has been replaced by a saved one. Rebuild what follows from it, or raise ValueError.

        Assign new objects, and change no old ones. A failed restore is undone by putting the old attributes back.
        """

    def begin(self, seed: int) -> None:
        """The view has mounted with nothing to restore, and offers a fresh seed."""

    def follow(self, query: str) -> None:
        """Set up what a link asks for, when there is nothing to restore. Raise CardlabError if the link is bad."""

    def begin_presenting(self) -> None:
        """A class is about to see this, so no answer should be on show.

        If it is `presented_apart`, assign a new `state` and a new `task`. The old ones come back when Present ends.
        """

    def note_profile(self) -> None:
        """A view has said hello, so `profile` and `now` are fresh. Any save has been restored by now."""

    def note_progress(self, keys: list[str]) -> None:
        """The view reports which of the keys under the scene's `watch` are done."""
