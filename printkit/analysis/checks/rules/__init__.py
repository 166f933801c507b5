"""The rules of `check`, one to a file. Each has a `CODE` and a `check(vocabulary)` that yields findings."""
