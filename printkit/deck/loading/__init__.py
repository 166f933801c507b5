"""Builds a `Deck` from a deck file or a card list."""
