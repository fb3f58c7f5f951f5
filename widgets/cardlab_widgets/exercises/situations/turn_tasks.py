"""Tasks about a turn. Every answer and every reason comes from trying the moves on the engine."""

from collections.abc import Sequence

from cardlab import Game, Move
from cardlab.cards import Cards, without
from cardlab.errors import error, whole_number
from cardlab.state import MoveMade
from cardlab.teaching.mistakes import Slip, reasons
from cardlab.text.messages import Seat, Text, say, sentences
from cardlab_widgets.drawing.board import LEARNER, tell_result, tell_story
from cardlab_widgets.exercises.learning.clues import Clues, result_clues, turn_clues
from cardlab_widgets.exercises.situations.on_table import OnTable
from cardlab_widgets.exercises.tasks.attempt import idle_move
from cardlab_widgets.exercises.tasks.choice_question import AnswerChoice, ChoiceQuestion
from cardlab_widgets.exercises.tasks.goal import Goal
from cardlab_widgets.exercises.tasks.move_task import MoveTask
from cardlab_widgets.exercises.tasks.questions import CardQuestion, NumberQuestion, QuestionSetup

_MISCOUNT = 3  # how far out a hasty count of a hand may be
_MOST_TURNS = 3  # the search for a solution grows about thirtyfold with each


