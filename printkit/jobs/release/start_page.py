"""The one page that tells a player which file to print, and how."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from printkit.base.colors import Color
from printkit.base.languages import language_name
from printkit.base.names import counted, listed
from printkit.base.richtext import Span
from printkit.base.units import MM, PAPERS, Size
from printkit.deck.model import Deck
from printkit.jobs.release.contents import PaperVariant, ReleaseFile
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.rulebook.theme import GREY, INK, Theme
from printkit.layout.text.style import TextStyle
from printkit.outputs.sheets.options import paper_name
from printkit.scene.geometry import line, rectangle, translation
from printkit.scene.items import Drawing, Group, Item, Page, Placed, Shape, Stroke

_PAGE = Size(PAPERS["a4"].width, PAPERS["letter"].height)  # It prints whole on either.
_MARGIN, _GAP = 16 * MM, 4 * MM
_WIDTH = _PAGE.width - 2 * _MARGIN
_COVER_WIDTH = 76 * MM
_COLUMNS = (0.3, 0.1, 0.6)
_RULE = Stroke(Color(0.8, 0.8, 0.8), 0.4)
_BODY = TextStyle(font="sans", size=10, color=INK, leading=1.3, hyphenate=False)
_HOW = {
    "cards": "{things}, fronts only. Print on card, or sleeve each with an old card. Cut at the marks.",
    "backs": "Put the printed sheets back in the printer, turned over the long edge, and add these.",
    "cards-with-backs": "Or the same cards with their backs. Cut from the front.",
    "cards-with-backs-to-fold": "Or the same cards with their backs. Fold at the dashes, glue, then cut.",
    "pieces": "{things}. Print on card and cut out.",
    "booklet": "The rules, to fold and staple.",
    "leaflet": "The rules, to fold in a zigzag.",
    "box": "A box for the cards, if you want one. Print on card; the sheet says how to make it.",
}


class Listing(NamedTuple):
    """What the page needs to know of a file."""

    variant: PaperVariant | None
    name: str
    sheets: int
    how: str

    @classmethod
    def of(cls, entry: ReleaseFile) -> "Listing":
        document = entry.document
        things = counted(document.cards, "card") if document.cards else counted(document.pieces, "piece")
        how = _HOW.get(document.name, "").format(things=things)
        how += f" Print on both sides, flipped on the {document.duplex} edge." if document.duplex else ""
        return cls(entry.variant, document.name, len(document.pages) // (2 if document.duplex else 1), how)


def start_page(
    deck: Deck,
    renderer: FaceRenderer,
    cover: Drawing | None,
    listings: Sequence[Listing],
    languages: Mapping[str, str],
) -> Page:
    """`languages` gives the game's name in each translation, by its tag."""
    page = _Column(deck, renderer)
    page.head(cover)
    variants = list(dict.fromkeys(listing.variant for listing in listings if listing.variant))
    if variants:
        page.heading("1  Choose a folder")
        for variant in variants:
            ink = "in outlines, which take far less ink" if variant.low_ink else "in full colour"
            page.row([variant.folder, f"{paper_name(PAPERS[variant.paper])} paper, {ink}."], (0.3, 0.7))
        for tag, name in languages.items():
            page.row([tag, f"The same folders, with the game in {language_name(tag)}: {name}."], (0.3, 0.7))
        page.heading("2  Print at actual size")
        page.text(
            Span("Choose "),
            Span("100%", bold=True),
            Span(" or "),
            Span("Actual size", bold=True),
            Span(" in the print dialog, not “Fit to page”. "),
            Span("Print one sheet first, and measure the ruler at its foot."),
        )
        page.row(["File that ends in", "Sheets", "Holds"], _COLUMNS, is_header=True)
        for name, how in {each.name: each.how for each in listings if each.variant}.items():
            fewest, *_, most = sorted([each.sheets for each in listings if each.name == name] * 2)
            page.row([f"{name}.pdf", str(most) if fewest == most else f"{fewest}–{most}", how], _COLUMNS)
    has_rules = any(listing.name == "rules" for listing in listings)
    if has_rules or deck.components:
        page.heading("3  Play" if variants else "Play")
    if has_rules:
        page.text(
            Span("The rules are in "),
            Span(f"{deck.slug}-rules.pdf", bold=True),
            Span(", to read on a screen."),
        )
    if deck.components:
        page.text(Span("You also need ", bold=True), Span(f"{listed(deck.components, most=40)}."))
    return page.finished()


class _Column:
    """Things set one below another."""

    def __init__(self, deck: Deck, renderer: FaceRenderer) -> None:
        self._deck, self._typesetter, self._theme = deck, renderer.typesetter, Theme.of(deck, _PAGE)
        self._items: list[Item] = []
        self._y = 0.0

    def head(self, cover: Drawing | None) -> None:
        deck, theme = self._deck, self._theme
        width = _WIDTH - (_COVER_WIDTH + 2 * _GAP if cover else 0)
        size = 26 if len(deck.name) < 28 else 18
        self.text(
            Span(deck.name),
            style=theme.title._replace(size=size, color=theme.accent, leading=1.05),
            width=width,
        )
        if by := " · ".join(filter(None, (deck.designer, deck.version))):
            self.text(Span(by), style=_BODY._replace(color=GREY), width=width)
        if words := deck.description or deck.subtitle:
            self.text(Span(words), width=width)
        for fact in deck.facts:
            self._y -= _GAP / 3
            self.text(Span(f"{fact.label}: "), Span(fact.value, bold=True), width=width)
        if cover:
            place = translation(_WIDTH - _COVER_WIDTH, 0, _COVER_WIDTH / cover.size.width)
            self._items.append(Group([Placed(cover)], place, rectangle(0, 0, *cover.size, 5 * MM)))
            self._y = max(self._y, cover.size.height * place.a)

    def heading(self, words: str) -> None:
        self._y += 1.3 * _GAP
        self.text(Span(words), style=_BODY._replace(size=13, bold=True, color=self._theme.accent))

    def text(self, *spans: Span, style: TextStyle = _BODY, width: float = _WIDTH) -> None:
        block = self._typesetter.paragraph(spans, style, width, self._deck.origin / "deck")
        self._items += block.draw(0, self._y)
        self._y += block.height + _GAP / 2

    def row(self, cells: Sequence[str], shares: Sequence[float], is_header: bool = False) -> None:
        style = _BODY._replace(size=8.5, color=GREY) if is_header else _BODY._replace(size=9.5)
        x, height = 0.0, 0.0
        for cell, share in zip(cells, shares, strict=True):
            block = self._typesetter.paragraph(
                [Span(cell, bold=not x and not is_header)], style, share * _WIDTH - MM
            )
            self._items += block.draw(x, self._y + MM)
            x, height = x + share * _WIDTH, max(height, block.height)
        self._y += height + 2 * MM
        self._items.append(Shape(line(0, self._y, _WIDTH, self._y), stroke=_RULE))

    def finished(self) -> Page:
        """It stays one page: much to say makes it smaller."""
        scale = min(1, (_PAGE.height - 2 * _MARGIN) / self._y)
        return Page(
            _PAGE, [Group(self._items, translation((_PAGE.width - scale * _WIDTH) / 2, _MARGIN, scale))]
        )
