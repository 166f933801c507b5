"""What happens to a sheet in a two-sided printer."""

from collections.abc import Sequence

from printkit.base.units import Size
from printkit.outputs.sheets.options import Flip
from printkit.scene.geometry import Point, Transform, translation
from printkit.scene.items import Group, Page


def sideways_mirror(width: float) -> Transform:
    return Transform(-1, 0, 0, 1, width, 0)


def upright_mirror(height: float) -> Transform:
    return Transform(1, 0, 0, -1, 0, height)


def flip_mirror(page: Size, flip: Flip) -> Transform:
    """Takes a point of a sheet's front page to the point of its back page that lies behind it."""
    turns_like_a_book = (page.height >= page.width) == (flip == "long")
    return sideways_mirror(page.width) if turns_like_a_book else upright_mirror(page.height)


def is_landscape(size: Size) -> bool:
    return size.width > size.height


def aligned(pages: Sequence[Page], like: Size, back_offset: Point) -> list[Page]:
    """Fronts and backs by turns, all lying as `like` does, and the backs moved by the offset.

    A printer's error belongs to the way in which the paper is fed, so one offset suits one orientation only.
    """
    result = []
    for index, page in enumerate(pages):
        if is_landscape(page.size) != is_landscape(like):
            page = Page(page.size.turned(), [Group(page.items, Transform(0, -1, 1, 0, 0, page.size.width))])
        if index % 2 and any(back_offset):
            page = Page(page.size, [Group(page.items, translation(*back_offset))])
        result.append(page)
    return result
