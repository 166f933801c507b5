"""Cards in rows in the middle of a sheet, clear of the corners where a machine's marks are."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from printkit.base.units import Size
from printkit.outputs.exports.pictures import Sides
from printkit.scene.cut_shape import CutShape
from printkit.scene.geometry import IDENTITY, Outline, Rect, Transform, rotation, translation

_TOLERANCE = 1e-6


class PlacedCard(NamedTuple):
    sides: Sides
    cut: CutShape
    transform: Transform = IDENTITY

    @property
    def outline(self) -> Outline:
        return self.cut.outline.transformed(self.transform)

    @property
    def bounds(self) -> Rect:
        return self.transform.bounds_of(Rect(0, 0, *self.cut.size))

    def moved(self, x: float, y: float) -> "PlacedCard":
        return self._replace(transform=self.transform.then(translation(x, y)))


class CuttingArea(NamedTuple):
    """What a machine can cut on a sheet."""

    page: Size
    margin: float
    corner: float
    """A square of this side, from each corner of the page, stays empty."""
    gap: float

    @property
    def areas(self) -> list[Size]:
        """The two largest boxes that keep out of the corners: a wide one and a tall one."""
        (width, height), margin, corner = self.page, 2 * self.margin, 2 * self.corner
        return [Size(width - margin, height - corner), Size(width - corner, height - margin)]

    def areas_for(self, size: Size) -> tuple[Size, ...]:
        return tuple(area for area in self.areas if _fits(size, area) or _fits(size.turned(), area))

    def sheets(self, copies: Sequence[PlacedCard]) -> list[list[PlacedCard]]:
        """For copies that fit the same areas. Each sheet is centred, as software centres a cut file."""
        areas = self.areas_for(copies[0].cut.size)
        tries = (self._in_rows(copies, area, turned) for turned in (False, True) for area in areas)
        return [self._centred(sheet) for sheet in min(tries, key=len)]

    def _in_rows(self, copies: Sequence[PlacedCard], area: Size, turned: bool) -> list[list[PlacedCard]]:
        sheets: list[list[PlacedCard]] = [[]]
        x = y = row_height = 0.0
        for place in sorted(
            (_lying(place, area, turned) for place in copies), key=lambda p: -round(p.bounds.height, 3)
        ):
            _, _, width, height = place.bounds
            if x + width > area.width + _TOLERANCE:
                x, y, row_height = 0, y + row_height + self.gap, 0
            if y + height > area.height + _TOLERANCE:
                sheets.append([])
                y = 0
            sheets[-1].append(place.moved(x, y))
            x, row_height = x + width + self.gap, max(row_height, height)
        return sheets

    def _centred(self, places: Sequence[PlacedCard]) -> list[PlacedCard]:
        _, _, width, height = bounds_of(places)
        return [
            place.moved((self.page.width - width) / 2, (self.page.height - height) / 2) for place in places
        ]


def bounds_of(places: Iterable[PlacedCard]) -> Rect:
    boxes = [place.bounds for place in places]
    return Rect.around(corner for box in boxes for corner in (box[:2], (box.right, box.bottom)))


def _fits(size: Size, area: Size) -> bool:
    return size.width <= area.width + _TOLERANCE and size.height <= area.height + _TOLERANCE


def _lying(place: PlacedCard, area: Size, turned: bool) -> PlacedCard:
    """Turned as asked, unless it fits only the other way."""
    size = place.cut.size
    if _fits(size.turned(), area) and (turned or not _fits(size, area)):
        return place._replace(transform=rotation(90).then(translation(size.height, 0)))
    return place
