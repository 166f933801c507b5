import pytest

from tests.exports.decks import HARBOUR


@pytest.fixture
def harbour(write):
    return write("harbour/deck.toml", HARBOUR)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "output"
