"""Safe reading and writing of files, and the folders that they may be in."""
