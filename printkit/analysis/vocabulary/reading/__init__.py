"""A game as texts, and the phrases and numbers in them."""
