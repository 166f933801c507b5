"""Finds the terms of a game, and links each mention to one."""
