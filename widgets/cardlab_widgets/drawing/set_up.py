"""Choosing a game for the people who are there: what Play, the sandbox and the referee all begin with."""

from collections.abc import Callable

from cardlab.names import check_names
from cardlab.rules.base import Rules
from cardlab.rules.options import OptionSpec
from cardlab.rules.register import GAMES, make_rules
from cardlab.text.messages import Message, as_recorded, say, sentences
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.scene import Control, Event, Panel, box, choice, switch


def house_rule_controls(rules: Rules, wanted: Callable[[OptionSpec], bool] = lambda spec: True) -> list[Control]:
    """A control for each option but the game's length. Switches come first."""
    controls = []
    for name, spec in rules.option_specs().items():
        if name != rules.length and wanted(spec):
            label, value = rules.option_label(name), rules.options()[name]
            numbers = {number: str(number) if number else say("table.play.off") for number in (*spec.usual, value)}
            controls.append(switch(name, label, value) if type(value) is bool else choice(name, label, value, numbers))
    return sorted(controls, key=lambda control: control["kind"] != "switch")


class SetUp(HandlesEvents):
    """How many are playing, their names, the game and its options. Each game remembers its own options.

    It lists every registered game that is `offered`, and calls `on_switch` when another game has been chosen.
    """

    def __init__(
        self,
        rules: Rules,
        players: int,
        offered: Callable[[Rules], bool] = lambda rules: True,
        on_switch: Callable[[], None] = lambda: None,
    ) -> None:
        self.rules, self.players = rules, rules.check_players(players)
        self.typed = [""] * players  # the names, including those of seats that have since been taken away
        self._offered, self._on_switch = offered, on_switch
        self._others: dict[str, Rules] = {}

    def take_names(self, names: list[str]) -> None:
        self.typed[: len(names)] = names

    def names(self) -> list[str]:
        """The names as typed, with a default for each blank. Raises CardlabError if they will not do."""
        labels = [self.typed[seat].strip() or self.default_name(seat) for seat in range(self.players)]
        return list(check_names(list(map(as_recorded, labels)), self.players))

    @staticmethod
    def default_name(seat: int) -> Message:
        return say("table.play.player", number=seat + 1)

    def opening_rules(self, name: str) -> Rules:
        """The options that a game has when it is first chosen."""
        return make_rules(name, {})

    def _games(self) -> list[Rules]:
        return [rules for game in GAMES.values() if self._offered(rules := game())]

    # Drawing

    def name_box(self, seat: int) -> Control:
        return box(f"name-{seat}", self.default_name(seat), self.typed[seat])

    def game_panel(self) -> Panel:
        offered = self._games()
        counts = {count: str(count) for count in range(2, max(rules.most_players for rules in offered) + 1)}
        games = choice("game", say("table.play.game"), self.rules.name, {rules.name: rules.title for rules in offered})
        notes = [self.rules.say("blurb")] if self.rules.entry("blurb") else []
        for option, rules in zip(games["options"], offered, strict=True):
            if self.players > rules.most_players:
                option["off"] = True
                notes.append(say("table.play.seats_only", game=rules.title, most=rules.most_players))
        players = choice("players", say("table.play.players"), self.players, counts)
        return Panel(controls=[players, games], note=sentences(notes))

    def length_control(self) -> Control:
        name = self.rules.length
        lengths = {length: self.rules.length_label(length) for length in self.rules.option_specs()[name].usual}
        value = self.rules.options()[name]
        lengths.setdefault(value, str(value))  # the cell may have asked for something else
        return choice(name, self.rules.say("table.play.length"), value, lengths)

    # Events

    def act(self, event: Event) -> bool:
        """An option's control has the option's name, so its handler cannot be declared in advance."""
        if event.name not in self.rules.options():
            return super().act(event)
        self.rules = make_rules(self.rules.name, self.rules.options() | {event.name: event.value})
        return True

    @on("name-*")
    def _type_name(self, event: Event) -> None:
        self.typed[int(event.suffix)] = str(event.value)

    @on("game")
    def _choose_game(self, event: Event) -> None:
        self._switch_to(str(event.value))

    @on("players")
    def _count_players(self, event: Event) -> None:
        self.players = event.number
        self.typed += [""] * (self.players - len(self.typed))
        if self.players > self.rules.most_players:
            self._switch_to(next(rules.name for rules in self._games() if self.players <= rules.most_players))

    def _switch_to(self, name: str) -> None:
        if name != self.rules.name:
            self._others[self.rules.name] = self.rules
            self.rules = self._others.get(name) or self.opening_rules(name)
            self._on_switch()
