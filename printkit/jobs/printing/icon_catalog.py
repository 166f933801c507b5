"""Sheets that show bundled icons with their names."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from printkit.base.bundled.icon_set import ICON_SIDE, icon_path_data
from printkit.base.colors import BLACK
from printkit.base.findings import Findings
from printkit.base.richtext import Span
from printkit.base.units import MM, PAPERS
from printkit.jobs.printing.folder import write_together
from printkit.layout.art.paths import parse_path
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.pdf.writer import write_pdf
from printkit.scene.geometry import translation
from printkit.scene.items import Group, Item, Page, Shape

_COLUMNS, _ROWS = 6, 9
_MARGIN, _ICON, _ROW_HEIGHT = 12 * MM, 18 * MM, 30 * MM


def write_icon_catalog(names: Sequence[str], path: Path, *, force: bool = False) -> None:
    findings = Findings()
    pdf = write_pdf(_pages(names, Typesetter(None, findings, None)), title="Icons")
    write_together({path: pdf}, {}, force, findings)


def _pages(names: Sequence[str], typesetter: Typesetter) -> Iterator[Page]:
    paper, style = PAPERS["a4"], TextStyle(size=7.5, align="center")
    width = (paper.width - 2 * _MARGIN) / _COLUMNS
    for first in range(0, len(names), _COLUMNS * _ROWS):
        items: list[Item] = []
        for index, name in enumerate(names[first : first + _COLUMNS * _ROWS]):
            x, y = _MARGIN + index % _COLUMNS * width, _MARGIN + index // _COLUMNS * _ROW_HEIGHT
            icon = Shape(parse_path(icon_path_data(name) or ""), BLACK)
            items.append(Group([icon], translation(x + (width - _ICON) / 2, y, _ICON / ICON_SIDE)))
            items += typesetter.paragraph([Span(name)], style, width).draw(x, y + _ICON + 1.5 * MM)
        yield Page(paper, items)
