"""Draws a diagram's board: its squares, what lies on them, the arrows and the piles."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from printkit.base.colors import WHITE, Color
from printkit.base.units import MM, Size
from printkit.layout.rulebook.figures.pictures import (
    arrow,
    badge,
    badge_width,
    card_of,
    cell_picture,
    face_picture,
    size_of,
)
from printkit.layout.rulebook.flow import (
    Strip,
    Strips,
    height_of,
    indented,
    keep_together,
    keep_with_next,
    moved,
    stacked,
)
from printkit.layout.rulebook.reading.board import Backdrop, Board, BoardCell, Overlay
from printkit.layout.rulebook.reading.document import Diagram
from printkit.layout.rulebook.setter import Setter
from printkit.layout.rulebook.theme import GREY, HAIRLINE, INK
from printkit.scene.geometry import Point, Rect, line, rectangle, translation
from printkit.scene.items import Group, Item, Shape, Stroke

_SHADE = Color(1, 0.8, 0.25)
_USUAL_SQUARE = 19 * MM
_USUAL_RULED_SQUARE = 11 * MM
_GROUND = 4.0


def opening_overlay(diagram: Diagram) -> Overlay:
    """The diagram's own overlay, with the path that its steps take."""
    numbers: dict[str, list[str]] = {}
    for number, step in enumerate(diagram.steps, 1):
        if step.to:
            numbers.setdefault(step.to[-1], []).append(str(number))
    marks = {square: ", ".join(each) for square, each in numbers.items()}
    path = (*diagram.overlay.path, *(square for step in diagram.steps for square in step.to))
    return replace(diagram.overlay, path=path, marks={**marks, **diagram.overlay.marks})


