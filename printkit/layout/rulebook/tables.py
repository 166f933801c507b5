"""Sets tables: column widths, rows that break across pages, and a header on each page."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from printkit.base.colors import WHITE, Color
from printkit.layout.rulebook.flow import (
    Strip,
    Strips,
    height_of,
    keep_together,
    side_by_side,
    with_space_above,
)
from printkit.layout.rulebook.reading.document import Blocks, Image, Paragraph, Table
from printkit.layout.rulebook.setter import SetBlocks, Setter
from printkit.layout.rulebook.theme import HAIRLINE
from printkit.layout.text.style import TextStyle
from printkit.scene.geometry import line, rectangle
from printkit.scene.items import Item, Shape, Stroke

_SMALLEST_TEXT = 7.0
# In ems. A longer word, such as an address, may be broken so that the other columns have room.
_LONGEST_WORD = 11
_IMAGE_WIDTH = 7.0
_PADDING = 0.45


def row_background(width: float, fill: Color | None = None) -> Callable[[float], list[Item]]:
    """Paints a row of some height, with a hairline below."""

    def paint(height: float) -> list[Item]:
        rule = Shape(line(0, height, width, height), stroke=Stroke(HAIRLINE, 0.4))
        return [Shape(rectangle(0, 0, width, height), fill), rule] if fill else [rule]

    return paint


def table_strips(
    setter: Setter, table: Table, style: TextStyle, room: float, set_blocks: SetBlocks
) -> Strips:
    """A table too wide for the page shrinks a little, then goes on below with its first column repeated."""
    columns = list(zip(*table.rows, strict=True))
    least, most = zip(*(_column_ems(setter, column, style) for column in columns), strict=True)
    size = min(0.95 * style.size, max(min(_SMALLEST_TEXT, 0.86 * setter.theme.size), room / sum(least)))
    strips: Strips = []
    for group in _groups(least, room / size + 1e-6):
        widths = _widths([least[i] * size for i in group], [most[i] * size for i in group], room)
        part = replace(
            table,
            rows=tuple(tuple(row[i] for i in group) for row in table.rows),
            aligns=tuple(table.aligns[i] for i in group),
        )
        strips += with_space_above(
            _rows(setter, part, widths, style._replace(size=size, leading=1.22, hyphenate=False), set_blocks),
            size,
        )
    return keep_together(strips) if height_of(strips) < setter.theme.area.height / 5 else strips


def _column_ems(setter: Setter, cells: Sequence[Blocks], style: TextStyle) -> tuple[float, float]:
    """The width of a column's longest word, and of its longest cell."""
    least = most = 1.0
    for index, cell in enumerate(cells):
        own = style._replace(bold=index == 0)
        for block in cell:
            if not isinstance(block, Paragraph):
                wanted = _IMAGE_WIDTH if isinstance(block, Image) else 3 * _IMAGE_WIDTH
                if isinstance(block, Image) and block.width and block.width.points:
                    wanted = block.width.points / style.size
                least, most = max(least, min(wanted, _IMAGE_WIDTH)), max(most, wanted)
                continue
            spans = setter.spans(block.passage)
            words = [
                [s if s.icon else s._replace(text=word)]
                for s in spans
                for word in s.text.replace("\n", " ").split(" ")
                if word
            ]
            widest = max((setter.measure(word, own, block.position) for word in words), default=0)
            least = max(least, min(_LONGEST_WORD, widest / style.size + 0.3))
            most = max(most, setter.measure(spans, own, block.position) / style.size + 0.1)
    return min(least, most) + 2 * _PADDING, most + 2 * _PADDING


def _groups(least: Sequence[float], room: float) -> Iterator[list[int]]:
    group = [0]
    for index in range(1, len(least)):
        if len(group) > 1 and sum(least[i] for i in group) + least[index] > room:
            yield group
            group = [0]
        group.append(index)
    yield group


def _widths(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    if sum(most) <= room or sum(least) >= room:
        sizes = most if sum(most) <= room else least
        return [size * room / sum(sizes) for size in sizes]
    # Short columns get all they want, so that names and numbers stay on one line; long ones share the rest.
    short = [high if high < 0.8 * room / len(most) else low for low, high in zip(least, most, strict=True)]
    least = short if sum(short) < room else least
    wants = [high - low for low, high in zip(least, most, strict=True)]
    return [low + (room - sum(least)) * want / sum(wants) for low, want in zip(least, wants, strict=True)]


def _rows(
    setter: Setter, table: Table, widths: list[float], style: TextStyle, set_blocks: SetBlocks
) -> Strips:
    padding, theme = _PADDING * style.size, setter.theme

    def row(cells: Sequence[Blocks], own: TextStyle, fill: Color | None) -> Strip:
        columns = [
            (sum(widths[:i]) + padding, set_blocks(cell, own._replace(align=align), widths[i] - 2 * padding))
            for i, (cell, align) in enumerate(zip(cells, table.aligns, strict=True))
        ]
        return side_by_side(columns, 0.3 * style.size, row_background(sum(widths), fill))

    head, *body = table.rows
    rows = [row(cells, style, None) for cells in body]
    rows = [replace(each, keep=len(rows) > 1 and i in (0, len(rows) - 2)) for i, each in enumerate(rows)]
    if not any(head):
        return rows
    header = row(head, style._replace(bold=True, color=theme.accent), theme.color.mix(WHITE, 0.84))
    repeated = header if header.height < theme.area.height / 5 else None
    return [replace(header, keep=bool(rows)), *(replace(each, header=repeated) for each in rows)]
