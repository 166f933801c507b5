"""Reads designers' own files (spreadsheets, Lackey lists, wiki pages, images) as card lists."""
