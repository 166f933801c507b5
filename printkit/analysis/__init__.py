"""What printkit finds out about a deck: faults, changes, odds and playtests."""
