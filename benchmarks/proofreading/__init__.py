"""The benchmark of `check`. Run `python -m benchmarks.proofreading --help`."""
