"""What every stage shares: findings, limits, units, colours and safe access to files."""
