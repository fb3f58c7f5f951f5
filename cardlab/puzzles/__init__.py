"""Puzzles of good play: positions in which one move is clearly best. For cardlab's own use."""
