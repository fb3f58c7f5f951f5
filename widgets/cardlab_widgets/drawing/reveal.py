"""The end of a round, told on the table: the hands turn over, the rules decide, and the points travel."""

from collections.abc import Collection, Sequence
from copy import deepcopy
from enum import IntEnum

from cardlab.cards import in_order
from cardlab.result import Result
from cardlab.text.messages import Message, Seat, Text, Voice, numeral, say, seats, sentences
from cardlab.view import SeatView
from cardlab_widgets.core.scene.board import Beat, Board, Place, Plaque, Reveal, Suspense, faces
from cardlab_widgets.drawing.board import LEARNER, draw_board, mark
from cardlab_widgets.drawing.counting import counted, running_totals
from cardlab_widgets.drawing.paying import flights_of, who_scores
from cardlab_widgets.drawing.remarks import Remark, remarks_on

_CROWD = 5  # with more players than this, every hand is turned briskly
_KNOWN_SPEED = 1.25
_MOST_KEPT = 2  # whole sentences of somebody's own game that there is room to leave on the table


class _Weight(IntEnum):
    """Of all the headlines, the first of the greatest weight is the one that stays on the table."""

    NONE = 0
    FINE_HAND = 1
    NOTE = 2
    DECISION = 3
    FAILURE = 4
    OUTRIGHT = 5


def add_ending(
    board: Board,
    view: SeatView,
    voice: Voice = LEARNER,
    *,
    just_now: bool,
    seen: Collection[int] = (0,),
    speed: float = 1,
) -> None:
    """If the round is over, say on `board` how it came out. If it ended `just_now`, add the beats that lead there.

    `seen` is the seats whose hands were face up already.
    """
    if view.result is None:
        return
    telling = _Telling(board, view, view.result, voice, seen)
    telling.open()
    reveal = telling.tell(speed)
    if just_now:
        reveal["suspense"] = Suspense(prompt=view.rules.say("reveal.prompt"), skip=say("reveal.skip"))
        board["reveal"] = reveal


def add_scoring(board: Board, view: SeatView, *, count: bool) -> None:
    """Show the scoring of a finished round to a reader who has seen every hand, and has been told the answer.

    With `count`, the hands' values were hidden, so they are counted first.
    """
    if view.result:
        board["reveal"] = _Telling(board, view, view.result, LEARNER, view.playing, count).tell(_KNOWN_SPEED)


def seats_face_up(board: Board) -> list[int]:
    return [place["seat"] for place in board["seats"] if any(face["card"] for face in place["cards"])]


