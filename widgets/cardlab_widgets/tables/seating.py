"""Play's set-up screen: the game, and who plays each seat."""

from collections.abc import Mapping
from typing import Any

from cardlab import CardlabError, Game
from cardlab.bots import LADDER
from cardlab.rules.base import Rules
from cardlab.rules.register import make_rules
from cardlab.text.messages import Text, Voice, as_recorded, say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.scene import Button, Event, Feedback, Panel, Scene, choice
from cardlab_widgets.core.scene.board import Board
from cardlab_widgets.drawing.board import BOT_NAMES, draw_board, layout_row, voice_for
from cardlab_widgets.drawing.set_up import SetUp, house_rule_controls
from cardlab_widgets.tables.cast import character_called, motto, rival_name
from cardlab_widgets.tables.levels import level_labels, playable_level

PERSON = "person"


def short_game(name: str) -> Rules:
    """The rules for a first try. Of a game for points, that is the shortest usual one with more than one round."""
    rules = make_rules(name, {})
    lengths = [length for length in rules.option_specs()[rules.length].usual if length and length > 1]
    return rules if rules.starting_lives or not lengths else make_rules(name, {rules.length: min(lengths)})


def empty_table(rules: Rules, players: int, people: list[int], voice: Voice, near: int = 0) -> Board:
    """The table before the deal. Bots have the seats that `people` do not."""
    view = Game(rules.name, players, seed=0, deck=rules.pack[::-1], **rules.options()).view(near)
    board = draw_board(view, voice, values=False, totals=True, steps=0)
    for seat in board["seats"]:
        seat.update({"cards": [], "places": rules.hand_size, "tags": [], "turn": False})
        if seat["seat"] not in people:
            seat["face"] = character_called(seat["label"])
            seat["motto"] = motto(seat["face"])
    board.update({"stock": len(rules.pack), "layout": layout_row(rules, ()), "deal": "set-up"})
    return board


class Seating(SetUp):
    """Each of `seats` is PERSON or a bot's level. A bot that is added gets `level`."""

    def __init__(self, rules: Rules, seats: list[str], level: str) -> None:
        super().__init__(rules, len(seats), on_switch=self._fit_bots_to_game)
        self.seats, self.level = list(seats), level
        self._levels = {*LADDER, *seats, level}  # one that is not on the ladder is offered only if it was asked for
        self._fit_bots_to_game()

    @classmethod
    def like(cls, game: Game, seats: list[str]) -> Seating:
        """The set-up that would give this table again."""
        seating = cls(game.rules, seats, next((who for who in seats if who != PERSON), "beginner"))
        seating.take_names([name if who == PERSON else "" for name, who in zip(game.names, seats, strict=False)])
        return seating

    def for_rules(self, rules: Rules) -> Seating:
        """These players, or as many as there is room for, at another game."""
        seating = Seating(rules, self.seats[: rules.most_players], self.level)
        seating.take_names(self.typed)
        return seating

    def opening_rules(self, name: str) -> Rules:
        return short_game(name)

    def switch_game(self, name: str) -> None:
        """Choose a game, and take away any seats that it has no room for."""
        self._switch_to(name)
        self.players = min(self.players, self.rules.most_players)
        del self.seats[self.players :]

    @property
    def _people(self) -> list[int]:
        return [seat for seat, who in enumerate(self.seats) if who == PERSON]

    def deal(self, seed: int) -> Game:
        """Raises CardlabError if the names will not do."""
        typed = [name.strip() for name in self.typed]
        animals = iter([name for name in map(as_recorded, BOT_NAMES) if name not in typed])
        names = []
        for seat, who in enumerate(self.seats):
            # With only one person, the name boxes are not on show.
            name = next(animals, "") if who != PERSON else typed[seat] if len(self._people) > 1 else ""
            names.append(name or as_recorded(self.default_name(seat)))
        return Game(self.rules.name, self.players, seed=seed, names=names, **self.rules.options())

    def deal_duel(self, rung: str, seed: int, asked: Mapping[str, Any]) -> Game:
        """A game on the ladder. It has these house rules, but is always short, unless the cell `asked` for a length."""
        name, length = self.rules.name, self.rules.length
        options = self.rules.options() | {length: asked.get(length, short_game(name).options()[length])}
        names = [as_recorded(self.default_name(0)), as_recorded(rival_name(rung))]
        return Game(name, 2, seed=seed, names=names, **options)

    # Drawing

    def draw(self, folded: bool) -> Scene:
        """If the settings are `folded` away, the table comes first."""
        deal = Button(name="start", label=say("table.play.deal"), look="main")
        scene = Scene(label=say("table.play.new_game"), prompt=say("table.play.prompt"), actions=[deal])
        bad_names: Text = ""
        try:
            names = self.deal(0).names
        except CardlabError as fault:
            names, bad_names = [], fault.message
            scene["feedback"], deal["off"] = Feedback(tone="wrong", lines=[bad_names]), True
        people = self._people
        voice = voice_for(people[0] if len(people) == 1 else None, names)
        scene["panels"] = self._panels(bad_names)
        scene["board"] = empty_table(self.rules, self.players, people, voice)
        if folded:
            for panel, title in zip(scene["panels"], ("game", "who", "length"), strict=False):
                panel["title"] = say(f"table.play.folds.{title}")
            scene["label"] = self.rules.title
        else:
            scene["settings_first"] = True
        return scene

    def _panels(self, bad_names: Text) -> list[Panel]:
        """What is wrong with the names is repeated under their boxes, which may be far from Deal."""
        people, levels = self._people, level_labels(self.rules, self._levels)
        counts = {count: str(count) for count in range(min(1, len(people)), self.players + 1)}
        controls = [choice("people", say("table.play.people"), len(people), counts)]
        controls += [self.name_box(seat) for seat in people if len(people) > 1]
        if len(people) < self.players:
            alike = {*self.seats} <= {PERSON, self.level}
            controls.append(choice("bots", say("table.play.bots"), self.level if alike else None, levels))
        anyone = {PERSON: say("table.play.person"), **levels}
        by_seat = [choice(f"seat-{seat}", self.default_name(seat), who, anyone) for seat, who in enumerate(self.seats)]
        return [
            self.game_panel(),
            Panel(controls=controls, note=bad_names),
            Panel(controls=[self.length_control()]),
            Panel(title=say("table.play.by_seat"), controls=by_seat),
            Panel(title=say("table.play.house_rules"), controls=house_rule_controls(self.rules)),
        ]

    # Events

    @on("players")
    def _count_players(self, event: Event) -> None:
        self.seats = (self.seats + [self.level] * event.number)[: event.number]
        super()._count_players(event)

    @on("people")
    def _count_people(self, event: Event) -> None:
        self.seats = [PERSON] * event.number + [self.level] * (self.players - event.number)

    @on("bots")
    def _choose_level(self, event: Event) -> None:
        self.level = str(event.value)
        self.seats = [who if who == PERSON else self.level for who in self.seats]

    @on("seat-*")
    def _choose_player(self, event: Event) -> None:
        self.seats[int(event.suffix)] = str(event.value)

    def _fit_bots_to_game(self) -> None:
        self.level, *self.seats = (playable_level(who, self.rules) for who in (self.level, *self.seats))
