"""The exact odds of drawing cards from a deck. Nothing in the core imports this."""
