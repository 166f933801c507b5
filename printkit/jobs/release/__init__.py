"""`release`: the one zip file that a game's download page offers."""
