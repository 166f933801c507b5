"""What the page can do to a deck. Each action changes a draft, and `editing` checks and writes it."""
