"""The line at the foot of a sheet: what it is, and a ruler that shows whether the printer scaled it."""

from functools import lru_cache

from printkit.base.colors import Color
from printkit.base.richtext import Span
from printkit.base.units import INCH, MM, PAPERS, Size
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.sheets.marks import lines
from printkit.outputs.sheets.paper_use import FOOTER_HEIGHT, PaperUse
from printkit.scene.geometry import Outline, Transform, translation
from printkit.scene.items import Group, Item, Shape, Stroke

_GREY = Color(0.3, 0.3, 0.3)
_STYLE = TextStyle(font="sans", size=6.5, color=_GREY, leading=1.0)
_BASELINE = FOOTER_HEIGHT - 0.6 * MM
_INSET = 4 * MM
_SPACE = 1.5 * MM
_SMALLEST_SHARE = 0.7
_INCH_PAPERS = tuple(sorted(PAPERS[name]) for name in ("letter", "legal", "tabloid"))
# Label, steps, their length, and the steps between long ticks; the longest ruler first.
_METRIC_RULERS = (("100 mm", 20, 5 * MM, 2), ("50 mm", 10, 5 * MM, 2), ("20 mm", 4, 5 * MM, 2))
_INCH_RULERS = (("4 in", 16, INCH / 4, 4), ("2 in", 8, INCH / 4, 4), ("1 in", 4, INCH / 4, 4))


class Footer:
    def __init__(self, typesetter: Typesetter, title: str) -> None:
        self._typesetter = typesetter
        self._title = " ".join(title.split())

    def draw(self, paper_use: PaperUse, words: str, mirror: Transform | None = None) -> Item:
        """On a back, pass the `mirror` that turns the sheet over: the footer then lies behind the front's."""
        transform, length = _strip(paper_use, mirror)
        items: list[Item] = []
        if mirror is None:
            rulers = _INCH_RULERS if sorted(paper_use.size) in _INCH_PAPERS else _METRIC_RULERS
            share = 0.3 if len(self._title) + len(words) > 50 else 0.56
            label, steps, step, long = next(
                (ruler for ruler in rulers if ruler[1] * ruler[2] <= share * length), rulers[-1]
            )
            length -= steps * step
            ruler = Shape(_ruler(steps, step, long), stroke=Stroke(_GREY, 0.35))
            items.append(Group([ruler], translation(length, _BASELINE)))
            label = self._typesetter.wording("{length} at actual size", length=label)
            block = self._typesetter.paragraph([Span(label)], _STYLE)
            length -= block.width + _SPACE
            items += block.draw(length, _BASELINE - block.first_baseline)
            length -= 2 * _SPACE
        return Group([*self._caption(words, length), *items], transform)

    def _caption(self, words: str, room: float) -> list[Item]:
        """The title gives way first, since the sheet's number is what matters on the table."""
        title = self._title
        while True:
            spans = [Span(title, bold=True), Span(f" · {words}")] if title else [Span(words)]
            block = self._typesetter.paragraph(spans, _STYLE)
            if block.width * _SMALLEST_SHARE <= room or not title:
                break
            title = f"{title[: len(title) * 3 // 4 - 1].rstrip()}…" if len(title) > 4 else ""
        if room <= 0:
            return []
        scale = min(1, room / block.width)
        return [Group(block.draw(0, -block.first_baseline), translation(0, _BASELINE, scale))]


def _strip(paper_use: PaperUse, mirror: Transform | None) -> tuple[Transform, float]:
    """Where the footer's own coordinates lie on the page, and its length."""
    room = paper_use.printable
    if paper_use.footer_beside:
        size = Size(room.height - 2 * _INSET, FOOTER_HEIGHT)
        transform = Transform(0, -1, 1, 0, room.right - FOOTER_HEIGHT, room.bottom - _INSET)
    else:
        size = Size(room.width - 2 * _INSET, FOOTER_HEIGHT)
        transform = translation(room.x + _INSET, room.bottom - FOOTER_HEIGHT)
    if mirror:
        transform = Transform(-1, 0, 0, 1, size.width, 0).then(transform).then(mirror)
    return transform, size.width


@lru_cache(maxsize=8)
def _ruler(steps: int, step: float, long: int) -> Outline:
    heights = ((index * step, 0.8 * MM if index % long else 1.6 * MM) for index in range(steps + 1))
    return lines([((0, 0), (steps * step, 0)), *(((x, 0), (x, -height)) for x, height in heights)])
