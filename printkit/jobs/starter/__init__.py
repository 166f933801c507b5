"""`printkit new`: a first deck to edit."""
