"""Play's table, as one person sees it on their own device, or as a spare screen does."""

from dataclasses import dataclass, replace

from cardlab.text.messages import Voice, say
from cardlab.view import SeatView
from cardlab_widgets.core.scene import Button, Feedback, File, Panel, Scene
from cardlab_widgets.drawing.board import voice_for
from cardlab_widgets.rooms.together.shared_game import SharedGame, names_of
from cardlab_widgets.tables.cast import character_called, motto
from cardlab_widgets.tables.game_table import GameTable


@dataclass
class _Holder:
    deals: int
    language: str = ""  # the chosen one
    notice: Feedback | None = None
    download: File | None = None

    def game_changed(self) -> None: ...


def voice_at(shared: SharedGame, seat: int | None) -> Voice:
    return voice_for(seat, names_of(shared.players))


class SeatTable(GameTable):
    """It only draws, and from the game as `seat` knows it. With no seat, it shows no hand."""

    def __init__(self, shared: SharedGame, seat: int | None) -> None:
        bots = {place: player.level for place, player in enumerate(shared.players) if player.level}
        holder, voice = _Holder(shared.number), voice_at(shared, seat)
        super().__init__(holder, shared.known_to(seat), bots, seat=seat or 0, voice=voice)
        self._shared, self._own, self._moved, self._whole_sheet = shared, seat, True, True

    @property
    def people(self) -> list[int]:
        """The only person at this device."""
        return [] if self._own is None else [self._own]

    def _view(self) -> tuple[SeatView, int]:
        view, near = super()._view()
        return replace(view, legal_moves=()) if self._own in self.bots else view, near

    def _moves_to_undo(self) -> int:
        return 0

    def draw(self) -> Scene:
        """Once a round is over, it has no buttons."""
        scene = self.draw_game([], self._shared.pace)
        scene.pop("busy", None)  # the room keeps the bots' time
        scene["tools"] = []
        if self.game.to_move is None or self._own is None or not self.game.hands[self._own]:
            scene["actions"] = []
        self.add_faces(scene, greet=True)
        return scene

    def add_faces(self, scene: Scene, greet: bool = False) -> None:
        winner = self.game.winner
        for place in scene["board"]["seats"]:
            if self._shared.players[place["seat"]].member is None:
                place["face"] = character_called(place["label"])
                if greet:
                    place["motto"] = motto(place["face"], None if winner is None else winner == place["seat"])

    def downloads(self) -> Panel:
        panel = super().downloads()
        panel["note"] = say("together.download_note")
        panel["buttons"] = [Button(**button | {"off": not self._shared.rounds_finished}) for button in panel["buttons"]]
        return panel
