"""What a finished picture's pixels say about the card: its size, and whether the picture has bleed."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from printkit.base.units import CARD_SIZES, INCH, MM, Size

SLIVER = 0.03
"""The share of a picture's width or height that may be cropped in silence: 1 mm a side on a poker card."""
_BLEEDS = (0.125 * INCH, 0.12 * INCH, 3 * MM, 2 * MM)
"""Those that print shops ask for."""
_USUAL_DPI = (300, 600, 800, 1200)
_LOWEST_STATED_DPI = 150
"""Programs write 72 or 96 when they mean nothing by it."""
_TOLERANCE = 0.2 * MM
_POKER = CARD_SIZES["poker"]
_MAGIC = Size(63 * MM, 88 * MM)
_BY_SHAPE = [CARD_SIZES[name] for name in ("poker", "tarot", "bridge", "square", "japanese")]
_PLAUSIBLE_SIDES = (15 * MM, 300 * MM)


class CardShape(NamedTuple):
    size: Size
    bleed: float = 0.0


def share_lost(picture: tuple[float, float], box: tuple[float, float]) -> float:
    """How much of a picture's width or height is cropped when it covers the box."""
    ratio = (picture[0] / picture[1]) / (box[0] / box[1])
    return 1 - min(ratio, 1 / ratio)


def bleed_in(pixels: tuple[float, float], size: Size, dpis: Iterable[float] = _USUAL_DPI) -> float | None:
    """The bleed, perhaps 0, with which these pixels are exactly a card of `size`; None if there is none."""
    for dpi in dpis:
        extras = [(side * INCH / dpi - trim) / 2 for side, trim in zip(pixels, size, strict=True)]
        bleed = min((0.0, *_BLEEDS), key=lambda bleed: abs(bleed - sum(extras) / 2))
        if all(abs(extra - bleed) <= _TOLERANCE / 2 for extra in extras):
            return bleed
    return None


def card_shape(pixels: tuple[float, float], dpi: float = 0, known: Iterable[CardShape] = ()) -> CardShape:
    """The card that a picture most likely shows. `dpi` is what its file says; `known` are its neighbours."""
    stated = [dpi] if dpi >= _LOWEST_STATED_DPI else []

    def facing(size: Size) -> Size:
        return size.turned() if pixels[0] > pixels[1] else size

    is_poker_shaped = share_lost(pixels, facing(_POKER)) <= SLIVER
    for resolution in (*stated, *_USUAL_DPI):
        for size in map(facing, (*CARD_SIZES.values(), _MAGIC)):
            if (bleed := bleed_in(pixels, size, [resolution])) is None:
                continue
            # A large picture in a poker card's shape is a sharp poker card, unless it says otherwise.
            if bleed or not is_poker_shaped or resolution in (300, *stated):
                return CardShape(facing(_POKER) if size == facing(_MAGIC) and not bleed else size, bleed)
    for size, bleed in known:
        if share_lost(pixels, (size.width + 2 * bleed, size.height + 2 * bleed)) <= SLIVER / (
            3 if bleed else 1
        ):
            return CardShape(size, bleed)
    if is_poker_shaped:
        return CardShape(facing(_POKER))
    nearest = min(map(facing, _BY_SHAPE), key=lambda size: share_lost(pixels, size))
    scale = INCH / dpi if stated else 0
    if not all(_PLAUSIBLE_SIDES[0] <= side * scale <= _PLAUSIBLE_SIDES[1] for side in pixels):
        if share_lost(pixels, nearest) <= SLIVER:
            return CardShape(nearest)
        scale = min(math.sqrt(math.prod(_POKER) / math.prod(pixels)), 180 * MM / max(pixels))
    width, height = (max(10, round(side * scale / MM * 2) / 2) * MM for side in pixels)
    return CardShape(Size(width, height))


def size_as_typed(size: Size) -> str:
    """As a deck file's `size` would say it."""
    for name, named in CARD_SIZES.items():
        if size in (named, named.turned()):
            return name if size == named else f"{name} landscape"
    return f"{size.width / MM:.5g}x{size.height / MM:.5g}mm"


def bleed_as_typed(bleed: float) -> str:
    return f"{bleed / MM:.4g}mm"
