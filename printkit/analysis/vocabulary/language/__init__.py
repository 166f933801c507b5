"""What is known of English and of card games before any game is read."""
