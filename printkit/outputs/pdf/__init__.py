"""Turns the display list into PDF, and PDF into pixels."""
