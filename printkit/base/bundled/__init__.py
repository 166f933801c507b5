"""What ships with printkit: its games, templates, fonts, icons and printed words."""
