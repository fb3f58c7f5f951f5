"""Situations, the tasks that can be set on them, explorers, drills and exams."""
