"""The checks: where a deck's cards and its rules disagree."""
