"""A table for playing against bots: they have faces, and it does not stop for a choice that cannot matter."""

from itertools import pairwise
from typing import Any

from cardlab import Move
from cardlab.state import State
from cardlab.text.messages import Message, Seat, Text, say
from cardlab_widgets.core.scene import Button, Feedback, Scene, Tone
from cardlab_widgets.core.scene.board import Place
from cardlab_widgets.tables.cast import character_called, motto
from cardlab_widgets.tables.game_table import PAUSES, GameTable, Pace
from cardlab_widgets.tables.undo import back_to_last_decision


def add_feedback(scene: Scene, tone: Tone, lines: list[Text]) -> None:
    """Say more, after whatever the scene says already."""
    said = scene["feedback"]["lines"] if "feedback" in scene else []
    scene["feedback"] = Feedback(tone=tone, lines=[*said, *lines])


class BotTable(GameTable):
    asks_at: State | None = None  # a choice that a lesson has set up, which is asked even if it is moot

    def _moot(self, state: State) -> tuple[Move, Message] | None:
        """Only for a person alone with bots. Another person could tell from a skipped choice what the hand is like."""
        if self.face_up or state.result or self.people != [state.seat] or state == self.asks_at:
            return None
        return self.game.rules.moot_move(state)

    def add_faces(self, scene: Scene) -> list[Place]:
        """Returns the bots' places."""
        places = [place for place in scene["board"]["seats"] if place["seat"] in self.bots]
        for place in places:
            place["face"] = character_called(place["label"])
        return places

    def draw_round(self, afterwards: list[Button], *, pace: Pace | None = "normal", **how: Any) -> Scene:
        scene, winner = super().draw_round(afterwards, pace=pace, **how), self.game.winner
        for place in self.add_faces(scene):
            place["motto"] = motto(place["face"], None if winner is None else winner == place["seat"])
        if pace and self._moot(self.game.state):
            scene["prompt"], scene["busy"], scene["board"]["choose"] = self._moot_prompt(), PAUSES[pace], {}
            for button in scene["actions"]:
                button["off"] = True
        elif reason := self._why_last_move_was_made():
            add_feedback(scene, "info", [reason.spoken_in(self.voice)])
        return scene

    def _moot_prompt(self) -> Message:
        state = self.game.state
        if state.phase == "answer" and state.ender is not None:
            return say("table.moot.called", caller=Seat(state.ender)).spoken_in(self.voice)
        return say("table.moot.prompt")

    def _why_last_move_was_made(self) -> Message | None:
        """If the person's latest move of this round was made for them, the reason."""
        faced = [before for before, _ in pairwise(self.game.rounds[-1].states) if before.seat in self.people]
        moot = self._moot(faced[-1]) if faced else None
        made = [event.move for event in self.game.rounds[-1].events if event.seat in self.people]
        return moot[1] if moot and moot[0] == made[-1] else None

    def let_bot_think(self) -> None:
        if moot := self._moot(self.game.state):
            self.make(moot[0])
        else:
            super().let_bot_think()

    def _moves_to_undo(self) -> int:
        if len(self.people) != 1:
            return super()._moves_to_undo()
        return back_to_last_decision(self.game, self.people, skipped=self._moot)
