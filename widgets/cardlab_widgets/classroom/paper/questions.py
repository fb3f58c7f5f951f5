"""A sheet of generated questions, and its answer key."""

from cardlab.text.messages import Text, say, sentences
from cardlab_widgets.classroom.paper.choosing import different_tasks
from cardlab_widgets.classroom.paper.document import Printer
from cardlab_widgets.classroom.paper.table import print_table
from cardlab_widgets.core.scene import Scene
from cardlab_widgets.drawing.naming import with_names
from cardlab_widgets.exercises.drills.syllabus import Syllabus
from cardlab_widgets.exercises.tasks.base import Task
from cardlab_widgets.exercises.tasks.move_task import MoveTask
from cardlab_widgets.exercises.tasks.questions import CardQuestion

_BLANK = '<span class="blank"></span>'


def question_sheet(syllabus: Syllabus, topic: str, seed: int, count: int, printer: Printer) -> str:
    """A house rule that every question states is printed once instead, at the top."""
    tasks = different_tasks(syllabus, topic, seed, count)
    title, sheet = syllabus.title(topic), say("paper.sheet_number", seed=seed)
    rules = [line for line in syllabus.house.sentences() if all(line in task.story for task in tasks)]
    questions = "".join(_question(number, task, rules, printer) for number, task in enumerate(tasks, 1))
    answers = "".join(_answer(task, printer) for task in tasks)
    aside = f"{printer.words(sheet)} · {printer.say('paper.name')} {_BLANK}"
    top = printer.paragraph(sentences(rules), bold=True) if rules else ""
    key_heading = printer.heading(say("paper.key", title=title), printer.words(sheet))
    return printer.document(
        say("paper.sheet_title", title=title, sheet=sheet),
        f'{printer.heading(title, aside)}{top}<div class="grid">{questions}</div>',
        f'{key_heading}{top}<ol class="key">{answers}</ol>',
    )


def _question(number: int, task: Task, said: list[Text], printer: Printer) -> str:
    scene = task.draw(help_offered=False)
    prompt = printer.paragraph(say("paper.numbered", number=number, question=scene["prompt"]), bold=True)
    story = printer.paragraph(sentences(line for line in scene["story"] if line not in said))
    table = print_table(scene.get("board", {}), printer)
    return f'<article>{prompt}{story}{table}<div class="answer">{_answer_space(task, scene, printer)}</div></article>'


def _answer_space(task: Task, scene: Scene, printer: Printer) -> str:
    if task.form == "number":
        return f"{printer.words(scene['number'])} {_BLANK}"
    if task.form == "choice":
        return "".join(f'<span class="option">{printer.words(label)}</span>' for label, _ in task.ballot())
    return printer.say(f"paper.how.{task.form}") + '<span class="blank long"></span>' * (task.form == "move")


def _answer(task: Task, printer: Printer) -> str:
    answer, working = with_names(task.worked(), task.voice)
    also = [say("paper.others_too")] * _has_other_answers(task)
    lines = printer.paragraph(answer, bold=True) + printer.paragraph(sentences([*working, *also]))
    return f"<li>{lines}<p><i>{printer.words(task.teaches)}</i></p></li>"


def _has_other_answers(task: Task) -> bool:
    if isinstance(task, MoveTask):
        solved = (attempt for attempt in task.start.continuations() if attempt.solved)
        return len({tuple(event.move for event in attempt.made) for attempt in solved}) > 1
    return isinstance(task, CardQuestion) and task.several_right
