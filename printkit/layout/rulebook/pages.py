"""A deck's rulebook as pages in reading order."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from printkit.base.findings import Findings
from printkit.base.names import slugify
from printkit.base.units import MM, Size
from printkit.deck.model import Deck
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.rulebook.book_format import SMALLEST_PAGE, BookFormat
from printkit.layout.rulebook.contents import contents_strips
from printkit.layout.rulebook.cover import cover_items, game_name
from printkit.layout.rulebook.flow import Anchor, Strips, height_of, moved, stacked, tops_of, with_space_above
from printkit.layout.rulebook.layout import FlowLayout
from printkit.layout.rulebook.paginate import paginate
from printkit.layout.rulebook.reading.document import BackPage, Blocks, Heading, PageBreak, Rulebook, walk
from printkit.layout.rulebook.reading.parse import parse_rules
from printkit.layout.rulebook.setter import BACK_PAGE, Setter
from printkit.layout.rulebook.theme import Theme
from printkit.scene.items import Bookmark, Item, Link, Page

_SMALLEST_ON_WHOLE_SHEETS = Size(70 * MM, 100 * MM)
_FIRST_PAGE = 2
_MOST_PASSES = 6
_SMALLEST_TEXT = 6.0
Places = Mapping[Anchor, tuple[int, float]]
"""Each heading's page number, and its height in the text area."""


@dataclass(frozen=True)
class Book:
    """A rulebook's pages, before they are put on paper."""

    pages: list[Page]
    """From the cover on, without the back page."""
    back: Page | None
    cover_with_bleed: Callable[[float], list[Item]]
    """The cover for a press, whose colour runs that far past the trim."""

    @property
    def in_reading_order(self) -> list[Page]:
        return [*self.pages, self.back] if self.back else self.pages

    def padded(self, count: int, back_index: int = -1) -> list[Page]:
        """With blank pages added to make `count`, and the back page at that index."""
        blank = Page(self.pages[0].size, [])
        pages = [*self.pages, *[blank] * (count - len(self.in_reading_order))]
        if self.back:
            pages.insert(back_index % count, self.back)
        return pages


def rulebook_pages(deck: Deck, renderer: FaceRenderer, paper: Size, findings: Findings) -> list[Page]:
    """The cover and the pages, in the form that the deck asks for. None for a deck without rules."""
    book = lay_out_book(deck, renderer, BookFormat.of(deck, paper), findings)
    return book.in_reading_order if book else []


def lay_out_book(deck: Deck, renderer: FaceRenderer, form: BookFormat, findings: Findings) -> Book | None:
    if deck.rules is None:
        return None
    rules, size = parse_rules(deck, findings), form.page
    least = SMALLEST_PAGE if form.is_cut_out else _SMALLEST_ON_WHOLE_SHEETS
    if size.width < least.width or size.height < least.height:
        larger = f"a --rules-size of {least} or more" if form.is_cut_out else "larger paper"
        hint = f"Use {larger}, or leave the rulebook out with --parts cards,pieces."
        findings.error("bad-size", f"a rulebook's page cannot be as small as {size}", None, hint)
        return None
    split = next(
        (i for i, block in enumerate(rules.blocks) if isinstance(block, BackPage)), len(rules.blocks)
    )
    inside, on_back = rules.blocks[:split], rules.blocks[split:]
    has_contents = form.fold == "booklet" and not rules.has_own_contents
    setter = Setter(deck, renderer, Theme.of(deck, size), findings, {}, rules.links)
    if on_back and _shrunk_to_a_page(replace(setter, findings=Findings()), rules, on_back) is None:
        message = (
            f"the back page cannot hold its text even at {_SMALLEST_TEXT:g} pt, so it ends the book instead"
        )
        hint = (
            "To keep it on the back, move the back-page directive further down, or shorten what follows it."
        )
        findings.notice("back-page-too-long", message, on_back[0].position, hint)
        inside, on_back = (*inside, PageBreak(position=on_back[0].position), *on_back[1:]), ()
    setter, flows, places = _lay_out_until_stable(setter, rules, inside, has_contents)
    name = game_name(deck, rules)
    pages = [Page(size, cover_items(setter, rules), bookmarks=[Bookmark(name, 0, 0)])]
    pages += [_page(setter, strips, number, places, name) for number, strips in enumerate(flows, _FIRST_PAGE)]
    back = _back_page(setter, rules, on_back) if on_back else None
    return Book(pages, back, lambda bleed: cover_items(setter, rules, bleed))