class TurnTasks(OnTable):
    def move(self, goal: Goal, turns: int = 1, guide: bool = False) -> MoveTask:
        """Meet the goal within so many turns."""
        story = list(self.story)
        if whole_number("turns", turns, 1, _MOST_TURNS) > 1:
            story.append(self.game.rules.say(f"tasks.others_{idle_move(self.game.rules).kind}"))
        return MoveTask(self.game, goal, self.board, turns=turns, guide=guide, story=story)

    def allowed(self, moves: Sequence[str] = ()) -> ChoiceQuestion:
        """Which of these moves are allowed? With none given, which kinds of move?"""
        game, state = self.game, self.game.state
        if game.to_move != 0:
            raise error("author.not_your_move")
        if moves:
            options = list(dict.fromkeys(Move.parse(move, state.hand, state.layout) for move in moves))
            labels = [self._label(move) for move in options]
        else:
            examples = {move.kind: move for move in game.legal_moves()}
            kinds = ("discard",) * (state.phase == "discard") + game.rules.turn_kinds(len(game.stock))
            if state.phase == "turn" and not game.layout and "discard" in game.rules.kinds:
                kinds += ("discard",)  # other games open with one
            options = [examples.get(kind, Move(kind)) for kind in kinds]
            labels = [self._label(Move(kind)) for kind in kinds]
        choices, clues = [], [*turn_clues(game)]
        for label, move in zip(labels, options, strict=True):
            if refusal := game.rules.refusal(state, move):
                clues.append(refusal.rule)
                fault = self._say("allowed.refused", move=label, reason=refusal)
                from_nothing = not moves and not game.layout and move.kind in ("take", "swap")
                choices.append(AnswerChoice(label, fault, tempting=not from_nothing))
            else:
                choices.append(
                    AnswerChoice(label, None, self._say(f"allowed.missed.{move.kind}", size=len(game.layout)))
                )
        working = [choice.fault for choice in choices if choice.fault]
        if len(working) == len(choices):
            raise error("author.none_allowed")
        return ChoiceQuestion(self._turn_setup("allowed", working), choices, several=True).about(
            game.rules, "allowed", *clues
        )

    def what_next(self, moves: Sequence[str]) -> ChoiceQuestion:
        """What happens after these moves?"""
        setup, game, _ = self._suppose("next", moves)
        state, rules = game.state, game.rules
        truth = "ends" if state.result else "declare" if state.phase == "declare" else "passes"
        follower = Seat(state.seat if truth == "passes" else self.game.state.next_seat())
        facts: dict[str, object] = {"who": follower, "value": rules.value(state.hands[0])}
        setup.working = tell_result(game.view(0)) or [self._say(f"next.facts.{truth}", **facts)]
        nudge = self._why_it_ends(state.result.reason) if state.result else self._say(f"next.nudges.{truth}")
        faults = {}
        if rules.way_out:  # once the round is over, there is no next lap to wait for
            facts["way_out"] = self._say(f"next.ways_out.{rules.way_out}")
            faults["call"] = nudge if state.result else self._say("next.faults.call", **facts)
        if "declare" in rules.kinds:
            faults["declare"] = self._say("next.faults.declare", **facts)
        faults |= {"passes": nudge, "ends": nudge}
        tempting = _tempting_next(game)
        choices = [
            AnswerChoice(
                self._say(f"next.options.{option}", **facts),
                None if option == truth else fault,
                tempting=tempting[option],
            )
            for option, fault in faults.items()
        ]
        return ChoiceQuestion(setup, choices).about(rules, "next", *result_clues(game))

    def last_lap(self) -> ChoiceQuestion:
        """After a knock, who still gets a turn?"""
        state, players = self.game.state, self.game.players
        knocker = state.ender
        if knocker is None or state.phase not in ("turn", "discard"):
            raise error("author.no_last_lap")
        to_play = [(state.seat + step) % players for step in range((knocker - state.seat) % players)]
        choices = []
        for seat in state.playing:
            fault = self._say("last_lap.knocker" if seat == knocker else "last_lap.had_it")
            choices.append(
                AnswerChoice(LEARNER.label(seat), None if seat in to_play else fault, self._say("last_lap.missed"))
            )
        setup = self._turn_setup("last_lap", [self._say("last_lap.working")])
        return ChoiceQuestion(setup, choices, several=True).about(self.game.rules, "last-lap")

    def layout_size(self, moves: Sequence[str]) -> NumberQuestion:
        """How many cards will the layout hold after these moves?"""
        setup, game, events = self._suppose_layout("layout_size", moves)
        rules, before, changes = game.rules, len(self.game.layout), [_change(event) for event in events]
        slips: list[Slip] = []
        if "sweep" in changes:
            grown = before + changes.count("discard")
            slips += [(grown, "layout_grows"), (rules.layout_places, "layout_stays_five"), (0, "discard_begins")]
        elif "discard" in changes:
            slips.append((before, "discard_joins"))
            if rules.draw_sweeps(rules.pack[: rules.layout_places]):
                slips += [(0, "early_sweep"), (1, "early_sweep")]
        elif set(changes) - {""} in ({"take"}, {"swap"}, {"take", "swap"}):
            slips += [(0, "put_down_stays"), (before - 1, "put_down_stays"), (before + 1, "trade_is_even")]
        task = NumberQuestion(setup, len(game.layout), reasons(rules, slips), "cards")
        return task.about(rules, "layout", *self._rules_of(events))

    def layout_cards(self, moves: Sequence[str]) -> CardQuestion:
        """Which of the cards in sight will be in the layout after these moves?"""
        setup, game, events = self._suppose_layout("layout_cards", moves)
        before = self.game.state
        solution = tuple(card for card in game.layout if card in before.hands[0] + before.layout)
        if not solution:
            raise error("author.nothing_to_pick")
        fates = {card: "picked_up" for event in events for card in event.gained}
        for event in events:
            fates |= dict.fromkeys(event.swept, "swept" if _change(event) == "sweep" else "replaced")

        def judge(picked: Cards) -> Text | None:
            for card in without(picked, solution):
                return self._say(f"layout_cards.{fates.get(card, 'kept')}", card=card)
            for card in without(solution, picked):
                stays = card in before.layout and card not in fates
                return self._say("layout_cards.stays" if stays else "layout_cards.arrives")
            return None

        task = CardQuestion(setup, solution, ("hand", "layout"), judge)
        return task.about(game.rules, "layout", *self._rules_of(events))

    def _rules_of(self, events: Sequence[MoveMade]) -> Clues:
        return [event.describe().about(self.game.rules).rule for event in events]

    def _turn_setup(self, key: str, working: list[Text]) -> QuestionSetup:
        prompt, hint = self._say(f"{key}.ask"), self._say(f"{key}.hint")
        return QuestionSetup(prompt, hint, self.board(), working, [], list(self.story), self.game)

    def _suppose(self, key: str, moves: Sequence[str]) -> tuple[QuestionSetup, Game, list[MoveMade]]:
        """A question that tells of some moves, and plays them once it is answered. Also the game after them."""
        if not moves:
            raise error("author.no_moves")
        setup, game, events = self._turn_setup(key, []), self.game.copy(), []
        for move in moves:
            began_turn = game.state.phase == "turn"
            game.play(move)
            assert game.state.event is not None
            events.append(game.state.event)
            setup.frames.append(self.board(game, moved=True))
        if not (events[-1].move.cards or (began_turn and events[-1].move.kind == "pass")):
            raise error("author.turn_unfinished")
        # A sweep is not mentioned, because the learner has to foresee it.
        told = tell_story([seen._replace(swept=()) for event in events if (seen := event.seen_by(0))], game.rules)
        setup.story.append(self._say("suppose", moves=sentences(told)))
        return setup, game, events

    def _suppose_layout(self, key: str, moves: Sequence[str]) -> tuple[QuestionSetup, Game, list[MoveMade]]:
        if self.game.rules.layout_places == 1:
            raise error("author.not_in_game", what=say("table.layout"), game=self.game.rules.title)
        setup, game, events = self._suppose(key, moves)
        changes = [change for change in dict.fromkeys(map(_change, events)) if change]
        setup.working = [self._say(f"layout_rules.{change}") for change in changes]
        setup.working.append(self._say("layout_rules.now", cards=game.layout, count=len(game.layout)))
        return setup, game, events

    def _why_it_ends(self, reason: str) -> Text:
        known = reason in ("empty-stock", "stalled", "thirty-one", "knocked")
        return self._say(f"next.ends.{reason if known else 'other'}", stock_out=self._say("stock_out"))

    def _label(self, move: Move) -> Text:
        rules = self.game.rules
        if move.kind not in rules.kinds or (move.kind == "swap" and len(move.cards) not in (0, 2)):
            raise error("unreadable_move", text=repr(str(move)))
        if not move.cards:
            return rules.say(f"table.moves.{move.kind}")
        given, gained = (move.cards[:1], move.cards[1:]) if move.kind == "swap" else (move.cards, ())
        return self._say(f"allowed.labels.{move.kind}", given=given, gained=gained)


def _tempting_next(game: Game) -> dict[str, bool]:
    """What someone might expect after the turn that has just been played."""
    rules, hand, best = game.rules, game.state.hands[0], game.rules.best_value
    value, all_added = rules.value(hand), sum(rules.points(card) for card in hand)
    looks_best = value >= best - _MISCOUNT or all_added == best
    return {
        "call": bool(value) or looks_best,
        "declare": looks_best,
        "passes": True,
        "ends": looks_best or len(game.stock) <= 1 or game.state.ender is not None,
    }


def _change(event: MoveMade) -> str:
    """What a move did to the layout, as a key under `questions.layout_rules`. It is "" for nothing worth saying."""
    if event.swept:
        return "sweep" if event.move.kind == "draw" else "replace"
    return event.move.kind if event.move.cards else ""
