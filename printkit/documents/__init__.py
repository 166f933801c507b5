"""The user's files as text: where each value stands, and how to change one and no other byte."""
