"""A deck in another language."""
