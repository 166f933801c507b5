"""The vocabulary of a game, learnt from its cards, columns and rulebook. Start at `vocabulary.py`."""
