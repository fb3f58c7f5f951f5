"""What a lesson's cell describes: cards on a table, and the exercises that can be set on them."""
