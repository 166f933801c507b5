"""Sheets and outlines for cutting machines."""
