"""Tells a misspelling from an invented word."""
