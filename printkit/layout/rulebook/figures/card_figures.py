"""Draws images, rows of cards, and the labelled parts of a card."""

from printkit.base.colors import WHITE
from printkit.base.names import did_you_mean, listed
from printkit.base.units import INCH, MM, parse_place
from printkit.layout.art.library import LOWEST_DPI
from printkit.layout.rulebook.figures.pictures import badge, cell_picture, face_picture, size_of
from printkit.layout.rulebook.flow import Strip, Strips
from printkit.layout.rulebook.reading.document import CardParts, CardPictures, Image
from printkit.layout.rulebook.reading.images import image_source
from printkit.layout.rulebook.setter import Setter
from printkit.layout.rulebook.theme import SIGNAL
from printkit.scene.geometry import Point, Rect, ellipse, line, translation
from printkit.scene.items import Group, Item, Picture, Shape, Stroke
from printkit.scene.walk import leaves

_GAP = 2.5 * MM
_USUAL_HEIGHT = 46 * MM
_LEAST_HEIGHT = 30 * MM


def image_strips(setter: Setter, image: Image, room: float) -> Strips:
    """As large as the page allows, but never so large that it blurs."""
    art, src = setter.renderer.art, image_source(setter.deck, image.src)
    aspect = art.aspect(src, image.position)
    width = min(room, 0.8 * setter.theme.tallest_figure * aspect) if aspect else min(room, 45 * MM)
    if src.startswith("icon:"):
        width = min(width, 20 * MM)
    probe = art.place(src, Rect(0, 0, 0.1, 0.1), fit="contain", where=image.position)
    for item, _ in leaves(probe if not src.lower().endswith(".svg") else []):
        if isinstance(item, Picture):
            width = min(width, max(item.bitmap.pixels) / max(1, 1 / (aspect or 1)) * INCH / LOWEST_DPI)
    rect = Rect((room - width) / 2, 0, width, width / (aspect or 1.5))
    return [Strip(rect.height, art.place(src, rect, fit="contain", where=image.position))]


def card_strips(setter: Setter, figure: CardPictures, room: float) -> Strips:
    """Cards in rows. They keep their sizes relative to each other, unless `height` is given."""
    sizes = [size_of(setter, cell) for cell in figure.cells]
    tallest = max(size.height for size in sizes)
    in_one_row = (room - _GAP * (len(sizes) - 1)) / sum(size.width for size in sizes)
    usual = setter.theme.tallest_figure if figure.width else _USUAL_HEIGHT
    scale = min(1, usual / tallest, max(in_one_row, _LEAST_HEIGHT / tallest))
    rows: list[list[Rect]] = [[]]
    for width, height in sizes:
        wanted = figure.height / height if figure.height else scale
        own = min(wanted, room / width, setter.theme.tallest_figure / height)
        x = rows[-1][-1].right + _GAP if rows[-1] else 0
        if x and x + own * width > room + 0.01:
            rows.append([])
            x = 0
        rows[-1].append(Rect(x, 0, own * width, own * height))
    strips, cells = [], iter(figure.cells)
    for row in rows:
        height, shift = max(rect.height for rect in row), (room - row[-1].right) / 2
        boxes = (rect._replace(x=rect.x + shift, y=height - rect.height) for rect in row)
        items = [item for box in boxes for item in cell_picture(setter, next(cells), box, figure.position)]
        strips.append(Strip(height, items, space=_GAP))
    return strips


def parts_strips(setter: Setter, figure: CardParts, room: float) -> Strips:
    """The card between two gutters of numbers, each with a line to its part."""
    size, card = 1.25 * setter.theme.size, figure.card
    gutter = min(1.45 * size, room / 4)
    scale = min(1, (room - 2 * gutter) / card.size.width, setter.theme.tallest_figure / card.size.height)
    face = Rect((room - scale * card.size.width) / 2, 0, scale * card.size.width, scale * card.size.height)
    items: list[Item] = [Group(face_picture(setter, card), translation(face.x, 0, scale))]
    sides: dict[bool, list[tuple[Point, int]]] = {False: [], True: []}
    for number, name in enumerate(figure.labels, 1):
        if part := _part(setter, figure, name):
            left, right = part.x, card.size.width - part.right
            on_right = right <= left + 1
            x = part.right if on_right else part.x
            sides[on_right].append(((face.x + scale * x, scale * (part.y + part.height / 2)), number))
    height = face.height
    for on_right, targets in sides.items():
        x = face.right + gutter - size / 2 if on_right else face.x - gutter + size / 2
        targets.sort(key=lambda target: target[0][1])
        ys = _spread([point[1] for point, _ in targets], 1.12 * size, face.height)
        for (point, number), y in zip(targets, ys, strict=True):
            leader, dot = line(x, y, *point), ellipse(*Rect(*point, 0, 0).grown(1.5))
            items += [Shape(leader, stroke=Stroke(WHITE, 1.8)), Shape(dot, SIGNAL, Stroke(WHITE, 0.6))]
            items += [Shape(leader, stroke=Stroke(SIGNAL, 0.7)), *badge(setter, str(number), x, y, size)]
            height = max(height, y + size / 2)
    return [Strip(height, items)]


def _part(setter: Setter, figure: CardParts, name: str) -> Rect | None:
    width, height = figure.card.size
    if place := parse_place(name):
        return Rect(place[0] * width, place[1] * height, 0, 0)
    parts = setter.renderer.parts(figure.card)
    if name not in parts:
        known = f"It has {listed(list(parts), most=20)}. " if parts else ""
        hint = did_you_mean(name, parts) or f'{known}A place such as "50% 20%" will do too.'
        message = f"the face of '{figure.card.label}' has no part '{name}'"
        setter.findings.error("unknown-part", message, figure.labels[name].where(name), hint)
    return parts.get(name)


def _spread(wanted: list[float], step: float, height: float) -> list[float]:
    """Heights near the `wanted` ones, a step apart and, where there is room, within `height`."""
    ys: list[float] = []
    for index, y in enumerate(wanted):
        lowest = height - step * (len(wanted) - index - 0.5)
        ys.append(max(min(y, lowest), ys[-1] + step if ys else step / 2))
    return ys
