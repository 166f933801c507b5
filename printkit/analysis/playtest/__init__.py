"""Simulated playtests. Only the engines in here know a game, and the core imports none of them."""
