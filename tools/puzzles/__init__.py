"""Mining puzzles from simulated games. docs/puzzles.md says how to run it."""
