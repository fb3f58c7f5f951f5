"""A position in a round, and the exercises that can be set on it."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Literal, Self

from cardlab import Game, Move
from cardlab.cards import Cards, CardsLike, read_places, without
from cardlab.chance import Chance
from cardlab.errors import error, whole_number
from cardlab.rules.base import Rules
from cardlab.rules.register import make_rules
from cardlab.teaching.hand_builder import HandBuilder, HandLike
from cardlab.text.messages import Text
from cardlab_widgets.drawing.board import house_rules_in_force, tell_story
from cardlab_widgets.drawing.naming import seat_names, voice_at
from cardlab_widgets.exercises.situations.house_rules import options_in_force
from cardlab_widgets.exercises.situations.result_tasks import ResultTasks
from cardlab_widgets.exercises.situations.turn_tasks import TurnTasks
from cardlab_widgets.exercises.tasks.exercise import Exercise
from cardlab_widgets.exercises.tasks.goal import Goal
from cardlab_widgets.odds.bet import Bet
from cardlab_widgets.odds.experiment import Experiment
from cardlab_widgets.odds.hidden import Choosing, Reading
from cardlab_widgets.odds.outs import Drawing

_MOST_COMPARED = 4


class PositionTasks(TurnTasks, ResultTasks):
    """A Position's exercises as bare tasks, for drills and exams."""


