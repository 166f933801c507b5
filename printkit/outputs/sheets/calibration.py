"""A two-sided sheet from which a person reads how far the printer's backs miss its fronts.

The front has two long lines. The back has a scale for each, whose rungs step across the line's place by half
a millimetre. Seen from the back, the rung that covers the line is as far from the middle rung as the back
must move, so its label is the answer, with no sign to turn round.
"""

from printkit.base.colors import BLACK, Color
from printkit.base.richtext import Span
from printkit.base.units import MM, Size
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.sheets.footer import Footer
from printkit.outputs.sheets.options import HOME_MARGIN, Flip, paper_name
from printkit.outputs.sheets.paper_use import PaperUse
from printkit.outputs.sheets.turning import aligned, flip_mirror
from printkit.scene.geometry import Point, Rect, ellipse, line
from printkit.scene.items import Item, Page, Shape, Stroke

_STEP = 0.5 * MM
_RUNGS = range(-10, 11)
_POINTER = Stroke(BLACK, 0.35 * MM)
_RUNG = Stroke(Color(0.85, 0.1, 0.1), 0.25 * MM)
_SWING = _RUNGS[-1] * _STEP
_ABOVE, _BELOW = -120.0, 70.0  # where instructions start, from the middle of the page

_FRONT = (
    "Printer calibration",
    "Print this file on both sides of one {paper} sheet, at actual size, flipping on the {flip} edge.",
    "Use plain, thin paper, in the tray that you will print cards from.",
    "Then turn the sheet over. The steps are on the other side.",
)
_BACK = (
    "Hold this side towards you, against a light",
    "1.  A dot should show inside the ring. If not, the printer flipped on the other edge: print again.",
    "2.  A black line shows through each scale. Find the red rung that lies on it, and read its number. "
    "If the line falls between two rungs, take the number halfway.",
    "3.  Save the two numbers, X first, and every build will use them:",
    "printkit calibrate --save --paper {paper_flag} --flip {flip} --back-offset X,Y",
    "If a line misses its scale, save the number at the nearer end, and run calibrate again for a new sheet.",
)


def calibration_pages(paper: Size, flip: Flip, back_offset: Point, typesetter: Typesetter) -> list[Page]:
    """The back is moved by `back_offset`, and its labels include it, so a reading always replaces it."""
    sheet = _Sheet(paper, flip, typesetter)
    paper_use = PaperUse(paper, HOME_MARGIN, footer_beside=False)
    front = [*sheet.front(), Footer(typesetter, "").draw(paper_use, "calibration")]
    return aligned([Page(paper, front), Page(paper, sheet.back(back_offset))], paper, back_offset)


class _Sheet:
    def __init__(self, paper: Size, flip: Flip, typesetter: Typesetter) -> None:
        self._paper, self._flip, self._typesetter = paper, flip, typesetter
        # Lettering and spacing follow the paper's size. The steps of the scales never do.
        self._unit = unit = min(paper.width / 210, paper.height / 279, 1.2 * MM)
        # Everything to read lies in a middle band, which is behind no text whichever way the sheet turns.
        x, y = paper.width / 2, paper.height / 2
        self._x_scale = (x - 66 * unit, y)
        self._y_scale = (x + 24 * unit, y)
        self._x_pitch, self._y_pitch = 5 * unit, 6 * unit
        self._ring = Rect(x + 75 * unit, y - 45 * unit, 0, 0)

    def front(self) -> list[Item]:
        mirror = flip_mirror(self._paper, self._flip)
        (x, y), reach = self._x_scale, (_RUNGS[-1] + 1.5) * self._x_pitch
        upright = line(x, y - reach, x, y + reach)
        (x, y), reach = self._y_scale, (_RUNGS[-1] + 1) * self._y_pitch
        level = line(x - reach, y, x + reach, y)
        return [
            *self._instructions(_FRONT, _ABOVE),
            Shape(upright.transformed(mirror), stroke=_POINTER),
            Shape(level.transformed(mirror), stroke=_POINTER),
            Shape(ellipse(*self._ring.grown(1.5 * MM)).transformed(mirror), BLACK),
        ]

    def back(self, offset: Point) -> list[Item]:
        unit = self._unit
        # Not behind the front's text, which would show through.
        top = _BELOW if flip_mirror(self._paper, self._flip).d > 0 else _ABOVE
        items = [*self._instructions(_BACK, top), Shape(ellipse(*self._ring.grown(8 * MM)), stroke=_RUNG)]
        for rung in _RUNGS:
            shift, is_whole = rung * _STEP, rung % 2 == 0
            x, y = self._x_scale[0] + shift, self._x_scale[1] + rung * self._x_pitch
            half = 0.4 * self._x_pitch
            items.append(Shape(line(x, y - half, x, y + half), stroke=_RUNG))
            items += self._label(_reading(offset[0] + shift), x + _SWING / 2 + 4 * unit, y, 8, is_whole)
            x, y = self._y_scale[0] + rung * self._y_pitch, self._y_scale[1] + shift
            half = 0.4 * self._y_pitch
            items.append(Shape(line(x - half, y, x + half, y), stroke=_RUNG))
            items += self._label(
                _reading(offset[1] + shift), x, y + (4 if is_whole else -4) * unit, 8, is_whole
            )
        top = self._x_scale[1] + _RUNGS[0] * self._x_pitch
        items += self._label("X", self._x_scale[0] - _SWING - 10 * unit, top, 22, True)
        left = self._y_scale[0] + _RUNGS[0] * self._y_pitch
        items += self._label("Y", left, self._y_scale[1] - _SWING - 12 * unit, 22, True)
        return items

    def _style(self, size: float, bold: bool = False, font: str = "sans") -> TextStyle:
        return TextStyle(font=font, size=size * self._unit / MM, bold=bold, leading=1.25)

    def _label(self, words: str, x: float, y: float, size: float, bold: bool) -> list[Item]:
        block = self._typesetter.paragraph([Span(words)], self._style(size, bold))
        return block.draw(x - block.width / 2, y - block.height / 2)

    def _instructions(self, paragraphs: tuple[str, ...], top: float) -> list[Item]:
        name = paper_name(self._paper)
        is_named = " " not in name
        flag = name.lower() if is_named else name.replace(" ", "")
        flag += "-landscape" if is_named and self._paper.width > self._paper.height else ""
        width = 174 * self._unit
        x, y = (self._paper.width - width) / 2, self._paper.height / 2 + top * self._unit
        items: list[Item] = []
        for index, paragraph in enumerate(paragraphs):
            words = paragraph.format(paper=name, paper_flag=flag, flip=self._flip)
            style = self._style(10.5) if index else self._style(18, bold=True)
            style = self._style(10, font="mono") if words.startswith("printkit") else style
            block = self._typesetter.paragraph([Span(words)], style, width)
            items += block.draw(x, y)
            y += block.height + 2.5 * self._unit
        return items


def _reading(points: float) -> str:
    return f"{round(points / MM, 2) + 0:g}"
