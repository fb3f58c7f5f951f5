"""What Chinese 51 and Wushiyi Fen share: collecting a flush from a layout of cards."""

from cardlab.games.five_card import hand_search, moments  # noqa: F401 (they register)
