"""Gives each card its cut shape, and traces those that an SVG file draws."""

from functools import lru_cache
from pathlib import Path
from typing import cast

from printkit.base.files.root import Root
from printkit.base.findings import Findings, Problem
from printkit.base.limits import over_limit
from printkit.base.positions import Position
from printkit.base.units import Size
from printkit.deck.model import Card
from printkit.scene import polygons
from printkit.scene.cut_shape import CutKind, CutShape
from printkit.scene.geometry import Rect, translation
from printkit.scene.items import Shape
from printkit.scene.polygons import Ring
from printkit.scene.walk import walk

_MOST_CORNERS = 5000
_TRACED_SIDE = 300.0  # points: about a card, so that curves get corners enough and no more
_SPECK = 1e-4  # of the largest part's area


def cut_of(card: Card) -> CutShape:
    """An outline that cannot be read counts as a rectangle; `check_cut` reports it."""
    if card.shape_file is None:
        return _named(card.size, card.shape, card.corner_radius)
    shape = _from_file(card.shape_file, card.size)
    return shape if isinstance(shape, CutShape) else CutShape(card.size)


def check_cut(card: Card, findings: Findings) -> None:
    shape = _from_file(card.shape_file, card.size) if card.shape_file else cut_of(card)
    if isinstance(shape, Problem):
        findings.problem(shape)
    elif fault := shape.fault() or _stretching(card):
        findings.warning("shape-stretched", fault, card.where("size"), "Change the size, unless you mean it.")


@lru_cache(maxsize=256)
def _named(size: Size, name: str, radius: float) -> CutShape:
    return CutShape(size, "rectangle" if "." in name else cast(CutKind, name), radius)


def _stretching(card: Card) -> str:
    traced = card.shape_file and _traced(card.shape_file, _saved_at(card.shape_file))
    if not isinstance(traced, tuple):
        return ""
    (width, height), box = card.size, traced[1]
    own = Size(width, width * box.height / box.width)
    if abs(own.height / height - 1) < 0.03:
        return ""
    return f"the outline '{card.shape}' is stretched to fill {card.size}; as drawn it would be {own}"


def _saved_at(path: Path) -> int:
    """Part of the caches' keys, so that a preview follows an edited file."""
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def _from_file(path: Path, size: Size) -> CutShape | Problem:
    return _fitted(path, _saved_at(path), size)


@lru_cache(maxsize=64)
def _fitted(path: Path, saved_at: int, size: Size) -> CutShape | Problem:
    traced = _traced(path, saved_at)
    if isinstance(traced, Problem):
        return traced
    rings, box = traced
    across, down = size.width / box.width, size.height / box.height
    fitted = (tuple(((x - box.x) * across, (y - box.y) * down) for x, y in ring) for ring in rings)
    return CutShape(size, "outline", traced=tuple(fitted))


@lru_cache(maxsize=64)
def _traced(path: Path, saved_at: int) -> tuple[list[Ring], Rect] | Problem:
    try:
        rings = _trace(path)
    except Problem as problem:
        place = problem.position if problem.position.file else Position(path)
        return Problem(problem.code, problem.message, problem.hint, place)
    return rings, Rect.around(point for ring in rings for point in ring)


def _trace(path: Path) -> list[Ring]:
    """The edge of all that the file's shapes enclose, whether they are filled or only stroked."""
    from printkit.layout.art.svg.source import SvgSource
    from printkit.layout.art.svg.values import NeedsPixels, view_box
    from printkit.layout.art.svg.vectors import vector_items

    hint = "Draw the outline as one closed path or plain shape, and nothing else."
    tree = SvgSource(path, path.name, Root(path.parent), Findings()).tree
    try:
        page = Size(*(view_box(tree) or (0, 0, 100, 100))[2:])
        items = vector_items(tree, page, _TRACED_SIDE / max(page), {"color": "#000", "fill": "#000"})
    except NeedsPixels as reason:
        raise Problem("bad-shape", f"the outline '{path.name}' holds {reason}", hint) from None
    shapes = [
        (item.outline.transformed(around.transform), item.even_odd)
        for item, around in walk(items)
        # A shape with both a fill and a stroke comes twice, and its stroke would fill an even-odd hole.
        if isinstance(item, Shape) and (item.fill or len(item.outline.contours) == 1 or len(items) == 1)
    ]
    _limit(path, sum(len(contour.segments) for outline, _ in shapes for contour in outline.contours))
    side = max(max(outline.bounds[2:]) for outline, _ in shapes) if shapes else 0
    to_card = translation(0, 0, _TRACED_SIDE / (side or 1))
    areas = [(polygons.rings_of(outline.transformed(to_card)), even_odd) for outline, even_odd in shapes]
    _limit(path, sum(len(ring) for rings, _ in areas for ring in rings))
    rings = polygons.united(areas)
    largest = max(map(polygons.area_of, rings), default=0)
    rings = [ring for ring in rings if abs(polygons.area_of(ring)) > _SPECK * largest]
    parts = sum(polygons.area_of(ring) > 0 for ring in rings)
    if parts != 1:
        fault = f"has {parts} separate parts" if parts else "encloses nothing"
        raise Problem("bad-shape", f"the outline '{path.name}' {fault}", hint)
    return sorted(rings, key=polygons.area_of, reverse=True)


def _limit(path: Path, corners: int) -> None:
    if corners > _MOST_CORNERS:
        what = f"the outline '{path.name}' has {corners:,} points"
        raise over_limit(what, f"{_MOST_CORNERS:,} points", "Simplify its path.")
