"""A rulebook's printed forms: pages to read or for a press, a booklet to staple, or a leaflet to fold."""

from dataclasses import replace
from typing import Literal, NamedTuple

from printkit.base.findings import Findings
from printkit.base.units import Size
from printkit.deck.model import Deck
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.rulebook.book_format import BookFormat
from printkit.layout.rulebook.booklet import booklet_leaves, booklet_pages, how_to_print, whole_sheets
from printkit.layout.rulebook.cut_out import Leaf, best_grid, cut_out_sheets, in_a_row
from printkit.layout.rulebook.pages import Book, lay_out_book
from printkit.layout.text.typesetter import Typesetter
from printkit.scene.geometry import Rect, rectangle, translation
from printkit.scene.items import Group, Page

Flip = Literal["long", "short"]
_PANELS_OF_A_SHEET = 3
_MOST_PANELS_AT_A_PRESS = 8


class PrintedBook(NamedTuple):
    pages: list[Page]
    """In reading order."""
    name: str
    """Of the folded form: "booklet" or "leaflet"."""
    sheets: list[Page]
    """Fronts and backs by turns."""
    is_for_a_press: bool = False
    """Whether the sheets, too, are for a press and not for a home printer."""


def printed_book(
    deck: Deck,
    renderer: FaceRenderer,
    form: BookFormat,
    paper: Size,
    flip: Flip,
    bleed: float | None,
    findings: Findings,
) -> PrintedBook | None:
    """`bleed` is None unless the pages are for a press. Gives None if the book cannot be made."""
    book = lay_out_book(deck, renderer, form, findings)
    if book is None:
        return None
    if form.fold == "leaflet":
        panels = max(2, -(-len(book.in_reading_order) // 2)) if form.is_cut_out else _PANELS_OF_A_SHEET
        most = _most_panels(form, paper, bleed is not None)
        if len(book.in_reading_order) <= 2 * most and panels <= most:
            return _leaflet(book, panels, form, paper, flip, bleed, renderer.typesetter)
        message = f"the rules fill {len(book.in_reading_order)} pages and a leaflet holds {2 * most}"
        hint = "Shorten the rules, or use larger paper or a larger --rules-size."
        findings.warning(
            "leaflet-too-long",
            f"{message}, so a booklet is made instead",
            deck.rules.position(1) if deck.rules else None,
            hint,
        )
        form = BookFormat.of(deck, paper, form.page if form.is_cut_out else None, "booklet")
        return printed_book(deck, renderer, form, paper, flip, bleed, findings)
    count = -(-len(book.in_reading_order) // 4) * 4
    pages = (
        book.in_reading_order
        if bleed is None
        else [_with_bleed(p, bleed) for p in _for_a_press(book, bleed).padded(count)]
    )
    if not form.is_cut_out:
        return PrintedBook(
            pages, "booklet", booklet_pages(book.padded(count), paper, renderer.typesetter, flip)
        )
    leaves = booklet_leaves(book.padded(count))
    _, columns, rows = best_grid(leaves[0].size, paper)
    if min(columns, rows) < 1:
        hint = "Use larger paper, or leave --rules-size out for pages of half a sheet."
        message = f"two rulebook pages of {form.page} do not fit on the paper with their cut marks"
        if bleed is None:
            findings.error("bad-size", message, None, hint)
        return PrintedBook(pages, "booklet", [])
    finish = "Cut at the solid marks, fold at the dashed ones, nest the leaves in page order, and staple."
    words = how_to_print(-(-len(leaves) // (columns * rows)), flip, finish, renderer.typesetter)
    return PrintedBook(pages, "booklet", cut_out_sheets(leaves, paper, flip, words, renderer.typesetter))


def _most_panels(form: BookFormat, paper: Size, is_for_a_press: bool) -> int:
    if not form.is_cut_out:
        return _PANELS_OF_A_SHEET
    counts = range(_MOST_PANELS_AT_A_PRESS, 1, -1)
    strips = ((count, Size(count * form.page.width, form.page.height)) for count in counts)
    return next(
        (count for count, strip in strips if is_for_a_press or min(best_grid(strip, paper)[1:]) > 0), 0
    )


def _leaflet(
    book: Book,
    panels: int,
    form: BookFormat,
    paper: Size,
    flip: Flip,
    bleed: float | None,
    typesetter: Typesetter,
) -> PrintedBook:
    """A strip folded in a zigzag. The inside is read first, then the outside, which ends with the cover."""
    # The face that is left outermost behind: the inside's last panel, or the outside's first.
    back_index = panels if panels % 2 else panels + 1
    cover, *others = (book if bleed is None else _for_a_press(book, bleed)).padded(2 * panels, back_index)
    leaf = Leaf([*others[panels:], cover], others[:panels])
    if bleed is not None:
        # The cover's colour must stop at its fold.
        window = rectangle(0, -bleed, form.page.width + bleed, form.page.height + 2 * bleed)
        outside = [*others[panels:], replace(cover, items=[Group(cover.items, clip=window)])]
        sides = [_with_bleed(Page(leaf.size, in_a_row(side)), bleed) for side in (outside, leaf.back)]
        pages = [_with_bleed(page, bleed) for page in _for_a_press(book, bleed).in_reading_order]
        return PrintedBook(pages, "leaflet", sides, True)
    if form.is_cut_out:
        finish = "Cut at the solid marks, and fold in a zigzag at the dashed ones, cover outside."
        sheets = cut_out_sheets([leaf], paper, flip, how_to_print(1, flip, finish, typesetter), typesetter)
    else:
        words = how_to_print(1, flip, "Fold in a zigzag.", typesetter)
        sheets = whole_sheets(
            [leaf], Size(max(paper), min(paper)), flip, words, typesetter, words_panel=panels - 1
        )
    return PrintedBook(book.in_reading_order, "leaflet", sheets)


def _for_a_press(book: Book, bleed: float) -> Book:
    return replace(book, pages=[replace(book.pages[0], items=book.cover_with_bleed(bleed)), *book.pages[1:]])


def _with_bleed(page: Page, bleed: float) -> Page:
    trim = Rect(bleed, bleed, *page.size)
    whole = trim.grown(bleed)
    return Page(
        Size(whole.width, whole.height),
        [Group(page.items, translation(bleed, bleed))],
        trim,
        whole,
        [mark._replace(y=mark.y + bleed) for mark in page.bookmarks],
        [
            link._replace(
                rect=link.rect._replace(x=link.rect.x + bleed, y=link.rect.y + bleed), y=link.y + bleed
            )
            for link in page.links
        ],
    )
