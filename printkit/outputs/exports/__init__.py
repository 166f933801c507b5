"""A deck in the formats of other programs. `run` is the way in; each target has a file of its own."""
