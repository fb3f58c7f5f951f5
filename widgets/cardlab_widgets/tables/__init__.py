"""Whole games at a card table: Table, Play, Replay, Showdown, and what is allowed in mid-turn."""
