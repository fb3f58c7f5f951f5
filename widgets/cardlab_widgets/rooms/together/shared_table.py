"""A game across several devices. It knows nothing of rooms, sockets or clocks, so that a class can hold many."""

from collections.abc import Callable, Collection, Sequence
from typing import cast

from cardlab import CardlabError
from cardlab.state import State
from cardlab.text.messages import Voice
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.scene import Button, Event, Feedback, File, Scene
from cardlab_widgets.drawing.moves import move_from
from cardlab_widgets.drawing.sheets import sheet_file
from cardlab_widgets.rooms.members import Roster
from cardlab_widgets.rooms.together.bot_turns import BotTurns
from cardlab_widgets.rooms.together.own_review import OwnReview
from cardlab_widgets.rooms.together.seat_table import voice_at
from cardlab_widgets.rooms.together.shared_game import SharedGame, names_of, seat_of
from cardlab_widgets.rooms.together.table_scene import TableScene
from cardlab_widgets.tables.game_table import Pace

STAND_IN = "steady"  # it does not search, so it takes the same time whatever hand it is given


class SharedTable:
    """Its holder keeps `state`, checks each event against the scene that it drew, and calls `advance` when it is `due`.

    With `on_rematch`, the end of the game offers a rematch, and calls that once everyone present has asked for it.
    """

    def __init__(self, state: SharedGame, on_rematch: Callable[[], None] | None = None) -> None:
        self.state, self._on_rematch = state, on_rematch
        self._bots = BotTurns(state)
        self._present: set[str] = set()
        self._readers: dict[str | None, _Reader] = {}

    # What everyone may know

    @property
    def totals(self) -> list[int]:
        return self.state.game.totals

    @property
    def winner(self) -> int | None:
        return self.state.game.winner

    @property
    def round(self) -> int:
        return self.state.game.round

    def names(self) -> list[str]:
        return names_of(self.state.players)

    # One member's side

    def draw(self, member: str | None, afterwards: Sequence[Button] = (), manages: bool = False) -> Scene:
        """A member with no seat sees no hand. `afterwards` is for when the game is over.

        Whoever `manages` the table can hand seats to bots, set their speed, and deal without waiting.
        """
        reader = self._reader(member)
        drawing = TableScene(self.state, member, self._present, manages)
        scene = drawing.draw(self.awaited(), afterwards, rematch=self._on_rematch is not None)
        if reader.review:
            scene = drawing.with_review(scene, reader.review)
        if reader.refusal and self.state.known_to(None).state is reader.refused_at:
            scene["feedback"] = reader.refusal
        return scene

    def act(self, member: str | None, event: Event) -> bool:
        """Take an event that this member's scene offered. Returns False if it is not one of the table's."""
        reader = self._reader(member)
        reader.refusal = None
        return bool(reader.review and reader.review.act(event)) or reader.act(event)

    def moment(self, member: str | None) -> object:
        """How far the game has come, as this member knows it."""
        game = self.state.known_to(seat_of(self.state.players, member))
        events = [event for event in game.rounds[-1].events if not event.secret]
        return "review" if self._reader(member).review else (self.state.number, game.round, len(events))

    def take_download(self, member: str | None) -> File | None:
        reader = self._reader(member)
        file, reader.download = reader.download, None
        return file

    def _reader(self, member: str | None) -> _Reader:
        if member not in self._readers:
            self._readers[member] = _Reader(self, member)
        return self._readers[member]

    # Who plays

    def attend(self, members: Collection[str]) -> None:
        """Say who is connected now."""
        self._present = set(members)

    def hand_to_bot(self, member: str) -> None:
        self._set_level(member, STAND_IN)

    def hand_back(self, member: str) -> None:
        self._set_level(member, None)

    def _set_level(self, member: str, level: str | None) -> None:
        seat = seat_of(self.state.players, member)
        if seat is not None and self.state.players[seat].level != level:
            self.state.players[seat].level = level
            if seat == self.state.game.to_move:
                self._bots.forget()

    def follow_roster(self, roster: Roster) -> None:
        """Take up new names. A bot takes the seat of anyone who has been removed, and their name goes."""
        for player in self.state.players:
            if member := roster.members.get(player.member or ""):
                player.name = member.name
            elif player.member:
                player.member, player.name, player.level = None, "", STAND_IN

    # Between rounds

    def awaited(self) -> list[int]:
        """The seats of those who are here and will be dealt in, and have not yet asked for the next deal."""
        state = self.state
        playing = state.game.standing.playing if self.winner is None else range(len(state.players))
        expected = self._present - {*state.ready}
        return [seat for seat in playing if state.players[seat].member in expected and not state.players[seat].level]

    def get_ready(self, member: str) -> None:
        if member not in self.state.ready:
            self.state.ready.append(member)
        if not self.awaited():
            self.deal()

    def deal(self) -> None:
        if self.winner is None:
            self.state.deal_next_round()
        elif self._on_rematch:
            self._on_rematch()

    # The clock

    def due(self, now: float) -> float | None:
        """When it next has something to do, in seconds by the same clock as `now`."""
        return now if self._reviews_in_hand() else self._bots.due(now)

    def advance(self, now: float) -> bool:
        """Do a few milliseconds of work, and say whether anything may look different. The bots come first."""
        if (due := self._bots.due(now)) is not None and due <= now:
            return self._bots.advance(now)
        return any(review.advance() for review in self._reviews_in_hand()[:1])

    def _reviews_in_hand(self) -> list[OwnReview]:
        return [reader.review for reader in self._readers.values() if reader.review and reader.review.working]


