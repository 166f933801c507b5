"""The two ways in: the command line and the preview page."""
