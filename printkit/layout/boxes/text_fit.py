"""Chooses the size of one text."""

import math
from collections.abc import Callable, Sequence

from printkit.layout.boxes.spec import BoxSpec
from printkit.layout.text.block import TextBlock
from printkit.layout.text.paragraph import Line, Paragraph, height_of
from printkit.layout.text.structure import BlockParagraph, in_columns
from printkit.scene.geometry import Rect

LEGIBLE, SMALLEST = 6.0, 3.0
FULL, LEAST = 40, 7
"""A column shrinks its text by lowering its zoom, which counts in fortieths."""
SLACK = 0.01
_STEP = 0.25
_STUB = 0.25
_TRIES_TO_ALIGN = 4
_DEFAULT_MIN_SHARE = 0.7
# Small text stays legible down to this zoom, so that large text shrinks first.
_LEGIBLE_UNTIL = 20


def largest(low: int, high: int, fits: Callable[[int], bool]) -> int:
    """The largest number from `low` to `high` that fits; `low` if none does."""
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(middle) else (low, middle - 1)
    return low


def largest_near(guess: int, low: int, high: int, fits: Callable[[int], bool]) -> int:
    """As `largest`, in fewer tries where `guess` is good."""
    for _ in range(3):
        if low < high:
            guess = min(max(guess, low + 1), high)
            low, high = (guess, high) if fits(guess) else (low, guess - 1)
    return largest(low, high, fits)


def zoomed(size: float, zoom: int) -> float:
    if zoom == FULL:
        return size
    held = min(size, LEGIBLE) * min(1.0, zoom / _LEGIBLE_UNTIL)
    return min(size, max(_rounded(max(size * zoom / FULL, held)), SMALLEST))


def _rounded(size: float) -> float:
    return math.floor(size / _STEP + 1e-6) * _STEP


class FittedText:
    __slots__ = ("_spec", "_wrapped", "paragraph")

    def __init__(self, paragraph: Paragraph, spec: BoxSpec) -> None:
        self.paragraph, self._spec = paragraph, spec
        self._wrapped: dict[tuple[float, float], tuple[list[Line], float]] = {}

    def height(self, width: float, zoom: int) -> float:
        return self._wrap(width, self._size(width, zoom))[1]

    def block(self, width: float, height: float, zoom: int) -> tuple[TextBlock, bool]:
        """The text as large as the box allows, and whether it is all inside."""
        size = self._size(width, zoom)
        fits = self._fits(width, height, size)
        if not fits and size > SMALLEST:
            lowest, highest = round(SMALLEST / _STEP), math.ceil(size / _STEP) - 1
            # A text's area goes with the square of its size, which is nearly always within a step or two.
            needed = self._wrap(width, size)[1]
            guess = round(size * math.sqrt(max(height, 0.0) / needed) / _STEP) if needed else highest
            size = _STEP * largest_near(
                guess, lowest, highest, lambda steps: self._fits(width, height, steps * _STEP)
            )
            fits = self._fits(width, height, size)
        lines = self._wrap(width, size)[0]
        is_one_run = type(self.paragraph) is Paragraph and self.paragraph.typed_lines == 1
        if is_one_run and len(lines) > 1 and self._spec.style.align == "center":
            lines = self._without_widow(lines)
        return TextBlock(self.paragraph, lines, size, width), fits

    def _without_widow(self, lines: list[Line]) -> list[Line]:
        """Centred lines, evened out if the last is very short."""
        longest = max(line.width for line in lines)
        if lines[-1].width > _STUB * longest or self.paragraph.widest >= longest:
            return lines
        give = (longest - self.paragraph.widest) / 16
        steps = largest(0, 16, lambda steps: len(self.paragraph.wrap(longest - steps * give)) == len(lines))
        evened = self.paragraph.wrap(longest - steps * give)
        return evened if height_of(evened) <= height_of(lines) else lines

    def _wrap(self, width: float, size: float) -> tuple[list[Line], float]:
        wrapped = self._wrapped.get((width, size))
        if wrapped is None:
            lines = self._lines(width, size)
            wrapped = self._wrapped[width, size] = lines, height_of(lines) * size
        return wrapped

    def _lines(self, width: float, size: float) -> list[Line]:
        return self.paragraph.wrap((width + SLACK) / size)

    def _fits(self, width: float, height: float, size: float) -> bool:
        lines, needed = self._wrap(width, size)
        if needed > height + SLACK:
            return False
        room = (width + 2 * SLACK) / size
        return self.paragraph.widest <= room or all(line.width <= room for line in lines)

    def _size(self, width: float, zoom: int) -> float:
        """The size that `lines` and the longest word allow."""
        spec, paragraph = self._spec, self.paragraph
        full = spec.style.size
        size, room = zoomed(full, zoom), width + SLACK
        if paragraph.width * size <= room or not (spec.lines or paragraph.widest * size > room):
            return size
        floor = min(size, spec.min_size or max(_rounded(full * _DEFAULT_MIN_SHARE), LEGIBLE))
        if paragraph.widest * size > room:
            whole = _rounded(room / paragraph.widest)
            # A long text is not shrunk for the sake of one word that must be broken anyway.
            if whole >= floor or paragraph.width < 2 * paragraph.widest:
                size = max(whole, floor)
        most = max(spec.lines or 0, paragraph.typed_lines)
        if spec.lines and len(self._wrap(width, size)[0]) > most:
            lowest, highest = math.floor(floor / _STEP), math.ceil(size / _STEP) - 1
            guess = math.floor(most * room / paragraph.width / _STEP)
            steps = largest_near(
                guess, lowest, highest, lambda steps: len(self._wrap(width, steps * _STEP)[0]) <= most
            )
            size = max(steps * _STEP, floor)
        return size


class FlowedText(FittedText):
    """Text in several columns, or round obstacles, which are measured from the corner of its box."""

    __slots__ = ("_obstacles",)
    paragraph: BlockParagraph

    def __init__(self, paragraph: Paragraph, spec: BoxSpec, obstacles: Sequence[Rect] = ()) -> None:
        super().__init__(
            paragraph if isinstance(paragraph, BlockParagraph) else BlockParagraph(paragraph), spec
        )
        self._obstacles = obstacles

    def aligned(self, block: TextBlock, room: float, share: float) -> tuple[TextBlock, float]:
        """The block wrapped again for a lower place in its box, and how far down that is."""
        assert block.measure is not None
        drop = (room - block.height) * share
        for _ in range(_TRIES_TO_ALIGN):
            raised = [obstacle._replace(y=obstacle.y - drop) for obstacle in self._obstacles]
            lines = FlowedText(self.paragraph, self._spec, raised)._lines(block.measure, block.size)
            spare = room - height_of(lines) * block.size
            if 0 <= drop <= spare + SLACK:
                return block._replace(rows=lines), drop
            drop = spare * share
        return block, 0.0

    def _lines(self, width: float, size: float) -> list[Line]:
        count, gap = self._spec.columns, self._spec.gap
        if count > 1:
            column = max(0.0, (width + SLACK + gap) / count - gap) / size
            return in_columns(self.paragraph.wrap(column), count, column, gap / size)
        in_ems = [Rect(*(side / size for side in obstacle)) for obstacle in self._obstacles]
        return self.paragraph.wrap((width + SLACK) / size, in_ems)
