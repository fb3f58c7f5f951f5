"""Tasks made up on the spot, rule by rule."""