def _shrunk_to_a_page(setter: Setter, rules: Rulebook, blocks: Blocks) -> Strips | None:
    """The blocks at the largest size that fits the back page. None if none does."""
    theme = setter.theme
    width, height = theme.area.width, theme.page.height - 2 * theme.area.y
    while True:
        strips = FlowLayout(replace(setter, theme=theme), rules).blocks(blocks, theme.body, width)
        if height_of(strips) <= height:
            return strips
        if theme.size <= _SMALLEST_TEXT:
            return None
        theme = replace(theme, size=theme.size - 0.5)


def _back_page(setter: Setter, rules: Rulebook, blocks: Blocks) -> Page:
    """Its text shrinks to fit, since it cannot run on."""
    theme, area = setter.theme, setter.theme.area
    strips = _shrunk_to_a_page(setter, rules, blocks)
    if strips is None:
        # It fitted until its links got their page numbers.
        hint = "Move the back-page directive further down, or shorten what follows it."
        message = f"the back page cannot hold its text, even at {_SMALLEST_TEXT:g} pt"
        setter.findings.error("text-overflow", message, blocks[0].position, hint)
        strips = []
    anchors = dict.fromkeys(anchor for strip in strips for anchor in strip.anchors)
    marks = [Bookmark(anchor.title, anchor.level, area.y) for anchor in anchors]
    return Page(theme.page, moved(stacked(strips), area.x, area.y), bookmarks=marks)


def _lay_out_until_stable(
    setter: Setter, book: Rulebook, blocks: Blocks, has_contents: bool
) -> tuple[Setter, list[Strips], Places]:
    """Lay the book out until the page numbers that it prints are those that it has."""
    theme, body = setter.theme, None
    linking = next((passage for passage in book.passages if passage.page_links), None)
    unnumbered = {
        part.anchor: BACK_PAGE for part in walk(book.blocks[len(blocks) :]) if isinstance(part, Heading)
    }
    unnumbered |= {slugify(book.title.text): 1} if book.title else {}
    for _ in range(_MOST_PASSES):
        if body is None or linking:
            body = FlowLayout(setter, book).blocks(blocks, theme.body, theme.area.width)
        anchors = list(dict.fromkeys(anchor for strip in body for anchor in strip.anchors))
        contents = contents_strips(setter, anchors, theme.area.width) if has_contents else []
        flows = paginate([*contents, *with_space_above(body, 2 * theme.size)], theme.area.height)
        places = _places(flows)
        numbers = unnumbered | {anchor.name: number for anchor, (number, _) in places.items()}
        if numbers == setter.page_numbers:
            break
        setter = replace(setter, page_numbers=numbers)
    else:
        hint = "Put a page-break directive before the heading that the link leads to."
        message = "a heading moves with the page number that is printed for it, so a number may be off by one"
        setter.findings.warning("unsettled-pages", message, linking.where() if linking else None, hint)
    return setter, flows, places


def _places(flows: list[Strips]) -> Places:
    places: dict[Anchor, tuple[int, float]] = {}
    for number, strips in enumerate(flows, _FIRST_PAGE):
        for strip, top in zip(strips, tops_of(strips), strict=True):
            for anchor in strip.anchors:
                places.setdefault(anchor, (number, top))
    return places


def _page(setter: Setter, strips: Strips, number: int, places: Places, name: str) -> Page:
    area = setter.theme.area
    by_name = {anchor.name: place for anchor, place in places.items()}
    links = [
        Link(
            rect._replace(x=area.x + rect.x, y=area.y + top + rect.y),
            by_name[target][0] - 1,
            area.y + by_name[target][1],
        )
        for strip, top in zip(strips, tops_of(strips), strict=True)
        for rect, target in strip.links
    ]
    marks = [
        Bookmark(each.title, each.level, area.y + y) for each, (page, y) in places.items() if page == number
    ]
    items = [*moved(stacked(strips), area.x, area.y), *_footer(setter, number, name)]
    return Page(setter.theme.page, items, bookmarks=marks, links=links)


def _footer(setter: Setter, number: int, name: str) -> list[Item]:
    """The page number in the outer corner, and the game's name beside it if there is room."""
    theme, area = setter.theme, setter.theme.area
    x, inwards, align = (area.right, -1, "right") if number % 2 else (area.x, 1, "start")
    baseline, style = (
        area.bottom + (1.6 if theme.is_card_sized else 2.2) * theme.size,
        theme.small._replace(align=align),
    )
    items = setter.at(
        str(number), style._replace(bold=True, size=theme.size, color=theme.accent), x, baseline
    )
    name, step = " ".join(name.split()), (0.55 * len(str(number)) + 0.9) * theme.size
    where = setter.deck.origin / "deck" / "name"
    if setter.measure(name, style, where) <= area.width - step:
        items += setter.at(name, style, x + inwards * step, baseline, where)
    return items
