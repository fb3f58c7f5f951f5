"""The screen for setting up a position, by tapping cards or by typing them."""

from contextlib import suppress

from cardlab import Card, CardlabError
from cardlab.cards import JOKERS, Cards, spell, without
from cardlab.chance import Chance
from cardlab.text.messages import NEUTRAL, say
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.scene import Button, Event, Panel, Scene, box, choice, switch
from cardlab_widgets.core.scene.board import Board, Place, Row, faces
from cardlab_widgets.drawing.board import house_rules_in_force, tell
from cardlab_widgets.drawing.pack import draw_pack
from cardlab_widgets.drawing.set_up import SetUp, house_rule_controls
from cardlab_widgets.sandbox.draft import Draft

_STOCK_ON_SHOW = 8


class Editor(HandlesEvents):
    """It changes `draft` in place."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._set_up = SetUp(draft.rules, draft.players)
        self._place = "seat-0"  # where a card from the pack goes
        self._other_totals: dict[str, str] = {}  # by game, since one game's points are another's lives

    # Drawing

    def draw(self) -> Scene:
        draft, rules, places = self.draft, self.draft.rules, self.draft.places
        held = draft.on_table()[self._place][: rules.hand_size + 1]  # on a phone, the table is far from the pack
        return Scene(
            prompt=say("sandbox.edit_prompt"),
            story=[say("words.full_stop", words=rules.title), *house_rules_in_force(rules)],
            board=self._board(),
            pack=draw_pack(rules, draft.used()),
            pack_choice=choice("place", say("sandbox.place"), self._place, places),
            steps=[tell("sandbox.holds", place=places[self._place], cards=held)] if held else [],
            tools=[  # beside the table, since under the pack they would be off a laptop's screen
                Button(name="play", label=say("sandbox.play"), look="main"),
                *(Button(name=name, label=say(f"sandbox.{name}")) for name in ("complete", "clear")),
            ],
            panels=self._panels(),
        )

    def _board(self) -> Board:
        draft, rules, places = self.draft, self.draft.rules, self.draft.places
        cards = draft.on_table()
        seats = [
            Place(
                zone=place,
                label=places[place],
                cards=faces(cards[place]),
                places=rules.hand_size,
                seat=seat,
                tags=[],
                turn=seat == draft.to_move,
            )
            for seat, place in enumerate(draft.seats)
        ]
        with suppress(CardlabError):  # their box is folded away, so the table shows them too
            for seat, total in zip(seats, draft.read_totals(), strict=False):
                seat["total"] = total
        layout = Row(zone="layout", label=places["layout"], cards=faces(cards["layout"]), places=draft.layout_size or 1)
        stock = Row(zone="stock", label=places["stock"], cards=faces(cards["stock"][:_STOCK_ON_SHOW]), places=1)
        return Board(seats=seats, rows=[layout, stock], clockwise=rules.clockwise, tap=list(cards), deal="editing")

    def _panels(self) -> list[Panel]:
        draft, rules = self.draft, self.draft.rules
        game = self._set_up.game_panel()
        game["title"] = say("sandbox.game")
        typing = [box(f"cards-{place}", label, draft.typed(place)) for place, label in draft.places.items()]
        movers = {seat: NEUTRAL.label(seat) for seat in range(draft.players)}
        state = [
            choice("to_move", say("sandbox.to_move"), draft.to_move, movers),
            switch("fill", say("sandbox.fill"), draft.fill),
            box("totals", rules.say("sandbox.totals"), draft.totals),
        ]
        options = [self._set_up.length_control(), *house_rule_controls(rules)]
        return [
            game,
            Panel(title=say("sandbox.type"), controls=typing, note=say("sandbox.type_note")),
            Panel(title=say("sandbox.state"), controls=state),
            Panel(title=say("table.play.house_rules"), controls=options),
        ]

    # Events

    def act(self, event: Event) -> bool:
        """A change of game, options or players is made by the set-up, and then copied to the draft."""
        if not self._set_up.act(event):
            return super().act(event)
        draft, rules = self.draft, self._set_up.rules
        self._other_totals[draft.game] = draft.totals
        draft.game, draft.options, draft.players = rules.name, rules.options(), self._set_up.players
        draft.totals, draft.to_move = self._other_totals.get(rules.name, ""), min(draft.to_move, draft.players - 1)
        self._place = self._place if self._place in draft.places else "seat-0"
        return True

    @on("cards-*")
    def _type_cards(self, event: Event) -> None:
        self.draft.cards[event.suffix] = str(event.value)

    @on("totals", "to_move", "fill")
    def _set_field(self, event: Event) -> None:
        setattr(self.draft, event.name, event.value)

    @on("place")
    def _choose_place(self, event: Event) -> None:
        self._place = str(event.value)

    def clear(self) -> None:
        draft = self.draft
        draft.cards, draft.fill, draft.totals, draft.to_move = {}, True, "", 0
        self._place, self._other_totals = "seat-0", {}

    @on("complete")
    def _fill_up(self) -> None:
        """Fill the hands, and also the layout if it has a fixed size."""
        draft, rules = self.draft, self.draft.rules
        sizes = dict.fromkeys(draft.seats, rules.hand_size) | {"layout": draft.layout_size}
        for place, size in sizes.items():
            spare = without(Chance(*draft.used()).shuffled(rules.pack), draft.used())
            if missing := spare[: max(0, size - len(draft.on_table()[place]))]:
                self._add(place, missing)

    @on("tap")
    def _tap(self, event: Event) -> None:
        """A card that is on the table goes back to the pack. One that is deep in the stock counts as in the pack."""
        draft, card, table = self.draft, Card(str(event.value)), self.draft.on_table()
        holder = next((place for place, cards in table.items() if card in cards), None)
        if holder:
            # Name every joker first, or a plain "joker" elsewhere would turn into the one that is taken away.
            draft.cards |= {place: spell(cards) for place, cards in draft.readable().items() if {*cards} & {*JOKERS}}
            draft.cards[holder] = spell(without(table[holder], [card]))
        if not holder or (holder == "stock" and card not in table["stock"][:_STOCK_ON_SHOW]):
            self._add(self._place, (card,))
            if self._place in draft.seats and len(draft.on_table()[self._place]) == draft.rules.hand_size:
                places = list(table)
                self._place = places[places.index(self._place) + 1]

    def _add(self, place: str, cards: Cards) -> None:
        self.draft.cards[place] = f"{self.draft.typed(place)} {spell(cards)}".strip()
