"""Small pictures of cards and icons, and the badges and arrows that explain them."""

import math
from collections.abc import Sequence

from printkit.base.colors import WHITE, Color
from printkit.base.findings import Where
from printkit.base.richtext import Span
from printkit.base.units import CARD_SIZES, Size
from printkit.deck.model import Card
from printkit.layout.art.cut_outlines import cut_of
from printkit.layout.boxes.text_fit import LEGIBLE, SMALLEST
from printkit.layout.rulebook.flow import height_of, moved, stacked
from printkit.layout.rulebook.reading.board import BoardCell
from printkit.layout.rulebook.setter import Setter
from printkit.layout.rulebook.theme import GREY, INK, SIGNAL
from printkit.scene.geometry import Point, Rect, polygon, rectangle, rotation, translation
from printkit.scene.items import Group, Item, Placed, Shape, Stroke


def card_of(setter: Setter, cell: BoardCell) -> Card | None:
    """The card whose face a cell shows. An unnamed one, face down, has the back of the deck's first."""
    return cell.card or (next(iter(setter.deck.cards), None) if cell.face_down else None)


def size_of(setter: Setter, cell: BoardCell) -> Size:
    """The room that a cell takes at full size."""
    card = card_of(setter, cell)
    if card is None:
        return CARD_SIZES["mini"]
    return Size(*rotation(cell.turn).bounds_of(Rect(0, 0, *card.size))[2:])


def face_picture(setter: Setter, card: Card, face_down: bool = False) -> list[Item]:
    """A face at full size, cut to its shape."""
    drawing = setter.renderer.back(card) if face_down else setter.renderer.front(card)
    width, height = drawing.size
    cut = cut_of(card).mirrored() if face_down else cut_of(card)
    outline = (
        rectangle(0, 0, width, height, min(0.045 * min(width, height), 9.0)) if cut.is_plain else cut.outline
    )
    edge = Stroke(GREY, 0.006 * min(width, height) + 0.3)
    return [Shape(outline, WHITE), Group([Placed(drawing)], clip=outline), Shape(outline, stroke=edge)]


def cell_picture(setter: Setter, cell: BoardCell, box: Rect, where: Where) -> list[Item]:
    """A cell, as large as fits, in the middle of `box`."""
    x, y = box.x + box.width / 2, box.y + box.height / 2
    items: list[Item] = []
    if card := card_of(setter, cell):
        size = size_of(setter, cell)
        scale = min(box.width / size.width, box.height / size.height)
        centring = translation(x - scale * card.size.width / 2, y - scale * card.size.height / 2, scale)
        items.append(Group(face_picture(setter, card, cell.face_down), centring))
    color = cell.color or (SIGNAL if card else INK)
    side = min(box.width, box.height)
    if cell.icon:
        side *= 0.55 if cell.text else 0.8
        spot = Rect(x - side / 2, y - side * (0.8 if cell.text else 0.5), side, side)
        items += setter.renderer.art.place(f"icon:{cell.icon}", spot, fit="contain", color=color, where=where)
        box = Rect(box.x, spot.bottom, box.width, box.bottom - spot.bottom)
    if cell.text:
        items += _words(setter, cell.text, color, box, where)
    return [Group(items, rotation(cell.turn, x, y), opacity=0.38 if cell.faded else 1.0)]


def _words(setter: Setter, text: str, color: Color, box: Rect, where: Where) -> list[Item]:
    style = setter.theme.body._replace(bold=True, color=color, align="center", leading=1.05)
    widest = max((setter.measure(word, style, where) for word in text.split()), default=0)
    size = min(1.2 * style.size, style.size * 0.98 * box.width / max(widest, 1))
    while True:
        lines = setter.lines(text, style._replace(size=max(size, SMALLEST)), box.width, where)
        if height_of(lines) <= box.height or size <= SMALLEST:
            break
        size *= 0.9
    hint = "Use fewer words, or make the figure wider."
    if height_of(lines) > box.height:
        setter.findings.error("text-overflow", f"'{text}' does not fit in its square", where, hint)
    elif size < LEGIBLE:
        setter.findings.warning(
            "text-too-small", f"'{text}' shrinks to {size:.1f} pt in its square", where, hint
        )
    return moved(stacked(lines), box.x, box.y + (box.height - height_of(lines)) / 2)


def badge_width(setter: Setter, text: str, height: float) -> float:
    style = setter.theme.body._replace(size=0.68 * height, bold=True)
    return max(height, setter.measure(_badge_spans(text), style) + 0.5 * height)


def badge(setter: Setter, text: str, x: float, y: float, height: float, where: Where = None) -> list[Item]:
    """A number, a word or "icon:NAME" on a red disc, or a pill if it is wide, about (x, y)."""
    width = badge_width(setter, text, height)
    outline = rectangle(x - width / 2, y - height / 2, width, height, height / 2)
    items: list[Item] = [Shape(outline, SIGNAL, Stroke(WHITE, 0.07 * height))]
    if text.startswith("icon:"):
        spot = Rect(x, y, 0, 0).grown(0.34 * height)
        return items + setter.renderer.art.place(text, spot, fit="contain", color=WHITE, where=where)
    style = setter.theme.body._replace(size=0.68 * height, color=WHITE, bold=True)
    return items + setter.centred(text, style, x, y, where)


def _badge_spans(text: str) -> str | list[Span]:
    return [] if text.startswith("icon:") else text


def arrow(points: Sequence[Point], weight: float, start_gap: float, end_gap: float) -> list[Item]:
    """A line through `points` with a head at its end, edged in white so that it shows on any card."""
    points = [point for index, point in enumerate(points) if index == 0 or point != points[index - 1]]
    if len(points) < 2:
        return []
    tip = _towards(points[-1], points[-2], end_gap)
    neck = _towards(tip, points[-2], 3.2 * weight)
    across = (0.62 * (tip[1] - neck[1]), 0.62 * (neck[0] - tip[0]))
    head = polygon(
        [tip, (neck[0] + across[0], neck[1] + across[1]), (neck[0] - across[0], neck[1] - across[1])]
    )
    shaft = polygon([_towards(points[0], points[1], start_gap), *points[1:-1], neck], closed=False)
    return [
        Shape(outline, fill, Stroke(color, width + edge, cap="round", join="round"))
        for color, edge in ((WHITE, 0.8 * weight), (SIGNAL, 0.0))
        for outline, fill, width in ((shaft, None, weight), (head, color, 0.2))
    ]


def _towards(start: Point, end: Point, length: float) -> Point:
    share = length / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
