"""Tasks about a finished round. Every answer comes from the engine's result."""

from cardlab.errors import error, whole_number
from cardlab.result import Result
from cardlab.teaching.mistakes import mistakes_in_score
from cardlab.text.messages import Seat, Text, say, seats
from cardlab_widgets.drawing.board import LEARNER, draw_board, tell, tell_result
from cardlab_widgets.drawing.reveal import add_scoring
from cardlab_widgets.exercises.learning.clues import Clues, result_clues
from cardlab_widgets.exercises.situations.on_table import OnTable
from cardlab_widgets.exercises.tasks.choice_question import AnswerChoice, ChoiceQuestion
from cardlab_widgets.exercises.tasks.questions import NumberQuestion, QuestionSetup


class ResultTasks(OnTable):
    """Where a task takes `values`, False hides the hands' values, so that the learner has to count them."""

    # In a game for points

    def points(self, seat: int, values: bool = True) -> NumberQuestion:
        """What does `seat` score?"""
        game, result = self.game, self._result(lives=False)
        hand = game.state.hands[whole_number("seat", seat, 0, game.players - 1)]
        mistakes = mistakes_in_score(game)
        # If nobody went out, the hand's value is the answer, so it is never shown.
        values = values and game.state.ender is not None
        setup = self._showdown_setup("points", mistakes.hint(seat), values, self.totals, seat)
        if result.ran_out and hand:
            count = game.rules.explain_worth(hand, "empty-stock")
            setup.working.insert(1, self._say("points.counted", who=Seat(seat), count=count))
        wrong = mistakes.wrong_numbers(seat) if hand else {}
        task = NumberQuestion(setup, result.points[seat], wrong, "points", "−" if mistakes.below_zero else "")
        return task.about(game.rules, "points", *result_clues(game, seat))

    def winner(self) -> ChoiceQuestion:
        """Who wins the contest after a call, or comes out on top after a knock?"""
        values, mistakes = self._result().values, mistakes_in_score(self.game)
        winner, key = mistakes.winner(), mistakes.winner_key
        if not key:
            raise error("author.not_in_game", what="choose_winner", game=self.game.rules.title)
        if winner is None:
            raise error("author.no_contest")
        state, choices = self.game.state, []
        # A seat might be taken for the winner if it is in the contest, or if its hand looks good enough.
        enough = values[winner] if state.challengers or state.ender is None else values[state.ender]
        rivals = {seat for seat in state.playing if seat in (state.ender, *state.challengers) or values[seat] >= enough}
        rivals.add(max((seat for seat in state.playing if seat != winner), key=values.__getitem__))
        for seat in state.playing:
            fault = None if seat == winner else tell(mistakes.why(seat))
            choices.append(AnswerChoice(LEARNER.label(seat), fault, tempting=seat in rivals))
        tied = sum(values[seat] == values[winner] for seat in state.playing) > 1
        choices.append(AnswerChoice(self._say("winner.shared"), self._say(f"{key}.never_shared"), tempting=tied))
        task = ChoiceQuestion(self._showdown_setup(key, self._say(f"{key}.hint"), True, self.totals), choices)
        upset = "best-hand-loses" if values[winner] < max(values) else None
        return task.about(self.game.rules, "points", upset, *result_clues(self.game, winner))

    def outcome(self) -> ChoiceQuestion:
        """Is the game won, tied or still going?"""
        points, game, target = self._result(lives=False).points, self.game, self._length
        standing, totals = game.standing, game.totals
        top = max(totals[seat] for seat in game.state.playing)
        needed = min(totals) if game.rounds[-1].standing.playoff else target  # a play-off has no target
        reached = [seat for seat in game.state.playing if totals[seat] >= needed]
        leaders = [seat for seat in game.state.playing if totals[seat] == top]
        led_before = max(game.state.playing, key=lambda seat: totals[seat] - points[seat])
        choices = []
        for seat in game.state.playing:
            why = "short" if totals[seat] < needed else "lower" if totals[seat] < top else "shared"
            fault = self._say(f"outcome.{why}", who=Seat(seat), total=totals[seat], target=target)
            wins, tempting = self._say("outcome.wins", who=Seat(seat)), seat in (*reached, *leaders, led_before)
            choices.append(AnswerChoice(wins, None if seat == standing.winner else fault, tempting=tempting))
        tied = standing.playoff and standing.winner is None
        no_playoff = self._say("outcome.not_shared" if standing.playoff else "outcome.too_soon", target=target)
        close = len(reached) > 1 or len(leaders) > 1
        choices.append(AnswerChoice(self._say("outcome.playoff"), None if tied else no_playoff, tempting=close))
        over = self._say("outcome.reached", target=target) if standing.playoff else None
        choices.append(AnswerChoice(self._say("outcome.goes_on"), over))
        return ChoiceQuestion(self._totals_setup("outcome"), choices).about(game.rules, "standing", *self._standing())

    # In a game for lives

    def losers(self, values: bool = True) -> ChoiceQuestion:
        """Who loses a life?"""
        points, mistakes = self._result(lives=True).points, mistakes_in_score(self.game)
        whys = {seat: tell(mistakes.why(seat)) for seat in self.game.state.playing}
        choices = [AnswerChoice(LEARNER.label(seat), None if points[seat] else why, why) for seat, why in whys.items()]
        somebody = self._say("losers.somebody") if any(points) else None
        held = sorted(self._result().values[seat] for seat in whys)
        in_doubt = held[0] == held[1] or self._result().reason != "knocked"  # after a tie, or an unusual ending
        choices.append(AnswerChoice(self._say("losers.nobody"), somebody, self._say("losers.missed_nobody"), in_doubt))
        setup = self._showdown_setup("losers", mistakes.hint(0), values, self.totals)
        return ChoiceQuestion(setup, choices, several=True).about(self.game.rules, "lives", *result_clues(self.game))

    def lives_left(self, seat: int) -> NumberQuestion | ChoiceQuestion:
        """How many lives has `seat` left? Where lives are places on a bus, which place is it in?"""
        game, result = self.game, self._result(lives=True)
        left, places = game.totals[whole_number("seat", seat, 0, game.players - 1)], game.rules.bus_places
        key, mistakes = "stop" if places else "lives", mistakes_in_score(game)
        setup = self._showdown_setup(key, self._say(f"{key}.hint"), values=True, totals=True, seat=seat)
        if not result.points[seat]:
            setup.working.append(self._say("lives.unchanged", who=Seat(seat)))
        wrong = mistakes.wrong_numbers(seat)
        if not places:
            return NumberQuestion(setup, left, wrong, "lives").about(game.rules, "lives", *result_clues(game))
        choices = []
        for lives in range(places, -1, -1):
            fault = tell(wrong.get(lives) or mistakes.why(seat))
            place = say(f"table.bus.places.{places - lives}")
            tempting = abs(lives - game.state.totals[seat]) <= 1  # staying put, or one step either way
            choices.append(AnswerChoice(place, None if lives == left else fault, tempting=tempting))
        return ChoiceQuestion(setup, choices).about(game.rules, "lives", "bus", *result_clues(game))

    # In any game

    def next_players(self) -> ChoiceQuestion:
        """Who is dealt into the next round?"""
        self._result()
        standing = self.game.standing
        if standing.winner is not None:
            raise error("author.no_next_round")
        missed = self._say("players.missed_tied" if standing.playoff else "players.missed_all")
        choices = []
        for seat, total in enumerate(standing.totals):
            fault = self._say("players.out", who=seats([seat]), total=total)
            choices.append(AnswerChoice(LEARNER.label(seat), None if seat in standing.playing else fault, missed))
        task = ChoiceQuestion(self._totals_setup("players"), choices, several=True)
        return task.about(self.game.rules, "standing", *self._standing())

    def _standing(self) -> Clues:
        game = self.game
        return ["play-off" if game.rounds[-1].standing.playoff else game.rules.explain_standing(game.standing).rule]

    def _result(self, lives: bool | None = None) -> Result:
        """Refuse a round that is not over. With `lives` given, also refuse the wrong kind of game."""
        result, rules = self.game.result, self.game.rules
        if result is None:
            raise error("author.round_not_over")
        if lives is not None and lives != bool(rules.starting_lives):
            raise error("author.needs_lives" if lives else "author.needs_target", game=rules.title)
        return result

    @property
    def _length(self) -> int:
        return int(self.game.rules.options()[self.game.rules.length])

    def _showdown_setup(
        self, key: str, hint: Text, values: bool, totals: bool, seat: int | None = None
    ) -> QuestionSetup:
        """Every hand is on show, with any `seat` that is asked about lit. The points appear after the answer."""
        view, result = self.game.view(0), self._result()
        before = draw_board(view, steps=0, values=values, totals=totals, middle=result.ran_out, moved=False)
        after = draw_board(view, totals=totals, middle=result.ran_out, moved=False)
        add_scoring(after, view, count=not values)
        if seat is not None:
            before["seats"][seat]["lit"] = True
        story = [*self.story, self._say("stock_out")] if result.reason == "empty-stock" else self.story
        prompt = self._say(f"{key}.ask", who=Seat(seat or 0))
        return QuestionSetup(prompt, hint, before, tell_result(view), [after], story, self.game)

    def _totals_setup(self, key: str) -> QuestionSetup:
        """The points are on show beside the old totals. The new totals appear after the answer."""
        game, view, result = self.game, self.game.view(0), self._result()
        before, after = (
            draw_board(view, steps=steps, values=False, totals=True, middle=False, moved=False)
            for steps in (len(result.steps) + 1, None)
        )
        working: list[Text] = []
        for seat in game.state.playing:
            total, points = game.totals[seat], result.points[seat]
            sum_key = "taking" if points < 0 else "adding"
            working.append(self._say(sum_key, who=Seat(seat), before=total - points, points=abs(points), total=total))
        working.append(tell(game.rules.explain_standing(game.standing)))
        story: list[Text] = [self._say("playoff_round")] if game.rounds[-1].standing.playoff else []
        prompt, hint = self._say(f"{key}.ask", target=self._length), self._say(f"{key}.hint")
        return QuestionSetup(prompt, hint, before, working, [after], [*story, self._say("tally")], game)
