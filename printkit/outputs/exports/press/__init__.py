"""PDF/X-1a for a printing press."""
