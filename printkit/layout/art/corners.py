"""Squares off a picture's rounded corners, which would be stretched into the bleed as white blocks."""

from collections.abc import Callable
from itertools import accumulate

from PIL import Image, ImageChops

_LARGEST_RADIUS = 0.12
"""As a share of the shorter side. What is rounder than this is a shape, such as a token."""
_SOLID, _WHITE = 250, 235
_FLIPS = (
    (),
    (Image.Transpose.FLIP_LEFT_RIGHT,),
    (Image.Transpose.FLIP_TOP_BOTTOM,),
    (Image.Transpose.ROTATE_180,),
)


def with_square_corners(image: Image.Image) -> Image.Image:
    """If all four corners are rounded alike, on clear or on white, the edge's colour is carried into them."""
    side = round(_LARGEST_RADIUS * min(image.size))
    if side < 8:
        return image
    right, bottom = image.width - side, image.height - side
    places = ((0, 0), (right, 0), (0, bottom), (right, bottom))
    corners = [
        _flipped(image.crop((x, y, x + side, y + side)), flips)
        for (x, y), flips in zip(places, _FLIPS, strict=True)
    ]
    for outside in (_clear, _white):
        runs = [_runs(corner, outside) for corner in corners]
        tops = [run[0] for run in runs if run]
        if len(tops) == 4 and max(tops) <= 1.5 * min(tops) + 2:
            image = image.copy()
            for corner, run, place, flips in zip(corners, runs, places, _FLIPS, strict=True):
                image.paste(_flipped(_filled(corner, run), flips), place)
            break
    return image


def _flipped(image: Image.Image, flips: tuple[Image.Transpose, ...]) -> Image.Image:
    return image.transpose(flips[0]) if flips else image


def _clear(corner: Image.Image) -> Image.Image:
    return corner.convert("RGBA").getchannel("A").point(lambda alpha: alpha < _SOLID)


def _white(corner: Image.Image) -> Image.Image:
    red, green, blue = corner.convert("RGB").split()
    return ImageChops.darker(red, ImageChops.darker(green, blue)).point(lambda level: level > _WHITE)


def _runs(corner: Image.Image, outside: Callable[[Image.Image], Image.Image]) -> list[int]:
    """For a top left corner, how many pixels of each row lie outside the curve; nothing if it is no curve."""
    mask, side = outside(corner).tobytes(), corner.width
    runs = []
    for top in range(0, len(mask), side):
        run = mask.find(0, top, top + side) - top
        if run <= 0:
            break
        runs.append(run)
    # A JPEG's noise may end a row's run early, but no row of a curve is shorter than one below it.
    runs = list(accumulate(reversed(runs), max))[::-1]
    if not 2 < len(runs) < side - 4 or not len(runs) / 1.5 - 2 <= runs[0] <= 1.5 * len(runs) + 2:
        return []
    # A notch or a slant would be as wide half-way down as a curve is near its top.
    return runs if runs[len(runs) // 2] <= 0.35 * runs[0] + 1 else []


def _filled(corner: Image.Image, runs: list[int]) -> Image.Image:
    """Each row is filled as far as the row above it, to cover the curve's soft edge too."""
    source, last = corner.copy(), corner.width - 1
    reaches = [runs[0] * 3 // 2, *runs, *[0] * (len(runs) // 2)]
    for y, reach in enumerate(reaches[: last + 1]):
        end = min(reach + 2, last)
        color = source.getpixel((end, min(y + 2, last)))
        corner.paste(color or 0, (0, y, end, y + 1))
    return corner
