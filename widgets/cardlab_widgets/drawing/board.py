"""Drawing a seat's view of a game as the card table."""

from collections.abc import Sequence

from cardlab import Game, Move
from cardlab.cards import JOKERS, Card, Cards, in_order
from cardlab.result import Cause, Result
from cardlab.rules.base import Rules
from cardlab.state import MoveMade
from cardlab.text.messages import Message, Seat, Text, Voice, capitalised, numeral, say
from cardlab.view import SeatView
from cardlab_widgets.core.scene.board import Board, Bus, Face, Mark, Place, Row, faces

BOT_NAMES = [say(f"table.bot_names.{number}") for number in range(8)]


def voice_for(you: int | None, names: Sequence[Text] = ()) -> Voice:
    """The voice at a table where the reader sits at `you`, or at no seat in particular. Unnamed others are animals."""
    if you is None:
        return Voice(names, symbols=True)
    others: Sequence[Text] = [*names[:you], *names[you + 1 :]] if names else BOT_NAMES
    return Voice([*others[:you], say("words.you"), *others[you:]], you, symbols=True)


LEARNER = voice_for(0)


def tell(key: str | Message, /, **params: object) -> Message:
    """A message for the learner, who sits at seat 0 in every lesson."""
    return (say(key, **params) if isinstance(key, str) else key).spoken_in(LEARNER)


def move_label(move: Move, voice: Voice = LEARNER) -> Message:
    return capitalised(move.describe()).spoken_in(voice)


def zone_of(seat: int, near: int = 0) -> str:
    return "hand" if seat == near else f"seat-{seat}"


def layout_row(rules: Rules, cards: Cards) -> Row:
    label, places = rules.say("table.layout"), rules.layout_places
    row = Row(zone="layout", label=label, cards=faces(rules.on_offer(cards)), places=places)
    if places == 1:
        row["pile"] = len(cards)
    return row


def cause_of(result: Result | None) -> Cause:
    """How the round ended, as far as that changes how hands are counted."""
    return "empty-stock" if result and result.ran_out else "out"


def hand_faces(rules: Rules, hand: Cards, cause: Cause = "out") -> list[Face]:
    """A hand in which each joker says what it stands for."""
    cards = faces(hand)
    jokers = [face for face in cards if face["card"] in JOKERS]
    for face, card in zip(jokers, rules.stand_ins(hand, cause) if len(hand) == rules.hand_size else (), strict=False):
        face["stands_for"] = str(card)
    return cards


def draw_bus(rules: Rules, voice: Voice, totals: Sequence[int]) -> Bus | None:
    if not rules.bus_places:
        return None
    riders = [(voice.label(seat), max(0, rules.bus_places - lives)) for seat, lives in enumerate(totals)]
    return Bus(stops=[say(f"table.bus.stops.{stop}") for stop in range(rules.bus_places + 1)], riders=riders)


def draw_board(
    view: SeatView,
    voice: Voice = LEARNER,
    *,
    face_up: Sequence[Sequence[Card]] | None = None,
    steps: int | None = None,
    values: bool = True,
    totals: bool = False,
    middle: bool = True,
    moved: bool = True,
) -> Board:
    """The table as `view` sees it, with any hands that the lesson has turned `face_up`.

    `steps` limits a result to its first few steps: points appear as they are settled, and totals stay as they were.
    `moved` says that the view's last event has just happened, so cards should travel as it says.
    """
    players, rules = len(view.hands), view.rules
    hands = view.hands if face_up is None else [tuple(hand) for hand in face_up]
    seats = [_draw_seat(view, voice, seat, hands[seat], steps, values) for seat in range(players)]
    board = Board(seats=seats[view.seat :] + seats[: view.seat], clockwise=rules.clockwise, deal=str(view.round))
    if totals:
        pending = view.result.points if view.result and steps is not None else [0] * players
        shown = [total - points for total, points in zip(view.totals, pending, strict=True)]
        if bus := draw_bus(rules, voice, shown):
            board["bus"] = bus
        for number, seat in enumerate(seats):
            seat["total"], seat["tallied"] = shown[number], "gain" in seat and steps is None
            if not bus and rules.starting_lives:
                seat["pennies"] = max(rules.starting_lives, shown[number])
            if number == view.winner and steps is None:
                seat["tags"], seat["lit"] = [say("table.tags.winner")], True
    if middle:
        board.update({"stock": view.stock_size, "layout": layout_row(rules, view.layout), "swept": len(view.swept)})
    if moved and view.history:
        last, zone = view.history[-1].move, zone_of(view.history[-1].seat, view.seat)
        if last.kind == "draw" or view.history[-1].swept:
            board.update({"source": "stock", "sink": "swept"})
        elif last.kind == "pickup":
            board.update({"source": "layout", "sink": zone})
        elif last.cards:
            board.update({"source": zone, "sink": "layout" if last.kind == "discard" else zone})
    return board


