"""The pages that `check --explain` prints, and that docs/checks.md ends with."""
