"""What the page can ask for. These addresses are the page's own, and no interface for other programs."""
