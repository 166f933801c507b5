"""The pages that `check --explain` prints, and that docs/findings.md is made from."""
