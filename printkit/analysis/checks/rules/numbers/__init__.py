"""Rules about numbers that disagree."""
