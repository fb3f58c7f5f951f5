"""Calling and challenging with the hands hidden, one ending after another."""

from dataclasses import dataclass, replace
from typing import ClassVar

from cardlab import Game
from cardlab.chance import Chance
from cardlab.moves import CALL, CHALLENGE, PASS
from cardlab.teaching.hand_builder import HandBuilder
from cardlab.text.messages import Message, say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.saving import Count
from cardlab_widgets.core.scene import Button, Feedback, Scene
from cardlab_widgets.drawing.board import tell
from cardlab_widgets.tables.bot_table import BotTable
from cardlab_widgets.tables.widget import TableWidget


@dataclass
class ShowdownState:
    seed: int
    number: Count  # of endings played before this one
    record: Game


class Showdown(TableWidget):
    """Fresh endings against bots: in turn you answer a call, and hold a flush that you might call yourself."""

    kind: ClassVar[str] = "showdown"
    counts: ClassVar[bool] = True
    seeded: ClassVar[bool] = True
    state: ShowdownState

    def __init__(self, id: str = "showdown") -> None:
        super().__init__(id)
        self.state = ShowdownState(0, 0, _ending(0, 0))
        self.resume()

    def resume(self) -> None:
        game = self.state.record
        self.table = BotTable(self, game, dict.fromkeys(range(1, game.players), "steady"))

    def show(self, game: Game) -> None:
        self.state = replace(self.state, record=game)
        self.resume()

    def begin(self, seed: int) -> None:
        self._deal(seed, 0)

    @on("again")
    def _deal_another(self) -> None:
        self._deal(self.state.seed, self.state.number + 1)

    def _deal(self, seed: int, number: int) -> None:
        self.state = ShowdownState(seed, number, _ending(seed, number))
        self.resume()
        self.deals += 1

    def game_changed(self) -> None:
        self.done |= self.game.result is not None

    def draw(self) -> Scene:
        scene = self.table.draw_round([Button(name="again", label=say("table.showdown.again"), look="main")], bare=True)
        scene["label"], scene["seed"] = say("table.showdown.label"), self.state.seed
        scene["onward"] = self.game.result is not None
        if self.game.result and (other_way := self._other_answer()):
            scene["feedback"] = Feedback(tone="info", lines=[other_way])
        return scene

    def _other_answer(self) -> Message | None:
        """What the answer that the player did not give would have scored, against the same bots."""
        game = self.game.copy()
        if game.view(0).caller in (None, 0) or game.view(0).history[-1].move not in (CHALLENGE, PASS):
            return None
        while (given := game.undo()) and game.to_move != 0:
            continue
        other = PASS if given == CHALLENGE else CHALLENGE
        game.play(other)
        while game.to_move is not None:
            game.play(self.table.bot(game.to_move).choose(game.view(game.to_move)))
        return tell(f"table.showdown.had_{other.kind}", points=game.view(0).scores[-1][0])


def _ending(seed: int, number: int) -> Game:
    """A table of four, late in a round. On even numbers the seat before the player has just called."""
    chance = Chance(seed, "showdown", number)
    builder, answering = HandBuilder(chance), number % 2 == 0
    values = [chance.between(38, 49), *(chance.choice([0, chance.between(34, 49)]) for _ in range(2))]
    values.append(chance.between(40, 48) if answering else chance.between(36, 48))
    hands = builder.hands(values)
    layout = builder.any(chance.between(1, 4))
    game = Game.position("chinese-51", hands, layout=layout, stock=builder.any(18), to_move=3 * answering, seed=seed)
    if answering:
        game.play(CALL)
    return game
