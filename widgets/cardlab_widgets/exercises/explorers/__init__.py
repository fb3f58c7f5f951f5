"""Widgets with no right answer, for trying a rule out."""
