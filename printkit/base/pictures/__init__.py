"""Finished pictures of cards, which both the readers and the layout need to understand."""
