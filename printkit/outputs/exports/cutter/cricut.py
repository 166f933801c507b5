"""Sheets for Cricut's Print Then Cut, which adds its own marks and cuts where a picture turns clear."""

from collections.abc import Sequence

from printkit.base.units import INCH, MM, Size
from printkit.outputs.exports.cutter.layout import CuttingArea, PlacedCard, bounds_of
from printkit.outputs.exports.pictures import ClearEdged, pixels_of
from printkit.scene.geometry import Outline, translation
from printkit.scene.items import Drawing, Group, Placed

DPI = 300
_MARGIN = 0.535 * INCH
_CORNER = 1.3 * INCH
_GAP = 3 * MM  # for the bleed that Design Space adds


def room_on(paper: Size) -> CuttingArea:
    return CuttingArea(Size(*sorted(paper)), _MARGIN, _CORNER, _GAP)


def picture_of(places: Sequence[PlacedCard]) -> ClearEdged:
    """It ends at the outermost cuts, as Design Space would crop it."""
    whole = bounds_of(places)
    to_corner = translation(-whole.x, -whole.y)
    fronts = [
        Group([Placed(place.sides.front)], place.transform, place.cut.grow(_GAP / 2)) for place in places
    ]
    edges = Outline(contour for place in places for contour in place.outline.contours)
    size = pixels_of(Size(whole.width, whole.height), DPI).size(DPI)
    return ClearEdged(Drawing(size, [Group(fronts, to_corner)]), edges.transformed(to_corner))
