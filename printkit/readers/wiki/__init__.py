"""Reads decks from the Dvorak wiki."""
