"""Pictures and icons: finding their files, reading them, and placing them on a face."""
