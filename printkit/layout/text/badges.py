"""Draws a deck's symbols: an icon, letters or a number, on a badge or without one."""

import math
from collections.abc import Callable

from printkit.base.bundled.icon_set import ICON_SIDE
from printkit.base.colors import WHITE, Color, parse_color
from printkit.base.units import Size
from printkit.deck.model import Symbol
from printkit.layout.text.block import TextBlock
from printkit.layout.text.style import TextStyle
from printkit.scene.geometry import Outline, ellipse, polygon, rectangle, translation
from printkit.scene.items import Drawing, Group, Item, Placed, Shape, Stroke

SetText = Callable[[str, TextStyle], TextBlock]
_DARK, _GREY = parse_color("#1c1a19"), parse_color("#d5d1cb")
_RIM = 0.05 * ICON_SIDE
_LARGER_IN_A_LINE = 1.17
# How much of its side each badge has for an icon, and how far above its middle that stands.
_ROOM = {"circle": 0.66, "square": 0.72, "diamond": 0.52, "hexagon": 0.62, "shield": 0.58}
_RAISED = {"shield": 0.05}


def draw_symbol(
    symbol: Symbol, amount: str, icon: Callable[[Color], Drawing | None], ink: Color, set_text: SetText
) -> Drawing | None:
    """`icon` draws the symbol's icon in a colour. `ink` is that of the text around it."""
    color = parse_color(symbol.color) if symbol.color else None
    letters = amount or ("" if symbol.icon else symbol.letters)
    if symbol.badge == "none" and not letters:
        return icon(color or ink)
    ground = color or _GREY
    on_ground = max(WHITE, _DARK, key=lambda choice: ground.contrast(choice) + (choice is WHITE))
    if symbol.badge == "none" and symbol.icon:
        # The number lies on the icon, as on a heart.
        beneath = icon(ground)
        size = beneath.size if beneath else Size(ICON_SIDE, ICON_SIDE)
        items: list[Item] = [*beneath.items] if beneath else []
        return Drawing(
            size,
            items + _lettering(letters, size, 0.56, 0.03, on_ground, set_text),
            role="icon",
            keeps_colors=True,
        )
    size = Size(ICON_SIDE, ICON_SIDE)
    if symbol.badge == "none":
        return Drawing(size, _lettering(letters, size, 0.9, 0, color or ink, set_text), role="icon")
    room, raised = _ROOM[symbol.badge], _RAISED.get(symbol.badge, 0.0)
    # The rim keeps a pale badge apart from paper, and a dark one from a dark background.
    rim = (
        ground.mix(WHITE, 0.6) if ink.luminance > 0.5 and ground.luminance < 0.12 else ground.mix(_DARK, 0.45)
    )
    items = [Shape(_outline(symbol.badge), ground, Stroke(rim, _RIM, join="round"))]
    if letters:
        items += _lettering(letters, size, room, raised, on_ground, set_text)
    elif picture := icon(on_ground):
        scale = room * ICON_SIDE / max(picture.size)
        left, top = ((ICON_SIDE - side * scale) / 2 for side in picture.size)
        items.append(Group(picture.items, translation(left, top - raised * ICON_SIDE, scale)))
    return Drawing(size, items, role="icon", keeps_colors=True)


def for_a_line(badge: Drawing) -> Drawing:
    """A badge reaches a little above and below other icons, so that what is on it can be read."""
    overhang = (_LARGER_IN_A_LINE - 1) * badge.size.height / 2
    placed = Placed(badge, translation(0, -overhang, _LARGER_IN_A_LINE))
    return Drawing(Size(badge.size.width * _LARGER_IN_A_LINE, badge.size.height), [placed], overhang, "icon")


def _lettering(
    letters: str, size: Size, room: float, raised: float, color: Color, set_text: SetText
) -> list[Item]:
    style = TextStyle(size=1.17 * room * size.height, color=color, bold=True, leading=1, hyphenate=False)
    block = set_text(letters, style)
    widest = 1.12 * room * size.width
    if block.width > widest:
        block = set_text(letters, style._replace(size=style.size * widest / block.width))
    return block.draw((size.width - block.width) / 2, (size.height - block.height) / 2 - raised * size.height)


def _outline(badge: str) -> Outline:
    edge, side = _RIM / 2, ICON_SIDE - _RIM
    if badge == "circle":
        return ellipse(edge, edge, side, side)
    if badge == "square":
        return rectangle(2 * edge, 2 * edge, side - _RIM, side - _RIM, 0.16 * side)
    if badge == "shield":
        flank = [
            (0.92 - 0.42 * (step / 10) ** 2, 0.45 + 0.55 * math.sin(step / 10 * 1.2) / math.sin(1.2))
            for step in range(11)
        ]
        points = [(0.5, 0.0), (0.92, 0.1), *flank, *((1 - x, y) for x, y in flank[-2::-1]), (0.08, 0.1)]
    else:
        corners = 4 if badge == "diamond" else 6
        turns = (2 * math.pi * corner / corners for corner in range(corners))
        points = [(0.5 + math.sin(turn) / 2, 0.5 - math.cos(turn) / 2) for turn in turns]
    return polygon([(edge + x * side, edge + y * side) for x, y in points])
