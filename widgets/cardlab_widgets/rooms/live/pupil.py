"""A step on a pupil's phone. While the teacher paces the class, nothing on it tells the answer before the reveal."""

from cardlab.text.messages import say
from cardlab_widgets.classroom.ticket import Ticket
from cardlab_widgets.core.scene import Feedback, Panel, Scene
from cardlab_widgets.odds.bet import RUNS, Bet
from cardlab_widgets.rooms.live.state import Coursework
from cardlab_widgets.rooms.live.work import Work, scene_of


def draw_work(course: Coursework, work: Work, at: int) -> Scene:
    state, scene, original = course.state, scene_of(work.widget), course.original(at)
    if isinstance(work.widget, Ticket) and "marks" in scene:
        return _quiet_result(scene)
    if work.task is None or original is None or state.mode == "roaming" or at in state.revealed:
        return scene
    if not work.state.answered:
        return scene | {"tools": [tool for tool in scene["tools"] if tool["name"] == "retry"]}
    if isinstance(work.task, Bet) and at in state.trials and not work.task.finished:
        few = [button for button in scene["actions"] if button.get("value") in RUNS[:-1]]
        return scene | {"actions": few, "tools": [], "feedback": Feedback(tone="info", lines=[say("live.run_trials")])}
    return _waiting(scene_of(original), work)


def _waiting(question: Scene, work: Work) -> Scene:
    """The question as it was asked, so that a right answer and a wrong one look alike."""
    question.pop("number", None)
    question.get("board", {}).pop("choose", None)
    lines = [say("live.your_answer", answer=work.first_answer.label), say("live.wait_for_reveal")]
    return question | {"actions": [], "tools": [], "feedback": Feedback(tone="info", lines=[*lines])}


def _quiet_result(result: Scene) -> Scene:
    """The teacher has it already, so it need not be large enough for the neighbours."""
    missed = [verdict["title"] for verdict in result["verdicts"]]
    note = say("live.own_result" + "_missed" * bool(missed), score=result["prompt"], missed=missed)
    panel = Panel(title=say("live.see_result"), controls=[], note=note)
    return Scene(kind=result["kind"], label=result["label"], prompt=say("live.handed_in"), panels=[panel])
