name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Lint, the three games and every test, with a real browser and a real MUSH server.
  linux:
    runs-on: ubuntu-latest
    # Ubuntu's Chromium is a snap, and Debian's is an ordinary package.
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  # The README's two commands. Tests that need a program which the runner lacks are skipped.
  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python run.py build
      - run: python run.py test
