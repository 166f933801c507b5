"""A picture repeated as a texture, or cut in nine as a frame that stretches to any size."""

import math
from functools import lru_cache

from printkit.base.limits import over_limit
from printkit.base.units import Size
from printkit.layout.art.placing import Art, aspect_of, placed
from printkit.scene.geometry import Rect, rectangle, translation
from printkit.scene.items import Drawing, Group, Item, Placed

MOST_TILES = 10_000
# Viewers show a pale hairline between two pictures that only touch.
_OVERLAP = 0.08


@lru_cache(maxsize=64)
def tiled(art: Art, tile_width: float, area: Size) -> Drawing:
    """Tiles from the middle of the area outwards."""
    tile = Rect(0, 0, tile_width, tile_width / aspect_of(art))
    across, down = (
        2 * math.ceil(side / step / 2 - 0.5) + 1 for side, step in zip(area, tile[2:], strict=True)
    )
    if across * down > MOST_TILES:
        what = f"a texture would be repeated {across * down:,} times in one box"
        raise over_limit(what, f"{MOST_TILES:,}", "Give it a larger texture-size.")
    whole = tile if isinstance(art, Drawing) else tile.grown(_OVERLAP)
    one = Drawing(Size(*tile[2:]), placed(art, whole, whole), _OVERLAP, "art")
    tiles = [Placed(one, translation(column * tile.width, 0)) for column in range(across)]
    row = Drawing(Size(across * tile.width, tile.height), tiles, _OVERLAP, "art")
    left, top = (area.width - row.size.width) / 2, (area.height - down * tile.height) / 2
    return Drawing(
        area, [Placed(row, translation(left, top + n * tile.height)) for n in range(down)], 0, "art"
    )


@lru_cache(maxsize=256)
def nine_sliced(art: Art, slices: tuple[float, ...], widths: tuple[float, ...], area: Size) -> Drawing:
    """The corners keep their size, and the edges and the middle stretch.

    `slices` are shares of the picture and `widths` their printed sizes, each from the top, clockwise.
    """
    top, right, bottom, left = widths
    # Corners that would meet shrink together, and so keep their shape.
    fit = min(1.0, area.width / (left + right or 1), area.height / (top + bottom or 1))
    columns = _thirds(area.width, slices[3], slices[1], left * fit, right * fit)
    rows = _thirds(area.height, slices[0], slices[2], top * fit, bottom * fit)
    items: list[Item] = []
    for y, height, whole_y, whole_height in rows:
        for x, width, whole_x, whole_width in columns:
            whole = Rect(whole_x, whole_y, whole_width, whole_height)
            window = Rect(x, y, width, height).grown(_OVERLAP)
            items.append(Group(placed(art, whole, whole), clip=rectangle(*window)))
    return Drawing(area, items, 0, "art")


def _thirds(
    length: float, first: float, last: float, first_length: float, last_length: float
) -> list[tuple[float, float, float, float]]:
    """Along one side, the middle and both ends: where each is shown, and where the whole picture lies."""
    parts = (
        (first_length, length - first_length - last_length, first, 1 - first - last),
        (0.0, first_length, 0.0, first),
        (length - last_length, last_length, 1 - last, last),
    )
    return [
        (start, shown, start - shown * offset / share, shown / share)
        for start, shown, offset, share in parts
        if shown > 1e-6 and share > 1e-6
    ]
