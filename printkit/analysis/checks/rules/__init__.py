"""One file for each kind of finding, with its page of the manual."""
