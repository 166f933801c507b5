"""Reads CSV and TSV, and works out what the columns of any table mean."""
