"""What a deck declares for its texts: symbols and keywords."""
