"""Bots with characters, playing round after round."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardlab import Game
from cardlab.bitmasks import CARD, cards_of
from cardlab.bots import make_bot
from cardlab.chance import Chance
from cardlab.errors import error, whole_number
from cardlab.names import check_names
from cardlab.rules.base import Rules
from cardlab.rules.register import make_rules
from cardlab.simulation.fixture import STALL_LIMIT
from cardlab.strategy.rollout import World, rollout_of
from cardlab.strategy.style import Style
from cardlab.strategy.utility import lead_of
from cardlab.text.messages import PlayerName, Text, Voice, say
from cardlab_widgets.core.scene.board import Board
from cardlab_widgets.drawing.board import draw_board, tell_result
from cardlab_widgets.exercises.tasks.exercise import Exercise
from cardlab_widgets.odds.bet import Bet
from cardlab_widgets.odds.experiment import Experiment
from cardlab_widgets.odds.hidden import describe_bot

_HIGHEST_THRESHOLD = 51  # in any game. One above the game's best hand means that hand.


def deal_among(rules: Rules, styles: Sequence[Style], chance: Chance) -> World:
    """A fresh deal for bots of these styles, with any of them starting."""
    return rollout_of(rules).deal(chance, styles, chance.between(0, len(styles) - 1))


def game_from(rules: Rules, world: World, stock: list[int]) -> Game:
    """A real game, with the same cards as a rollout's world."""
    hands, cards = [cards_of(hand) for hand in world.hands], [CARD[card] for card in stock]
    return Game.position(
        rules.name, hands, layout=cards_of(world.layout), stock=cards, to_move=world.seat, seed=0, **rules.options()
    )


class _Rounds(Experiment):
    trials_are = "rounds"
    trials_in_a_tick = 150

    def __init__(self, rules: Rules, styles: dict[str, Style]) -> None:
        self._rules, self._styles, self.arms = rules, list(styles.values()), list(map(PlayerName, styles))
        self.subject = [rules.name, *self._styles]
        self.lowest_wins = rules.starting_lives > 0
        self.measure, kind = ("chance", "lives") if self.lowest_wins else ("points", "points")
        self.prompt, self.hint, self.title = (say(f"odds.match.{kind}.{part}") for part in ("ask", "hint", "title"))
        challenges = any(style.challenge_at != style.call_at for style in self._styles)
        self.story = [describe_bot(rules, PlayerName(name), style, challenges) for name, style in styles.items()]
        self.working, self._voice = [say("odds.cannot_count")], Voice(self.arms, symbols=True)
        view = Game(rules.name, len(styles), seed=0, deck=rules.pack[::-1], starter=0).view(0)
        self.board = draw_board(view, self._voice, values=False, middle=False, steps=0)
        for seat in self.board["seats"]:
            seat.update({"cards": [{"card": None}] * rules.hand_size, "tags": [], "turn": False})

    def trial(self, chance: Chance) -> Sequence[float]:
        points = rollout_of(self._rules).play_out(deal_among(self._rules, self._styles, chance))
        return [
            gain < 0 if self.lowest_wins else lead_of(seat, points, len(points)) for seat, gain in enumerate(points)
        ]

    def illustrate(self, chance: Chance) -> tuple[Board, list[Text]]:
        """The same round again on the engine, which can explain it."""
        world, log = deal_among(self._rules, self._styles, chance), list[tuple[int, int]]()
        rollout_of(self._rules).play_out(world, None, log)
        drawn = [card for card, _ in log if card]
        game = game_from(self._rules, world, drawn + [card for card in world.stock if card not in drawn])
        while (seat := game.to_move) is not None:
            game.play(make_bot("steady", **self._styles[seat]._asdict()).choose(game.view(seat)))
        view = game.view(0)
        return draw_board(view, self._voice, middle=False, moved=False), tell_result(view, self._voice)


class Match:
    """Steady bots at one table. `bots` gives each name the value that it goes out from, where 0 is at once.

    In Chinese 51 it challenges from the same value, or from the second of a pair.
    """

    def __init__(
        self, bots: Mapping[str, int | tuple[int, int]], *, game: str = "chinese-51", **house_rules: Any
    ) -> None:
        self._rules = rules = make_rules(game, {"stall_limit": STALL_LIMIT} | house_rules)
        rollout_of(rules)  # a game without one is refused here
        if not isinstance(bots, Mapping):
            raise error("author.match", value=repr(bots))
        self._styles: dict[str, Style] = {}
        for name, given in zip(check_names(list(bots), rules.check_players(len(bots))), bots.values(), strict=True):
            pair = given if isinstance(given, tuple) and len(given) == 2 else (given, given)
            call_at, challenge_at = (whole_number(name, least, 0, _HIGHEST_THRESHOLD) for least in pair)
            self._styles[name] = Style(call_at, challenge_at)

    def __repr__(self) -> str:
        return f"<Match of {', '.join(self._styles)}>"

    def bet_winner(self, id: str, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """Who does best, over many rounds?"""
        return Exercise(id, Bet(_Rounds(self._rules, self._styles)), hint, ask)
