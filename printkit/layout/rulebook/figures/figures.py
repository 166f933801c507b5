"""Places figures in the flow: captions, text beside them, rows of them, and a worked example's steps."""

from collections.abc import Iterator, Sequence
from typing import Literal

from printkit.layout.rulebook.decorations import badge_indent, with_badge
from printkit.layout.rulebook.figures.card_figures import card_strips, image_strips, parts_strips
from printkit.layout.rulebook.figures.grid_figure import GridFigure, opening_overlay
from printkit.layout.rulebook.flow import (
    Strip,
    Strips,
    height_of,
    indented,
    keep_together,
    keep_with_next,
    side_by_side,
    stacked,
    with_space_above,
)
from printkit.layout.rulebook.reading import document as doc
from printkit.layout.rulebook.setter import SetBlocks, Setter
from printkit.layout.text.style import TextStyle
from printkit.scene.geometry import translation
from printkit.scene.items import Group

_GUTTER = 1.1  # ems
_BESIDE_TEXT = doc.Width(share=0.48)
_MOST_BESIDE_TEXT = 0.7
_ON_A_SMALL_PAGE = 0.75
"""There a column beside the picture would hold two words a line, so the text goes below."""
_TALLEST_FLOAT = 0.85  # of a page
_SMALLEST_SCALE = 0.72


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
        starts_row = isinstance(block, doc.Image) and not block.joins_row
        if row and (width is None or starts_row or used + width > room + 0.01):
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
    first = figures[0]
    strips = _row(setter, figures, room) if len(figures) > 1 else _one(setter, first, style, room, set_blocks)
    # A worked example's steps, and text beside a picture, are read in their turn.
    is_prose = bool(first.beside or (isinstance(first, doc.Diagram) and first.steps))
    if is_prose or not strips or height_of(strips) > _TALLEST_FLOAT * setter.theme.area.height:
        return strips

    def shrunk(height: float) -> Strip | None:
        picture = strips[0]
        scale = 1 - (height_of(strips) - height) / (picture.height or 1)
        if scale < _SMALLEST_SCALE:
            return None
        smaller = Group(picture.items, translation((1 - scale) * room / 2, 0, scale))
        return Strip(height, stacked([Strip(scale * picture.height, [smaller]), *strips[1:]]))

    may_shrink = len(figures) == 1 and isinstance(first, doc.Image)
    # Without a caption, only its section says what a figure shows.
    floats: Literal["in section", "anywhere"] = "anywhere" if first.caption else "in section"
    return [Strip(height_of(strips), stacked(strips), floats=floats, shrunk=shrunk if may_shrink else None)]


def _one(setter: Setter, figure: doc.Figure, style: TextStyle, room: float, set_blocks: SetBlocks) -> Strips:
    steps = figure.steps if isinstance(figure, doc.Diagram) else ()
    has_text = bool(figure.beside or (isinstance(figure, doc.CardParts) and figure.labels))
    width = (figure.width or (_BESIDE_TEXT if has_text else doc.Width(share=1))).within(room)
    if has_text and setter.theme.is_card_sized:
        width = min(room, max(width, _ON_A_SMALL_PAGE * room))
    steps_beside = 0
    if has_text and width <= _MOST_BESIDE_TEXT * room:
        x, picture = width + _GUTTER * style.size, _captioned(setter, figure, width)
        text = _text_beside(setter, figure, style, room - x, set_blocks)
        # The first steps go beside the picture too, while there is room.
        while isinstance(figure, doc.Diagram) and steps_beside < len(steps) and not steps[steps_beside].show:
            longer = text + _step(setter, figure, steps_beside, style, room - x, set_blocks)
            if height_of(longer) > height_of(picture) + 2 * style.size:
                break
            text, steps_beside = longer, steps_beside + 1
        strips = [side_by_side([(0, picture), (x, text)], centred=steps_beside in (0, len(steps)))]
    else:
        below = _text_beside(setter, figure, style, room, set_blocks)
        strips = _captioned(setter, figure, width, room) + with_space_above(below, style.size)
    if isinstance(figure, doc.Diagram):
        for index in range(steps_beside, len(steps)):
            after_picture = index == 0 or steps[index - 1].show
            strips += with_space_above(
                _step(setter, figure, index, style, room, set_blocks), after_picture * style.size
            )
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
    caption = keep_together(
        setter.balanced(setter.spans(figure.caption), style, room, figure.caption.where())
    )
    return [*strips[:-1], *keep_with_next(strips[-1:]), *with_space_above(caption, 0.45 * setter.theme.size)]


def _picture(setter: Setter, figure: doc.Figure, width: float) -> Strips:
    match figure:
        case doc.Image():
            return image_strips(setter, figure, width)
        case doc.CardPictures():
            return card_strips(setter, figure, width)
        case doc.CardParts():
            return parts_strips(setter, figure, width)
        case doc.Diagram():
            grid = GridFigure(setter, figure, width, fill=figure.width is not None, view=figure.view)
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
    return strips + with_space_above(set_blocks(figure.beside, style, width), 0.5 * style.size)


def _step(
    setter: Setter, diagram: doc.Diagram, index: int, style: TextStyle, room: float, set_blocks: SetBlocks
) -> Strips:
    step, count = diagram.steps[index], len(diagram.steps)
    asked = step.width or diagram.width
    width = min(asked.within(room), _BESIDE_TEXT.within(room)) if asked else 0.42 * room
    text_room = room - width - _GUTTER * style.size if step.show else room
    text = set_blocks(step.blocks, style, text_room - badge_indent(setter, count))
    text = with_badge(setter, index + 1, count, text)
    if not step.show:
        return text
    grid = GridFigure(setter, diagram, width, fill=asked is not None, view=step.view)
    return with_space_above(
        [side_by_side([(0, text), (room - width, grid.strips(step.board, step.overlay))])], style.size
    )
