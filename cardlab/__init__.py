"""A rules engine for the card games Chinese 51, Wushiyi Fen and Thirty-One. Start with `Game`."""

from cardlab import games
from cardlab.cards import Card
from cardlab.errors import CardlabError, IllegalMove, UnreadableMove
from cardlab.game import Game
from cardlab.languages import set_language, translated
from cardlab.moves import Move
from cardlab.rules.register import hand_value, register_game

__all__ = [
    "Card",
    "CardlabError",
    "Game",
    "IllegalMove",
    "Move",
    "UnreadableMove",
    "games",
    "hand_value",
    "register_game",
    "set_language",
    "translated",
]
