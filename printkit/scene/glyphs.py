"""Shaped text, as the display list holds it. Measures are in ems."""

from collections.abc import Collection, Hashable
from operator import attrgetter
from typing import NamedTuple, Protocol

from printkit.scene.geometry import Outline

SLANT, EMBOLDENING = 0.2, 0.03
"""How an italic and a bold are imitated: a shear, and a stroke of this width in ems."""
_advance = attrgetter("advance")


class FontProgram(NamedTuple):
    """A font cut down to the glyphs in use, and the figures that describe it to a PDF reader."""

    data: bytes
    is_cff: bool
    ascent: float
    descent: float
    cap_height: float


class Font(Hashable, Protocol):
    @property
    def name(self) -> str: ...

    @property
    def key(self) -> str:
        """Equal for equal outlines, wherever the file lies."""

    @property
    def is_cff(self) -> bool: ...

    def glyph_of(self, character: str) -> int:
        """The character's usual glyph; 0 if it has none."""

    def advance(self, glyph: int) -> float:
        """The glyph's width before kerning."""

    def outline(self, glyph: int) -> Outline:
        """The glyph's shape in ems, with y upwards."""

    def subset(self, glyphs: Collection[int]) -> FontProgram:
        """The font with only these glyphs, under their old numbers."""


class Glyph(NamedTuple):
    id: int
    text: str
    """The characters of its cluster, on the cluster's first glyph; empty on the others."""
    advance: float
    x_offset: float = 0.0
    y_offset: float = 0.0
    """Upwards."""


class Word:
    """Glyphs of one font, left to right. Words are cached and compare by identity."""

    __slots__ = ("emboldened", "font", "glyphs", "right_to_left", "slanted", "text", "width")

    def __init__(
        self,
        font: Font,
        text: str,
        glyphs: tuple[Glyph, ...],
        right_to_left: bool = False,
        emboldened: bool = False,
        slanted: bool = False,
    ) -> None:
        self.font, self.text, self.glyphs, self.right_to_left = font, text, glyphs, right_to_left
        # These two stand in for a bold or an italic that the family lacks.
        self.emboldened, self.slanted = emboldened, slanted
        self.width: float = sum(map(_advance, glyphs))

    def clusters(self) -> list[list[Glyph]]:
        """The glyphs, in the smallest groups that stand for whole characters."""
        clusters: list[list[Glyph]] = []
        for glyph in self.glyphs:
            if glyph.text or not clusters:
                clusters.append([])
            clusters[-1].append(glyph)
        return clusters
