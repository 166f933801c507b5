"""Draws a rulebook's pictures, diagrams and lists of cards."""
