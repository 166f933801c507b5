"""Sets a rulebook's blocks as one flow of strips."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from printkit.base.colors import WHITE
from printkit.base.richtext import Span
from printkit.layout.rulebook.decorations import boxed, listed_items, quoted, rule
from printkit.layout.rulebook.figures.deck_lists import components_strips, glossary_strips, reference_strips
from printkit.layout.rulebook.figures.figures import figure_rows, figure_strips
from printkit.layout.rulebook.flow import (
    Anchor,
    Strip,
    Strips,
    height_of,
    keep_together,
    keep_with_next,
    overlaid,
    with_space_above,
)
from printkit.layout.rulebook.reading import document as doc
from printkit.layout.rulebook.setter import Setter
from printkit.layout.rulebook.tables import table_strips
from printkit.layout.rulebook.theme import HAIRLINE, PALE, SIGNAL
from printkit.layout.text.style import TextStyle

_SHORT_LINES = 3
"""A paragraph of at most so many lines that ends in a colon stays with what it introduces."""
_SMALLEST_CODE = 5.0
_BOX_DRAWING = re.compile(r"[│║]|\+--")


class FlowLayout:
    def __init__(self, setter: Setter, book: doc.Rulebook) -> None:
        self.setter, self.theme = setter, setter.theme
        self._levels = sorted({part.level for part in book.walk() if isinstance(part, doc.Heading)})

    def blocks(self, blocks: Sequence[doc.Block], style: TextStyle, width: float) -> Strips:
        strips: Strips = []
        gap, new_page, after_lead_in, after_label = 0.0, False, False, False
        for block, own in self._each(blocks, style, width):
            new_page = new_page or isinstance(block, doc.PageBreak)
            if own:
                above, below = self._gaps(block, style.size)
                after_heading = bool(strips and strips[-1].anchors)
                space = gap if after_heading and not isinstance(block, doc.Heading) else max(gap, above)
                space = min(space, style.size) if after_heading else space
                # A heading with one line under it is still stranded, if its list or table is overleaf.
                if after_lead_in and isinstance(block, doc.ItemList | doc.Table):
                    strips[-1] = replace(strips[-1], keep=True)
                # A line that opens in bold just above a picture is that picture's label.
                if after_label and isinstance(block, doc.Figure):
                    strips[-1] = replace(strips[-1], keep=True)
                after_label = (
                    len(own) == 1 and isinstance(block, doc.Paragraph) and block.passage.text.spans[0].bold
                )
                # So is the one line of a step, if the list of its parts is.
                after_lead_in = (
                    isinstance(block, doc.Paragraph)
                    and len(own) == 1
                    and (after_heading or block.passage.kind == "item")
                )
                strips += [replace(own[0], space=space, new_page=new_page or own[0].new_page), *own[1:]]
                gap, new_page = below, False
        return strips

    def _each(
        self, blocks: Sequence[doc.Block], style: TextStyle, width: float
    ) -> Iterator[tuple[doc.Block, Strips]]:
        for row in figure_rows(self._without_idle_dividers(blocks), width):
            figures = [block for block in row if isinstance(block, doc.Figure)]
            if figures:
                yield row[0], figure_strips(self.setter, figures, style, width, self.blocks)
            else:
                yield row[0], self._block(row[0], style, width)

    def _without_idle_dividers(self, blocks: Sequence[doc.Block]) -> list[doc.Block]:
        """A chapter's heading has a rule of its own, so a divider above it would be a second."""
        return [
            block
            for block, after in zip_longest(blocks, blocks[1:])
            if not (
                isinstance(block, doc.Divider)
                and isinstance(after, doc.Heading)
                and after.level == self._levels[0]
            )
        ]

    def _gaps(self, block: doc.Block, size: float) -> tuple[float, float]:
        if isinstance(block, doc.Heading):
            above, below = ((2.0, 0.7), (1.3, 0.3), (1.0, 0.15))[min(2, self._levels.index(block.level))]
            return above * size, below * size
        if isinstance(block, doc.Paragraph | doc.ItemList):
            return (0.4 if isinstance(block, doc.ItemList) else 0.5) * size, 0.5 * size
        return 0.9 * size, 0.9 * size

    def _block(self, block: doc.Block, style: TextStyle, width: float) -> Strips:
        setter = self.setter
        match block:
            case doc.Paragraph(passage=passage):
                spacing = 0.25 if passage.kind == "paragraph" else 0
                lines = setter.passage(
                    passage, style._replace(align=block.align or style.align, spacing=spacing), width
                )
                is_label = (
                    all(span.bold for span in passage.text.spans) and len(lines) == 1 and not block.align
                )
                introduces = (passage.text.rstrip().endswith(":") and len(lines) <= _SHORT_LINES) or (
                    is_label and passage.kind == "paragraph"
                )
                return keep_with_next(lines) if introduces else lines
            case doc.Heading():
                return self._heading(block, width)
            case doc.ItemList(is_footnotes=True):
                notes = listed_items(
                    setter, block, style._replace(size=self.theme.small.size), width, self.blocks
                )
                return [
                    Strip(0.7 * style.size, rule(0, 0.3 * width, 0.5 * style.size, HAIRLINE, 0.7), keep=True),
                    *notes,
                ]
            case doc.ItemList():
                return listed_items(setter, block, style, width, self.blocks)
            case doc.Callout():
                return self._box(block, style, width)
            case doc.Table():
                return table_strips(setter, block, style, width, self.blocks)
            case doc.Code():
                return self._code(block, style, width)
            case doc.Divider():
                return [Strip(1, rule(0.3 * width, 0.4 * width, 0, HAIRLINE, 0.7))]
            case doc.Components():
                return components_strips(setter, block, style, width)
            case doc.Glossary():
                return glossary_strips(setter, style, width)
            case doc.CardReferenceList():
                return reference_strips(setter, block, style, width)
        return []

    def _heading(self, heading: doc.Heading, width: float) -> Strips:
        rank = self._levels.index(heading.level)
        lines = self.setter.passage(heading.passage, self.theme.heading(rank), width)
        if not lines:
            return []
        if rank == 0:
            height = lines[-1].height + 1.5
            lines[-1] = overlaid(
                replace(lines[-1], height=height), rule(0, width, height, self.theme.color, 0.9)
            )
        # Each line carries the anchor, so that no page ends on any of them.
        words = "".join(span.text for span in heading.passage.text.spans if not span.icon).split()
        anchor = Anchor(heading.anchor, " ".join(words) or heading.passage.text, rank)
        return keep_with_next(replace(line, anchors=(anchor,)) for line in lines)

    def _box(self, box: doc.Callout, style: TextStyle, width: float) -> Strips:
        if not box.label and not box.title:
            return quoted(
                self.theme, width, lambda inner: self.blocks(box.blocks, style._replace(italic=True), inner)
            )

        is_warning = box.label in ("Warning", "Caution")

        def content(inner: float) -> Strips:
            label = self.theme.label
            words = [span._replace(bold=True) for span in self.setter.spans(box.title)] if box.title else []
            if box.label:
                color = SIGNAL if is_warning else label.color
                tag = Span(
                    (box.printed_label or box.label).upper(),
                    bold=True,
                    color=color,
                    scale=label.size / style.size,
                )
                words = [tag, Span("  "), *words] if words else [tag]
            head = self.setter.lines(words, style, inner, box.position)
            return [
                *keep_with_next(head),
                *with_space_above(self.blocks(box.blocks, style, inner), 0.2 * style.size),
            ]

        bar = SIGNAL if is_warning else self.theme.color
        strips = boxed(self.theme, width, bar.mix(WHITE, 0.92), bar, content)
        return (
            keep_together(strips)
            if sum(strip.height for strip in strips) < self.theme.area.height / 3
            else strips
        )

    def _code(self, code: doc.Code, style: TextStyle, width: float) -> Strips:
        mono = TextStyle(font="mono", size=max(6.5, 0.84 * style.size), color=style.color, leading=1.35)
        # Runs of spaces must not collapse or hang at a line's end.
        text = re.sub(r"(?m)^ +| {2,}", lambda match: "\u00a0" * len(match[0]), code.text)

        def content(inner: float) -> Strips:
            # Code in a rulebook is mostly a drawing made of characters, which wrapping would ruin.
            fitting = 0.995 * mono.size * inner / (self.setter.measure(text, mono, code.position) or 1)
            size = min(mono.size, fitting) if fitting >= _SMALLEST_CODE else mono.size
            is_drawing = _BOX_DRAWING.search(text) is not None
            own = mono._replace(size=size, leading=1.2 if is_drawing else mono.leading)
            return self.setter.lines(text, own, inner, code.position)

        strips = boxed(self.theme, width, PALE, None, content)
        return keep_together(strips) if height_of(strips) < self.theme.area.height / 2 else strips
