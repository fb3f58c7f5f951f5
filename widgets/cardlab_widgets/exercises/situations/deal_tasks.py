"""Tasks about a deal."""

from collections.abc import Callable, Mapping

from cardlab import Game
from cardlab.cards import Cards, without
from cardlab.errors import error, whole_number
from cardlab.state import seat_after
from cardlab.teaching.mistakes import Slip, reasons
from cardlab.text.messages import Message, Seat, Text, say, seats
from cardlab_widgets.core.scene.board import Face, Row
from cardlab_widgets.drawing.board import LEARNER, tell
from cardlab_widgets.exercises.explorers.deal import Dealing, open_round
from cardlab_widgets.exercises.tasks.choice_question import AnswerChoice, ChoiceQuestion
from cardlab_widgets.exercises.tasks.questions import CardQuestion, NumberQuestion, QuestionSetup


class DealTasks:
    """A Deal's exercises as bare tasks, for drills and exams.

    They explain a deal of one card at a time round the table, with perhaps one more for the starter.
    """

    def __init__(self, game: Game) -> None:
        self.game, self._rules, self._dealing = game, game.rules, Dealing(game)
        laps = [(game.starter + step) % game.players for step in range(game.players * game.rules.hand_size)]
        if list(self._dealing.order) not in (laps, [*laps, game.starter]):
            raise error("author.unusual_deal", game=game.rules.title)
        self._facts = {
            "starter": Seat(game.starter),
            "players": game.players,
            "direction": say("questions.deal.left" if game.rules.clockwise else "questions.deal.right"),
            "extra": say(f"questions.deal.ordinals.{game.rules.hand_size + 1}"),
            "an_extra": say(f"questions.deal.one_more.{game.rules.hand_size + 1}"),
            "jokers": len(game.rules.jokers),
        }

    def seat(self, card: int) -> ChoiceQuestion:
        """Who gets this card, counting from 1? The last card dealt is -1."""
        order = self._dealing.order
        number = len(order) if card == -1 else whole_number("card", card, 1, len(order))
        right, key = order[number - 1], "last" if self._dealing.extra and number == len(order) else "seat"
        setup = self._setup(key, number, number=number, who=Seat(right), lap=seats(order[: self.game.players]))
        starter = self.game.starter
        slips = {right - 1: "one_short", right + 1: "one_over", 2 * starter - right: "wrong_way"}
        if key == "last":
            slips = {right - 1: "no_extra", right + 1: "one_over"}
        task = self._choose_seat(
            setup, right, slips, lambda seat: self._say(f"{key}.fault", who=Seat(seat), numbers=self._numbers(seat))
        )
        return task.about(self._rules, "seat", "sixth-card" if key == "last" else None)

    def cards(self, seat: int) -> CardQuestion:
        """With the top of the pack face up, which cards go to `seat`?"""
        dealing, solution, size = self._dealing, self._hand(seat), self._rules.hand_size
        setup = self._setup("cards", who=Seat(seat), numbers=self._numbers(seat))
        top = [Face(card=str(card), note=str(place)) for place, card in enumerate(dealing.cards, 1)]
        setup.board["rows"] = [Row(zone="deck", label=self._say("cards.label"), cards=top)]
        setup.frames = [dealing.board(len(dealing.order), face_up=True)]
        for board in (setup.board, *setup.frames):
            del board["stock"], board["layout"], board["swept"]
        for place in setup.board["seats"]:
            place["places"] = 0

        def judge(picked: Cards) -> Text | None:
            for card in without(picked, solution):
                place = dealing.cards.index(card)
                return self._say("cards.fault", card=card, number=place + 1, who=Seat(dealing.order[place]))
            if len(picked) < len(solution):
                return self._say(
                    "cards.sixth" if len(picked) == size else "cards.more", who=Seat(seat), count=len(picked)
                )
            return None

        return CardQuestion(setup, solution, ("deck",), judge, asks_for=size).about(self._rules, "seat")

    def count(self, seat: int) -> NumberQuestion:
        """How many cards is `seat` dealt?"""
        count, size = len(self._hand(seat)), self._rules.hand_size
        slips = [(size, "starter_gets_six"), (size + 1, "only_starter_gets_six" if self._dealing.extra else "no_extra")]
        setup = self._setup("count_extra" if self._dealing.extra else "count", who=Seat(seat))
        wrong = reasons(self._rules, slips, who=Seat(seat), **self._facts)
        return NumberQuestion(setup, count, wrong, "cards").about(self._rules, "count")

    def stock(self) -> NumberQuestion:
        """How many cards are left for the stock?"""
        rules, left, dealt = self._rules, len(self.game.stock), len(self._dealing.order)
        slips: list[Slip] = []
        if self._dealing.extra:
            slips += [(left + 1, "forgot_sixth"), (left + 1 - self.game.players, "six_each")]
        if rules.turned_up:
            slips.append((left + rules.turned_up, "forgot_upcard"))
        else:
            slips.append((left - 1, "nothing_turned_up" if self._dealing.extra else "no_extra_no_upcard"))
        slips.append((dealt, "dealt_not_left"))
        slips.append((left - len(rules.jokers), "two_jokers") if rules.jokers else (left + 2, "no_jokers"))
        setup = self._setup(
            "stock_extra" if self._dealing.extra and not rules.turned_up else "stock", out=dealt, left=left
        )
        return NumberQuestion(setup, left, reasons(rules, slips, **self._facts), "cards").about(rules, "stock")

    def starter(self) -> ChoiceQuestion:
        """Who starts the round after this one?"""
        game = self.game
        right = seat_after(game.starter, game.state.playing)
        setup = self._setup("starter", who=Seat(right))
        following = Dealing(open_round(game.name, game.players, right, game.seed + 1))
        setup.frames = [following.board(len(following.order) + 1)]
        return self._choose_seat(
            setup,
            right,
            {game.starter - 1: "wrong_way", game.starter: ""},
            lambda seat: self._say("starter.same" if seat == game.starter else "starter.fault", who=Seat(seat)),
        ).about(self._rules, "starter")

    def _hand(self, seat: int) -> Cards:
        return self.game.state.hands[whole_number("seat", seat, 0, self.game.players - 1)]

    def _numbers(self, seat: int) -> list[int]:
        """Which cards of the deal go to `seat`, counting from 1."""
        return [number for number, owner in enumerate(self._dealing.order, 1) if owner == seat]

    def _say(self, key: str, /, **params: object) -> Message:
        return tell(self._rules.say(f"questions.deal.{key}", **self._facts, **params))

    def _setup(self, key: str, dealt: int | None = None, **params: object) -> QuestionSetup:
        """The undealt pack, and after the answer the table with `dealt` cards out, or with the deal finished."""
        dealing = self._dealing
        ask, hint, working = (self._say(f"{key}.{part}", **params) for part in ("ask", "hint", "working"))
        after = dealing.board(len(dealing.order) + 1 if dealt is None else dealt)
        return QuestionSetup(ask, hint, dealing.board(0), [working], [after], [self._say("story")], self.game)

    def _choose_seat(
        self, setup: QuestionSetup, right: int, slips: Mapping[int, str], fault: Callable[[int], Text]
    ) -> ChoiceQuestion:
        """`slips` has the seats that a real mistake leads to, with its name unless `fault` says enough."""
        players, choices = self.game.players, []
        named = {seat % players: slip for seat, slip in slips.items()}
        for seat in range(players):
            reason = fault(seat)
            if slip := named.get(seat):
                reason = say(f"seat_slips.{slip}", fault=reason, **self._facts)
            choices.append(AnswerChoice(LEARNER.label(seat), None if seat == right else reason, tempting=seat in named))
        return ChoiceQuestion(setup, choices)
