"""Places figures in the flow: captions, text beside them, rows of them, and a worked example's steps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from printkit.rulebook import document as doc
from printkit.rulebook.card_figures import card_strips, image_strips, parts_strips
from printkit.rulebook.flow import Strips, indented, kept, side_by_side, spaced, together
from printkit.rulebook.grid_figure import GridFigure, opening_overlay
from printkit.rulebook.ornaments import badge_indent, with_badge
from printkit.rulebook.setter import SetBlocks, Setter
from printkit.text.style import TextStyle

_GUTTER = 1.1  # ems
_BESIDE_TEXT = doc.Width(share=0.48)
_MOST_BESIDE_TEXT = 0.7


def figure_rows(blocks: Sequence[doc.Block], room: float) -> Iterator[list[doc.Block]]:
    """Each block alone, but for the figures that fit side by side."""
    row: list[doc.Block] = []
    used = 0.0
    for block in blocks:
        width = (
            block.width.within(room)
            if _may_share(block) and isinstance(block, doc.Figure) and block.width
            else None
        )
        if row and (width is None or used + width > room + 0.01):
            yield row
            row, used = [], 0.0
        row.append(block)
        used += 2 * room if width is None else width
    if row:
        yield row


def _may_share(block: doc.Block) -> bool:
    has_steps = isinstance(block, doc.Diagram) and bool(block.steps)
    return isinstance(block, doc.Figure) and not (
        block.beside or has_steps or isinstance(block, doc.CardParts)
    )


def figure_strips(
    setter: Setter, figures: Sequence[doc.Figure], style: TextStyle, room: float, set_blocks: SetBlocks
) -> Strips:
    if len(figures) > 1:
        return _row(setter, figures, room)
    (figure,) = figures
    if figure.beside or (isinstance(figure, doc.CardParts) and figure.labels):
        width = (figure.width or _BESIDE_TEXT).within(room)
        picture = _captioned(setter, figure, width)
        if width > _MOST_BESIDE_TEXT * room:
            below = _text_beside(setter, figure, style, room, set_blocks)
            strips = [*indented(picture, (room - width) / 2), *spaced(below, style.size)]
        else:
            x = width + _GUTTER * style.size
            text = _text_beside(setter, figure, style, room - x, set_blocks)
            strips = [side_by_side([(0, picture), (x, text)], centred=True)]
    else:
        width = figure.width.within(room) if figure.width else room
        strips = _captioned(setter, figure, width, room)
    if isinstance(figure, doc.Diagram):
        strips += spaced(_steps(setter, figure, style, room, set_blocks), 0.8 * style.size)
    return strips


def _row(setter: Setter, figures: Sequence[doc.Figure], room: float) -> Strips:
    gutter = min(_GUTTER * setter.theme.size, room / (4 * len(figures)))
    gutters = gutter * (len(figures) - 1)
    widths = [figure.width.within(room) if figure.width else room for figure in figures]
    scale = min(1, (room - gutters) / sum(widths))
    x, columns = (room - gutters - scale * sum(widths)) / 2, []
    for figure, width in zip(figures, widths, strict=True):
        columns.append((x, _captioned(setter, figure, scale * width)))
        x += scale * width + gutter
    return [side_by_side(columns)]


def _captioned(setter: Setter, figure: doc.Figure, width: float, room: float | None = None) -> Strips:
    """The picture at `width`, in the middle of `room`, over its caption."""
    room = room or width
    strips = indented(_picture(setter, figure, width), (room - width) / 2)
    if figure.caption is None:
        return strips
    style = setter.theme.small._replace(italic=True, align="center")
    caption = together(setter.passage(figure.caption, style, room))
    return [*strips[:-1], *kept(strips[-1:]), *spaced(caption, 0.45 * setter.theme.size)]


def _picture(setter: Setter, figure: doc.Figure, width: float) -> Strips:
    match figure:
        case doc.Image():
            return image_strips(setter, figure, width)
        case doc.CardPictures():
            return card_strips(setter, figure, width)
        case doc.CardParts():
            return parts_strips(setter, figure, width)
        case doc.Diagram():
            grid = GridFigure(setter, figure, width, fill=figure.width is not None)
            return grid.strips(figure.board, opening_overlay(figure))
    raise TypeError(figure)


def _text_beside(
    setter: Setter, figure: doc.Figure, style: TextStyle, width: float, set_blocks: SetBlocks
) -> Strips:
    strips: Strips = []
    labels = list(figure.labels.values()) if isinstance(figure, doc.CardParts) else []
    for number, label in enumerate(labels, 1):
        lines = setter.passage(label, style, width - badge_indent(setter, len(labels)))
        strips += with_badge(setter, number, len(labels), lines)
    return strips + spaced(set_blocks(figure.beside, style, width), 0.5 * style.size)


def _steps(
    setter: Setter, diagram: doc.Diagram, style: TextStyle, room: float, set_blocks: SetBlocks
) -> Strips:
    strips: Strips = []
    count = len(diagram.steps)
    width = min(diagram.width.within(room), _BESIDE_TEXT.within(room)) if diagram.width else 0.42 * room
    for number, step in enumerate(diagram.steps, 1):
        text_room = room - width - _GUTTER * style.size if step.show else room
        text = set_blocks(step.blocks, style, text_room - badge_indent(setter, count))
        text = with_badge(setter, number, count, text)
        if step.show:
            grid = GridFigure(setter, diagram, width, fill=diagram.width is not None)
            row = side_by_side([(0, text), (room - width, grid.strips(step.board, step.overlay))])
            text = [replace(row, space=style.size)]
        strips += spaced(text, style.size) if number > 1 and diagram.steps[number - 2].show else text
    return strips
