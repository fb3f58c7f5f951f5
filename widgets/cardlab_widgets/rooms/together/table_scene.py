"""One member's scene at a shared table: Play's table, with who is away, who is ready, and what can be done about it."""

from collections.abc import Collection, Sequence

from cardlab.text.messages import Message, Seat, say, seats
from cardlab_widgets.core.scene import Button, Panel, Scene
from cardlab_widgets.drawing.board import house_rules_in_force
from cardlab_widgets.rooms.together.own_review import OwnReview, reviewable_rounds
from cardlab_widgets.rooms.together.seat_table import SeatTable
from cardlab_widgets.rooms.together.shared_game import SharedGame, seat_of
from cardlab_widgets.tables.bot_table import add_feedback
from cardlab_widgets.tables.game_table import pace_panel


class TableScene:
    """It looks at the game only as this member knows it."""

    def __init__(self, shared: SharedGame, member: str | None, present: Collection[str], manages: bool) -> None:
        self._shared, self._players, self._member, self._manages = shared, shared.players, member, manages
        self._seat = seat_of(shared.players, member)
        self._table = SeatTable(shared, self._seat)
        self._game = self._table.game
        self._people = [seat for seat, player in enumerate(shared.players) if player.member]
        self._away = [seat for seat in self._people if shared.players[seat].member not in present]

    def _say(self, key: str, /, **params: object) -> Message:
        return say(f"together.{key}", **params).spoken_in(self._table.voice)

    def draw(self, awaited: list[int], afterwards: Sequence[Button], rematch: bool) -> Scene:
        scene, game = self._table.draw(), self._game
        scene["story"], scene["traits"], scene["page"] = house_rules_in_force(game.rules), ["running-log"], "game"
        self._add_tags(scene)
        if game.to_move is not None:
            self._tell_of_absence(scene, game.to_move)
        else:
            if game.winner is None or rematch:
                self._offer_deal(scene, awaited)
            scene["actions"] += afterwards if game.winner is not None else ()
            self._offer_reviews(scene)
        self._offer_own_seat(scene)
        if self._manages and self._table.bots:
            scene["panels"].insert(0, pace_panel(self._shared.pace))
        if game.winner is None and (buttons := self._seat_buttons()):
            panel = Panel(title=say("together.seats.title"), controls=[], buttons=buttons)
            panel["note"] = say("together.seats.note")
            scene["panels"].insert(0, panel)
        return scene

    def with_review(self, table: Scene, review: OwnReview) -> Scene:
        scene = review.draw(table)
        if review.is_open:
            self._table.add_faces(scene)
            if self._game.to_move is not None:
                scene["story"] = [self._say("review.your_turn" if self._game.to_move == self._seat else "review.dealt")]
        return scene

    # Who is here

    def _add_tags(self, scene: Scene) -> None:
        for place in scene["board"]["seats"]:
            seat, player = place["seat"], self._players[place["seat"]]
            tag = "bot" if player.level else "away" if seat in self._away else ""
            if player.member and (tag := "ready" if player.member in self._shared.ready else tag):
                place["tags"] = [*place["tags"], say(f"together.tags.{tag}")]

    def _tell_of_absence(self, scene: Scene, mover: int) -> None:
        if self._players[mover].level or mover not in self._away or mover == self._seat:
            return
        scene["prompt"] = self._say("away", who=Seat(mover))
        if self._manages:
            scene["actions"] = [Button(**self._hand_over(mover) | {"look": "main"})]

    def _offer_own_seat(self, scene: Scene) -> None:
        seat = self._seat
        if seat is None or not self._players[seat].level or self._game.winner is not None:
            return
        back = Button(**self._hand_over(seat) | {"look": "main"})
        if self._game.to_move is None:
            scene["actions"].insert(0, back)
        else:
            scene["prompt"], scene["actions"] = say("together.bot_plays"), [back]

    def _seat_buttons(self) -> list[Button]:
        """Nobody is moved aside while they are here."""
        others = [*self._away, *(seat for seat in self._people if self._players[seat].level)]
        return [
            self._hand_over(seat) for seat in self._people if seat == self._seat or (self._manages and seat in others)
        ]

    def _hand_over(self, seat: int) -> Button:
        name = "from-bot" if self._players[seat].level else "to-bot"
        whose = "own" if seat == self._seat else "other"
        return Button(name=name, value=seat, label=self._say(f"seats.{name}.{whose}", who=Seat(seat)))

    # Between rounds

    def _offer_deal(self, scene: Scene, awaited: list[int]) -> None:
        """The cards are dealt once everyone has asked, so that nobody is hurried away from the showdown."""
        over, is_ready = self._game.winner is not None, self._member in self._shared.ready
        if self._seat is not None and not is_ready:
            name, key = ("again", "together.rematch") if over else ("deal", "together.next_round")
            scene["actions"] = [Button(name=name, label=say(key), look="main")]
        elif self._manages or (is_ready and not awaited):
            scene["actions"] = [Button(name="deal-now", label=say("together.deal_now"))]
        if self._shared.ready and awaited and self._seat not in awaited:
            add_feedback(scene, "info", [self._say("waiting_for", who=seats(awaited))])

    def _offer_reviews(self, scene: Scene) -> None:
        rounds = reviewable_rounds(self._shared, self._seat)
        if self._game.round in rounds:
            scene["tools"].append(Button(name="review", value=self._game.round, label=say("coach.review.start")))
        if earlier := [round for round in rounds if round != self._game.round]:
            buttons = [Button(name="review", value=n, label=say("together.review.round", number=n)) for n in earlier]
            scene["panels"].insert(0, Panel(title=say("together.review.earlier"), controls=[], buttons=buttons))
