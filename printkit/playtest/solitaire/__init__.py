"""Solitaire: The Roguelike."""
