"""Draws the fronts and backs of a deck's cards, from their templates to scenes."""
