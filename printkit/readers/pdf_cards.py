"""Reads a PDF of finished cards, with one side on each page."""

import hashlib
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from printkit.base.findings import Findings, Problem
from printkit.base.names import counted, listed
from printkit.base.pictures.pdf_pages import PageShape, PdfPages
from printkit.base.pictures.picture_shapes import CardShape, size_as_typed
from printkit.base.positions import Position, WholeFile
from printkit.base.sources import CardList
from printkit.base.units import INCH, MM, PAPERS, millimetres
from printkit.readers.entries import ListEntry, card_list

_COMPARED_AT_DPI, _MOST_COMPARED = 100, 1500
_SHEETS = [sorted(size) for name, size in PAPERS.items() if name != "a6"]
_HOW_TO_CHOOSE = "--map back=even (or odd, first, last, none, or a page's number)"


class _Page(NamedTuple):
    number: int
    shape: CardShape
    like: int
    """The number of the first page that looks the same; 0 if it is blank."""


_Pair = tuple[_Page, _Page | None]


def read_pdf_cards(path: Path, columns: Mapping[str, str], findings: Findings) -> CardList:
    """`columns` may say which pages are backs. Pages that look the same are copies of one card."""
    pdf, place = PdfPages(path), Position(path)
    if others := sorted(columns.keys() - {"back"}):
        raise Problem(
            "bad-option",
            f"a PDF has no columns to map to {listed(others)}",
            f"It takes only {_HOW_TO_CHOOSE}.",
            place,
        )
    pages = _card_pages(pdf, path, findings)
    choice = columns.get("back", "").lower() or _guess(pages, pdf.is_two_sided)
    pairs, backs = _paired(pages, choice, place)
    if blank := [str(front.number) for front, _ in pairs if not front.like]:
        message = f"left out the blank {'pages' if blank[1:] else 'page'} {listed(blank)}"
        findings.warning("pages-skipped", message, place)
    pairs = [pair for pair in pairs if pair[0].like]
    if not pairs:
        raise Problem(
            "no-cards", f"{path.name} holds no fronts of cards", f"Choose with {_HOW_TO_CHOOSE}.", place
        )
    usual = Counter(front.shape for front, _ in pairs).most_common(1)[0][0]
    copies: dict[object, list[_Pair]] = {}
    for front, back in pairs:
        copies.setdefault((front.like, back and back.like), []).append((front, back))
    result = card_list(
        path, (ListEntry(_card(path, same[0], len(same)), WholeFile(path)) for same in copies.values())
    )
    bleed = f", with {millimetres(usual.bleed)} mm of bleed" if usual.bleed else ""
    message = f"read {path.name}: {counted(len(pairs), 'card')} of {usual.size}{bleed}; {backs}"
    hint = None if "back" in columns else f"To say which pages are backs, add {_HOW_TO_CHOOSE}."
    findings.notice("list-read", message, place, hint)
    if fonts := sorted(
        {name for number in {page.like for page in pages if page.like} for name in pdf.absent_fonts(number)}
    ):
        message = f"{path.name} does not hold the font {listed(fonts)}, so one from this computer is printed"
        findings.warning(
            "system-font", message, place, "Look at the result, or ask for a PDF with its fonts."
        )
    return result


def _card_pages(pdf: PdfPages, path: Path, findings: Findings) -> list[_Page]:
    shapes = {number: pdf.shape(number) for number in range(1, pdf.count + 1)}
    sheets = [number for number, shape in shapes.items() if _is_a_sheet(shape)]
    if len(sheets) == pdf.count:
        holds = f"pages of {shapes[1].size}" if shapes else "no pages"
        message = f"{path.name} has {holds}, not a card on each page"
        hint = "Sheets of cards can be printed as they are. Ask for a PDF with one side of a card to a page."
        raise Problem("not-a-list", message, hint, Position(path))
    if sheets:
        message = (
            f"left out {counted(len(sheets), 'page')} of a paper's size: {listed(list(map(str, sheets)))}"
        )
        findings.warning("pages-skipped", message, Position(path))
    pages, firsts = [], dict[object, int]()
    for number in sorted(shapes.keys() - sheets):
        size = shapes[number].size
        scale = min(_COMPARED_AT_DPI / INCH, _MOST_COMPARED / max(size))
        picture = pdf.picture(number, *(math.ceil(side * scale) for side in size))
        look = picture.size, hashlib.sha256(picture.tobytes()).digest()
        is_blank = picture.getextrema() == ((255, 255),) * 3
        pages.append(_Page(number, shapes[number].card, 0 if is_blank else firsts.setdefault(look, number)))
    return pages


def _is_a_sheet(page: PageShape) -> bool:
    return any(math.dist(sorted(page.size), paper) < 2 * MM for paper in _SHEETS)


def _guess(pages: Sequence[_Page], is_two_sided: bool) -> str:
    """Where fronts and backs take turns, the backs repeat more, and are never a front as well."""
    odd, even = ({page.like for page in pages[start::2]} for start in (0, 1))
    if len(pages) % 2:
        return "none"
    if is_two_sided:
        return "even"
    if not odd & even and len(pages) > 2:
        if len(odd) <= len(even) / 2:
            return "odd"
        if len(even) <= len(odd) / 2 or len(even) == 1:
            return "even"
    return "none"


def _paired(pages: Sequence[_Page], choice: str, place: Position) -> tuple[list[_Pair], str]:
    """Each front with its back, and what was done, in words."""
    if choice == "none":
        return [(page, None) for page in pages], "no page is taken as a back"
    if choice in ("even", "odd"):
        if len(pages) % 2:
            message = f"{counted(len(pages), 'page')} cannot be fronts and backs by turns"
            raise Problem("bad-option", message, f"Choose with {_HOW_TO_CHOOSE}.", place)
        fronts, backs = (pages[0::2], pages[1::2]) if choice == "even" else (pages[1::2], pages[0::2])
        order = "followed by" if choice == "even" else "after"
        return list(zip(fronts, backs, strict=True)), f"each front is {order} its back"
    named = {str(page.number): page for page in pages} | {"first": pages[0], "last": pages[-1]}
    if (back := named.get(choice)) is None:
        raise Problem("bad-option", f"'{choice}' names no page of a card", f"Write {_HOW_TO_CHOOSE}.", place)
    return [
        (page, back) for page in pages if page.like != back.like
    ], f"page {back.number} is the back of all"


def _card(path: Path, pair: _Pair, count: int) -> dict[str, Any]:
    """Each card states its own size and template, so that it keeps them as a [[source]] of a deck file."""
    front, back = pair
    card = {"name": f"Page {front.number}", "count": count, "image": f"{path.name}#page={front.like}"}
    card |= {"back": f"{path.name}#page={back.like}" if back.like else "none"} if back else {}
    return card | {"template": "image", "size": size_as_typed(front.shape.size)}
