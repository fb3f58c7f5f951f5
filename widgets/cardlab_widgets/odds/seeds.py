"""The text that seeds a bet's trials.

In the first release this was the bet's question, in English. A saved bet must go on with the same trials, so those
questions are kept here as constants. Nobody sees them. Never change one: reword the question in the catalogue instead.
"""

from cardlab.text.language import ENGLISH
from cardlab.text.messages import Message, Seat, Voice

_SEEDS = {
    "odds.flush.ask": "Deal {size} cards from a pack of {pack_size}. How often do they hold {hand_size} of one suit?",
    "odds.longest.ask": "Deal {size} cards. How many are in the longest suit, most often?",
    "odds.value.ask": "Deal {size} cards from a pack of {pack_size}. How often are they worth {least} or more?",
    "odds.best.ask": "Deal {size} cards from a pack of {pack_size}. How often are they worth {least}?",
    "odds.value_flush.ask": "Take any flush from a pack of {pack_size}. How often is it worth {least} or more?",
    "odds.commonest.ask": "Deal {size} cards. Which value comes up most often?",
    "odds.commonest_flush.ask": "Take any flush from a pack of {pack_size}. Which value comes up most often?",
    "odds.richest.ask": "Which move gains you most on the others, on average?",
    "odds.safest.ask": "Which move is least likely to cost you a life?",
    "odds.their_suit.ask": "Which suit is {who} most likely to be collecting?",
    "odds.their_flush.ask": "Which is more likely in {who}’s hand?",
    "odds.match.points.ask": "They play round after round. Who scores most?",
    "odds.match.lives.ask": "They play round after round. Who loses a life least often?",
    "odds.drawing.flush": "You draw one card. How likely is it to complete your flush?",
    "odds.drawing.flush_soon": (
        "You draw on each of your next {turns} turns, collecting {suit}. How likely is a flush by then?"
    ),
    "odds.drawing.better": "You draw one card. How likely is it to raise your hand?",
    "odds.drawing.better_soon": (
        "You draw on each of your next {turns} turns. How likely is at least one card that raises your hand?"
    ),
    "odds.drawing.route": "You have {turns} turns: this move, and then only draws. Which makes a flush most often?",
}
_SEATS = ("You", "Fox", "Owl", "Hare", "Crane", "Otter", "Lynx", "Mole", "Wren")
_SUITS = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds", "J": "jokers"}


def seed_of(question: Message) -> str:
    """A game that words the question for itself is seeded from its own words. A new question is seeded from its key."""
    if question.game and question.game.entry(question.key, ENGLISH) is not None:
        return question.text(Voice(language=ENGLISH))
    params = {**(question.game.facts if question.game else {}), **question.params}
    if isinstance(who := params.get("who"), Seat):
        params["who"] = _SEATS[who]
    if isinstance(suit := params.get("suit"), Message):
        params["suit"] = _SUITS[suit.key.rpartition(".")[2]]
    return _SEEDS.get(question.key, question.key).format_map(params)
