"""Tasks: one thing to do, with its judging. Exercises, drills and exams all set the same tasks."""
