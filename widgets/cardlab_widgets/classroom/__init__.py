"""For a teacher: the exit ticket, and things to print."""
