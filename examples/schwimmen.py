"""Schwimmen, a German relative of Thirty-One, written as anyone might add a game to cardlab.

Tables vary a great deal, and this is one simple form. It leaves out the dealer's choice between two hands.

Importing this file registers the game. Running it checks the game: python schwimmen.py
"""

from cardlab import Card, Move, register_game
from cardlab.games import LivesRules, Message, State
from cardlab.testing import check_game

THREE_OF_A_KIND = 30.5
WHOLE_HAND = "To take the layout, you must put down your whole hand. To change just one card, swap it."

# Only what differs from the words that every game of lives already has.
WORDS = {
    "blurb": "Trade your three cards with three more on the table. The lowest hand loses a life.",
    "lengths": {"1": "1", "3": "3", "4": "4: the last is swimming", "5": "5"},
    "value.three_of_a_kind": "Three of a kind are worth 30½.",
    "events.new_layout": "{move} Everyone has passed, so three new cards replace the layout.",
    "options.stall_limit": {
        "label": "End the round after this many swaps and takes",
        "in_force": "House rule: the round ends after {value} swaps and takes.",
    },
    "steps.stalled": "There have been {limit} swaps and takes, so everyone shows their cards.",
    "refusals": {
        "take_none": WHOLE_HAND,
        "take_count": WHOLE_HAND,
        "knock": "Someone has knocked already. This is your last turn: swap, take or pass.",
    },
    "steps.empty-stock": "Everyone passed, and the stock is too small for a new layout. So the round ends.",
    "table": {
        "prompts.may_go_out": "{who:Your|*’s} turn. Swap one card, take all three, pass or knock.",
        "prompts.last_turn": "{caller} has knocked. This is {who:your|*’s} last turn: swap, take or pass.",
        "consequences.take": "all three",
    },
    "questions": {
        "value.hint": "Three of a kind are worth 30½. For other hands, add up each suit and keep the highest total.",
        "stock_out": "Everyone has passed, and the stock is too small for a new layout.",
    },
}


@register_game
class Schwimmen(LivesRules):
    """The base class brings the knock, the last lap, 31 and the losing of lives."""

    name = "schwimmen"
    most_players = 6
    pack = tuple(Card(rank + suit) for suit in "SHCD" for rank in ("A", "K", "Q", "J", "10", "9", "8", "7"))
    hand_size = 3
    turned_up = 3
    layout_places = 3
    kinds = ("swap", "take", "pass", "knock")
    lives = 4
    words = WORDS

    def value(self, hand: tuple[Card, ...]) -> float:
        is_three_of_a_kind = len(hand) == 3 and hand[0].rank == hand[1].rank == hand[2].rank
        return THREE_OF_A_KIND if is_three_of_a_kind else super().value(hand)

    def explain_value(self, hand: tuple[Card, ...]) -> Message:
        if self.value(hand) == THREE_OF_A_KIND:
            return self.say("value.three_of_a_kind")
        return super().explain_value(hand)

    def legal_moves(self, state: State) -> list[Move]:
        swaps = [Move("swap", [mine, theirs]) for mine in state.hand for theirs in state.layout]
        take = [Move("take", state.hand)] if len(state.layout) == 3 else []  # a set position may have another size
        knock = [Move("knock")] if state.ender is None else []
        return [*swaps, *take, Move("pass"), *knock]

    def explain_refusal(self, state: State, move: Move) -> Message | None:
        return self.say("refusals.knock") if move.kind == "knock" else super().explain_refusal(state, move)

    def end_turn(self, state: State) -> State:
        """When everyone has passed in a row, three stock cards replace the layout."""
        if state.passes < len(state.playing):
            return super().end_turn(state)
        if len(state.stock) < 3:
            return self.end_round(state, "empty-stock")
        return state.with_new_layout(3)


if __name__ == "__main__":
    print(check_game("schwimmen"))
