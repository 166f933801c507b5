"""Rules about how things are worded and spelt."""
