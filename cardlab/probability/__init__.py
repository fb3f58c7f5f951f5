"""Chances that are counted exactly, and intervals for those that are simulated."""
