"""Builds the PDFs of a deck, and keeps what is known about the printer."""
