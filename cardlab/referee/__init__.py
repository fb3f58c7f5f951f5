"""Scoring a game that is played with real cards, from what the players report."""
