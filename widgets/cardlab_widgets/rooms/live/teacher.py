"""The teacher's buttons, on the projector and in the private view."""

from cardlab.text.messages import say
from cardlab_widgets.core.scene import Button, Panel, Scene, box, choice, switch
from cardlab_widgets.odds.bet import Bet
from cardlab_widgets.rooms.live.state import Coursework
from cardlab_widgets.rooms.live.work import task_of
from cardlab_widgets.rooms.room import Room, Visit


def _button(name: str, off: bool = False) -> Button:
    return Button(name=name, label=say(f"live.buttons.{name}"), off=off)


def _ways_on(course: Coursework, has_pupils: bool) -> list[Button]:
    """The last is the one that a clicker presses."""
    state = course.state
    if state.at is None:
        return [_button("start")]
    pause = _button("go-on" if state.paused else "pause")
    if state.at_tables:
        return [pause, _button("back-to-steps")]
    task, back = task_of(course.screen(state.at)), _button("back", off=not state.at) | {"clicker": "back"}
    ways = [Button(**back), pause, _button("next", off=state.at == len(state.steps) - 1)]
    if task and not task.finished:
        ways.append(_button("reveal"))
        if isinstance(task, Bet) and has_pupils and state.mode == "paced" and state.at not in state.trials:
            ways.append(_button("trials"))
    return ways


def draw_controls(room: Room, course: Coursework, visit: Visit, has_tables: bool) -> Scene:
    state, has_pupils = course.state, bool(set(room.roster.players) & room.present)
    tools = _ways_on(course, has_pupils)
    tools[-1] |= {"look": "main"} if state.at_tables else {"look": "main", "clicker": "forward"}
    modes = {mode: say(f"live.modes.{mode}") for mode in ("paced", "roaming")}
    controls = [choice("mode", say("live.modes.label"), state.mode, modes)]
    if state.at is not None and visit.view != "private":
        controls.append(switch("invite", say("live.invite"), "invite" in visit.typed))
    buttons = [_button("seat", off=not has_pupils), *[_button("back-to-tables")] * (has_tables and not state.at_tables)]
    pairing = Panel(
        title=say("live.pair.title"),
        controls=[box("number", say("live.pair.number"), visit.typed.get("number", ""), number=True)],
        buttons=[_button("pair")],
        note=say("live.pair.how"),
    )
    panels = [
        Panel(title=say("live.class"), controls=controls, buttons=buttons),
        room.people_panel(visit, say("live.pupils")),
        *[pairing] * (visit.view != "private"),
        room.deleting_panel(visit),
    ]
    return Scene(kind="room", tools=[*tools, *[_button("csv")] * (visit.view == "private")], panels=panels)