class GridFigure:
    """One diagram at one size. With `fill` it takes all of `room`; else no more than its squares need."""

    def __init__(
        self, setter: Setter, diagram: Diagram, room: float, fill: bool, view: Sequence[str] = ()
    ) -> None:
        self.setter, self.diagram, self.room = setter, diagram, room
        board, theme = diagram.board, setter.theme
        self.view = dict.fromkeys(view or board.squares)
        xs, ys = zip(*map(board.locate, self.view), strict=True)
        self.columns, self.rows = range(xs[0], xs[-1] + 1), range(ys[0], ys[-1] + 1)
        columns, rows = len(self.columns), len(self.rows)
        sides = {"top": ys[0] == 0, "bottom": ys[-1] == board.rows - 1}
        sides |= {"left": xs[0] == 0, "right": xs[-1] == board.columns - 1}
        self.edge = diagram.edge if diagram.edge and sides[diagram.edge] else None
        background = {self.edge: _GROUND + 1}
        self.label_room = 1.35 * theme.small.size if diagram.labels else 0
        # A floor takes the same width on any side, so that figures of one board match.
        left = self.label_room + background.get("left", 0)
        right = _GROUND + 1 if self.edge and self.edge != "left" else 0
        top, self.below = self.label_room + background.get("top", 0), background.get("bottom", 0)
        self.padding = 0.05 if diagram.lines else 0.06
        aspect = (self._aspect() - 1) * (1 - 2 * self.padding) + 1
        tallest_figure = theme.tallest_figure * (1 if fill else 0.75) - top - self.below
        width = min((room - left - right) / columns, tallest_figure / rows / aspect)
        if not fill:
            width = min(width, (_USUAL_RULED_SQUARE if diagram.lines else _USUAL_SQUARE) / min(1, aspect))
        self.width = max(width, 1.0)
        self.height = self.width * aspect
        x = left + (room - left - right - self.width * columns) / 2
        self.area = self.frame = Rect(x, top, self.width * columns, self.height * rows)
        if diagram.backdrop:
            self._fit_backdrop(diagram.backdrop, sides, fill)

    def _fit_backdrop(self, backdrop: Backdrop, sides: Mapping[str, bool], fill: bool) -> None:
        """The squares are the piece's own. Its rim shows on each side that the view reaches."""
        board, size, (top, right, bottom, left) = self.diagram.board, backdrop.piece.size, backdrop.rim
        square = Size((size.width - left - right) / board.columns, (size.height - top - bottom) / board.rows)
        grid = Rect(
            left + self.columns[0] * square.width,
            top + self.rows[0] * square.height,
            len(self.columns) * square.width,
            len(self.rows) * square.height,
        )
        x, y = 0 if sides["left"] else grid.x, 0 if sides["top"] else grid.y
        width = (size.width if sides["right"] else grid.right) - x
        height = (size.height if sides["bottom"] else grid.bottom) - y
        tallest = self.setter.theme.tallest_figure * (1 if fill else 0.75) - self.label_room
        scale = min(max(self.room - self.label_room, 1) / width, tallest / height)
        if not fill:
            scale = min(scale, _USUAL_RULED_SQUARE / min(square))
        self.frame = Rect(
            (self.room + self.label_room - scale * width) / 2, self.label_room, scale * width, scale * height
        )
        self.to_page = translation(self.frame.x - scale * x, self.frame.y - scale * y, scale)
        self.area = self.to_page.bounds_of(grid)
        self.width, self.height = scale * square.width, scale * square.height
        self.padding, self.below = 0.04, self.frame.bottom - self.area.bottom

    def _backdrop(self) -> list[Item]:
        backdrop = self.diagram.backdrop
        if backdrop is None:
            return []
        items = face_picture(self.setter, backdrop.piece)
        if backdrop.marker and self.edge:
            (width, height), (top, right, bottom, left) = backdrop.piece.size, backdrop.rim
            across, down = (left + width - right) / 2, (top + height - bottom) / 2
            x, y, turn = {
                "bottom": (across, height - bottom / 2, 0),
                "left": (left / 2, down, 90),
                "top": (across, top / 2, 180),
                "right": (width - right / 2, down, 270),
            }[self.edge]
            cell = BoardCell(card=backdrop.marker, turn=turn)
            size = size_of(self.setter, cell)
            spot = Rect(x - size.width / 2, y - size.height / 2, *size)
            items += cell_picture(self.setter, cell, spot, self.diagram.position)
        return [Group([Group(items, self.to_page)], clip=rectangle(*self.frame))]

    def _aspect(self) -> float:
        """Height over width, of the commonest card on the grid."""
        boards = (self.diagram.board, *(step.board for step in self.diagram.steps))
        cells = [cell for board in boards for cell in board.cells.values() if card_of(self.setter, cell)]
        sizes = Counter(size_of(self.setter, replace(cell, turn=0)) for cell in cells)
        return next((size.height / size.width for size, _ in sizes.most_common(1)), 1.0)

    def strips(self, board: Board, overlay: Overlay) -> Strips:
        items = [*self._backdrop(), *self._squares(board, overlay), *self._ground(), *self._labels(board)]
        for square, cell in board.cells.items():
            items += self._picture(cell, self._rect(square)) if square in self.view else []
        items += self._overlay(overlay)
        return keep_together([Strip(self.area.bottom + self.below, items), *self._piles(board)])

    def _rect(self, square: str) -> Rect:
        column, row = self.diagram.board.locate(square)
        column, row = column - self.columns[0], row - self.rows[0]
        return Rect(
            self.area.x + column * self.width, self.area.y + row * self.height, self.width, self.height
        )

    def _centre(self, square: str) -> Point:
        rect = self._rect(square)
        return rect.x + rect.width / 2, rect.y + rect.height / 2

    def _picture(self, cell: BoardCell, square: Rect) -> list[Item]:
        return cell_picture(
            self.setter, cell, square.grown(-self.padding * self.width), self.diagram.position
        )

    def _squares(self, board: Board, overlay: Overlay) -> list[Item]:
        items: list[Item] = []
        ruled, area = self.diagram.lines, self.area
        on_piece = self.diagram.backdrop is not None
        for square in filter(self.view.__contains__, overlay.shade):
            fill = overlay.shade[square] or (
                _SHADE.mix(WHITE, 0.35) if ruled or square not in board.cells else _SHADE
            )
            if on_piece:
                items.append(Shape(rectangle(*self._rect(square)), fill._replace(alpha=0.6 * fill.alpha)))
            else:
                items.append(Shape(rectangle(*self._rect(square), 0 if ruled else 0.08 * self.width), fill))
        if ruled:
            xs = (area.x + column * self.width for column in range(1, len(self.columns)))
            ys = (area.y + row * self.height for row in range(1, len(self.rows)))
            rules = [
                *(line(x, area.y, x, area.bottom) for x in xs),
                *(line(area.x, y, area.right, y) for y in ys),
            ]
            items += [Shape(rule, stroke=Stroke(HAIRLINE, 0.4)) for rule in rules]
            items.append(Shape(rectangle(*area), stroke=Stroke(GREY, 0.8)))
        elif ruled is None and not on_piece:
            items += [self._vacancy(self._rect(square)) for square in self.view if square not in board.cells]
        return items

    def _vacancy(self, square: Rect) -> Item:
        outline = rectangle(*square.grown(-self.padding * self.width), 0.05 * self.width)
        return Shape(outline, stroke=Stroke(HAIRLINE, 0.5, dash=(1.6, 1.4)))

    def _ground(self) -> list[Item]:
        if self.diagram.backdrop and self.diagram.backdrop.marker:
            return []
        x, y, width, height = self.area
        bars = {
            "top": (x, y - _GROUND, width, _GROUND),
            "bottom": (x, y + height, width, _GROUND),
            "left": (x - _GROUND, y, _GROUND, height),
            "right": (x + width, y, _GROUND, height),
        }
        return [Shape(rectangle(*bars[self.edge]), INK, Stroke(INK, 0.8))] if self.edge else []

    def _labels(self, board: Board) -> list[Item]:
        if not self.diagram.labels:
            return []
        style = self.setter.theme.small
        style = style._replace(size=min(style.size, 0.8 * self.width))
        ground = _GROUND if self.edge == "left" and not self.diagram.backdrop else 0
        left = self.frame.x - self.label_room / 2 - ground
        items: list[Item] = []
        for square in (board.square(column, self.rows[0]) for column in self.columns):
            items += self.setter.centred(square[0], style, self._centre(square)[0], 0.35 * self.label_room)
        for square in (board.square(self.columns[0], row) for row in self.rows):
            items += self.setter.centred(square[1:], style, left, self._centre(square)[1])
        return items

    def _overlay(self, overlay: Overlay) -> list[Item]:
        side = min(self.width, self.height)
        weight = min(2.2, 0.075 * side)
        items = arrow([*map(self._centre, overlay.path)], weight, 0, 0)
        for squares in overlay.arrows:
            items += arrow([*map(self._centre, squares)], weight, 0.25 * side, 0.15 * side)
        size = min(1.25 * self.setter.theme.size, max(9.0, 0.36 * side))
        for square, text in overlay.marks.items():
            rect = self._rect(square)
            x = rect.right - badge_width(self.setter, text, size) / 2
            items += badge(self.setter, text, x, rect.bottom - size / 2, size, self.diagram.position)
        return items

    def _piles(self, board: Board) -> Strips:
        """Rows of piles, each under its label. A long pile runs on over several rows."""
        gap, rows = 0.4 * self.width, list[list[tuple[float, Strips]]]([[]])
        for label, cells in board.piles.items():
            width, strips = self._pile(label, cells)
            if rows[-1] and sum(each + gap for each, _ in rows[-1]) + width > self.room:
                rows.append([])
            rows[-1].append((width, strips))
        result: Strips = []
        for row in filter(None, rows):
            x = (self.room - sum(width for width, _ in row) - gap * (len(row) - 1)) / 2
            if len(row) == 1:
                first, *rest = indented(row[0][1], x)
                result += [replace(first, space=4), *rest]
                continue
            items: list[Item] = []
            for width, strips in row:
                items, x = items + moved(stacked(strips), x, 0), x + width + gap
            result.append(Strip(max(height_of(strips) for _, strips in row), items, space=4))
        return result

    def _pile(self, label: str, cells: Sequence[BoardCell]) -> tuple[float, Strips]:
        style, where = self.setter.theme.small._replace(align="center"), self.diagram.position
        across = max(1, min(len(cells), int(self.room / self.width + 1e-6)))
        width = min(self.room, max(across * self.width, self.setter.measure(label, style, where) + 1))
        strips = keep_with_next(self.setter.lines(label, style, width, where))
        squares = [
            Rect((width - across * self.width) / 2 + index * self.width, 0, self.width, self.height)
            for index in range(across)
        ]
        for start in range(0, len(cells), across):
            pictures = map(self._picture, cells[start : start + across], squares)
            strips.append(Strip(self.height, [item for picture in pictures for item in picture]))
        return width, strips if cells else [*strips, Strip(self.height, [self._vacancy(squares[0])])]
