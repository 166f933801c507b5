"""The box language that templates write: its elements, and their sizes and places."""
