"""Lines of text at one size, ready to draw. Measures are in points."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from printkit.layout.text.chunks import Atom, Run
from printkit.layout.text.direction import visual_order
from printkit.layout.text.paragraph import Line, Paragraph, height_of
from printkit.scene.geometry import rectangle, translation
from printkit.scene.glyphs import Word
from printkit.scene.items import Drawing, Item, Placed, Shape, Text

ICON_HEIGHT = 0.95
ICON_BEARING = 0.06
_LINE_TOP, _LINE_WEIGHT = {"through": -0.3, "under": 0.11}, 0.06
_RULE_ALPHA = 0.55
_run, _word = attrgetter("run"), attrgetter("word")
_SHARE_BEFORE = {"start": 0.0, "justify": 0.0, "left": 0.0, "center": 0.5, "right": 1.0, "end": 1.0}


class TextBlock(NamedTuple):
    paragraph: Paragraph
    rows: Sequence[Line]
    size: float
    measure: float | None
    """The width that the lines are aligned in; None for that of the longest."""

    @property
    def lines(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> float:
        """Of the longest line."""
        return max([line.width for line in self.rows], default=0.0) * self.size

    @property
    def height(self) -> float:
        return height_of(self.rows) * self.size

    @property
    def first_baseline(self) -> float:
        return self._baseline(self.rows[0]) if self.rows else 0.0

    def split(self, lines: int) -> tuple["TextBlock", "TextBlock"]:
        return self._replace(rows=self.rows[:lines]), self._replace(rows=self.rows[lines:])

    def draw(self, x: float, y: float) -> list[Item]:
        """The text, with the top left of its measure at (x, y)."""
        usual, color, size = self.paragraph.style.align, self.paragraph.style.color, self.size
        edge, whole = x, self.width if self.measure is None else self.measure
        items: list[Item] = []
        for line in self.rows:
            typed_line, align, (inset, outset) = line.typed_line, line.align or usual, line.insets
            x, measure = edge + inset * size, whole - (inset + outset) * size
            if line.rule and measure > 0:
                top = y + (line.height - line.rule) / 2 * size
                items.append(
                    Shape(
                        rectangle(x, top, measure, line.rule * size),
                        color._replace(alpha=_RULE_ALPHA * color.alpha),
                    )
                )
            chunks = typed_line.chunks[line.start : line.end]
            share = _SHARE_BEFORE[align]
            runs = set(map(_run, chunks))
            if len(runs) == 1 and (run := runs.pop()) and align != "justify" and not typed_line.is_mixed:
                width, words = line.width * size, tuple(map(_word, chunks))
                left, baseline = x + (measure - width) * share, y + self._baseline(line)
                items.append(Text(left, baseline, size * run.scale, run.color or color, words, width))
                y += (line.height + line.after) * size
                continue
            atoms = [atom for chunk in chunks for atom in chunk.atoms]
            if chunks and chunks[-1].hyphen:
                atoms.append(chunks[-1].hyphen)
            spare = measure - line.width * size
            if typed_line.is_mixed:
                while atoms and atoms[-1].space >= atoms[-1].advance:
                    atoms.pop()
                atoms = visual_order(atoms, lambda atom: atom.level)
                share = 1 - share if typed_line.right_to_left and align not in ("left", "right") else share
            baseline = y + self._baseline(line)
            if align == "justify" and not line.is_last and len(chunks) > 1:
                self._justify(atoms, x, baseline, spare, items)
            elif atoms:
                self._draw(atoms, x + spare * share, baseline, items)
            y += (line.height + line.after) * size
        return items

    def _baseline(self, line: Line) -> float:
        """Capitals and figures sit in the middle of their line."""
        scale = line.height / self.paragraph.style.leading
        return (line.height + self.paragraph.cap_height * scale) / 2 * self.size

    def _justify(self, atoms: list[Atom], x: float, y: float, spare: float, items: list[Item]) -> None:
        last = len(atoms) - 1
        gaps = {index for index, atom in enumerate(atoms[:last]) if atom.space} or set(range(last))
        for index, atom in enumerate(atoms):
            self._draw([atom], x, y, items)
            x += atom.advance * self.size + (spare / len(gaps) if index in gaps else 0)

    def _draw(self, atoms: list[Atom], x: float, y: float, items: list[Item]) -> None:
        size = self.size
        words: list[Word] = []
        run, advance, space = atoms[0].run, 0.0, 0.0
        for content, next_run, next_advance, next_space, _ in atoms:
            if next_run is not run:
                if words:
                    width = (advance - space) * size
                    items += self._words(words, run, x, y, width)
                x += advance * size
                words, run, advance = [], next_run, 0.0
            if type(content) is Word:
                words.append(content)
            elif type(content) is Drawing:
                items.append(self._icon(content, x + advance * size, y, size * run.scale))
            advance += next_advance
            space = next_space
        if words:
            width = (advance - space) * size
            items += self._words(words, run, x, y, width)

    def _words(self, words: list[Word], run: Run, x: float, y: float, width: float) -> list[Item]:
        size, color, y = (
            self.size * run.scale,
            run.color or self.paragraph.style.color,
            y - run.rise * self.size,
        )
        text = Text(x, y, size, color, tuple(words), width)
        if not run.line:
            return [text]
        return [text, Shape(rectangle(x, y + _LINE_TOP[run.line] * size, width, _LINE_WEIGHT * size), color)]

    def _icon(self, icon: Drawing, x: float, baseline: float, size: float) -> Item:
        top = baseline - (self.paragraph.cap_height + ICON_HEIGHT) / 2 * size
        return Placed(icon, translation(x + ICON_BEARING * size, top, ICON_HEIGHT * size / icon.size.height))
