"""What games that are played for lives share: a knock, a last lap, and the lowest hand losing."""

from cardlab.games.lives import cues, mistakes, moments  # noqa: F401 (they register)
