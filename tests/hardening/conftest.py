import io

import pytest
from PIL import Image

from printkit import PrintkitError, build_deck


@pytest.fixture
def deck(write):
    """Write a deck of one card, with more keys for the card and for the deck."""

    def write_deck(card="", head=""):
        return write("game/deck.toml", f'[deck]\nname = "Game"\n{head}\n[[card]]\nname = "Rat"\n{card}\n')

    return write_deck


@pytest.fixture
def errors(tmp_path):
    """The errors with which a build is refused. It must have written nothing."""

    def refused(path, **options):
        with pytest.raises(PrintkitError) as refusal:
            build_deck(path, out=tmp_path / "output", **options)
        assert not (tmp_path / "output").exists()
        return [finding for finding in refusal.value.findings if finding.severity == "error"]

    return refused


@pytest.fixture
def picture():
    def picture_file(kind, **options):
        file = io.BytesIO()
        Image.radial_gradient("L").convert("RGB").resize((600, 600)).save(file, kind, **options)
        return file.getvalue()

    return picture_file