def _draw_seat(view: SeatView, voice: Voice, number: int, hand: Cards | None, steps: int | None, values: bool) -> Place:
    size, result, rules = view.hand_sizes[number], view.result, view.rules
    seat = Place(
        zone=zone_of(number, view.seat),
        seat=number,
        label=voice.label(number),
        cards=faces([None] * size if hand is None else in_order(hand)),
        tags=[rules.say(f"table.tags.{tag}") for tag in _tags(view, number)],
        turn=view.to_move == number,
    )
    if values and hand and size == rules.hand_size:
        value = result.values[number] if result else rules.value(hand)
        if result or value:
            seat["cards"] = hand_faces(rules, in_order(hand), cause_of(result))
            seat["note"] = say("table.worth", value=value)
    last = view.history[-1] if view.history else None
    if last and last.seat == number and not result:
        mark(seat["cards"], last.gained, "new")
    if result:
        told = result.steps[:steps]
        settled = any(number in step.settles for step in told) or (steps is None and size)
        if settled and (result.points[number] or not rules.starting_lives):
            seat["gain"] = "+" * (result.points[number] >= 0) + numeral(result.points[number])
        if steps and steps <= len(result.steps):
            seat["lit"] = number in told[-1].seats
    return seat


def _tags(view: SeatView, seat: int) -> list[str]:
    if not view.hand_sizes[seat]:
        return ["out"]
    said = [event.move.kind for event in view.history if event.seat == seat and not event.secret]
    if said and said[-1] in ("call", "declare", "challenge", "pass", "knock"):
        return said[-1:]
    return ["starter"] if view.hand_sizes[seat] > view.rules.hand_size and not view.history else []


def mark(row: list[Face], cards: Sequence[str], how: Mark) -> None:
    for face in row:
        if face["card"] in cards:
            face["mark"] = how


def tell_history(view: SeatView, voice: Voice = LEARNER, since: int = 0) -> list[Text]:
    return [event.describe().about(view.rules).spoken_in(voice) for event in view.history[since:]]


def tell_story(events: Sequence[MoveMade], rules: Rules) -> list[Text]:
    """Moves that came before a question, with a discard in the same sentence as the draw before it."""
    lines: list[Text] = []
    for before, event in zip([None, *events], events, strict=False):
        if before and event.move.kind == "discard" and before.move.kind in ("draw", "pickup") and not before.swept:
            given = say("events.turns.it") if event.move.cards == before.gained else event.move.cards
            gained = before.gained or say("events.turns.a_card")
            lines[-1] = tell(f"events.turns.{before.move.kind}", who=Seat(event.seat), gained=gained, given=given)
        else:
            lines.append(tell(event.describe().about(rules)))
    return lines


def tell_result(view: SeatView, voice: Voice = LEARNER) -> list[Text]:
    return [step.message.spoken_in(voice) for step in view.result.steps] if view.result else []


def house_rules_in_force(rules: Rules) -> list[Text]:
    return [rules.option_words(name, "in_force") for name in rules.house_rules()]


def spell_table(game: Game) -> str:
    """A game's options, cards and totals in one line, to tell whether a cell still sets up the same thing."""
    options = [f"{name}={value}" for name, value in game.rules.options().items() if value]
    cards = [" ".join(cards) for cards in (*game.hands, game.layout, game.stock[:5])]
    return "|".join([*options, *cards, f"{game.totals} {game.to_move} {list(game.state.challengers)}"])
