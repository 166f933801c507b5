"""Reads the code blocks marked `printkit NAME`."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, cast

from printkit.base.names import did_you_mean, listed
from printkit.deck.model import Card
from printkit.deck.notation.reader import glossary
from printkit.layout.rulebook.reading import document as doc
from printkit.layout.rulebook.reading.board import BoardCell
from printkit.layout.rulebook.reading.figure_sizes import figure_length, read_width
from printkit.layout.rulebook.reading.passage import Extent, Passage
from printkit.layout.rulebook.reading.read_diagram import (
    CHANGE_KEYS,
    OVERLAY_KEYS,
    read_backdrop,
    read_board,
    read_cells,
    read_overlay,
    read_steps,
    read_view,
)
from printkit.layout.rulebook.reading.reader import MarkdownReader
from printkit.layout.rulebook.reading.settings import DirectiveSettings

_FIGURE_KEYS = ("caption", "width", "text")
_MOST_ON_COVER = 7


def read_directive(reader: MarkdownReader, name: str, body: str, extent: Extent) -> doc.Block | None:
    if name not in DIRECTIVES:
        hint = did_you_mean(name, DIRECTIVES) or f"Use {listed(list(DIRECTIVES), 10, 'or')}."
        reader.findings.error("bad-directive", f"there is no directive '{name}'", extent.where(name), hint)
        return None
    settings = DirectiveSettings.read(body, extent, reader.findings)
    if settings is None:
        return None
    read, keys = DIRECTIVES[name]
    settings.allow(f"'{name}'", keys)
    return read(reader, settings)


def _passage(
    reader: MarkdownReader, settings: DirectiveSettings, key: str, data: Mapping[str, Any]
) -> Passage | None:
    typed = settings.get(key, str, "")
    return reader.passage(typed, settings.at(key), data) if typed.strip() else None


def _figure(reader: MarkdownReader, settings: DirectiveSettings, data: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "position": settings.extent.where(),
        "caption": _passage(reader, settings, "caption", data),
        "width": read_width(settings),
        "beside": reader.blocks(settings.get("text", str, ""), settings.at("text"), data),
    }


def _matching(reader: MarkdownReader, settings: DirectiveSettings) -> list[Card]:
    typed = settings.get("where", str, "")
    if not typed:
        return []
    where = settings.where("where", typed)
    return settings.attempt("where", typed, lambda text: reader.names.matching(text, where)) or []


def _field(reader: MarkdownReader, settings: DirectiveSettings, key: str, name: str) -> str:
    return settings.attempt(key, name, reader.names.field_name) or "type"


def _components(reader: MarkdownReader, settings: DirectiveSettings) -> doc.Block:
    by = _field(reader, settings, "by", settings.get("by", str, "type"))
    piles = dict.fromkeys(card.pile for card in reader.names.deck.cards if card.count and by == "pile")
    return doc.Components(
        position=settings.extent.where(),
        by=by,
        names=settings.get("names", bool, True),
        titles={pile: reader.words(pile, settings.extent, "name of a pile") for pile in piles},
    )


def _glossary(reader: MarkdownReader, settings: DirectiveSettings) -> doc.Block:
    if not glossary(reader.names.deck):
        hint = 'Add [terms."a word"] tables to the deck file, or remove the directive.'
        reader.findings.warning("empty-directive", "the glossary has no terms", settings.extent.where(), hint)
    return doc.Glossary(position=settings.extent.where())


def _reference(reader: MarkdownReader, settings: DirectiveSettings) -> doc.Block:
    named = (settings.attempt("cards", name, reader.names.card) for name in settings.strings("cards"))
    cards = [*filter(None, named), *_matching(reader, settings)]
    if "cards" not in settings.table and "where" not in settings.table:
        cards = [card for card in reader.names.deck.cards if card.count]
    return doc.CardReferenceList(
        position=settings.extent.where(),
        cards=tuple(dict.fromkeys(cards)),
        pictures=settings.get("pictures", bool, True),
        fields=tuple(_field(reader, settings, "fields", name) for name in settings.strings("fields")),
    )


def _cards(reader: MarkdownReader, settings: DirectiveSettings) -> doc.Block | None:
    if not settings.table.get("cards") and not settings.table.get("where"):
        settings.error("cards", "'cards' names no card", 'Add cards = ["A name"], or where = "type=A type".')
    cells = read_cells(reader, settings, "cards", settings.table.get("cards", []))
    cells += tuple(BoardCell(card=card) for card in _matching(reader, settings))
    typed = settings.table.get("height")
    height = None if typed is None else settings.attempt("height", str(typed), figure_length)
    figure = _figure(reader, settings, {})
    return doc.CardPictures(cells=cells, height=height, **figure) if cells else None


def _parts(reader: MarkdownReader, settings: DirectiveSettings) -> doc.Block | None:
    if "card" not in settings.table:
        settings.error("card", "'parts' names no card", 'Add card = "A name".')
    name = settings.get("card", str, "")
    card = settings.attempt("card", name, reader.names.card) if "card" in settings.table else None
    table = settings.inner("labels", settings.get("labels", dict, {}))
    labels = {part: label for part in table.table if (label := _passage(reader, table, part, {}))}
    figure = _figure(reader, settings, {})
    return doc.CardParts(card=card, labels=labels, **figure) if card else None


def _diagram(reader: MarkdownReader, settings: DirectiveSettings) -> doc.Block | None:
    board = read_board(reader, settings)
    if board is None:
        return None
    name, data = settings.get("id", str, ""), settings.get("data", dict, {})
    if name and name in reader.diagram_ids:
        settings.error("id", f"two diagrams have the id '{name}'", "Give each its own.")
    reader.diagram_ids.add(name)
    edge = settings.choice("edge", ("top", "bottom", "left", "right"))
    overlay, steps = read_overlay(reader, settings, board), read_steps(reader, settings, board, data)
    return doc.Diagram(
        id=name,
        board=board,
        overlay=overlay,
        steps=steps,
        view=read_view(settings, board, overlay, *(step.to for step in steps)),
        data=data,
        labels=settings.get("labels", bool, False),
        lines=settings.get("lines", bool, False) if "lines" in settings.table else None,
        edge=cast(Literal["top", "bottom", "left", "right"] | None, edge),
        backdrop=read_backdrop(reader, settings),
        **_figure(reader, settings, data),
    )


def _cover(reader: MarkdownReader, settings: DirectiveSettings) -> doc.Block:
    cells = read_cells(reader, settings, "cards", settings.table.get("cards", []))
    image = settings.get("image", str, "")
    if len(cells) > _MOST_ON_COVER:
        settings.error("cards", f"the cover shows at most {_MOST_ON_COVER} cards")
    if cells and image:
        settings.error("image", "the cover shows cards or an image, not both", "Remove one of the two.")
    text = _passage(reader, settings, "text", {})
    return doc.Cover(position=settings.extent.where(), cells=cells, image=image, text=text)


_GRID_KEYS = ("grid", "columns", "rows", "first_row", "path", "edge", "labels", "lines", "id", "data", "step")
DIRECTIVES: Mapping[
    str, tuple[Callable[[MarkdownReader, DirectiveSettings], doc.Block | None], tuple[str, ...]]
] = {
    "components": (_components, ("by", "names")),
    "glossary": (_glossary, ()),
    "reference": (_reference, ("where", "cards", "pictures", "fields")),
    "cards": (_cards, ("cards", "where", "height", *_FIGURE_KEYS)),
    "parts": (_parts, ("card", "labels", *_FIGURE_KEYS)),
    "diagram": (_diagram, (*_GRID_KEYS, "board", "view", *CHANGE_KEYS, *OVERLAY_KEYS, *_FIGURE_KEYS)),
    "cover": (_cover, ("cards", "image", "text")),
    "back-page": (lambda _, settings: doc.BackPage(position=settings.extent.where()), ()),
    "page-break": (lambda _, settings: doc.PageBreak(position=settings.extent.where()), ()),
}
