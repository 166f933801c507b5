"""Draws a card: template, then boxes, then fitted text, then the display list."""
