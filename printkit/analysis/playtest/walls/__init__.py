"""4 Walls, for two to four seats."""
