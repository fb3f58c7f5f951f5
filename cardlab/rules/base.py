"""The base class of every game. docs/own-game.md shows how to write one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import combinations
from math import comb
from pathlib import Path
from typing import ClassVar

from cardlab.cards import JOKERS, PACK, Card, Cards, read_cards
from cardlab.errors import error
from cardlab.moves import Move
from cardlab.result import Cause, Finish, Result, Step, Worth
from cardlab.rules.hands import HasHands
from cardlab.rules.options import option
from cardlab.rules.rule_sets import HasRuleSets
from cardlab.rules.wording import Words
from cardlab.state import Standing, State
from cardlab.text.messages import Message, seats

_MOST_HANDS_TO_LIST = 30_000  # three cards of 54 come to 24,804


class Rules(HasHands, HasRuleSets, ABC):
    """One game's rules, as pure functions of a `State`. Its fields are the game's options and house rules."""

    name: ClassVar[str]
    most_players: ClassVar[int]
    kinds: ClassVar[tuple[str, ...]]  # of move
    turned_up: ClassVar[int] = 0  # how many cards the deal turns face up, to begin the layout
    layout_places: ClassVar[int] = 1  # how many of the layout's cards are in play: 1 makes it a pile
    clockwise: ClassVar[bool] = False
    length: ClassVar[str]  # the name of the option that says how long a game lasts
    words: ClassVar[Words] = Path(__file__).with_name("words")
    _SETTINGS = frozenset(
        {"name", "most_players", "kinds", "turned_up", "layout_places", "clockwise", "length"}
        | {"hand_size", "pack", "card_points", "best_value", "words", "rule_ids", "rule_sets"}
    )

    stall_limit: int | None = option(None, least=1, usual=(None, 10, 20), changes="neither")

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "pack" in vars(cls):
            cls.pack = read_cards(cls.pack)
        by_rank = cls.card_points if isinstance(cls.card_points, Mapping) else {}  # `register_game` will complain
        cls._points = {card: by_rank.get(card.rank, card.points) for card in PACK + JOKERS}
        if "round_points" in vars(cls) and "explain_points" not in vars(cls):  # the inherited one would be untrue
            cls.explain_points = Rules.explain_points  # type: ignore[method-assign]
        if "value" in vars(cls) and "scoring_sets" not in vars(cls):  # likewise
            cls.scoring_sets = Rules.scoring_sets  # type: ignore[method-assign]
        if {"legal_moves", "apply", "score", "round_points"} & {*vars(cls)} and "moot_move" not in vars(cls):
            cls.moot_move = Rules.moot_move  # type: ignore[method-assign]

    @cached_property
    def facts(self) -> Mapping[str, object]:
        """What any of the game's sentences may mention, so that they stay true in a variant."""
        by_rank = {card.rank: self.points(card) for card in PACK}
        return {
            "hand_size": self.hand_size,
            "with_one_more": self.hand_size + 1,
            "places": self.layout_places,
            "turned_up": self.turned_up,
            "pack_size": len(self.pack),
            "ace": by_rank["A"],
            "pictures": list(dict.fromkeys(by_rank[rank] for rank in "KQJ")),
            "best": self.best_value,
            "double": 2 * self.best_value,
            "best_cards": " ".join(card.rank for card in self.best_hand),
        }

    def house_rules(self) -> list[str]:
        """The names of the options that are set, apart from the game's length."""
        return [name for name, value in self.options().items() if value and name != self.length]

    # Dealing

    def check_players(self, players: object) -> int:
        if type(players) is not int or not 2 <= players <= self.most_players:
            raise error("players", game=self.title, most=self.most_players, value=repr(players))
        return players

    def deal_order(self, starter: int, playing: tuple[int, ...]) -> list[int]:
        """The seat that gets each card, from the top of the deck."""
        first = playing.index(starter)
        return list(playing[first:] + playing[:first]) * self.hand_size

    def deal(self, deck: Cards, starter: int, standing: Standing) -> State:
        order = self.deal_order(starter, standing.playing)
        dealt: list[list[Card]] = [[] for _ in standing.totals]
        for card, seat in zip(deck, order, strict=False):
            dealt[seat].append(card)
        rest = deck[len(order) :]
        stock, layout = rest[self.turned_up :], rest[: self.turned_up]
        return self.begin(State(tuple(map(tuple, dealt)), stock, layout, starter, standing.totals))

    def begin(self, state: State) -> State:
        """Make freshly dealt or placed cards ready for the first move."""
        return state.changed(phase="discard") if len(state.hand) > self.hand_size else state

    @abstractmethod
    def check_position(self, state: State, totals: tuple[int, ...] | None) -> Standing:
        """Refuse a set position that breaks the rules. Otherwise, say how the game stands in it."""

    # Moves

    @abstractmethod
    def legal_moves(self, state: State) -> list[Move]:
        """Every move that the seat to move may make. Nothing else decides what is allowed."""

    def refusal(self, state: State, move: Move) -> Message | None:
        """Why `move` is not allowed now, or None if it is."""
        if move.kind not in self.kinds:
            return self.say("refusals.foreign", kind=move.kind, game=self.title, kinds=self.kinds)
        if move in (legal := self.legal_moves(state)):
            return None
        given = move.cards[:1] if move.kind == "swap" else move.cards
        explained = None if self._is_newly_forbidden(state, move) else self.explain_refusal(state, move)
        if reason := explained or self.not_held(state, given):
            return reason
        if alike := [other.describe() for other in legal if other.kind == move.kind]:
            return self.say("refusals.other_cards", example=alike[0])
        return self.say("refusals.not_now", kind=move.kind, kinds=list(dict.fromkeys(other.kind for other in legal)))

    def _is_newly_forbidden(self, state: State, move: Move) -> bool:
        """Whether a variant forbids a move that its parent allows. The parent's reasons would then be untrue."""
        explainer = next(game for game in type(self).__mro__ if "explain_refusal" in vars(game))
        return explainer is not Rules and move in vars(explainer).get("legal_moves", lambda *_: ())(self, state)

    def explain_refusal(self, state: State, move: Move) -> Message | None:
        """The rule that an illegal move breaks. With None, the player is told what they may do instead."""
        if state.phase == "discard" and move.kind != "discard":
            return self.say("refusals.must_discard" if state.event else "refusals.must_open")
        if state.phase == "discard" and len(move.cards) != 1:
            return self.say("refusals.discard_one")
        if move.kind == "swap" and state.layout and len(move.cards) != 2:
            return self.say("refusals.swap_one")
        if move.kind == "swap" and state.layout and move.cards[0] in state.hand and move.cards[1] not in state.layout:
            return self.say("refusals.not_in_layout", card=move.cards[1], layout=state.layout)
        return self._explain_take(state, move.cards) if move.kind == "take" and state.layout else None

    def _explain_take(self, state: State, cards: Cards) -> Message | None:
        for card in cards:
            if card in state.layout:
                return self.say("refusals.put_down_first", card=card)
            if cards.count(card) > 1:
                return self.say("errors.repeated_card", card=card)
        if len(cards) != (size := len(state.layout)):
            return self.say("refusals.take_count" if cards else "refusals.take_none", size=size, count=len(cards))
        return None

    def not_held(self, state: State, cards: Cards) -> Message | None:
        missing = [card for card in cards if card not in state.hand]
        return self.say("refusals.not_held", card=missing[0], hand=state.hand) if missing else None

    def apply(self, state: State, move: Move) -> State:
        """The state after a legal move."""
        after = state.moved(move)
        return after if after.phase == "discard" else self.end_turn(after)

    @abstractmethod
    def end_turn(self, state: State) -> State:
        """Given the state after a whole turn, end the round if the rules say so. Otherwise return it as it is."""

    # What a table needs to know to offer the moves

    @cached_property
    def way_out(self) -> str:
        """The kind of move with which a player ends the play, or "" if there is none."""
        return next((kind for kind in ("call", "knock") if kind in self.kinds), "")

    def turn_kinds(self, stock_size: int) -> tuple[str, ...]:
        """The kinds of move that a player might try at the start of a turn."""
        return tuple(kind for kind in self.kinds if kind not in ("discard", "declare", "challenge"))

    def moot_move(self, state: State) -> tuple[Move, Message] | None:
        """Where the mover's choice cannot matter: the move to make for them, and why. It may use only what they see."""
        moves = self.legal_moves(state)
        return (moves[0], self.say("table.moot.only", move=moves[0].describe())) if len(moves) == 1 else None

    def on_offer(self, layout: Cards) -> Cards:
        """The layout's cards that are in play. Of a pile, that is only the top one."""
        return layout[-self.layout_places :]

    def draw_sweeps(self, layout: Cards) -> bool:
        """Whether a draw would put this layout out of play."""
        return False

    # Scoring a round

    def end_round(self, state: State, cause: Cause = "out") -> State:
        """End the round, and score it."""
        worths = {seat: self.worth(hand, cause) for seat, hand in enumerate(state.hands) if hand}
        result = self.score(Finish(cause, worths, state.totals, state.ender, state.challengers))
        return state._replace(phase="over", result=result, seat=state.event.seat if state.event else state.seat)

    def score(self, finish: Finish) -> Result:
        """The engine and the referee both score through this."""
        points = self.round_points(finish)
        return Result(self.reason(finish), finish.values, points, partial(self.explain_points, finish, tuple(points)))

    @abstractmethod
    def round_points(self, finish: Finish) -> list[int]:
        """What each seat adds to its total. A life lost is -1."""

    def reason(self, finish: Finish) -> str:
        """The name of the way in which the round ended, for `Result.reason`."""
        return finish.cause

    def explain_points(self, finish: Finish, points: Sequence[int]) -> Iterator[Step]:
        """The scoring, step by step. This default says only who held what, and what it came to."""
        for seat, worth in finish.worths.items():
            yield self.step("plain", (seat,), settles=True, value=worth.value, points=points[seat])

    def step(self, key: str, about: tuple[int, ...] = (), settles: bool = False, **params: object) -> Step:
        """The sentence `steps.KEY`, in which `{who}` is the seats that it is `about`."""
        return Step(self.say(f"steps.{key}", who=seats(sorted(about)), **params), about, about if settles else ())

    # From round to round

    @abstractmethod
    def opening_standing(self, players: int) -> Standing: ...

    @abstractmethod
    def standing_after(self, before: Standing, points: list[int]) -> Standing: ...

    @abstractmethod
    def explain_standing(self, standing: Standing) -> Message: ...

    @property
    def starting_lives(self) -> int:
        """How many lives each player begins with. It is 0 in a game that is played for points."""
        return 0

    @property
    def bus_places(self) -> int:
        """Where lives are shown as places on a bus, how many places there are. Otherwise 0."""
        return 0

    # At a real table, where the referee is told only the values of the hands

    @property
    def outright(self) -> float | None:
        """A value that settles a round, whatever the other hands are."""
        return None

    @property
    def has_referee(self) -> bool:
        """The referee needs `scoring_sets`, and the default can list the hands only if they are few."""
        listed = type(self).scoring_sets is not Rules.scoring_sets
        return listed or comb(len(self.pack), self.hand_size) <= _MOST_HANDS_TO_LIST

    def scoring_sets(self, cause: Cause) -> Iterator[tuple[Worth, Cards]]:
        """Each worth that a hand can have, with each set of cards that can give it. Spades stand for any suit."""
        return ((self.worth(hand, cause), hand) for hand in combinations(self.pack, self.hand_size))

    def finish_objection(self, finish: Finish) -> Message | None:
        """Why no round could have ended as people at a table say that theirs did."""
        return None

    def readings(self, finish: Finish, seat: int) -> dict[str, Finish]:
        """Where a bare value leaves the score open: each answer that `seat` might give, and the finish it means."""
        return {}
