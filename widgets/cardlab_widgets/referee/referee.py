"""The referee: what each of its buttons does."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar

from cardlab import Card, CardlabError
from cardlab.errors import error
from cardlab.referee.judging import MoreNeeded, judge
from cardlab.rules.base import Rules
from cardlab.rules.register import make_rules
from cardlab.spellings.numbers import read_number
from cardlab.text.messages import Voice, say
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.scene import Event, Feedback, Scene
from cardlab_widgets.drawing.rule_sets import ChosenRules, add_rule_sets, choose_set, follow_choice, other_house_rules
from cardlab_widgets.drawing.set_up import SetUp
from cardlab_widgets.drawing.sheets import sheet_file
from cardlab_widgets.referee.book import Book, EarlierBook
from cardlab_widgets.referee.form import Form, SavedReport
from cardlab_widgets.referee.screens import draw_form, draw_round, draw_set_up
from cardlab_widgets.referee.state import NextGame, RefereeState


class Referee(Presenter):
    """Scores a game that is played with real cards. The arguments are what is offered first; `value` is the totals."""

    kind: ClassVar[str] = "referee"
    traits = ("narrow",)
    remembers = (ChosenRules,)
    follows_profile = True
    state: RefereeState

    def __init__(self, game: str = "chinese-51", *, players: int = 3, id: str = "referee", **options: Any) -> None:
        super().__init__(id)
        rules = make_rules(game, options)
        next_game = NextGame(rules.name, rules.options(), "", [""] * rules.check_players(players))
        self.state = RefereeState(next_game, None, "set-up", 0, {})
        self._books_opened, self._asked = 0, tuple(options)
        self._whole_sheet = False
        self.resume()

    @property
    def value(self) -> list[int]:
        return list(self.state.book.standing.totals) if self.state.book else []

    @property
    def _book(self) -> Book:
        """The book, on the screens that are shown only when there is one."""
        assert self.state.book is not None
        return self.state.book

    @property
    def _form(self) -> Form:
        return self.state.forms[self.state.place]

    def resume(self) -> None:
        chosen = self.state.set_up
        self._offer(make_rules(chosen.game, chosen.options), chosen.names)

    def _offer(self, rules: Rules, names: list[str]) -> None:
        """Fill in the set-up screen."""
        if not rules.has_referee:
            raise error("not_offered.referee", game=rules.title)
        self._set_up = SetUp(rules, len(names), offered=_has_referee)
        self._set_up.take_names(names)

    def _offer_the_same_again(self) -> None:
        self._offer(self._book.rules, self._book.names)
        self.state.set_up.length = ""
        if self._book.rules.rule_set:  # the learner may have chosen another since it began
            self.state.set_up.followed.pop(self._book.game, None)

    def note_profile(self) -> None:
        """Bring the set-up screen into line with the learner's choice of rules, and the state with that screen."""
        before, set_up = self.state.set_up, self._set_up
        set_up.rules = rules = follow_choice(self.profile, set_up.rules, before.followed, self._asked)
        length = before.length if rules.name == before.game else ""
        names = set_up.typed[: set_up.players]
        self.state.set_up = NextGame(rules.name, rules.options(), length, names, before.followed)

    def draw(self) -> Scene:
        state, book = self.state, self.state.book
        if not book or state.screen in ("set-up", "names"):
            return draw_set_up(state, self._set_up)
        scene = (draw_form if state.screen == "form" else draw_round)(state, book, self._whole_sheet)
        key = "referee.correcting" if self._is_correcting else "referee.label"
        scene["label"] = say(key, game=book.rules.title, number=state.place + 1)
        scene["story"] = other_house_rules(book.rules)
        add_rule_sets(scene, book.rules, upcoming=self._set_up.rules)
        scene["page"] = f"{self._books_opened}/{state.screen}/{state.place}"
        return scene

    @property
    def _is_correcting(self) -> bool:
        return self.state.screen == "form" and self.state.place < len(self._book.rounds)

    def parts(self) -> Iterable[HandlesEvents]:
        return [self._form if self.state.screen == "form" else self._set_up]

    def act(self, event: Event) -> bool:
        """Any handler may refuse by raising CardlabError. Afterwards, the state catches up with the set-up screen."""
        try:
            return super().act(event)
        except CardlabError as refusal:
            voice = self.state.book.voice if self.state.book else Voice()
            self.notice = Feedback(tone="wrong", lines=[refusal.message.spoken_in(voice)])
            return True
        finally:
            self.note_profile()

    # Setting a game up

    @on("set-up")
    def _show_set_up(self) -> None:
        self.state.screen = "set-up"

    @on("rule-set")
    def _choose_rules(self, event: Event) -> None:
        """The choice is for the game whose rules are on show. The book in hand keeps its own."""
        set_up, name, followed = self._set_up, str(event.value), self.state.set_up.followed
        if self.state.screen == "set-up" or set_up.rules.name == self._book.game:
            set_up.rules = choose_set(self.profile, set_up.rules, name, followed)
        else:
            choose_set(self.profile, self._book.rules, name)

    @on("length")
    def _type_length(self, event: Event) -> None:
        self.state.set_up.length = str(event.value) or " "  # an emptied box must not look like an untouched one

    @on("start")
    def _start(self) -> None:
        rules, typed = self._set_up.rules, self.state.set_up.length
        length = read_number(typed) if typed else rules.options()[rules.length]
        if not isinstance(length, int) or length < 1:
            raise CardlabError(say("referee.refusals.length", label=rules.say("referee.length")))
        book = Book(rules.name, rules.options() | {rules.length: length}, self._set_up.names(), [], False)
        self.state.earlier.keep(self.state.worth_keeping())
        self._open_book(book, {})

    @on("earlier")
    def _go_back(self, event: Event) -> None:
        wanted = self.state.earlier.go_back(event.number, EarlierBook, self.state.worth_keeping())
        self._open_book(wanted.book, wanted.forms)
        self._offer_the_same_again()

    def _open_book(self, book: Book, forms: dict[int, Form]) -> None:
        self.state.book, self.state.forms = book, forms
        self._books_opened += 1
        self._show_latest()

    @on("rename")
    def _show_names(self) -> None:
        self.state.screen = "names"
        self._offer_the_same_again()

    @on("renamed")
    def _save_names(self) -> None:
        self._book.names = self._set_up.names()
        self._show_latest()

    # The sheet

    @on("round")
    def _show_round(self, event: Event) -> None:
        self._drop_correction()
        self.state.screen, self.state.place = "round", event.number

    @on("whole-sheet")
    def _show_whole_sheet(self) -> None:
        self._whole_sheet = True

    @on("cancel", "back")
    def _return_to_the_game(self) -> None:
        self._drop_correction()
        if self.state.screen == "names":
            self._offer_the_same_again()  # or the names that were not saved would be offered for the next game
        self._show_latest()

    def _show_latest(self) -> None:
        if self._book.rounds:
            self.state.screen, self.state.place = "round", len(self._book.rounds) - 1
        else:
            self._open_form(0)

    @on("void", "unvoid")
    def _set_void(self, event: Event) -> None:
        self.state.place = place = self.state.place if event.value is None else event.number
        self._book.enter(place, replace(self._book.rounds[place], void=event.name == "void"))

    @on("stop", "resume")
    def _set_stopped(self, event: Event) -> None:
        self._book.stopped = event.name == "stop"

    @on("csv")
    def _download_sheet(self) -> None:
        book = self._book
        self.download = sheet_file(book.rules, Voice(book.names, language=self.language), book.scores, self.value)

    # A round's form

    @on("next")
    def _begin_next_round(self) -> None:
        self._open_form(len(self._book.rounds))

    @on("correct")
    def _begin_correction(self, event: Event) -> None:
        self.state.forms[event.number] = Form(replace(self._book.rounds[event.number], answers={}), ender_given=True)
        self._open_form(event.number)

    def _open_form(self, place: int) -> None:
        form = self.state.forms.setdefault(place, Form(SavedReport(), ender_given=False))
        # A correction to an earlier round may have put somebody out, whose cards would block the others'.
        playing = self._book.before(place).playing
        form.report = replace(form.report, hands={s: hand for s, hand in form.report.hands.items() if s in playing})
        form.ender_given &= form.report.ender in (None, *playing)
        self.state.screen, self.state.place = "form", place

    def _drop_correction(self) -> None:
        """The form is being left. A new round's entries are kept for later, but a correction's are not."""
        if self._is_correcting:
            place = self.state.place
            typed, recorded = self.state.forms.pop(place).report, self._book.rounds[place]
            if replace(typed, answers={}) != replace(recorded, answers={}):
                self.notice = Feedback(tone="info", lines=[say("referee.not_corrected", number=place + 1)])

    @on("tap")
    def _tap(self, event: Event) -> None:
        self.notice = self._form.tap(Card(str(event.value)), self._book.rules.hand_size, self._book.voice)

    @on("more")
    def _answer_question(self, event: Event) -> None:
        self._form.answer(str(event.value))
        self._hand_in()

    @on("score")
    def _hand_in(self) -> None:
        book, form, place = self._book, self._form, self.state.place
        if not form.ender_given:
            raise CardlabError(say("referee.refusals.unsaid", question=book.rules.say("referee.who")))
        report = replace(form.report, void=False, playing=book.before(place).playing)
        try:
            judge(book.rules, book.before(place), report)
        except MoreNeeded as question:
            form.question = question
            return
        book.enter(place, report)
        del self.state.forms[place]
        self.state.screen = "round"


def _has_referee(rules: Rules) -> bool:
    return rules.has_referee
