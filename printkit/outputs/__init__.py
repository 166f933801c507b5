"""Scenes and decks as files: PDF, sheets to cut, and the formats of other programs."""
