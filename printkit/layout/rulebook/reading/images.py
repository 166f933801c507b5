"""Finds the pictures that a rulebook names, and judges which are meant to stand in a line of text."""

import os
import re
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import unquote

from printkit.base.files.root import Root
from printkit.base.findings import Findings, Problem
from printkit.deck.model import Deck
from printkit.layout.rulebook.reading.document import Width

if TYPE_CHECKING:
    from printkit.layout.art.library import ArtLibrary

# Sizes are in a web page's pixels, where text is 16 high.
_PIXELS_IN_AN_EM = 16
_POINTS_IN_A_PIXEL = 0.5
_TALLEST_IN_A_LINE = 64
_LARGEST_ICON_FILE = 600
_WIDEST_IN_A_ROW = 420
_TALLEST_ICON = 2.0
"""In ems."""
_BADGE = re.compile(r"https?://.*(?:shields\.io|badge|licensebuttons|creativecommons)", re.IGNORECASE)
_LENGTH = re.compile(r"([0-9]{1,5}(?:\.[0-9]*)?)\s*(px|%|r?em|pt|mm|cm|in|)")
_PIXELS = {"": 1, "px": 1, "em": 16, "rem": 16, "pt": 4 / 3, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


def image_source(deck: Deck, typed: str) -> str:
    """Markdown names an image from its own file, and as an address; the art library, from the deck."""
    if deck.rules is None or "://" in typed:
        return typed
    folder, bare = deck.rules.file.parent, unquote(re.sub(r"[?#].*", "", typed))
    # On GitHub a path may end in ?raw=true, and a leading slash means the top of the project.
    for name in dict.fromkeys((typed, unquote(typed), bare, bare.removeprefix("/"))):
        with suppress(Problem, OSError):  # the art library reports it
            if deck.rules.is_paired:
                with suppress(Problem):
                    deck.root.admit(Root(folder).resolve(name))
            if (path := deck.root.resolve(name, beside=folder)).is_file():
                return os.path.relpath(path, deck.root.folder)
    return unquote(typed)


def _pixels(typed: str) -> float | None:
    match = _LENGTH.fullmatch(typed)
    return float(match[1]) * _PIXELS[match[2]] or None if match and match[2] != "%" else None


class ImageSizes:
    """Sizes as a web page would show them. `width` and `height` are as typed in HTML, and may be empty."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck

    @cached_property
    def _art(self) -> "ArtLibrary":
        from printkit.layout.art.library import ArtLibrary

        # The layout reports missing pictures, when it draws them.
        return ArtLibrary(self._deck, Findings())

    def _natural(self, src: str) -> tuple[float | None, float | None]:
        """The picture's width over its height, and its height in pixels unless it is a drawing."""
        from printkit.scene.geometry import Rect
        from printkit.scene.items import Picture
        from printkit.scene.walk import leaves

        src = image_source(self._deck, src)
        aspect = self._art.aspect(src)
        if aspect is None or src.lower().endswith(".svg"):
            return aspect, None
        drawn = leaves(self._art.place(src, Rect(0, 0, 0.1, 0.1), fit="contain"))
        return aspect, next((item.bitmap.pixels[1] for item, _ in drawn if isinstance(item, Picture)), None)

    def ems_in_line(
        self, src: str, width: str, height: str, beside_text: bool, in_sentence: bool
    ) -> float | None:
        """Its height as part of a line; None if it is a figure."""
        if _BADGE.match(src):
            return 1.0
        if not beside_text or "%" in width:
            return None
        aspect, natural = self._natural(src)
        across = _pixels(width)
        if asked := _pixels(height) or (across and across / (aspect or 1)):
            return (
                min(_TALLEST_ICON, max(0.7, asked / _PIXELS_IN_AN_EM))
                if asked <= _TALLEST_IN_A_LINE
                else None
            )
        if natural and natural <= _TALLEST_IN_A_LINE:
            return 1.15
        is_icon = 0.6 <= (aspect or 1) <= 1.4 and (natural or 0) <= _LARGEST_ICON_FILE
        return 1.15 if in_sentence and is_icon else None

    def figure_width(self, src: str, width: str, height: str, has_neighbours: bool) -> Width | None:
        if (match := _LENGTH.fullmatch(width)) and match[2] == "%":
            return Width(share=min(100, max(5, float(match[1]))) / 100)
        across, down = _pixels(width), _pixels(height)
        if across is None and (down or has_neighbours):
            aspect, natural = self._natural(src)
            across = (down or natural or 0) * (aspect or 1)
            if not down and across > _WIDEST_IN_A_ROW:
                return None
        return Width(points=max(9, across * _POINTS_IN_A_PIXEL)) if across else None
