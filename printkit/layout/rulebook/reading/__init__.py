"""Reads a rulebook's Markdown and directives into blocks."""
