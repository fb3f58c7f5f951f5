"""The deal, card by card."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from cardlab import Game
from cardlab.bots import make_bot
from cardlab.text.messages import Message, Seat, Text, say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.saving import Count
from cardlab_widgets.core.scene import Button, Event, Panel, Scene, choice
from cardlab_widgets.core.scene.board import Board, faces
from cardlab_widgets.drawing.board import LEARNER, draw_board, layout_row, mark, spell_table, tell, zone_of
from cardlab_widgets.drawing.naming import voice_at, with_names

_CARD_PAUSE = 330


def open_round(
    name: str, players: int, starter: int, seed: int, names: Sequence[str] | None = None, **options: Any
) -> Game:
    """A dealt game; or, if the deal itself has ended the round, the one from the next seed."""
    game = Game(name, players, starter=starter, seed=seed, names=names, **options)
    return open_round(name, players, starter, seed + 1, names, **options) if game.result else game


class Dealing:
    """How a game was dealt: `cards` left the pack in this order, and went to the seats in `order`."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.order = game.rules.deal_order(game.starter, game.state.playing)
        hands = [iter(hand) for hand in game.hands]
        self.cards = [next(hands[seat]) for seat in self.order]
        self.extra = len(self.order) > game.players * game.rules.hand_size  # the starter gets one more

    def board(self, dealt: int, face_up: bool = False) -> Board:
        """The table when `dealt` cards have left the pack. A step after the last, the layout is turned up."""
        game, finished = self.game, dealt > len(self.order)
        board = draw_board(game.view(0), values=False)
        board.update({"source": "stock", "sink": "stock", "deal": ""})
        if not finished:
            board.update({"stock": len(game.rules.pack) - dealt, "layout": layout_row(game.rules, ())})
        for seat, place in enumerate(board["seats"]):
            held = game.hands[seat][: self.order[:dealt].count(seat)]
            place["cards"] = faces(held if seat == 0 or face_up else [None] * len(held))
            place["places"], place["turn"] = game.rules.hand_size, False
            place["tags"] = [say("table.tags.starter")] * (seat == game.starter)
            if held:
                place["note"] = say("explore.deal.held", count=len(held))
            if dealt and not finished and self.order[dealt - 1] == seat:
                place["lit"], place["cards"][-1]["mark"] = True, "new"
        return board


@dataclass
class DealState:
    players: int
    starter: int
    step: Count


class DealExplorer(Presenter):
    """`value` is the step on show: 0 for the full pack, then one for each card, and last the opening of play."""

    kind: ClassVar[str] = "deal"
    can_be_prepared = True
    state: DealState

    def __init__(self, game: Game, id: str | None) -> None:
        super().__init__(id)
        self.state, self.origin = DealState(game.players, game.starter, 0), spell_table(game)
        self._dealing, self._seed, self._running = Dealing(game), game.seed, False
        self._voice = voice_at(game)

    @property
    def value(self) -> int:
        return self.state.step

    def current_game(self) -> Game:
        return self._dealing.game

    @property
    def _last_step(self) -> int:
        return len(self._dealing.order) + 1

    def resume(self) -> None:
        self._dealing = Dealing(open_round(self._dealing.game.name, self.state.players, self.state.starter, self._seed))
        if self.state.step > self._last_step:
            raise ValueError("The deal has no such step.")

    def draw(self) -> Scene:
        dealing, step, last = self._dealing, self.state.step, self._last_step
        prompt, board = self._opening_discard() if step == last and dealing.extra else self._card_dealt()
        run = "pause" if self._running else "again" if step == last else "run"
        actions = [
            Button(name="back", label=say("explore.back"), off=not step, clicker="back"),
            Button(name="next", label=say("explore.deal.next"), look="main", clicker="forward", off=step == last),
            Button(name="run", label=say(f"explore.deal.{run}")),
        ]
        scene = Scene(label=say("explore.label"), prompt=tell(prompt), board=board, actions=actions)
        scene["panels"] = [self._settings()]
        if self._running:
            scene["busy"] = _CARD_PAUSE * (4 if step == last - 1 else 1)
        return with_names(scene, self._voice)

    def _card_dealt(self) -> tuple[Message, Board]:
        dealing, game, step, last = self._dealing, self._dealing.game, self.state.step, self._last_step
        stages = {
            0: "start",
            last - 1: "extra" if dealing.extra else "card",
            last: "turned_up" if game.layout else "finished",
        }
        prompt = game.rules.say(
            f"explore.deal.{stages.get(step, 'card')}",
            number=step,
            who=Seat(dealing.order[step - 1] if 0 < step < last else game.starter),
            card=game.state.layout,
            nth=say(f"explore.deal.nth.{game.rules.hand_size + 1}"),
        )
        return prompt, dealing.board(step)

    def _opening_discard(self) -> tuple[Message, Board]:
        """The starter, who was dealt an extra card, discards one."""
        game = self._dealing.game.copy()
        game.play(discard := make_bot("steady").choose(game.view(game.starter)))
        board = self._dealing.board(len(self._dealing.order))
        for seat, place in enumerate(board["seats"]):
            place["cards"] = faces(game.hands[0] if seat == 0 else [None] * len(game.hands[seat]))
            place["note"] = say("explore.deal.held", count=len(place["cards"]))
        board["layout"]["cards"] = faces(game.layout)
        mark(board["layout"]["cards"], discard.cards, "new")
        board["source"] = zone_of(game.starter)
        return game.rules.say("explore.deal.discard", who=Seat(game.starter), card=discard.cards), board

    def _settings(self) -> Panel:
        game, last = self._dealing.game, self._last_step
        stops: dict[int, Text] = {number: str(number) for number in range(last)}
        stops[last] = game.rules.say("explore.deal.with_discard" if self._dealing.extra else "explore.deal.last_stop")
        players = {count: str(count) for count in range(2, game.rules.most_players + 1)}
        starters = {seat: LEARNER.label(seat) for seat in range(game.players)}
        return Panel(
            controls=[
                choice("step", say("explore.deal.dealt"), self.state.step, stops, slider=True),
                choice("players", say("explore.deal.players"), game.players, players),
                choice("starter", say("explore.deal.starter"), game.starter, starters),
            ]
        )

    def _show(self, step: int, running: bool = False) -> None:
        self.state.step, self._running = step, running and step < self._last_step

    @on("next", "tick")
    def _forward(self, event: Event) -> None:
        self._show(self.state.step + 1, running=event.name == "tick")

    @on("back")
    def _back(self) -> None:
        self._show(self.state.step - 1)

    @on("step")
    def _jump(self, event: Event) -> None:
        self._show(event.number)

    @on("run")
    def _run_or_pause(self) -> None:
        self._show(self.state.step % self._last_step, running=not self._running)

    @on("players")
    def _set_players(self, event: Event) -> None:
        self._deal_again(event.number, min(self.state.starter, event.number - 1))

    @on("starter")
    def _set_starter(self, event: Event) -> None:
        self._deal_again(self.state.players, event.number)

    def _deal_again(self, players: int, starter: int) -> None:
        self.state, self._running = DealState(players, starter, 0), False
        self.resume()
