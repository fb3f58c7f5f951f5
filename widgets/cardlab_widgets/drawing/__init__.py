"""From the engine's objects to the parts of a scene."""
