"""Reads SVG files, as vectors where the display list can carry them and otherwise as pixels."""
