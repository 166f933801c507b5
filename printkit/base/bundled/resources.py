"""The files that ship with printkit."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel carries decks/ and templates/ in _data; a checkout has them at its top.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _PACKAGE / "assets"
DECKS = _DATA / "decks"
TEMPLATES = _DATA / "templates"


def bundled_games() -> list[str]:
    return sorted(path.parent.name for path in DECKS.glob("*/deck.toml"))


def bundled_templates() -> list[str]:
    return sorted(path.stem for path in TEMPLATES.glob("*.j2"))


BACK_TEMPLATES = ("classic", "dvorak", "full-art", "image", "piece")
"""The bare names that a card's `back` reads as a template. Any other is a picture's file, as in format 1."""


def is_installed(path: Path) -> bool:
    """Whether a file came with printkit, so that an upgrade would replace it."""
    return path.resolve().is_relative_to(_PACKAGE)


BUNDLED_ART = TEMPLATES / "art"


@cache
def bundled_art() -> frozenset[str]:
    """The files of the textures, frames and ornaments that the bundled templates use."""
    return frozenset(path.name for path in BUNDLED_ART.glob("*.*"))
