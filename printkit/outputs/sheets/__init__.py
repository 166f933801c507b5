"""Puts faces on paper: grids, backs, folds, tiles, cut marks and footers."""
