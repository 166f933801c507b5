"""Rules about names that the game does not have."""
