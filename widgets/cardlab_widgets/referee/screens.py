"""Drawing the referee's screens: the set-up, a round's form, and a round that has been scored."""

from cardlab.text.messages import say
from cardlab.text.narration import tell_scores
from cardlab_widgets.core.scene import Button, Feedback, Panel, Scene, box
from cardlab_widgets.core.scene.board import Board
from cardlab_widgets.drawing.board import draw_bus
from cardlab_widgets.drawing.rule_sets import add_rule_sets
from cardlab_widgets.drawing.set_up import SetUp, house_rule_controls
from cardlab_widgets.drawing.sheets import draw_sheet
from cardlab_widgets.referee.book import Book, EarlierBook
from cardlab_widgets.referee.state import RefereeState


def draw_set_up(state: RefereeState, set_up: SetUp) -> Scene:
    """The set-up of a new game; or only its names, while those of the game in hand are being changed."""
    rules, is_new_game = set_up.rules, state.screen == "set-up"
    order = rules.say("referee.order.left" if rules.clockwise else "referee.order.right")
    panels = [Panel(controls=[set_up.name_box(seat) for seat in range(set_up.players)], note=order)]
    (main,) = _buttons("start" if is_new_game else "renamed")
    main["look"] = "main"
    if is_new_game:
        typed = state.set_up.length or str(rules.options()[rules.length])
        house_rules = house_rule_controls(rules, lambda spec: spec.changes_score)
        panels = [
            set_up.game_panel(),
            *panels,
            Panel(controls=[box("length", rules.say("referee.length"), typed, number=True)]),
            *([Panel(title=say("table.play.house_rules"), controls=house_rules)] if house_rules else []),
            *_earlier_books(state),
        ]
        if state.worth_keeping():
            main["detail"] = say("table.earlier.keeps_game")
    scene = Scene(
        label=say("referee.title"),
        prompt=say(f"referee.{state.screen}"),
        page=state.screen,
        settings_first=True,
        panels=panels,
        actions=[main, *_buttons("back")] if state.book else [main],
    )
    if is_new_game:
        add_rule_sets(scene, rules)
    return scene


def draw_form(state: RefereeState, book: Book, whole_sheet: bool) -> Scene:
    form = state.forms[state.place]
    scene = form.draw(book.rules, book.voice, book.before(state.place).playing)
    if form.tapping is None and not form.question:
        scene["tools"] = _buttons("cancel") if book.rounds else _buttons("rename", "set-up")
        scene["panels"] += [] if book.rounds else _earlier_books(state)
        _add_sheet(scene, book, whole_sheet)
    return scene


def draw_round(state: RefereeState, book: Book, whole_sheet: bool) -> Scene:
    place, voice, faulty = state.place, book.voice, book.faulty
    line, scene = book.lines[place], Scene(prompt=book.verdict().spoken_in(voice))
    if line.result:
        told = [*(step.message for step in line.result.steps), tell_scores(book.rules, line.result, line.after)]
        scene["steps"] = [message.spoken_in(voice) for message in told]
    surplus = [other for other, later in enumerate(book.lines) if later.status == "surplus"][:1]
    noted = dict.fromkeys([place, *surplus] + ([] if faulty is None else [faulty]))
    if remarks := [remark.spoken_in(voice) for other in noted if (remark := book.remark(other))]:
        scene["feedback"] = Feedback(tone="info" if faulty is None else "wrong", lines=[*remarks])
    if faulty is None:
        scene["actions"] = _buttons("set-up" if book.over else "next", number=len(book.rounds) + 1)
    else:
        scene["prompt"] = say("referee.mend", number=faulty + 1)
        scene["actions"] = [_round_button("correct", faulty), _round_button("void", faulty)]
    scene["actions"][0]["look"] = "main"
    if place != faulty:
        scene["tools"] = [] if line.status in ("waiting", "surplus") else [_round_button("correct", place)]
        scene["tools"] += _buttons("unvoid" if book.rounds[place].void else "void", number=place + 1)
    ending = ["resume"] if book.stopped else [] if book.over else ["stop", "set-up"]
    this_game = Panel(title=say("referee.this_game"), controls=[], buttons=_buttons("csv", "rename", *ending))
    scene["panels"] = [this_game, *_earlier_books(state)]
    if bus := draw_bus(book.rules, voice, book.standing.totals):
        scene["board"] = Board(bus=bus)
    _add_sheet(scene, book, whole_sheet)
    return scene


def _add_sheet(scene: Scene, book: Book, whole: bool) -> None:
    if book.rounds:
        scene["sheet"] = sheet = draw_sheet(book.rules, book.voice, book.scores, book.standing.totals, whole)
        shown = range(len(book.lines))[-len(sheet["rows"]) :]
        sheet["open"], sheet["title"] = True, say("referee.sheet")
        sheet["struck"] = [row for row, place in enumerate(shown) if not book.lines[place].result]
        sheet["buttons"] = [Button(name="round", value=n, label=str(n + 1)) for n in shown]


def _buttons(*names: str, number: int = 0) -> list[Button]:
    return [Button(name=name, label=say(f"referee.buttons.{name}", number=number)) for name in names]


def _round_button(name: str, place: int) -> Button:
    return Button(name=name, value=place, label=say(f"referee.buttons.{name}", number=place + 1))


def _earlier_books(state: RefereeState) -> list[Panel]:
    return state.earlier.panels(say("table.earlier.games"), EarlierBook)