class _Telling:
    """It changes the seats as the story goes, and keeps a copy of each change. It leaves `board` as the story ends."""

    def __init__(
        self, board: Board, view: SeatView, result: Result, voice: Voice, seen: Collection[int], count: bool = True
    ) -> None:
        self.beats: list[Beat] = []
        self._board, self._view, self._result, self._voice, self._count = board, view, result, voice, count
        self._remarks = remarks_on(view, result, voice)
        self._has_totals = "total" in board["seats"][0]
        self._before = draw_board(view, voice, steps=0, totals=self._has_totals, moved=False)
        self._shown = {place["seat"]: place for place in self._before["seats"]}  # face up, with no points yet
        self._places = {seat: self._before_its_turn(place, seat in seen) for seat, place in self._shown.items()}
        self._drawn: dict[int, Place] = {}
        # What stays on the table afterwards: the headline that matters most, and the captions that explain the points.
        self._headline: tuple[_Weight, Plaque] = (
            _Weight.NONE,
            Plaque(look="plain", headline=self._say("over"), caption=""),
        )
        self._captions: list[Text] = []

    @staticmethod
    def _before_its_turn(shown: Place, seen: bool) -> Place:
        place = deepcopy(shown)
        place.pop("note", None)
        place["cards"] = faces(face["card"] if seen else None for face in shown["cards"])
        return place

    def _say(self, key: str, /, **params: object) -> Message:
        return self._view.rules.say(f"reveal.{key}", **params).spoken_in(self._voice)

    def _of_kind(self, *kinds: str) -> list[Remark]:
        return [remark for remark in self._remarks if remark.cue.kind in kinds]

    def _add(self, beat: Beat) -> None:
        changed = {seat: deepcopy(place) for seat, place in self._places.items() if place != self._drawn.get(seat)}
        self._drawn |= changed
        beat["seats"] = list(changed.values())
        if not self.beats and "bus" in self._before:
            beat["bus"] = self._before["bus"]
        self.beats.append(beat)

    def _show(self, plaque: Plaque, focus: Sequence[int], weight: _Weight = _Weight.NONE) -> None:
        """A beat of words. If they have no headline, they go under the one that is there."""
        plaque["headline"] = plaque["headline"] or (self._headline[1]["headline"] if self._headline[0] else "")
        self._add(Beat(kind="tell", seats=[], plaque=plaque, focus=list(focus)))
        if plaque["headline"] and weight > self._headline[0]:
            self._headline = weight, plaque

    def tell(self, speed: float) -> Reveal:
        self._turn_hands()
        for remark in self._of_kind("note", "wins", "tie", "tie-lost"):
            self._decide(remark)
        self._show_failure()
        self._pay()
        self._close()
        return Reveal(name=f"{self._board.get('deal')}/{len(self._view.history)}", speed=speed, beats=self.beats)

    # The hands

    def open(self) -> None:
        view, reason = self._view, self._result.reason
        if not view.history or view.history[-1].move.cards:  # those cards are seen to their places first
            self._add(Beat(kind="move", seats=[]))
        went_out = [event.move.kind for event in view.history if event.move.kind in ("call", "declare", "knock")]
        why = reason if self._result.ran_out else "challenged" if view.challengers else next(iter(went_out), "")
        caption = why and self._say(f"opening.{why}", caller=Seat(view.caller or 0), who=seats(view.challengers))
        self._add(
            Beat(kind="open", seats=[], plaque=Plaque(look="plain", headline=self._say("showdown"), caption=caption))
        )

    def _turn_hands(self) -> None:
        """A best hand comes first, and has its moment. Then come whoever went out, any challengers, and the rest."""
        view, best = self._view, self._of_kind("best-hand")
        first = view.starter if view.caller is None else view.caller
        in_turn = sorted(view.playing, key=lambda seat: (seat - first) % len(view.hands))
        for seat in () if self._count else in_turn:
            self._turn(seat, brisk=True)
        for remark in best:
            for seat in remark.seats:
                self._turn(seat, brisk=False)
                in_turn.remove(seat)
            for seat in remark.seats:
                mark(self._places[seat]["cards"], view.hands[seat] or (), "lit")
                self._places[seat]["look"] = "glad"
            self._show(
                Plaque(look="best", headline=remark.headline, caption=remark.caption), remark.seats, _Weight.OUTRIGHT
            )
            self._captions.append(remark.caption)
        contest = [view.caller, *view.challengers] if view.challengers else in_turn
        for seat in sorted(in_turn, key=lambda seat: seat not in contest):
            self._turn(seat, brisk=bool(best) or seat not in contest or len(view.playing) > _CROWD)
        values, points = self._result.values, self._result.points
        fine = [seat for seat in in_turn if values[seat] == view.rules.best_value and points[seat] >= 0]
        if fine and not best:  # it wins nothing outright, but still deserves a cheer
            for seat in fine:
                mark(self._places[seat]["cards"], view.hands[seat] or (), "lit")
            headline, caption = self._say("fine.headline"), self._say("fine.caption", who=seats(sorted(fine)))
            self._show(Plaque(look="best", headline=headline, caption=caption), fine, _Weight.FINE_HAND)

    def _turn(self, seat: int, brisk: bool) -> None:
        hand, value, place = in_order(self._view.hands[seat] or ()), self._result.values[seat], self._places[seat]
        shares = counted(self._view.rules, hand, value)
        place["cards"] = self._shown[seat]["cards"]
        caption = self._say("turning.has" if value else "turning.nothing", who=Seat(seat))
        plaque = Plaque(look="count", headline=numeral(value), caption=caption)
        counts = list(map(numeral, running_totals(hand, shares, value)))
        if self._count:
            self._add(Beat(kind="turn", seats=[], plaque=plaque, focus=[seat], counts=counts, brisk=brisk))
        mark(place["cards"], [card for card in hand if card not in shares], "dim")
        place["note"] = say("table.worth", value=value)

    # The rules at work

    def _decide(self, remark: Remark) -> None:
        kind, winner = remark.cue.kind, remark.winner
        is_tie = kind in ("tie", "tie-lost")
        if is_tie:
            level = self._say("level", who=seats(sorted(remark.rivals)))
            self._show(Plaque(look="tie", headline=remark.headline, caption=level), remark.rivals)
            self.beats[-1]["brisk"] = True
        self._pick_out(remark)
        if kind != "note":
            for place in self._places.values():
                place.pop("look", None)
            self._places[winner]["look"] = "glad"
        plaque = Plaque(look="tie" if is_tie else "plain", headline=remark.headline, caption=remark.caption)
        self._show(plaque, remark.rivals, _Weight.NOTE if kind == "note" else _Weight.DECISION)
        self.beats[-1]["brisk"] = kind == "note" and bool(remark.headline)
        said_again = self._of_kind("collects", "loses") and remark.headline and not (is_tie or remark.cue.decided_by)
        if not said_again and (remark.cue.words or len(self._remarks) <= _MOST_KEPT):
            self._captions.append(remark.caption)

    def _pick_out(self, remark: Remark) -> None:
        """Light up what the rule goes by."""
        rules, by = self._view.rules, remark.cue.decided_by
        if by == "move":
            self._places[remark.winner]["decides"] = True
        for seat in remark.rivals if by in ("jokers", "suit") else ():
            hand = self._view.hands[seat] or ()
            shares = counted(rules, hand, self._result.values[seat])
            adding = [card for card, share in shares.items() if share >= 0]
            mark(self._places[seat]["cards"], rules.jokers if by == "jokers" else adding, "lit")

    def _show_failure(self) -> None:
        view = self._view
        for remark in self._of_kind("loses"):
            if view.caller is not None and view.caller in remark.seats and view.rules.way_out:
                self._places[view.caller]["look"] = "sad"
                headline = self._say(f"failed.{view.rules.way_out}", who=Seat(view.caller))
                # A reader who has come out on top is not left looking at a red stamp.
                reader_won = self._voice.you is not None and self._places[self._voice.you].get("look") == "glad"
                plaque = Plaque(look="failed", headline=headline, caption=remark.caption)
                self._show(plaque, [view.caller], _Weight.NONE if reader_won else _Weight.FAILURE)
                if reader_won:
                    self._captions.insert(0, headline)

    # The points

    def _pay(self) -> None:
        view, result, so_far = self._view, self._result, self._headline[1]
        told = self._of_kind("collects") or self._of_kind("loses", "pays")
        caption = told[0].caption if told else who_scores(view, result, self._remarks).spoken_in(self._voice)
        if told or not self._captions:
            self._captions.append(caption)
        plaque = Plaque(look=so_far["look"], headline=so_far["headline"], caption=caption)
        if told and told[0].headline:
            plaque = Plaque(look="plain", headline=told[0].headline, caption=caption)
        if flights := flights_of(view, result, self._remarks):
            self._add(Beat(kind="pay", seats=[], plaque=plaque, flights=flights))
        losers = {seat for remark in self._of_kind("loses", "pays") for seat in remark.seats}
        for final in self._board["seats"]:
            place = self._places[final["seat"]]
            if "gain" in final:
                place["gain"] = final["gain"]
            if "total" in final:
                place["total"], place["tallied"] = final["total"], final["tallied"]
            if final["seat"] in losers:
                place["look"] = "sad"
        self._add(Beat(kind="land", seats=[], plaque=plaque))
        if "bus" in self._board:
            self.beats[-1]["bus"] = self._board["bus"]

    # What stays

    def _close(self) -> None:
        winner = self._view.winner if self._has_totals else None
        for remark in self._of_kind("out") if self._has_totals else ():
            self._show(Plaque(look="failed", headline=remark.headline, caption=remark.caption), remark.seats)
            self._captions += [remark.caption] if winner is None else []
        plaque = self._headline[1].copy()
        ran_out = (
            [self._say(f"opening.{self._result.reason}")] if self._result.ran_out and not self._headline[0] else []
        )
        plaque["caption"] = sentences([*ran_out, *self._captions])
        for final in self._board["seats"]:
            place = self._places[final["seat"]]
            final["cards"] = place["cards"]
            if "look" in place and (winner is None or place["look"] == "sad"):
                final["look"] = place["look"]
            if "decides" in place and final["tags"] == place["tags"]:
                final["decides"] = True
            if final["seat"] == winner:
                final["look"] = "glad"
        if winner is not None:
            plaque = self._end_of_game(winner, plaque)
        self._board["plaque"] = plaque

    def _end_of_game(self, winner: int, last_round: Plaque) -> Plaque:
        view = self._view
        told = [last_round["headline"]] if last_round["look"] == "failed" else []
        if view.rules.starting_lives:
            told += self._captions
        else:
            second = max(view.totals[seat] for seat in view.playing if seat != winner)
            told += self._captions[:1] if last_round["look"] == "best" else []
            told.append(self._say("final_score", first=view.totals[winner], second=second))
        headline = self._say("game_won", who=Seat(winner))
        return Plaque(
            look="won" if self._voice.you in (None, winner) else "lost", headline=headline, caption=sentences(told)
        )
