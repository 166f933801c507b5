"""Turns a card list into a deck file that a person would want to edit."""
