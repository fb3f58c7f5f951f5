"""The guided first game as a widget."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import ClassVar, Literal

from cardlab import CardlabError, Game, Move
from cardlab.bots import Bot
from cardlab.moves import CHALLENGE, PASS
from cardlab.rules.base import Rules
from cardlab.rules.register import make_rules
from cardlab.rules.rule_sets import STANDARD
from cardlab.text.messages import Message, Seat, dotted, say, seats, sentences
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.scene import Button, Event, Scene
from cardlab_widgets.core.scene.board import Board, Plaque
from cardlab_widgets.drawing.board import tell
from cardlab_widgets.drawing.moves import point_at
from cardlab_widgets.drawing.rule_sets import ChosenRules, add_rule_sets, choose_set, chosen_set
from cardlab_widgets.tables.bot_table import BotTable
from cardlab_widgets.tables.first_game.advice import tip_for, tip_to_try
from cardlab_widgets.tables.first_game.rounds import GAME, ROUNDS, SparringPartner, deal_next, is_stacked, open_game
from cardlab_widgets.tables.widget import TableWidget

_OTHER_ANSWER = {"pass": CHALLENGE, "challenge": PASS}


@dataclass
class FirstGameState:
    record: Game
    tried: set[Literal["challenge", "pass"]] = field(default_factory=set)  # answers to this call that were taken back

    def __post_init__(self) -> None:
        if not is_stacked(self.record):
            raise ValueError("These are not the stacked rounds.")


class SparringTable(BotTable):
    def bot(self, seat: int) -> Bot:
        return SparringPartner()


class FirstGame(TableWidget):
    """Three short stacked rounds of Chinese 51, with advice, under the learner's chosen rules. Any legal move will do.

    It is done once the third round is over. `value` is the game's record.
    """

    kind: ClassVar[str] = "first-game"
    counts: ClassVar[bool] = True
    traits = ("no-done-mark",)
    remembers = (ChosenRules,)
    follows_profile = True
    state: FirstGameState

    def __init__(self, id: str = "first-game") -> None:
        super().__init__(id)
        self.state = FirstGameState(open_game(self._chosen_rules()))
        self.resume()

    def resume(self) -> None:
        self.table = SparringTable(self, self.state.record, {1: "beginner", 2: "beginner"})

    def show(self, game: Game) -> None:
        raise CardlabError(say("errors.author.fixed_game"))

    def game_changed(self) -> None:
        self.done |= self._is_over

    @property
    def _is_over(self) -> bool:
        return self.game.round == len(ROUNDS) and self.game.result is not None

    @property
    def _has_begun(self) -> bool:
        return self.game.round > 1 or bool(self.game.rounds[0].events)

    def _chosen_rules(self) -> Rules:
        rules = make_rules(GAME, {})
        return rules.with_rule_set(chosen_set(self.profile, rules) or STANDARD)

    def _answer(self) -> tuple[int, Move] | None:
        """How many of this round's moves came before the learner's answer to a call, and that answer."""
        for place, (before, after) in enumerate(pairwise(self.game.rounds[-1].states)):
            if before.phase == "answer" and before.seat == 0 and after.event:
                return place, after.event.move
        return None

    # Drawing

    def draw(self) -> Scene:
        game = self.game
        scene = self.table.draw_round(self._ways_on())
        scene["label"] = say("first_game.label", number=game.round, rounds=len(ROUNDS))
        scene["teaches"] = say("first_game.teaches")
        if game.result:
            scene["prompt"] = self._verdict()
            scene.pop("log", None)  # the table tells the ending
        elif not (game.to_move == 0 and "busy" in scene):  # or the table is making a move that cannot matter
            self._advise(scene)
        scene["tools"] = [*scene.get("tools", ()), *self._tools()]
        if self._is_over:
            self._announce_winner(scene["board"])
        for place in scene["board"]["seats"] if self._has_begun else ():
            place.pop("motto", None)  # after a reload, a greeting would cover the cards
        add_rule_sets(scene, game.rules, self._chosen_rules() if self._has_begun else None)
        return scene

    def _advise(self, scene: Scene) -> None:
        view, tried = self.game.view(0), self.state.tried
        is_second_try = len(tried) == 1 and view.phase == "answer" and view.legal_moves
        if not (tip := tip_to_try(view, _OTHER_ANSWER[min(tried)]) if is_second_try else tip_for(view)):
            return
        scene["prompt"] = tell(tip.words)
        if tip.move and self.game.round == 1:  # later rounds leave the learner to find the cards
            point_at(tip.move, scene)

    def _verdict(self) -> Message:
        game, result = self.game, self.game.result
        assert result is not None
        points, answer = result.points[0], self._answer()
        if game.state.ender == 0 and result.reason == "fifty-one":
            key = "best"
        elif game.state.challengers and 0 in (game.state.ender, *game.state.challengers):
            key = "won" if points else "lost"
        else:
            key = ("passed" if answer else "own") if points else "nothing"
        told = [game.rules.say(f"first_game.round.{key}", points=points)]
        if other := self._untried_answer():
            told.append(say(f"first_game.round.what_if_{other.kind}"))
        if self._is_over:
            top, leaders = max(game.totals), self._leaders()
            key = "shared" if len(leaders) > 1 else "won" if leaders == [0] else "lost"
            told.append(say(f"first_game.end.{key}", who=seats(leaders), total=top))
        return tell(sentences(told))

    def _leaders(self) -> list[int]:
        return [seat for seat, total in enumerate(self.game.totals) if total == max(self.game.totals)]

    def _announce_winner(self, board: Board) -> None:
        """Three rounds do not reach the target, so the engine names no winner."""
        winner, *level = self._leaders()
        if level:
            return
        caption = dotted([board["plaque"]["headline"], board["plaque"]["caption"]])
        headline = tell(self.game.rules.say("reveal.game_won", who=Seat(winner)))
        board["plaque"] = Plaque(look="lost" if winner else "won", headline=headline, caption=caption)
        for place in board["seats"]:
            if place["seat"] == winner:
                place["look"] = "glad"
            elif place.get("look") == "glad":
                del place["look"]

    def _untried_answer(self) -> Move | None:
        """A mixed hand scores 0 either way, so it has nothing to try."""
        answer = self._answer()
        if not (answer and self.game.rules.value(self.game.state.hands[0])):
            return None
        other = _OTHER_ANSWER[answer[1].kind]
        return None if other.kind in self.state.tried else other

    def _ways_on(self) -> list[Button]:
        buttons = []
        if other := self._untried_answer():
            buttons.append(Button(name="answer-again", label=say(f"first_game.try_{other.kind}"), look="main"))
        if self.game.round < len(ROUNDS):
            buttons.append(Button(name="deal", label=say("table.next_round")))
            buttons[0]["look"] = "main"
        return buttons

    def _tools(self) -> list[Button]:
        game, tools = self.game, []
        if game.result:
            tools.append(Button(name="retry", label=say("first_game.retry"), role="restart"))
        if (chosen := self._chosen_rules()) != game.rules:
            short = chosen.rule_set_words(chosen.rule_set or STANDARD, "short")
            tools.append(Button(name="restart", label=say("first_game.restart_with", short=short)))
        elif self._is_over:
            tools.append(Button(name="restart", label=say("first_game.restart")))
        return tools

    # Events

    def _put_on_table(self, state: FirstGameState) -> None:
        self.state = state
        self.resume()

    def note_profile(self) -> None:
        if not self._has_begun and self._chosen_rules() != self.game.rules:
            self._put_on_table(FirstGameState(open_game(self._chosen_rules())))

    @on("rule-set")
    def _choose_rules(self, event: Event) -> None:
        choose_set(self.profile, self.game.rules, str(event.value))
        self.note_profile()

    @on("deal")
    def _deal(self) -> None:
        deal_next(self.game)
        self.state.tried = set()

    @on("answer-again")
    def _take_answer_back(self) -> None:
        answer = self._answer()
        assert answer is not None
        given: Literal["challenge", "pass"] = "pass" if answer[1] == PASS else "challenge"
        self._put_on_table(FirstGameState(self.game.wound_back(self.game.round, answer[0]), self.state.tried | {given}))

    @on("retry")
    def _retry_round(self) -> None:
        self._put_on_table(FirstGameState(self.game.wound_back(self.game.round, 0)))
        self.deals += 1

    @on("restart")
    def _restart_game(self) -> None:
        self._put_on_table(FirstGameState(open_game(self._chosen_rules())))
        self.deals += 1
