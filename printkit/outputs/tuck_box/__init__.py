"""A tuck box for the deck: its size, its net, its printed panels, and the sheets to cut it from."""
