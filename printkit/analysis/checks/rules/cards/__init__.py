"""Rules about the card list itself."""
