"""The base of every widget. It sends scenes to the view, and takes events from it."""

import sys
import traceback
from typing import Any

from cardlab import CardlabError
from cardlab.text.language import chosen_language
from cardlab.text.messages import Voice, in_words, reworded, say
from cardlab.theme import current_theme
from cardlab_widgets.core import still
from cardlab_widgets.core.activity import Activity
from cardlab_widgets.core.clock import read_clock
from cardlab_widgets.core.hosting import Hosted
from cardlab_widgets.core.keeping import Keeper
from cardlab_widgets.core.offers import offered_event, sendable
from cardlab_widgets.core.presenting import Presentation
from cardlab_widgets.core.scene import Event, Feedback, Reply, Scene

_MOST_EARLY = 200  # events, as in prepared.ts


class Presenter(Activity, metaclass=Hosted):
    """A host calls the methods here. Those that a subclass fills in are in `Activity`."""

    def __init__(self, id: str | None) -> None:
        super().__init__(id)
        self._presentation = Presentation(self)
        self._keeper = Keeper(self, self._presentation)
        self._language = chosen_language()
        self._bots_names = current_theme().bots_by_entry
        self._greeted = False
        self._rev = 0  # an event must carry the revision of the scene that it was made on
        self._scene: Scene | None = None

    @property
    def language(self) -> str:
        """The language that its scenes and downloads are written in."""
        return self._language

    @language.setter
    def language(self, language: str) -> None:
        self._language, self._scene = language, None

    def scene(self) -> Scene:
        """What is on show now, put into words."""
        if self._scene is None:
            scene = self.draw()
            scene.update({"kind": self.kind, "rev": self._rev, "done": self.done})
            if self.id:
                scene["key"] = f"{self.course}/{self.lesson}/{self.id}"
            if self.traits:
                scene["traits"] = list(self.traits)
            if self.seeded:
                scene.setdefault("seed", None)
            if self.reads:
                scene["reads"] = self.reads
            if self.remembers:
                scene["profile"] = [part.name for part in self.remembers]
            if self.follows_profile:
                scene["follows_profile"] = True
            if controls := self._presentation.controls:
                controls.add_to(scene)
            if self.notice:
                scene["feedback"] = self.notice
            with reworded(self._bots_names):
                self._scene = in_words(scene, Voice(language=self.language))
        return self._scene

    def refresh(self) -> None:
        """Draw again, after the game was changed from Python."""
        self._rev += 1
        self._scene = None

    def reply(self) -> Reply:
        """The scene, with what the browser should keep and any file to download."""
        reply = Reply(scene=self.scene())
        if self._greeted and self.id and (saved := self._keeper.write()):
            reply["saved"] = saved
        if self.download:
            reply["file"], self.download = self.download, None
        return reply

    def answer(self, message: object) -> Reply:
        """Like `handle`, but a bug of ours is logged and shown to the person, and the widget keeps working."""
        try:
            return self.handle(message)
        except Exception:
            return self.apologise()

    def apologise(self) -> Reply:
        # Voila shows a callback's exception nowhere, and a kernel's own stderr goes to the browser.
        traceback.print_exc(file=sys.__stderr__)
        self.notice = Feedback(tone="wrong", lines=[say("table.crashed")])
        self.refresh()
        self.scene().pop("busy", None)  # or the next tick would fail the same way, for ever
        return Reply(scene=self.scene())

    def handle(self, message: object) -> Reply:
        """Answer a message from the view. One that is stale, malformed or not on offer changes nothing."""
        if not isinstance(message, dict):
            return Reply(scene=self.scene())
        self.now = read_clock(message.get("clock")) or self.now
        self.profile.receive(message.get("profile"))
        with reworded(self._bots_names):
            reply = self._reply_to(message)
        if changes := self.profile.take_changes():
            reply["profile"] = changes
        return reply

    def _reply_to(self, message: dict[str, Any]) -> Reply:
        if message.get("name") == "hello":
            return self._greet(message)
        if message.get("name") == "present":
            return self._present(message.get("value") is True, message.get("resuming") is True)
        event = offered_event(self.scene(), message)
        if event is None:
            return Reply(scene=self.scene())
        self._act_on(event)
        return self.reply()

    def _act_on(self, event: Event) -> None:
        if event.name != "tick":
            self.notice = None
        try:
            controls = self._presentation.controls
            if not (controls and controls.act(event)):
                self.must_act(event)
        finally:
            self.refresh()

    def _present(self, on: bool, resuming: bool) -> Reply:
        before = self._keeper.write()
        self._presentation.leave(self._keeper.untouched)
        if on:
            self._presentation.enter(resuming)
        self._show_profile()  # the state that has come back may be older than the profile
        self.refresh()
        return Reply(scene=self.scene()) if self._keeper.write() == before else self.reply()

    def _greet(self, hello: dict[str, Any]) -> Reply:
        """A view says hello when it mounts, and again when what the browser keeps has changed."""
        if isinstance(progress := hello.get("progress"), list):
            self.note_progress([key for key in progress if isinstance(key, str)])
        self.seed_is_linked, self.browser_forgets = hello.get("linked") is True, hello.get("forgetful") is True
        first, self._greeted, set_aside = not self._greeted, True, False
        early = hello["early"] if first and self.can_be_prepared and isinstance(hello.get("early"), list) else []
        if first or hello.get("overtaken") is True:
            self.done |= hello.get("done") is True and not early  # or else those events are what solved it
            set_aside = not (self._open_first_view(hello) if first else self._catch_up_with_tab(hello.get("saved")))
        saved_anew = self._show_profile()
        self.refresh()
        self._catch_up_with_view(early)
        reply = self.reply() if first or set_aside or saved_anew else Reply(scene=self.scene())
        reply["set_aside"] = set_aside
        return reply

    def _catch_up_with_view(self, early: list[object]) -> None:
        """Make the events that the view has answered from prepared replies, each at the time when it was made."""
        now = self.now
        for message in early[:_MOST_EARLY]:
            if isinstance(message, dict) and (event := offered_event(self.scene(), message | {"rev": self._rev})):
                self.now = read_clock(message.get("clock")) or now
                self._act_on(event)
        self.now = now

    def prepared_replies(self) -> list[Any]:
        """What an export needs, to answer the first few events with no Python. See prepared.py."""
        from cardlab_widgets.core.prepared import prepare

        return prepare(self)

    def _show_profile(self) -> bool:
        """Let the widget follow the profile, and say whether that changed its state. Following is not work."""
        if not self.remembers:
            return False
        before = self.save()
        self.note_profile()
        changed = self.save() != before
        if changed and self._keeper.untouched:
            self._keeper.mark_untouched()
        return changed

    def _open_first_view(self, hello: dict[str, Any]) -> bool:
        """Restore the browser's save, or else start afresh. Returns False if there was a save that is of no use."""
        self.offered_seed = hello["seed"] if type(hello.get("seed")) is int else None
        saved = hello.get("saved")
        if saved is not None and self._keeper.read(saved):
            if saved.get("untouched") is True:
                self._keeper.mark_untouched()
            return True
        # If somebody began on these cards while Python was loading, they are not dealt again.
        in_use = hello.get("touched") is True and self.scene().get("seed") is not None
        if self.offered_seed is not None and not in_use:
            self.begin(self.offered_seed)
        if isinstance(query := hello.get("query"), str):
            try:
                self.follow(sendable(query))
            except CardlabError as fault:
                self.notice = Feedback(tone="wrong", lines=[say("table.bad_link", cause=fault.message)])
        self._keeper.mark_untouched()
        if saved is not None:
            self.notice = Feedback(tone="info", lines=[say("table.set_aside")])
        return saved is None

    def _catch_up_with_tab(self, saved: object) -> bool:
        """Restore what the same widget has saved in another tab. Returns False if that is of no use."""
        presenting = self.presenting
        self._presentation.leave(self._keeper.untouched)
        restored = self._keeper.read(saved)
        if presenting:
            self._presentation.enter(resuming=True)
        self.notice = Feedback(tone="info", lines=[say("table.caught_up")]) if restored else None
        return restored

    def __repr__(self) -> str:
        return still.describe(self.scene(), self.language)

    def _repr_svg_(self) -> str:
        return still.picture(self.scene(), self.language)
