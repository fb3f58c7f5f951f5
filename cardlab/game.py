"""A game in progress: the one mutable object in the engine."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardlab.art import table_picture
from cardlab.cards import Card, CardList, Cards, CardsLike, HandList, in_order, read_cards, read_places, without
from cardlab.chance import Chance, fresh_seed
from cardlab.errors import IllegalMove, error, whole_number
from cardlab.moves import PASS, Move
from cardlab.names import check_names
from cardlab.record import read_record, write_record
from cardlab.result import Result
from cardlab.rules.register import make_rules
from cardlab.state import Round, Standing, State, seat_after
from cardlab.text.messages import Seat, Voice, say, text
from cardlab.view import RoundEnd, SeatView


class Game:
    """A game of one or more rounds, the first of which is dealt at once.

    `deck` names cards from the top, and the seed fills in the rest. Further keywords are the game's options and house
    rules. The lists that a game hands out are copies, and a call that raises changes nothing.
    """

    # The state whose legal moves were last listed, and those moves. `play` need not check one of them again.
    _listed: tuple[State | None, list[Move]] = (None, [])
    _past: tuple[Round | None, tuple[tuple[int, ...], ...], tuple[RoundEnd, ...]] = (None, (), ())

    def __init__(
        self,
        game: str,
        players: int = 2,
        *,
        seed: int | None = None,
        starter: int | None = None,
        deck: CardsLike | None = None,
        names: Sequence[str] | None = None,
        **options: Any,
    ) -> None:
        self._set_up(game, seed, options)
        self.rules.check_players(players)
        self._names = () if names is None else check_names(names, players)
        if starter is None:
            starter = Chance(self.seed, "starter").between(0, players - 1)
        self._deal(deck, whole_number("starter", starter, 0, players - 1), self.rules.opening_standing(players))

    def _set_up(self, game: str, seed: int | None, options: dict[str, Any]) -> None:
        self.rules = make_rules(game, options)
        self.seed = fresh_seed() if seed is None else whole_number("seed", seed)
        self._rounds: list[Round] = []

    @classmethod
    def position(
        cls,
        game: str,
        hands: Sequence[CardsLike],
        *,
        layout: CardsLike = "",
        stock: CardsLike = "",
        to_move: int = 0,
        totals: Sequence[int] | None = None,
        seed: int | None = None,
        names: Sequence[str] | None = None,
        **options: Any,
    ) -> Game:
        """Start from a set position, at the beginning of `to_move`'s turn. Cards not named are out of play."""
        self = cls.__new__(cls)
        self._set_up(game, seed, options)
        if isinstance(hands, str) or not isinstance(hands, Sequence):
            raise error("hands_not_list")
        players = self.rules.check_players(len(hands))
        self._names = () if names is None else check_names(names, players)
        seat = whole_number("to_move", to_move, 0, players - 1)
        *held, face_up, face_down = read_places([*hands, layout, stock])
        state = State(tuple(held), face_down, face_up, seat)
        self.rules.check_cards(sum(state.hands, state.stock + state.layout))
        if totals is not None:
            if not isinstance(totals, Sequence) or len(totals) != players:
                raise error("totals", players=players, value=repr(totals))
            totals = tuple(whole_number("totals", total) for total in totals)
        standing = self.rules.check_position(state, totals)
        self._rounds.append(Round(standing, None, [self.rules.begin(state._replace(totals=standing.totals))]))
        return self

    @classmethod
    def from_record(cls, record: str) -> Game:
        """Replay the text that `record()` gives. A mistake in it is reported with its line number."""
        return read_record(record, cls, cls.position)

    def record(self) -> str:
        """The whole game so far, as text that a person can read and type."""
        return write_record(self.rules, self.seed, self._names, self._rounds)

    def copy(self) -> Game:
        """An independent game in the same position, with the same history."""
        twin = type(self).__new__(type(self))
        twin.rules, twin.seed, twin._names = self.rules, self.seed, self._names
        twin._rounds = [replace(played, states=list(played.states)) for played in self._rounds]
        return twin

    __copy__ = copy

    def wound_back(self, round: int, moves: int) -> Game:
        """A copy as the game stood after so many moves of that round. For cardlab's own use."""
        twin = self.copy()
        del twin._rounds[round:], twin._rounds[-1].states[moves + 1 :]
        return twin

    # Looking

    @property
    def state(self) -> State:
        """The round as it stands, hidden cards and all. For cardlab's own use: its shape may change."""
        return self._rounds[-1].states[-1]

    @property
    def rounds(self) -> Sequence[Round]:
        """Every round so far. Like `state`, for cardlab's own use."""
        return self._rounds

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def names(self) -> list[str]:
        """The players' names by seat, or an empty list if they were given none."""
        return list(self._names)

    @property
    def players(self) -> int:
        return len(self.state.hands)

    @property
    def round(self) -> int:
        """This round's number, from 1."""
        return len(self._rounds)

    @property
    def starter(self) -> int:
        return self._rounds[-1].starter

    @property
    def to_move(self) -> int | None:
        """The seat that must act, or None once the round is over."""
        state = self.state
        return None if state.result else state.seat

    @property
    def hands(self) -> list[list[Card]]:
        return HandList(map(CardList, self.state.hands))

    @property
    def layout(self) -> list[Card]:
        return CardList(self.state.layout)

    @property
    def stock(self) -> list[Card]:
        """The stock, top card first."""
        return CardList(self.state.stock)

    @property
    def result(self) -> Result | None:
        """How the round came out, or None while it is being played."""
        result = self.state.result
        return result and result.copy()

    @property
    def standing(self) -> Standing:
        return self._standing_in(self.state)

    @property
    def totals(self) -> list[int]:
        return list(self.standing.totals)

    @property
    def winner(self) -> int | None:
        """The seat that has won the game, or None until it ends."""
        return self.standing.winner

    def _standing_in(self, state: State) -> Standing:
        before = self._rounds[-1].standing
        return self.rules.standing_after(before, state.result.points) if state.result else before

    def view(self, seat: int) -> SeatView:
        """All that `seat` may know."""
        whole_number("seat", seat, 0, self.players - 1)
        state = self.state
        if state.phase == "declare" and seat != state.seat:
            state = self.rules.apply(state, PASS)  # or the pause itself would give the 51 away
        result, standing = state.result, self._standing_in(state)
        scores, endings = self._earlier_rounds()
        if result:
            scores, endings = (*scores, tuple(result.points)), (*endings, _ending(state, result))
        return SeatView(
            rules=self.rules,
            seat=seat,
            round=self.round,
            starter=self.starter,
            to_move=None if result else state.seat,
            phase=state.phase,
            hands=tuple(hand if result or owner == seat else None for owner, hand in enumerate(state.hands)),
            hand_sizes=tuple(map(len, state.hands)),
            layout=state.layout,
            swept=state.swept,
            stock_size=len(state.stock),
            caller=state.ender,
            challengers=state.challengers,
            history=tuple(seen for event in self._rounds[-1].events if (seen := event.seen_by(seat))),
            legal_moves=tuple(self._moves_in(state)) if seat == state.seat and not result else (),
            scores=scores,
            endings=endings,
            totals=standing.totals,
            playoff=standing.playoff,
            result=result and result.copy(),
            winner=standing.winner,
        )

    def _earlier_rounds(self) -> tuple[tuple[tuple[int, ...], ...], tuple[RoundEnd, ...]]:
        """The points and the ending of each round before this one. They are gathered once for each deal."""
        if self._past[0] is not self._rounds[-1]:
            ends = [(end, end.result) for played in self._rounds[:-1] if (end := played.states[-1]).result]
            scores = tuple([tuple(result.points) for _, result in ends])
            self._past = self._rounds[-1], scores, tuple([_ending(end, result) for end, result in ends])
        return self._past[1:]

    def _moves_in(self, state: State) -> list[Move]:
        return self.legal_moves() if state is self.state else self.rules.legal_moves(state)

    # Playing

    def legal_moves(self) -> list[Move]:
        state = self._rounds[-1].states[-1]
        moves = [] if state.result else self.rules.legal_moves(state)
        self._listed = state, moves
        return moves.copy()

    def play(self, move: Move | str) -> None:
        """Make a move for the seat whose turn it is, or raise IllegalMove with the reason."""
        states, (listed_for, listed) = self._rounds[-1].states, self._listed
        if listed_for is not states[-1] or not isinstance(move, Move) or id(move) not in map(id, listed):
            move = self._checked(move)
        states.append(self.rules.apply(states[-1], move))

    def _checked(self, move: Move | str) -> Move:
        state = self.state
        if not isinstance(move, Move):
            move = Move.parse(move, state.hand, state.layout)
        elif not move.well_formed:  # built by hand
            move = Move.parse(" ".join(map(str, (move.kind, *move.cards))))
        if state.result:
            raise IllegalMove(say("refusals.round_over" if self.winner is None else "refusals.game_over"))
        if refusal := self.rules.refusal(state, move):
            raise IllegalMove(refusal)
        return move

    def undo(self) -> Move:
        """Take back the last move, and any deal made since. Returns the move."""
        for index in reversed(range(len(self._rounds))):
            states = self._rounds[index].states
            if event := states[-1].event:
                del self._rounds[index + 1 :], states[-1]
                return event.move
        raise error("nothing_to_undo")

    def deal(self, deck: CardsLike | None = None) -> None:
        """Deal the next round."""
        standing = self.standing
        if not self.state.result:
            raise error("round_not_over")
        if standing.winner is not None:
            raise error("game_over")
        self._deal(deck, seat_after(self.starter, standing.playing), standing)

    def _deal(self, top: CardsLike | None, starter: int, standing: Standing) -> None:
        deck: Cards = () if top is None else self.rules.check_cards(read_cards(top))
        deck += without(Chance(self.seed, "deck", len(self._rounds) + 1).shuffled(self.rules.pack), deck)
        self._rounds.append(Round(standing, deck, [self.rules.deal(deck, starter, standing)]))

    def _repr_svg_(self) -> str:
        """The table with every hand face up."""
        state, voice = self.state, Voice(self._names, symbols=True)
        key = "narration.picture_over" if state.result else "narration.picture"
        heading = say(key, game=self.rules.title, number=self.round, who=Seat(state.seat)).text(voice)
        rows: list[tuple[str, Sequence[str | None]]] = [
            (f"{voice.name(seat)} · {self.totals[seat]}", in_order(state.hands[seat])) for seat in state.playing
        ]
        rows.append((str(self.rules.say("table.layout")), self.rules.on_offer(state.layout)))
        rows.append((f"{text('view.stock')} · {len(state.stock)}", [None] * bool(state.stock)))
        steps = [step.message.text(voice) for step in state.result.steps] if state.result else []
        return table_picture(heading, steps, [row for row in rows if row[1]])

    def __repr__(self) -> str:
        if self.winner is not None:
            status = f"won by seat {self.winner}"
        else:
            status = "over" if self.to_move is None else f"seat {self.to_move} to move"
        return f"<Game {self.name}, {self.players} players, round {self.round} {status}, totals {self.totals}>"


def _ending(state: State, result: Result) -> RoundEnd:
    return RoundEnd(state.ender, state.challengers, tuple(result.values))
