"""Lays out cards and rulebooks as scenes."""
