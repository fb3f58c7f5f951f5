"""Choosing puzzles by game, grade and theme."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from cardlab.puzzles.collection import GAMES, Entry, entries
from cardlab.puzzles.puzzle import GRADES, THEMES
from cardlab.rules.register import make_rules
from cardlab.text.messages import Text, say, sentences
from cardlab_widgets.core.scene import Button, Control, Panel, Scene, choice
from cardlab_widgets.tables.puzzles.record import PuzzleRecord


@dataclass(frozen=True)
class Choice:
    """An empty grade or theme stands for any."""

    game: str = GAMES[0]
    grade: str = ""
    theme: str = ""

    def matches(self) -> list[Entry]:
        listed = entries(self.game) if self.game in GAMES else ()
        return [entry for entry in listed if self.grade in ("", entry.grade) and self.theme in ("", *entry.themes)]

    def widened(self) -> Choice:
        """This choice; or if no puzzle fits it, the nearest that one does."""
        wider = (self, replace(self, theme=""), Choice(self.game))
        return next((option for option in wider if option.matches()), Choice())

    def after(self, current: Entry, record: PuzzleRecord) -> Entry:
        """The next puzzle: a new one, or else a missed one. It goes backwards, so as not to give away tomorrow's."""
        order, fitting = [entry.number for entry in entries(self.game)], self.matches()
        start = order.index(current.number) if current.game == self.game else 0
        steps_back = {number: (start - 1 - place) % len(order) for place, number in enumerate(order)}

        def rank(entry: Entry) -> tuple[bool, int, int]:
            outcome = record.outcome(entry.game, entry.number)
            return entry.id == current.id, (None, False, True).index(outcome), steps_back[entry.number]

        return min(fitting, key=rank)


def draw_chooser(chosen: Choice, record: PuzzleRecord) -> Scene:
    games = {game: make_rules(game, {}).title for game in GAMES}
    grades = {grade: say(f"puzzles.grades.{grade}") for grade in GRADES}
    themes = {theme: theme_name(theme) for theme in THEMES if Choice(chosen.game, theme=theme).matches()}
    controls = [
        choice("pick-game", say("puzzles.chooser.game"), chosen.game, games),
        _narrowing(chosen, "grade", grades),
        _narrowing(chosen, "theme", themes),
    ]
    start = Button(name="next", label=say("puzzles.chooser.start"), look="main")
    buttons = [start, Button(name="back", label=say("puzzles.chooser.back"))]
    panel = Panel(controls=controls, buttons=buttons, note=_tally(chosen, record))
    return Scene(label=say("puzzles.title"), prompt=say("puzzles.chooser.prompt"), panels=[panel], page="chooser")


def theme_name(theme: str) -> Text:
    return say(f"puzzles.themes.{theme}.name")


def _narrowing(chosen: Choice, part: str, names: Mapping[str, Text]) -> Control:
    """An option that would leave no puzzle is switched off."""
    options = {"": say("puzzles.chooser.any"), **names}
    control = choice(f"pick-{part}", say(f"puzzles.chooser.{part}"), getattr(chosen, part), options)
    for option in control["options"]:
        option["off"] = not replace(chosen, **{part: str(option["value"])}).matches()
    return control


def _tally(chosen: Choice, record: PuzzleRecord) -> Text:
    outcomes = [record.outcome(entry.game, entry.number) for entry in chosen.matches()]
    solved = outcomes.count(True)
    lines = [say(f"puzzles.chooser.{'tally' if solved else 'fresh'}", solved=solved, total=len(outcomes))]
    if None not in outcomes:
        lines.append(say(f"puzzles.chooser.{'all_solved' if all(outcomes) else 'all_tried'}"))
    return sentences(lines)
