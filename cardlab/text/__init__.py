"""Everything that cardlab says: messages, the narration of a game, and a folder of sentences for each language."""
