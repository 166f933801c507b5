"""Deck files and card lists become a typed `Deck` whose values know where they were typed."""
