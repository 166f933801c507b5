"""Gives the cards of a folder of pictures their size and bleed, from the pictures themselves."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from printkit.base.findings import Findings
from printkit.base.names import counted
from printkit.base.pictures.picture_shapes import (
    CardShape,
    bleed_as_typed,
    bleed_in,
    card_shape,
    size_as_typed,
)
from printkit.base.positions import Position
from printkit.base.units import CARD_SIZES, millimetres

_NOTE = "picture-size"
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_ORIENTATION, _SIDEWAYS = 0x0112, (5, 6, 7, 8)
_PER_INCH = {"mm": 25.4, "cm": 2.54, "in": 1.0, "pt": 72.0}
_NUMBER = r"\d{1,9}(?:\.\d*)?"
_SVG_HEAD = 65_536


class _Measure(NamedTuple):
    pixels: tuple[float, float]
    dpi: float = 0


def guess_sizes(folder: Path, data: dict[str, Any], findings: Findings) -> None:
    """Add `size`, `image_bleed` and `art_bleed` to the folder's deck data, and say what was decided."""
    cards = [(card, measure) for card in data["card"] if (measure := _measure(folder / card["image"]))]
    shapes: dict[_Measure, CardShape] = {}
    for measure, _ in Counter(measure for _, measure in cards).most_common():
        shapes[measure] = card_shape(*measure, known=dict.fromkeys(shapes.values()))
    if not (used := Counter(shapes[measure] for _, measure in cards)):
        return
    usual = used.most_common(1)[0][0].size
    backs = {card.get("back", data["deck"].get("back")): shapes[measure] for card, measure in cards}
    back_bleeds = Counter(
        _back_bleed(back, shape, shapes)
        for name, shape in backs.items()
        if name and (back := _measure(folder / name))
    )
    art_bleed = (back_bleeds or Counter(shapes[measure].bleed for _, measure in cards)).most_common(1)[0][0]
    if usual != CARD_SIZES["poker"]:
        data["deck"]["size"] = size_as_typed(usual)
    if art_bleed:
        data["print"] = {"art_bleed": bleed_as_typed(art_bleed)}
    for card, measure in cards:
        size, bleed = shapes[measure]
        if size != usual:
            card["size"] = size_as_typed(size)
        if bleed != art_bleed:
            card["printkit"] = {"image_bleed": bleed_as_typed(bleed)}
    if art_bleed or set(used) != {CardShape(CARD_SIZES["poker"])}:
        said = [f"{counted(count, 'picture')} as {_described(shape)}" for shape, count in used.most_common()]
        if art_bleed and all(shape.bleed != art_bleed for shape in used):
            said.append(f"the backs as having {millimetres(art_bleed)} mm of bleed, which is cut away")
        hint = (
            "To choose for yourself, make a deck file with `printkit import`, and set its size and art_bleed."
        )
        findings.notice(
            _NOTE,
            f"going by their pixels, took {'; '.join(said[:5])}{'; and others' * bool(said[5:])}",
            Position(folder),
            hint,
        )


def forget_sizes(data: dict[str, Any], findings: Findings) -> Findings:
    """Take the guesses out again, for a folder that a deck file names. A deck file keeps its size."""
    others = Findings(finding for finding in findings if finding.code != _NOTE)
    for card in data["card"] if len(others) < len(findings) else ():
        card.pop("size", None)
        card.pop("printkit", None)
    return others


def _back_bleed(back: _Measure, front: CardShape, shapes: dict[_Measure, CardShape]) -> float:
    if back in shapes:
        return shapes[back].bleed
    exact = (bleed_in(back.pixels, size) for size in (front.size, front.size.turned()))
    return next((bleed for bleed in exact if bleed is not None), card_shape(*back, known=[front]).bleed)


def _described(shape: CardShape) -> str:
    name = size_as_typed(shape.size)
    size = f"{name} ({shape.size})" if name[0].isalpha() else str(shape.size)
    return size + (f" with {millimetres(shape.bleed)} mm of bleed, which is cut away" if shape.bleed else "")


def _measure(path: Path) -> _Measure | None:
    """None for a file that cannot be read, which drawing it will report."""
    if not path.resolve().is_relative_to(path.parent.resolve()):
        return None
    try:
        found = _measure_svg(path) if path.suffix.lower() == ".svg" else _measure_bitmap(path)
    except Exception:  # Pillow raises many kinds for a damaged file.
        return None
    return found if found and min(found.pixels) > 0 else None


def _measure_bitmap(path: Path) -> _Measure:
    from PIL import Image

    Image.init()
    formats = [kind for kind in _FORMATS if kind in Image.OPEN]
    with warnings.catch_warnings(action="ignore"), Image.open(path, formats=formats) as image:
        # Pillow turns a TIFF itself, and a PNG's own getexif would decode the whole picture.
        is_sideways = image.format != "TIFF" and Image.Image.getexif(image).get(_ORIENTATION) in _SIDEWAYS
        width, height = image.size[::-1] if is_sideways else image.size
        return _Measure((width, height), round(float(image.info.get("dpi", (0,))[0])))


def _measure_svg(path: Path) -> _Measure | None:
    with path.open("rb") as file:
        tag = re.search(r"<(?:\w+:)?svg\b[^>]*", file.read(_SVG_HEAD).decode("utf-8", "replace"))
    head = tag[0] if tag else ""
    sides = [re.search(rf"""\s{side}=["']({_NUMBER})([a-z]*)["']""", head) for side in ("width", "height")]
    if found := [side for side in sides if side] if all(sides) else []:
        is_measured = all(side[2] in _PER_INCH for side in found)
        scaled = (float(side[1]) * (300 / _PER_INCH[side[2]] if is_measured else 1) for side in found)
        return _Measure(_pair(scaled), 300 if is_measured else 0)
    box = re.search(rf"""viewBox=["'][^"']*?[ ,]({_NUMBER})[ ,]+({_NUMBER})\s*["']""", head)
    return _Measure(_pair(map(float, box.groups()))) if box else None


def _pair(numbers: Iterable[float]) -> tuple[float, float]:
    width, height = numbers
    return width, height
