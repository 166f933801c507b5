"""What an edition prints, and whether it says what its source says."""
