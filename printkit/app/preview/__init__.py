"""The live preview: a page in the browser that follows a deck as it is edited."""