class Position:
    """Cards on the table in any `game`. The first hand is the learner's, at seat 0.

    A hand is its cards, or a number: a hand worth that much, or 0 for a mixed one. Hands left out are mixed.
    `stock` names the top of the stock, which is filled out to `stock_size` with cards of no use to the learner.
    `face_up` shows every hand, and `peek` the named cards of the stock. `names` has a name for each seat.

    Each exercise takes an id, and optionally a `hint` and an `ask` to replace the wording that the engine gives it.
    """

    def __init__(
        self,
        *hands: HandLike,
        game: str = "chinese-51",
        layout: CardsLike | None = None,
        stock: CardsLike = "",
        stock_size: int | None = None,
        players: int | None = None,
        to_move: int = 0,
        totals: Sequence[int] | None = None,
        face_up: bool = False,
        peek: bool = False,
        seed: int = 0,
        names: Sequence[str] | None = None,
        **house_rules: Any,
    ) -> None:
        if not hands:
            raise error("author.no_hands")
        if players is None:
            players = len(hands) if len(hands) > 1 else len(names) if isinstance(names, list | tuple) else 3
        house_rules = options_in_force(game, house_rules)
        rules = make_rules(game, house_rules)
        if rules.check_players(players) < len(hands):
            raise error("author.too_many_hands", count=len(hands), players=players)
        named = {seat: hand for seat, hand in enumerate(hands) if isinstance(hand, str | list | tuple)}
        *read, face_up_cards, top = read_places([*named.values(), () if layout is None else layout, stock])
        hands = tuple((dict(enumerate(hands)) | dict(zip(named, read, strict=True))).values())
        builder = HandBuilder(Chance(seed, "table"), face_up_cards + top, rules)
        dealt = builder.hands([*hands, *[0] * (players - len(hands))])
        wanted = _highest_suit(rules, dealt[0])
        if layout is None:
            face_up_cards = builder.any(rules.turned_up, avoid=wanted)
        if "discard" not in rules.kinds and len(face_up_cards) != rules.turned_up:  # only a discard changes its size
            raise error("author.fixed_layout", game=rules.title, size=rules.turned_up, count=len(face_up_cards))
        size = len(top) + len(builder.left)
        if stock_size is not None:
            size = whole_number("stock_size", stock_size, len(top), size)
        rest = builder.any(size - len(top), avoid=wanted)
        self.game = Game.position(
            game,
            dealt,
            layout=face_up_cards,
            stock=top + rest,
            to_move=to_move,
            totals=totals,
            seed=seed,
            names=seat_names(names, players),
            **house_rules,
        )
        self._face_up = face_up
        self._totals = totals is not None or (rules.starting_lives > 0 and rules.length in house_rules)
        self._peek: Cards = top if peek else ()

    def after(self, *moves: str) -> Self:
        """This position once some moves have been made, by whichever seats they fall to. The learner is told them."""
        later = copy(self)
        later.game = self.game.copy()
        for move in moves:
            later.game.play(move)
        return later

    def __repr__(self) -> str:
        return f"<{type(self).__name__} in {self.game.name}>"

    def _repr_svg_(self) -> str:
        return self.game._repr_svg_()

    @property
    def tasks(self) -> PositionTasks:
        return PositionTasks(self.game, self._story(), self._face_up, self._totals, self._peek)

    def _story(self) -> list[Text]:
        rules = self.game.rules
        return [*house_rules_in_force(rules), *tell_story(self.game.view(0).history, rules)]

    # Playing

    def make_move(
        self, id: str, goal: Goal, *, guide: bool = False, hint: str | None = None, ask: str | None = None
    ) -> Exercise:
        """Meet the goal in one turn. With `guide`, the table points at a move that works."""
        return Exercise(id, self.tasks.move(goal, guide=guide), hint, ask)

    def reach(self, id: str, goal: Goal, *, turns: int, hint: str | None = None, ask: str | None = None) -> Exercise:
        """Meet the goal within two or three turns, while the others keep their hands as they are."""
        return Exercise(id, self.tasks.move(goal, turns), hint, ask)

    # Questions about a turn

    def choose_allowed(self, id: str, *moves: str, hint: str | None = None, ask: str | None = None) -> Exercise:
        """Which of these moves are allowed? With none given: which kinds of move?"""
        return Exercise(id, self.tasks.allowed(moves), hint, ask)

    def choose_next(self, id: str, *moves: str, hint: str | None = None, ask: str | None = None) -> Exercise:
        """After these moves, which make up the learner's turn, what happens next?"""
        return Exercise(id, self.tasks.what_next(moves), hint, ask)

    def choose_last_lap(self, id: str, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """After a knock in a game of lives: who still gets a turn?"""
        return Exercise(id, self.tasks.last_lap(), hint, ask)

    def predict_layout(self, id: str, *moves: str, hint: str | None = None, ask: str | None = None) -> Exercise:
        """How many cards will the layout hold after these moves?"""
        return Exercise(id, self.tasks.layout_size(moves), hint, ask)

    def pick_layout(self, id: str, *moves: str, hint: str | None = None, ask: str | None = None) -> Exercise:
        """Which of the cards in sight will be in the layout after these moves?"""
        return Exercise(id, self.tasks.layout_cards(moves), hint, ask)

    # Bets, on the learner's turn

    def _legal(self, moves: Sequence[str], least: int) -> list[Move]:
        if self.game.to_move != 0:
            raise error("author.not_your_move")
        for move in moves:
            self.game.copy().play(move)
        state = self.game.state
        parsed = list(dict.fromkeys(Move.parse(move, state.hands[0], state.layout) for move in moves))
        if not least <= len(parsed) <= _MOST_COMPARED:
            raise error("author.moves_to_compare", most=_MOST_COMPARED)
        return parsed

    def _bet(self, id: str, experiment: Experiment, hint: str | None, ask: str | None) -> Exercise:
        experiment.story = [*experiment.story, *self._story()]
        bet = Bet(experiment)
        bet.voice = voice_at(self.game)
        return Exercise(id, bet, hint, ask)

    def _drawing(self, moves: list[Move], turns: int) -> Drawing:
        view = self.game.view(0)
        return Drawing(view, self.tasks.board(), moves, whole_number("turns", turns, 1, min(view.stock_size, 8)))

    def bet_outs(self, id: str, *, turns: int = 1, hint: str | None = None, ask: str | None = None) -> Exercise:
        """How likely are so many draws to complete the flush, or to raise a hand that counts already?"""
        return self._bet(id, self._drawing(self._legal(["draw"], 1), turns), hint, ask)

    def bet_route(self, id: str, *moves: str, turns: int, hint: str | None = None, ask: str | None = None) -> Exercise:
        """Which of these moves, followed by draws, most often makes a flush within so many turns?"""
        return self._bet(id, self._drawing(self._legal(moves, 2), turns), hint, ask)

    def bet_move(self, id: str, *moves: str, hint: str | None = None, ask: str | None = None) -> Exercise:
        """Which of these moves does best, when the round is played out by steady bots?"""
        return self._bet(id, Choosing(self.game.view(0), self.tasks.board(), self._legal(moves, 2)), hint, ask)

    def bet_hidden(
        self,
        id: str,
        about: Literal["suit", "flush"],
        seat: int = 1,
        *,
        hint: str | None = None,
        ask: str | None = None,
    ) -> Exercise:
        """Going by its moves, which suit is `seat` collecting, or does it hold a flush?"""
        self._legal((), 0)
        if about not in ("suit", "flush"):
            raise error("author.about", value=repr(about))
        return self._bet(id, Reading(self.game.view(0), self.tasks.board(), seat, about), hint, ask)

    # Questions about a finished round

    def predict_points(
        self, id: str, seat: int = 0, *, values: bool = True, hint: str | None = None, ask: str | None = None
    ) -> Exercise:
        """What does `seat` score? With `values=False` the learner must count the hands as well."""
        return Exercise(id, self.tasks.points(seat, values), hint, ask)

    def choose_winner(self, id: str, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """Who wins the contest after a call, or comes out on top after a knock in Wushiyi Fen?"""
        return Exercise(id, self.tasks.winner(), hint, ask)

    def choose_outcome(self, id: str, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """Is the game won, tied or still going?"""
        return Exercise(id, self.tasks.outcome(), hint, ask)

    def choose_players(self, id: str, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """Who is dealt into the next round?"""
        return Exercise(id, self.tasks.next_players(), hint, ask)

    # Questions about lives, in a finished round

    def choose_losers(
        self, id: str, *, values: bool = True, hint: str | None = None, ask: str | None = None
    ) -> Exercise:
        """Who loses a life? With `values=False` the learner must count the hands as well."""
        return Exercise(id, self.tasks.losers(values), hint, ask)

    def predict_lives(self, id: str, seat: int = 0, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """How many lives has `seat` left afterwards? With five to start with, where on the bus is that seat?"""
        return Exercise(id, self.tasks.lives_left(seat), hint, ask)


def _highest_suit(rules: Rules, hand: Cards) -> str | None:
    """The suit whose cards in the hand have the most points, not counting jokers."""
    suits = rules.suit_points(without(hand, rules.jokers))
    return max(suits, key=lambda suit: sum(suits[suit]), default=None)