class _Reader(HandlesEvents):
    """One member's events, and what is theirs alone. None of it is saved."""

    def __init__(self, table: SharedTable, member: str | None) -> None:
        self._table, self._state, self._member = table, table.state, member
        self.refusal: Feedback | None = None
        self.refused_at: State | None = None  # the refusal is shown until the game moves on
        self.download: File | None = None
        self.review: OwnReview | None = None

    @property
    def _seat(self) -> int | None:
        return seat_of(self._state.players, self._member)

    @on("move")
    def _move(self, event: Event) -> None:
        game, seat = self._state.game, self._seat
        if seat is None or seat != game.to_move or self._state.players[seat].level:
            return
        try:
            game.play(move_from(event, game.view(seat)))
        except CardlabError as fault:
            line = fault.message.spoken_in(voice_at(self._state, seat))
            self.refusal = Feedback(tone="wrong", lines=[line])
            self.refused_at = self._state.known_to(None).state

    @on("deal", "again")
    def _get_ready(self) -> None:
        if self._member and self._state.game.result:
            self._table.get_ready(self._member)

    @on("deal-now")
    def _deal_now(self) -> None:
        if self._state.game.result:
            self._table.deal()

    @on("to-bot", "from-bot")
    def _hand_over(self, event: Event) -> None:
        if member := self._state.players[event.number].member:
            (self._table.hand_to_bot if event.name == "to-bot" else self._table.hand_back)(member)

    @on("pace")
    def _choose_pace(self, event: Event) -> None:
        self._state.pace = cast(Pace, event.value)

    @on("review")
    def _start_review(self, event: Event) -> None:
        if (seat := self._seat) is not None:
            self.review = OwnReview(self._state, seat, event.number, voice_at(self._state, seat))

    @on("stop", "leave")
    def _end_review(self) -> None:
        self.review = None

    @on("record")
    def _download_record(self) -> None:
        self.download = self._state.record_file()

    @on("csv")
    def _download_sheet(self) -> None:
        game, voice = self._state.game, Voice(self._table.names())
        self.download = sheet_file(game.rules, voice, self._state.known_to(None).view(0).scores, game.totals)
