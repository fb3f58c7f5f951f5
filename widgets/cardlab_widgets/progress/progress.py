"""Carrying progress to another device in a file, and starting afresh on a shared one."""

from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from cardlab import CardlabError
from cardlab.course import read_index
from cardlab.errors import error
from cardlab.text.messages import Message, Text, say, sentences
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.safe_json import read_json
from cardlab_widgets.core.scene import Button, Event, Feedback, File, Intake, Panel, Reply, Scene
from cardlab_widgets.progress.course_map import exercise_keys
from cardlab_widgets.progress.merging import Merge, slot_of, spare_name
from cardlab_widgets.progress.progress_file import MOST_BYTES, SAVED, SPARE, read_progress, write_progress
from cardlab_widgets.progress.saved_work import UNTOUCHED, work_in

_SPARES_ON_SHOW = 30


def _say(key: str, /, **params: object) -> Message:
    return say(f"classroom.progress.{key}", **params)


def _describe(stored: str | None) -> Message:
    work = work_in(stored)
    return _say("work.none" if work.level == UNTOUCHED else f"work.{work.unit}", count=work.steps)


class Progress(Presenter):
    """Saves what this browser keeps to a file, adds a file's, or forgets it all. `value` is how much is done."""

    kind: ClassVar[str] = "progress"
    traits = ("narrow",)

    def __init__(self) -> None:
        super().__init__(None)
        self._pages = read_index()
        self._done: set[str] = set()
        self._stored: dict[str, str | None] = {}  # None for a value that was too large for the view to send
        self._confirming = False
        self._deleting = ""  # the spare copy that one more press will delete
        self._store: list[
            dict[str, str | None] | None
        ] = []  # the change to the browser's storage that is yet to be sent

    @property
    def value(self) -> int:
        return len(self._done)

    def note_progress(self, keys: list[str]) -> None:
        self._done = set(keys)

    def handle(self, message: object) -> Reply:
        if isinstance(message, dict):
            self._note_storage(message)
        return super().handle(message)

    def _note_storage(self, message: dict[str, Any]) -> None:
        if isinstance(stored := message.get("stored"), dict):
            self._stored = {name: value for name, value in stored.items() if isinstance(value, str | None)}
        if message.get("refused") is True:
            self._refuse(_say("refused"))

    def draw(self) -> Scene:
        scene = Scene(label=_say("label"), watch="", sees_storage=True)
        scene["intake"] = Intake(label=_say("load"), most=MOST_BYTES)
        # The first count matches the home page's. Work on other courses is counted apart.
        count = len(self._done & exercise_keys(self.course, self._pages))
        others = [_say("others", count=self.value - count)] * (self.value > count)
        scene["prompt"] = _say("sure") if self._confirming else sentences([_say("count", count=count), *others])
        if self.browser_forgets:
            scene["story"] = [_say("forgetful")]
        names = ("storage", "clear", "keep") if self._confirming else ("storage", "afresh")
        scene["tools"] = [Button(name=name, label=_say(name)) for name in names]
        scene["tools"][0].update({"look": "main", "role": "storage"})
        spares = sorted((name for name in self._stored if name.startswith(SPARE)), key=lambda n: (slot_of(n), n))
        if spares:
            scene["panels"] = [self._draw_spare(name) for name in spares[:_SPARES_ON_SHOW]]
        return scene

    def _draw_spare(self, name: str) -> Panel:
        slot, spare = slot_of(name), self._stored[name]
        key, _, link = slot.partition("@")
        place, _, widget = key.rpartition("/")
        page = next((page.title for page in self._pages if place == f"{self.course}/{page.slug}"), place)
        title = _say("spare.linked" if link else "spare.title", page=page[:60], widget=widget[:40], link=link[:20])
        in_use = _describe(self._stored[SAVED + slot]) if SAVED + slot in self._stored else _say("work.none")
        too_large = spare is None or self._stored.get(SAVED + slot, "") is None
        buttons = [
            Button(name="use-spare", value=name, label=_say("spare.use"), off=too_large),
            Button(
                name="delete-spare", value=name, label=_say(f"spare.{'sure' if name == self._deleting else 'delete'}")
            ),
        ]
        note = _say("spare.note", in_use=in_use, spare=_describe(spare))
        return Panel(title=title, controls=[], note=note, buttons=buttons)

    def act(self, event: Event) -> bool:
        """Deleting a spare copy takes two presses in a row, so anything else calls it off."""
        if event.name != "delete-spare":
            self._deleting = ""
        return super().act(event)

    @on("afresh")
    def _ask_before_clearing(self) -> None:
        self._confirming = True

    @on("keep")
    def _keep(self) -> None:
        self._confirming = False

    @on("clear")
    def _clear(self) -> None:
        self._store, self._stored, self._done, self._confirming = [None], {}, set(), False
        self.notice = Feedback(tone="info", lines=[_say("cleared")])

    @on("delete-spare")
    def _delete_spare(self, event: Event) -> None:
        if event.value == self._deleting:
            self._change({self._deleting: None})
            self._deleting = ""
        else:
            self._deleting = str(event.value)

    @on("use-spare")
    def _use_spare(self, event: Event) -> None:
        name = str(event.value)
        slot, spare = slot_of(name), self._stored.get(name)
        if spare is None:  # another tab has used or deleted it
            return
        changes = {name: None, SAVED + slot: spare}
        if (in_use := self._stored.get(SAVED + slot)) and work_in(in_use).level != UNTOUCHED:
            changes[spare_name(slot, in_use)] = in_use
        self._change(changes)
        self.notice = Feedback(tone="right", lines=[_say("spare.swapped")])

    @on("storage")
    def _save_file(self, event: Event) -> None:
        with self._reporting_faults():
            stored = read_json(str(event.value))
            # Never hand out a file that lacks something, or that we would refuse to load.
            if None in stored.values() or len(written := write_progress(stored)) > MOST_BYTES:
                raise error("progress.too_much")
            self.download = File(name="cardlab-progress.json", type="application/json", text=written)

    @on("file")
    def _load_file(self, event: Event) -> None:
        with self._reporting_faults():
            self._load(Merge(self._stored, self._done, read_progress(b64decode(str(event.value)))))

    @on("oversize")
    def _refuse_large_file(self) -> None:
        self._refuse(error("progress.too_big").message)

    @contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except CardlabError as fault:
            self._refuse(fault.message)
        except ValueError, TypeError, AttributeError:
            self.notice = Feedback(tone="wrong", lines=[say("replay.garbled")])

    def _refuse(self, reason: Message) -> None:
        self.notice = Feedback(tone="wrong", lines=[reason, _say("unchanged")])

    def _change(self, changes: dict[str, str | None]) -> None:
        self._store = [changes]
        self._stored = {name: value for name, value in self._stored.items() if name not in changes}
        self._stored |= {name: value for name, value in changes.items() if value is not None}

    def _load(self, merge: Merge) -> None:
        self._change(merge.changes)
        self._done |= merge.finished
        counts = merge.outcomes
        told = [
            _say(f"merged.{key}", count=counts[key]) for key in ("added", "ahead", "file", "browser") if counts[key]
        ]
        first = _say("loaded", count=len(merge.finished)) if merge.finished else _say("loaded_no_more")
        lines: list[Text] = [first, *told] if merge.finished or told else [_say("nothing_new")]
        self.notice = Feedback(tone="right", lines=lines)

    def reply(self) -> Reply:
        reply = super().reply()
        if self._store:
            reply["store"] = self._store.pop()
        return reply
