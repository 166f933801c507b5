"""What differs between two versions of a deck: in words for people, and in cards to reprint."""
