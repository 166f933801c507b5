"""Runs a card's Jinja template, in a sandbox."""
