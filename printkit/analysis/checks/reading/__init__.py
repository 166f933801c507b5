"""How the checks read a game: its words, its sentences and the names in them."""
