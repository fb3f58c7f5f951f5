"""The widget that hands out things to print."""

import re
from typing import Any, ClassVar

from cardlab.errors import CardlabError, error, whole_number
from cardlab.spellings.numbers import read_number
from cardlab.text.messages import Text, reworded, say
from cardlab.theme import current_theme
from cardlab_widgets.classroom.paper.aids import score_sheet, summary_cards, summary_lines
from cardlab_widgets.classroom.paper.document import Letterhead, Printer
from cardlab_widgets.classroom.paper.questions import question_sheet
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.scene import Button, Control, Event, Feedback, File, Panel, Scene, box, choice
from cardlab_widgets.exercises.drills.own_topic import Topic
from cardlab_widgets.exercises.drills.syllabus import Syllabus
from cardlab_widgets.exercises.drills.topics import games_taught, is_game_without_drills, topics_of

_AIDS = ("summary", "scores")


class Worksheet(Presenter):
    """Downloads a sheet of questions with its key, or turn-summary cards or a score sheet for the topic's game.

    It takes the same topics and rules as a Drill. For a game that has no drills, it offers only the last two.
    `value` is the topic and the seed.
    """

    kind: ClassVar[str] = "worksheet"
    traits = ("narrow",)

    def __init__(
        self,
        topic: str | Topic = "chinese-51",
        *,
        seed: int = 1,
        questions: int = 6,
        rule_set: str | None = None,
        **house_rules: Any,
    ) -> None:
        super().__init__(None)
        self._syllabus = Syllabus([topic], rule_set, house_rules)
        self._own, self._only_aids = topic if isinstance(topic, Topic) else None, is_game_without_drills(topic)
        self._topic = self._syllabus.keys[0]
        self._game = self._topic if self._only_aids else self._syllabus.subjects([self._topic])[0].game
        self._seed, self._count = whole_number("seed", seed), whole_number("questions", questions, 1, 40)
        self._typed, self._letterhead = str(seed), Letterhead.of(current_theme())

    @property
    def value(self) -> tuple[str, int]:
        return self._own.name if self._own else self._topic, self._seed

    def file(self, what: str) -> File:
        """For `cardlab worksheet` too: the "questions", the "summary" cards or the sheet for "scores"."""
        with reworded(self._bots_names):
            return self._write(what)

    def _write(self, what: str) -> File:
        printer, house, game = Printer(self.language, self._letterhead), self._syllabus.house, self._game
        if what == "questions":
            stem = "-".join(re.findall(r"\w+", self.value[0].lower()))[:40] or self._topic
            name, html = (
                f"{stem}-{self._seed}",
                question_sheet(self._syllabus, self._topic, self._seed, self._count, printer),
            )
        elif not game:
            raise error("author.no_one_game", topic=self.value[0])
        elif what == "summary":
            name, html = f"{game}-{what}", summary_cards(house.rules_of(game), house.sentences([game]), printer)
        else:
            name, html = f"{game}-{what}", score_sheet(house.rules_of(game), printer)
        # So that it does not take the place of the same sheet under the standard rules.
        ending = "-house-rules" if self._rules_in_words() else ""
        return File(name=f"{name}{ending}.html", type="text/html", text=html)

    def _rules_in_words(self) -> list[Text]:
        return self._syllabus.house.sentences([self._game] if self._game else None)

    def draw(self) -> Scene:
        scene = self._draw_offer()
        if rules := self._rules_in_words():
            scene["story"] = rules
        return scene

    def _choice_of_topic(self) -> list[Control]:
        game, syllabus = self._game, self._syllabus
        topics = ({game: say("paper.whole_game")} if game else {}) | topics_of(game)
        topics = {topic: title for topic, title in topics.items() if syllabus.covers(topic)}
        topics.setdefault(self._topic, syllabus.title(self._topic))
        return [
            choice("game", say("table.play.game"), game, games_taught()),
            choice("topic", say("paper.topic"), self._topic, topics),
        ]

    def _draw_offer(self) -> Scene:
        rules = self._syllabus.house.rules_of(self._game) if self._game else None
        lacking = {"summary": not (rules and summary_lines(rules)), "scores": not rules}
        aids = [Button(name=name, label=say(f"paper.get.{name}"), off=lacking[name]) for name in _AIDS]
        if rules and self._only_aids:
            return Scene(label=say("paper.label"), prompt=say("paper.only_aids", game=rules.title), actions=aids)
        counts = {count: str(count) for count in sorted({4, 6, 12, 18, self._count})}
        controls = [
            *(() if self._own else self._choice_of_topic()),
            choice("count", say("paper.count"), self._count, counts),
            box("seed", say("paper.seed"), self._typed, number=True),
        ]
        return Scene(
            label=say("paper.label"),
            prompt=say("authors.topics.sheet", name=self._own.name) if self._own else say("paper.prompt"),
            panels=[Panel(controls=controls, note=say("paper.seed_note"))],
            settings_first=True,
            actions=[Button(name="questions", label=say("paper.get.questions"), look="main")],
            tools=[] if self._own else aids,
        )

    @on("game")
    def _choose_game(self, event: Event) -> None:
        self._game = str(event.value)
        self._topic = self._game or next(iter(topics_of("")))

    @on("topic")
    def _choose_topic(self, event: Event) -> None:
        self._topic = str(event.value)

    @on("count")
    def _choose_count(self, event: Event) -> None:
        self._count = event.number

    @on("seed")
    def _type_seed(self, event: Event) -> None:
        self._typed = str(event.value)
        if isinstance(seed := read_number(self._typed), int):
            self._seed = seed

    @on("questions")
    def _download_questions(self, event: Event) -> None:
        if self._typed == str(self._seed) or isinstance(read_number(self._typed), int):
            self._download(event)
        else:
            self.notice = Feedback(tone="wrong", lines=[say("paper.bad_seed")])

    @on(*_AIDS)
    def _download(self, event: Event) -> None:
        try:
            self.download = self.file(event.name)
        except CardlabError as refusal:  # too few different questions
            self.notice = Feedback(tone="wrong", lines=[refusal.message])
            return
        self.notice = Feedback(tone="info", lines=[say("paper.downloaded", name=self.download["name"])])
