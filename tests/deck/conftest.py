import pytest

from printkit.deck.loading.load import read_deck


@pytest.fixture
def deck_of(write):
    """Read a deck whose first two lines are given: `body` starts at line 3."""
    return lambda body: read_deck(write("game/deck.toml", f'[deck]\nname = "Game"\n{body}'))


@pytest.fixture
def faults(deck_of):
    return lambda body: [(finding.code, finding.position.line) for finding in deck_of(body).findings]
