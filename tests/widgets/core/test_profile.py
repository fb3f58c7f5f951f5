import json
import subprocess
import sys
from base64 import b64encode
from dataclasses import dataclass, field
from datetime import timedelta, timezone

import pytest

from cardlab_widgets import Progress
from cardlab_widgets.core.clock import read_clock
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.profile import PROFILE, ProfilePart
from cardlab_widgets.core.scene import Button, Scene
from cardlab_widgets.progress.progress_file import write_progress
from tests.learner import NOON, Learner

SET_ASIDE = "cardlab:set-aside:profile:visits"


@dataclass
class Visits(ProfilePart):
    name = "visits"
    days: set[str] = field(default_factory=set)

    def merged_with(self, other):
        return Visits(self.days | other.days)


class Diary(Presenter):
    kind = "diary"
    remembers = (Visits,)

    def __init__(self):
        super().__init__(None)

    def draw(self):
        return Scene(prompt=" ".join(sorted(self.profile.read(Visits).days)), actions=[Button(name="visit", label="")])

    @on("visit")
    def _visit(self):
        self.profile.write(Visits({*self.profile.read(Visits).days, str(self.now.date())}))


def test_two_widgets_add_to_one_part_by_the_readers_own_date():
    browser = {}
    first = Learner(Diary(), profile=browser)
    second = Learner(Diary(), profile=browser, now=NOON.astimezone(timezone(timedelta(hours=13))))
    first.send("visit")
    assert second.send("visit").scene["prompt"] == "2027-03-01 2027-03-02"
    assert "profile" not in second.send("visit").reply


@pytest.mark.parametrize(
    "stored", ["", "[", "[" * 5000, '{"version":2,"state":{}}', '{"version":1,"state":{"days":3}}']
)
def test_a_part_that_cannot_be_read_is_set_aside_before_it_is_replaced(stored):
    learner = Learner(Diary(), profile={"visits": stored})
    assert "profile" not in learner.reply
    assert learner.send("visit").reply["profile"][SET_ASIDE] == stored
    assert learner.scene["prompt"] == "2027-03-01"


@pytest.mark.parametrize("sent", [None, "ab", [1], [1e30, 0], [-1e13, 0], [float("nan"), 0], [0, 9999], ["1", 0]])
def test_a_clock_that_tells_no_time_is_ignored(sent):
    assert read_clock(sent) is None


def loading(in_file, here):
    progress = Learner(Progress(), stored={PROFILE + "visits": here} if here else {})
    file = write_progress({PROFILE + "visits": in_file})
    return progress.send("file", b64encode(file.encode()).decode()).reply["store"]


def test_a_progress_file_adds_its_part_and_loses_neither():
    monday, tuesday, both = (Visits(days).to_text() for days in ({"mon"}, {"tue"}, {"mon", "tue"}))
    newer = json.dumps({"version": 2, "state": {}})
    assert loading(monday, None) == {PROFILE + "visits": monday}
    assert loading(monday, tuesday) == {PROFILE + "visits": both}
    assert loading(monday, both) == {}
    assert loading(newer, monday) == {SET_ASIDE: newer}
    assert loading(monday, newer) == {PROFILE + "visits": monday, SET_ASIDE: newer}


def test_importing_progress_alone_registers_every_part():
    """The progress page imports no other widget, and sets aside a part whose class it does not know."""
    program = (
        "from cardlab_widgets.core.profile import ProfilePart\n"
        "for names in ('Progress', '*'):\n"
        "    exec(f'from cardlab_widgets import {names}')\n"
        "    print(*sorted(part.name for part in ProfilePart.__subclasses__()))"
    )
    with_progress, with_all_widgets = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert "ladder" in with_all_widgets
    assert with_progress == with_all_widgets
