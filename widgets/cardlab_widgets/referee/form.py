"""The form in which one round is reported."""

from dataclasses import dataclass, field, replace

from cardlab import Card
from cardlab.cards import Cards, in_order, without
from cardlab.referee.feasibility import possible_values
from cardlab.referee.judging import MoreNeeded, Report
from cardlab.result import Cause
from cardlab.rules.base import Rules
from cardlab.text.messages import Seat, Voice, numeral, say
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.saving import Unchanging, always
from cardlab_widgets.core.scene import Button, Event, Feedback, Panel, Scene, box, choice, switch
from cardlab_widgets.core.scene.board import Board, Row
from cardlab_widgets.drawing.board import hand_faces
from cardlab_widgets.drawing.pack import draw_pack

_NOBODY = -1


@dataclass(frozen=True)
class SavedReport(Report, Unchanging):
    """A report that is saved with every one of its fields."""

    hands: dict[int, Cards | str] = always({})
    ender: int | None = always(None)
    challengers: frozenset[int] = always(frozenset())
    answers: dict[int, str] = always({})
    void: bool = always(False)
    playing: tuple[int, ...] | None = always(None)

    def cards(self, seat: int) -> Cards:
        """The cards that have been tapped in for a seat."""
        hand = self.hands.get(seat, "")
        return () if isinstance(hand, str) else hand

    def check(self, rules: Rules, players: int) -> None:
        """Raise ValueError unless a form for this table could have made it."""
        seats = {*self.hands, *self.challengers, *self.answers, *(self.playing or ()), self.ender or 0}
        hands = [rules.check_cards(self.cards(seat)) for seat in self.hands]
        if not seats <= set(range(players)) or any(len(hand) > rules.hand_size for hand in hands):
            raise ValueError("The report does not fit the table.")


@dataclass
class Form(HandlesEvents):
    """A report being filled in. Nothing is judged until it is handed in."""

    report: SavedReport
    ender_given: bool  # whether anyone has said who went out, since "nobody" is an answer too
    question: MoreNeeded | None = field(default=None, init=False)  # what the referee has asked in return
    tapping: int | None = field(default=None, init=False)  # the seat whose cards are being tapped in

    # Drawing

    def draw(self, rules: Rules, voice: Voice, playing: tuple[int, ...]) -> Scene:
        if self.tapping is not None:
            return self._draw_pack(rules, voice, self.tapping)
        if asked := self.question:
            answers = [
                Button(name="more", value=answer, label=rules.say(f"referee.answers.{answer}"), role="answer")
                for answer in asked.answers
            ]
            back = Button(name="form", label=say("explore.back"))
            return Scene(prompt=asked.message.spoken_in(voice), actions=answers, tools=[back])
        ender = self.report.ender
        enders = {seat: voice.label(seat) for seat in playing} | {_NOBODY: rules.say("referee.nobody")}
        chosen = None if not self.ender_given else _NOBODY if ender is None else ender
        counts_otherwise = chosen == _NOBODY and possible_values(rules, "empty-stock") != possible_values(rules, "out")
        how = rules.say("referee.how_to_count_dry" if counts_otherwise else "referee.how_to_count")
        who = Panel(controls=[choice("ender", rules.say("referee.who"), chosen, enders)], note=how)
        return Scene(
            prompt=say("referee.prompt"),
            panels=[who, *(self._seat_panel(rules, voice, seat) for seat in playing)],
            settings_first=True,
            actions=[Button(name="score", label=say("referee.score"), look="main")],
        )

    def _seat_panel(self, rules: Rules, voice: Voice, seat: int) -> Panel:
        report, cards = self.report, self.report.cards(seat)
        cause: Cause = "empty-stock" if report.ender is None else "out"
        typed = "" if cards else str(report.hands.get(seat) or "")
        if len(cards) == rules.hand_size:
            typed = numeral(rules.worth(cards, cause).value)
        controls = [box(f"value-{seat}", voice.label(seat), typed, number=True)]
        if any(value % 1 for value in possible_values(rules, "out")):
            controls[0]["key"] = "½"
        if "challenge" in rules.kinds and report.ender not in (None, seat):
            controls.append(switch(f"challenge-{seat}", say("referee.challenged"), seat in report.challengers))
        button = Button(name="cards", value=seat, label=say("referee.cards"))
        note = say("tasks.cards", cards=in_order(cards)).spoken_in(voice)
        return Panel(controls=controls, buttons=[button], note=note, entry=True)

    def _draw_pack(self, rules: Rules, voice: Voice, seat: int) -> Scene:
        cards = hand_faces(rules, self.report.cards(seat))
        row = Row(zone="hand", label=voice.label(seat), cards=cards, places=rules.hand_size)
        return Scene(
            prompt=say("referee.tap", who=Seat(seat), size=rules.hand_size).spoken_in(voice),
            board=Board(rows=[row], tap=["hand"], deal=f"cards-{seat}"),
            pack=draw_pack(rules, sum(map(self.report.cards, self.report.hands), ())),
            actions=[Button(name="form", label=say("referee.done"), look="main")],
        )

    # Filling it in

    @on("ender")
    def _set_ender(self, event: Event) -> None:
        ender = None if event.number == _NOBODY else event.number
        challengers = frozenset() if ender is None else self.report.challengers - {ender}
        self.report, self.ender_given = replace(self.report, ender=ender, challengers=challengers, answers={}), True

    @on("value-*")
    def _type_value(self, event: Event) -> None:
        self._set_hand(int(event.suffix), str(event.value).strip())

    @on("challenge-*")
    def _set_challenge(self, event: Event) -> None:
        challengers, seat = self.report.challengers, {int(event.suffix)}
        self.report = replace(self.report, challengers=challengers | seat if event.value else challengers - seat)

    @on("cards", "form")
    def _open_or_close_the_pack(self, event: Event) -> None:
        self.tapping, self.question = event.number if event.name == "cards" else None, None
        self.report = replace(self.report, answers={})

    def answer(self, answer: str) -> None:
        assert self.question is not None
        self.report = replace(self.report, answers=self.report.answers | {self.question.seat: answer})
        self.question = None

    def tap(self, card: Card, hand_size: int, voice: Voice) -> Feedback | None:
        """Put a card into the hand that is being tapped in, or take it out. Failing that, say why not."""
        assert self.tapping is not None
        cards = self.report.cards(self.tapping)
        for other in self.report.hands:
            if other != self.tapping and card in self.report.cards(other):
                return Feedback(tone="wrong", lines=[say("referee.held", card=card, who=Seat(other)).spoken_in(voice)])
        if card not in cards and len(cards) == hand_size:
            return Feedback(tone="info", lines=[say("referee.full")])
        self._set_hand(self.tapping, without(cards, [card]) if card in cards else (*cards, card))
        return None

    def _set_hand(self, seat: int, hand: Cards | str) -> None:
        self.report = replace(self.report, hands=self.report.hands | {seat: hand}, answers={})
