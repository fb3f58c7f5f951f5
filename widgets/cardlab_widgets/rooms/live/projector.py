"""A step on the projector. It says how the class answered, and never who."""

from dataclasses import dataclass

from cardlab.text.messages import Text, as_recorded, say
from cardlab_widgets.classroom.ticket import Ticket
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.scene import Chart, Feedback, Scene, VoteCount
from cardlab_widgets.drawing.naming import with_names
from cardlab_widgets.exercises.tasks.base import Task
from cardlab_widgets.odds.bet import Bet
from cardlab_widgets.odds.experiment import Trials
from cardlab_widgets.rooms.live.work import Work, scene_of, task_of

_MOST_WRONG = 4  # rows; any other wrong answers share one more


@dataclass
class _Group:
    label: Text
    is_right: bool
    reason: Text = ""
    count: int = 0


def draw_screen(screen: Presenter, works: list[Work]) -> Scene:
    scene, task = scene_of(screen), task_of(screen)
    if isinstance(screen, Ticket):
        return Scene(kind=scene["kind"], label=scene["label"], prompt=scene["prompt"], story=scene["story"])
    if task is None:
        return scene
    # The room has its own Reveal, and runs a long simulation by itself.
    scene["tools"] = [tool for tool in scene["tools"] if tool["name"] not in ("solution", "stop")]
    if "meter" in scene:
        scene.pop("busy", None)
    elif task.finished and (answered := [work for work in works if work.state.answered]):
        _add_spread(scene, task, answered)
    if isinstance(task, Bet) and (chart := pooled_chart(task, works)):
        scene["chart"] = chart
    return scene


def _add_spread(scene: Scene, task: Task, answered: list[Work]) -> None:
    ballot = with_names(task.ballot(), task.voice)
    hands = [count["count"] for count in scene.get("vote", ())] or [0] * len(ballot)
    groups = {
        as_recorded(label): _Group(label, is_right, count=count)
        for (label, is_right), count in zip(ballot, hands, strict=True)
        if count or isinstance(task, Bet)
    }
    for label, is_right, reason in (work.first_answer for work in answered):
        group = groups.setdefault(as_recorded(label), _Group(label, is_right))
        group.count, group.reason = group.count + 1, group.reason or reason
    if not any(group.is_right for group in groups.values()):
        groups[""] = _Group(with_names(task.worked()[0], task.voice), True)
    ranked = sorted(groups.values(), key=lambda group: -group.count)
    right, wrong = [one for one in ranked if one.is_right], [one for one in ranked if not one.is_right]
    shown = list(groups.values()) if isinstance(task, Bet) else [*_joined(right, 2), *_joined(wrong, _MOST_WRONG)]
    scene["vote"] = [VoteCount(label=group.label, count=group.count, right=group.is_right) for group in shown]
    if not isinstance(task, Bet):
        scene["actions"] = []
        scene.pop("feedback", None)
    if commonest := next((group for group in wrong if group.reason), None):
        lines = [say("live.commonest", answer=commonest.label), commonest.reason]
        scene["feedback"] = Feedback(tone="info", lines=lines)


def _joined(groups: list[_Group], most: int) -> list[_Group]:
    if len(groups) <= most + 1:
        return groups
    return [
        *groups[:most],
        _Group(say("live.others"), groups[0].is_right, count=sum(one.count for one in groups[most:])),
    ]


def pooled_chart(bet: Bet, works: list[Work]) -> Chart | None:
    """Every pupil's trials, added together."""
    pooled = Trials(bet.experiment)
    tallies = [work.task.tally for work in works if isinstance(work.task, Bet) and work.task.tally.count]
    for tally in tallies:
        for ours, theirs in zip(pooled.averages, tally.averages, strict=True):
            ours.count += theirs.count
            ours.total += theirs.total
            ours.squares += theirs.squares
    if not tallies:
        return None
    chart = pooled.chart(settled=bet.finished)
    return chart | {"title": say("live.pooled", title=chart["title"], count=len(tallies))}


def count_in(screen: Presenter | None, works: list[Work], pupils: int) -> Text:
    """How many have answered, or have finished."""
    if task_of(screen):
        return say("live.answered", count=sum(work.state.answered for work in works), total=pupils)
    if isinstance(screen, Ticket):
        return say("live.finished", count=sum("marks" in work.widget.scene() for work in works), total=pupils)
    return ""
