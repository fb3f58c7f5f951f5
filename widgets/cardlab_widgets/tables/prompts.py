"""The lines above a table: which round this is, and what to do now."""

from cardlab.state import Standing
from cardlab.text.messages import Message, Seat, say
from cardlab.view import SeatView


def round_label(view: SeatView) -> Message:
    length = view.rules.options()[view.rules.length]
    key = "playoff" if 0 in view.hand_sizes else "single_round" if length == 1 else "round"
    return view.rules.say(f"table.{key}", game=view.rules.title, number=view.round, length=length)


def prompt_to_move(view: SeatView, mover: int) -> Message:
    rules = view.rules
    key: str = view.phase
    if not view.legal_moves:
        key = "answering" if view.phase == "answer" else "waiting"
    elif view.phase == "discard" and not view.history:
        key = "open"
    elif view.phase == "turn" and not view.stock_size and "draw" in rules.kinds:
        key = "no_stock"
    elif view.phase == "turn" and view.caller is not None:
        key = "last_turn"
    elif view.phase == "turn" and any(move.kind == rules.way_out for move in view.legal_moves):
        key = "may_go_out"
    return rules.say(f"table.prompts.{key}", who=Seat(mover), caller=Seat(view.caller or 0))


def prompt_after_round(view: SeatView, standing: Standing, personal: bool) -> Message:
    """With `personal`, only one person is reading, so it can say how they did."""
    if standing.playoff or standing.winner is not None:
        return view.rules.explain_standing(standing)
    if not (personal and view.hand):
        return say("table.prompts.over_for_all")
    points = view.scores[-1][view.seat]
    key = "table.prompts.over" if points else "table.prompts.over_nothing"
    return view.rules.say(key, who=Seat(view.seat), points=points, lost=-points)
