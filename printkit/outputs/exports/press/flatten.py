"""Splits a face into its small black text, which stays sharp, and all the rest, which becomes one picture.

Black text in a picture would print in four inks, and blur wherever the press is out of register.
"""

import itertools
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image, ImageChops

from printkit.base.colors import Color
from printkit.base.units import INCH
from printkit.outputs.pdf.raster import rasterize_many
from printkit.scene.geometry import Transform
from printkit.scene.items import Drawing, Group, Item, Placed, Text
from printkit.scene.walk import walk

_LARGEST_TEXT = 24.0
_NEAR_BLACK, _DARKEST_TINT, _MOST_HUE_IN_A_GREY = 0.22, 0.5, 0.04
_COMPARED_AT_DPI = 150
_MOST_DIFFERENCE = 40


class BlackText(NamedTuple):
    text: Text
    transform: Transform
    black: float
    """The share of black ink that it takes."""

    @property
    def item(self) -> Item:
        return Group([self.text], self.transform)

    def pixels(self, dpi: float) -> tuple[int, int, int, int]:
        """A box round it in a picture of the face, with room for accents and overhangs."""
        box = self.transform.bounds_of(self.text.bounds.grown(0.3 * self.text.size))
        left, top, right, bottom = (round(n * dpi / INCH) for n in (box.x, box.y, box.right, box.bottom))
        return left, top, right + 1, bottom + 1


class SplitFace(NamedTuple):
    art: Drawing
    texts: Sequence[BlackText]


def split_face(faces: Sequence[Drawing]) -> Iterator[SplitFace]:
    """Text is lifted only if the face looks the same with it on top, so not if it is covered or clipped."""
    found = [_black_texts(face) for face in faces]
    trials = [
        trial
        for face, texts in zip(faces, found, strict=True)
        for trial in ((face, _with_on_top(face, texts)) if texts else ())
    ]
    pictures = rasterize_many(trials, _COMPARED_AT_DPI, lambda picture: picture)
    for face, texts in zip(faces, found, strict=True):
        if texts:
            difference = ImageChops.difference(next(pictures), next(pictures))
            texts = {number: text for number, text in texts.items() if _is_unchanged(difference, text)}
        yield SplitFace(
            replace(face, items=_without(face.items, texts, itertools.count())), list(texts.values())
        )


def _black_texts(face: Drawing) -> dict[int, BlackText]:
    """By their numbers among all the face's texts."""
    leaves = walk(face.items, enter=lambda placed, _: placed.drawing.role == "face")
    texts = ((item, around) for item, around in leaves if isinstance(item, Text))
    return {
        number: BlackText(text, around.transform, black)
        for number, (text, around) in enumerate(texts)
        if isinstance(text.color, Color)
        and (black := _black_in(text.color))
        and text.color.alpha * around.opacity == 1
        and not around.masks
        and text.size * around.transform.scale <= _LARGEST_TEXT
    }


def _black_in(color: Color) -> float:
    lightest, darkest = max(color[:3]), min(color[:3])
    if lightest <= _NEAR_BLACK:
        return 1.0
    is_grey = lightest - darkest <= _MOST_HUE_IN_A_GREY and lightest <= _DARKEST_TINT
    return min(1.0, 1.15 * (1 - lightest)) if is_grey else 0.0


def _with_on_top(face: Drawing, texts: dict[int, BlackText]) -> Drawing:
    items = _without(face.items, texts, itertools.count())
    return replace(face, items=[*items, *(text.item for text in texts.values())])


def _is_unchanged(difference: Image.Image, text: BlackText) -> bool:
    return not any(difference.crop(text.pixels(_COMPARED_AT_DPI)).convert("L").histogram()[_MOST_DIFFERENCE:])


def _without(items: Iterable[Item], numbers: Container[int], counter: Iterator[int]) -> list[Item]:
    kept: list[Item] = []
    for item in items:
        if isinstance(item, Group):
            item = item._replace(items=_without(item.items, numbers, counter))
        elif isinstance(item, Placed) and item.drawing.role == "face":
            inside = _without(item.drawing.items, numbers, counter)
            item = item._replace(drawing=replace(item.drawing, items=inside))
        if not (isinstance(item, Text) and next(counter) in numbers):
            kept.append(item)
    return kept
