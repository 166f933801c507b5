"""Cut and fold marks. None of them lies on a face."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from printkit.base.colors import BLACK, WHITE, Color
from printkit.base.units import MM
from printkit.deck.settings import Marks
from printkit.outputs.sheets.blocks import CardBlock
from printkit.scene.geometry import Contour, Outline, Point, translation
from printkit.scene.items import Group, Item, Shape, Stroke

MARK_ROOM = 1.8 * MM
"""The least room in which a mark is still long enough to lay a ruler on."""
HAIRLINE = 0.15 * MM
"""Crosses and lines run between cards, so cards stand at least this far apart."""
THIN = Stroke(BLACK, 0.3)
_FOLD = Stroke(Color(0.0, 0.35, 0.75), 0.7, dash=(1.2, 0.9))
_CLEARANCE = 0.3 * MM
_LONGEST_TICK = 5 * MM
_CROSS_ARM = 2 * MM

Line = tuple[Point, Point]


class _Run(NamedTuple):
    """A straight cut or fold, from the first card that it touches to the last."""

    upright: bool
    at: float
    start: float
    end: float

    def line(self, start: float, end: float) -> Line:
        return ((self.at, start), (self.at, end)) if self.upright else ((start, self.at), (end, self.at))


def block_marks(block: CardBlock, style: Marks) -> list[Item]:
    if style == "none":
        return []
    cell = block.cell
    rects = [block.rect(index) for index in range(len(block.cards))]
    items: list[Item] = []
    if not cell.cut.is_plain:
        # One line round each face. On a rectangle it runs along the cuts too, so only its corners are kept.
        ring = cell.cut.grow(HAIRLINE / 2)
        ring = _corners(ring) if cell.cut.has_straight_cuts else ring
        placed = (ring.transformed(translation(rect.x, rect.y)) for rect in rects)
        items += on_any_background(Outline(contour for outline in placed for contour in outline.contours))
    if cell.cut.has_straight_cuts:
        beside = 0 if style == "margin" else HAIRLINE / 2
        edges = [edge for rect in rects for edge in _edges(*rect.grown(beside))]
        cuts = _joined(edges)
        items.append(Shape(lines(tick for cut in cuts for tick in _ticks(cut, block)), stroke=THIN))
        if style == "lines":
            items += on_any_background(lines(cut.line(cut.start, cut.end) for cut in cuts))
        elif style == "crosses":
            items += on_any_background(
                lines(dict.fromkeys(arm for edge in edges for arm in _arms(edge, block)))
            )
    if cell.hinge:
        folds = _joined(
            _Run(True, x + width / 2, y, y + height)
            if cell.hinge == "right"
            else _Run(False, y + height / 2, x, x + width)
            for x, y, width, height in rects
        )
        ticks = (tick for fold in folds for tick in _ticks(fold, block, 2 * _LONGEST_TICK))
        items.append(Shape(lines(ticks), stroke=_FOLD))
    return [Group(items, block.transform)]


def lines(ends: Iterable[Line]) -> Outline:
    return Outline(Contour(start, (end,), closed=False) for start, end in ends)


def on_any_background(outline: Outline) -> list[Item]:
    """A hairline in black and white by turns, which shows on paper and on dark bleed alike."""
    return [
        Shape(outline, stroke=Stroke(WHITE, HAIRLINE)),
        Shape(outline, stroke=Stroke(BLACK, HAIRLINE, dash=(1.6, 1.2))),
    ]


def _corners(rounded: Outline) -> Outline:
    """The curves of a rounded rectangle, without its straight sides."""
    start, segments, _ = rounded.contours[0]
    starts = (start, *((segment[-2], segment[-1]) for segment in segments))
    return Outline(
        Contour(at, (segment,), closed=False)
        for at, segment in zip(starts, segments, strict=False)
        if len(segment) == 6
    )


def _edges(x: float, y: float, width: float, height: float) -> Iterator[_Run]:
    for at in (x, x + width):
        yield _Run(True, round(at, 4), y, y + height)
    for at in (y, y + height):
        yield _Run(False, round(at, 4), x, x + width)


def _joined(edges: Iterable[_Run]) -> list[_Run]:
    runs: dict[tuple[bool, float], _Run] = {}
    for edge in edges:
        run = runs.setdefault(edge[:2], edge)
        runs[edge[:2]] = _Run(*edge[:2], min(run.start, edge.start), max(run.end, edge.end))
    return list(runs.values())


def _limits(run: _Run, block: CardBlock) -> tuple[float, float]:
    reach = block.reach
    return (reach.y, reach.bottom) if run.upright else (reach.x, reach.right)


def _ticks(run: _Run, block: CardBlock, longest: float = _LONGEST_TICK) -> Iterator[Line]:
    low, high = _limits(run, block)
    start, end = run.start - block.cell.bleed - _CLEARANCE, run.end + block.cell.bleed + _CLEARANCE
    yield run.line(start, max(low, start - longest))
    yield run.line(end, min(high, end + longest))


def _arms(edge: _Run, block: CardBlock) -> Iterator[Line]:
    low, high = _limits(edge, block)
    arm = min(_CROSS_ARM, (edge.end - edge.start) / 4)
    for corner in (round(edge.start, 4), round(edge.end, 4)):
        yield edge.line(max(low, corner - arm), min(high, corner + arm))
