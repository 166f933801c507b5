"""`translate`, and what an editor of translations needs."""
