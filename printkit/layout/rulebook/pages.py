"""A deck's rulebook as pages in reading order."""

from collections.abc import Mapping
from dataclasses import replace

from printkit.base.findings import Findings
from printkit.base.names import slugify
from printkit.base.units import MM, Size
from printkit.deck.model import Deck
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.rulebook.contents import contents_strips
from printkit.layout.rulebook.cover import cover_items
from printkit.layout.rulebook.flow import Anchor, Strips, moved, spaced, stacked, tops_of
from printkit.layout.rulebook.layout import Layout
from printkit.layout.rulebook.paginate import paginate
from printkit.layout.rulebook.reading.document import Rulebook
from printkit.layout.rulebook.reading.parse import parse_rules
from printkit.layout.rulebook.setter import Setter
from printkit.layout.rulebook.theme import Theme
from printkit.scene.items import Bookmark, Item, Link, Page

_SMALLEST_PAGE = Size(70 * MM, 100 * MM)
_FIRST_PAGE = 2
_MOST_PASSES = 6
Places = Mapping[Anchor, tuple[int, float]]
"""Each heading's page number, and its height in the text area."""


def rulebook_pages(deck: Deck, renderer: FaceRenderer, paper: Size, findings: Findings) -> list[Page]:
    """The cover and the pages, each half a sheet of `paper`. None for a deck without rules."""
    if deck.rules is None:
        return []
    book = parse_rules(deck, findings)
    size = Size(max(paper) / 2, min(paper))
    if size.width < _SMALLEST_PAGE.width or size.height < _SMALLEST_PAGE.height:
        hint = "Use A6 or larger, or leave the rulebook out with --parts cards,pieces."
        findings.error("bad-size", f"a rulebook's page cannot be as small as {size}", None, hint)
        return []
    setter, flows, places = _settle(
        Setter(deck, renderer, Theme.of(deck, size), findings, {}, book.links), book
    )
    pages = [Page(size, cover_items(setter, book), bookmarks=[Bookmark(deck.name, 0, 0)])]
    return pages + [_page(setter, strips, number, places) for number, strips in enumerate(flows, _FIRST_PAGE)]


def _settle(setter: Setter, book: Rulebook) -> tuple[Setter, list[Strips], Places]:
    """Lay the book out until the page numbers that it prints are those that it has."""
    theme, body = setter.theme, None
    linking = next((passage for passage in book.passages if passage.page_links), None)
    cover = {slugify(book.title.text): 1} if book.title else {}
    for _ in range(_MOST_PASSES):
        if body is None or linking:
            body = Layout(setter, book).blocks(book.blocks, theme.body, theme.area.width)
        anchors = list(dict.fromkeys(anchor for strip in body for anchor in strip.anchors))
        contents = [] if book.has_own_contents else contents_strips(setter, anchors, theme.area.width)
        flows = paginate([*contents, *spaced(body, 2 * theme.size)], theme.area.height)
        places = _places(flows)
        numbers = cover | {anchor.name: number for anchor, (number, _) in places.items()}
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


def _page(setter: Setter, strips: Strips, number: int, places: Places) -> Page:
    area = setter.theme.area
    by_name = {anchor.name: place for anchor, place in places.items()}
    links = [
        Link(
            rect._replace(x=area.x + rect.x, y=area.y + top + rect.y),
            by_name[name][0] - 1,
            area.y + by_name[name][1],
        )
        for strip, top in zip(strips, tops_of(strips), strict=True)
        for rect, name in strip.links
    ]
    marks = [
        Bookmark(each.title, each.level, area.y + y) for each, (page, y) in places.items() if page == number
    ]
    items = [*moved(stacked(strips), area.x, area.y), *_footer(setter, number)]
    return Page(setter.theme.page, items, bookmarks=marks, links=links)


def _footer(setter: Setter, number: int) -> list[Item]:
    """The page number in the outer corner, and the game's name beside it if there is room."""
    theme, area = setter.theme, setter.theme.area
    x, inwards, align = (area.right, -1, "right") if number % 2 else (area.x, 1, "start")
    baseline, style = area.bottom + 2.2 * theme.size, theme.small._replace(align=align)
    items = setter.at(
        str(number), style._replace(bold=True, size=theme.size, color=theme.accent), x, baseline
    )
    name, step = " ".join(setter.deck.name.split()), (0.55 * len(str(number)) + 0.9) * theme.size
    where = setter.deck.origin / "deck" / "name"
    if setter.measure(name, style, where) <= area.width - step:
        items += setter.at(name, style, x + inwards * step, baseline, where)
    return items
