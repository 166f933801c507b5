"""One place where a phrase stands as a term would."""

from dataclasses import dataclass
from typing import Literal

from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.terms import Kind

Strength = Literal["strong", "fair", "weak"]


@dataclass(frozen=True)
class Sighting:
    place: Excerpt
    kind: Kind
    strength: Strength
    """A fair one counts only in a game that has few of them."""
    meant: str | None = None
    is_handled: bool = False
    """Whether its sentence does with it what is done with cards, such as playing it."""
    is_misspelt: bool = False
