"""The display list: what is on a face or a page, free of any output format."""
