"""Sets text as strips, and holds what all of a rulebook's layout shares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from printkit.base.findings import Findings, Where
from printkit.base.richtext import Span
from printkit.base.units import Size
from printkit.deck.model import Deck
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.rulebook.flow import Strip, Strips, indented
from printkit.layout.rulebook.reading.document import Block
from printkit.layout.rulebook.reading.images import image_source
from printkit.layout.rulebook.reading.passage import Passage
from printkit.layout.rulebook.theme import Theme
from printkit.layout.rulebook.wording import Wording, wording
from printkit.layout.text.style import TextStyle
from printkit.scene.geometry import Rect
from printkit.scene.items import Drawing, Item

BACK_PAGE = 0
"""Stands for the number of the back page, which prints none."""
SetBlocks = Callable[[Sequence[Block], TextStyle, float], Strips]
"""Sets any blocks in a style and a width: how a part of the layout calls back into the whole."""


@dataclass(frozen=True)
class Setter:
    deck: Deck
    renderer: FaceRenderer
    theme: Theme
    findings: Findings
    page_numbers: Mapping[str, int]
    """By anchor, as the last pass found them."""
    links: Mapping[str, str] = field(default_factory=dict)
    """The anchor that each link's name means."""

    @property
    def words(self) -> Wording:
        return wording(self.deck)

    def spans(self, passage: Passage) -> list[Span]:
        """The passage as printed: references stand out, and links give their page."""
        accent = self.theme.accent
        spans = [s._replace(bold=True, color=accent) if s.reference else s for s in passage.text.spans]
        if passage.pictures:
            spans = [self._picture(s, passage) if s.icon in passage.pictures else s for s in spans]
        for after, name in sorted(passage.page_links.items(), reverse=True):
            number = self.page_numbers.get(self.links.get(name, name))
            if number is not None:
                page = self.words.back_page if number == BACK_PAGE else f"{self.words.page}\u00a0{number}"
                spans.insert(after, Span(f" ({page})"))
        return spans

    def _picture(self, span: Span, passage: Passage) -> Span:
        """Give the typesetter a picture that stands in a line. If it is missing, its words are printed."""
        name, art = span.icon or "", self.renderer.art
        src, position = image_source(self.deck, passage.pictures[name].src), passage.pictures[name].position
        aspect = art.aspect(src, position)
        if aspect is None:
            return span._replace(icon=None, scale=1.0)
        if name not in self.renderer.typesetter.pictures:
            # It is placed this small because no size at which a line shows it is worth a warning of blur.
            size = Size(aspect, 1.0)
            items = art.place(src, Rect(0, 0, *size), fit="contain", where=position)
            self.renderer.typesetter.pictures[name] = Drawing(size, items, role="art")
        return span

    def passage(self, passage: Passage, style: TextStyle, width: float) -> Strips:
        return self.lines(self.spans(passage), style, width, passage.where())

    def lines(
        self, text: str | Sequence[Span], style: TextStyle, width: float, where: Where = None
    ) -> Strips:
        """A strip for each line. Neither the first line nor the last is left alone on a page."""
        if style.align in ("center", "right"):
            style = style._replace(hyphenate=False)
        rest = self.renderer.typesetter.paragraph(_spans(text), style, width, where)
        strips, count, space = [], rest.lines, 0.0
        for index in range(count):
            line, rest = rest.split(1) if index < count - 1 else (rest, rest)
            keep = count > 1 and index in (0, count - 2)
            strips.append(Strip(line.height, line.draw(0, 0), space, keep, baseline=line.first_baseline))
            space = line.rows[0].after * style.size
        return strips

    def balanced(
        self, text: str | Sequence[Span], style: TextStyle, width: float, where: Where = None
    ) -> Strips:
        """Centred lines of about one length, so that no word is left alone on the last."""

        style = style._replace(hyphenate=False)

        def count(room: float) -> int:
            return self.renderer.typesetter.paragraph(_spans(text), style, room, where).lines

        words = "".join(span.text for span in _spans(text)).split()
        least = max([0.55 * width, *(1.1 * self.measure(word, style, where) for word in words)])
        lines, room = count(width), width
        while lines > 1 and room > least and count(0.96 * room) == lines:
            room *= 0.96
        return indented(self.lines(text, style, room, where), (width - room) / 2)

    def measure(self, text: str | Sequence[Span], style: TextStyle, where: Where = None) -> float:
        return self.renderer.typesetter.paragraph(
            _spans(text), style._replace(align="start"), None, where
        ).width

    def centred(
        self, text: str | Sequence[Span], style: TextStyle, x: float, y: float, where: Where = None
    ) -> list[Item]:
        """One line, with the middle of its capitals at (x, y)."""
        block = self.renderer.typesetter.paragraph(_spans(text), style, None, where)
        return block.draw(x - block.width / 2, y + 0.33 * style.size - block.first_baseline)

    def at(self, text: str, style: TextStyle, x: float, baseline: float, where: Where = None) -> list[Item]:
        """One line that starts at `x` or, if the style is aligned right, ends there."""
        block = self.renderer.typesetter.paragraph(_spans(text), style._replace(align="start"), None, where)
        return block.draw(x - (block.width if style.align == "right" else 0), baseline - block.first_baseline)


def _spans(text: str | Sequence[Span]) -> Sequence[Span]:
    return getattr(text, "spans", [Span(text)]) if isinstance(text, str) else text
