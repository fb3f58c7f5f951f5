"""One table across phones: the shared game, what each person sees of it, and the room that holds it."""
