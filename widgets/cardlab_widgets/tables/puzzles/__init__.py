"""The puzzle page: one puzzle a day, and more to choose from."""
