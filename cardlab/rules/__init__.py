"""What every game is built from: the base class `Rules`, and the register of games by name."""
