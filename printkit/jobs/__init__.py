"""Whole jobs that use several stages: building, importing and starting a deck."""
