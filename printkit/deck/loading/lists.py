"""Takes in what the readers make of a spreadsheet or another card list."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from printkit.base.findings import Findings, PrintkitError, Problem
from printkit.base.pictures.pdf_pages import split_page
from printkit.base.positions import Origin
from printkit.base.richtext import RichText
from printkit.base.sources import CardList, ReadOptions
from printkit.deck.keys import DOCUMENT
from printkit.deck.kinds import Reading
from printkit.deck.loading.assets import existing
from printkit.deck.loading.excess import refuse_typed_counts
from printkit.deck.loading.layers import as_typed
from printkit.deck.loading.source_hints import as_source_keys
from printkit.deck.model import Deck, LinkedSheet
from printkit.readers.links.sheet_link import is_link, parse_link
from printkit.readers.picture_sizes import forget_sizes


def open_list(path: Path, options: ReadOptions, findings: Findings) -> CardList:
    from printkit.readers.lists import read_list

    return read_list(path, options, findings)


def list_document(card_list: CardList, name: str, findings: Findings) -> dict[str, Any]:
    """The list's data, read by the same keys as a deck file."""
    data = {**card_list.data, "deck": {"name": name, **card_list.data.get("deck", {})}}
    refuse_typed_counts(data, card_list.origin)
    for card in data.get("card", ()):
        if isinstance(count := card.get("count"), str) and re.fullmatch(r"\s*\d{1,18}\s*", count):
            card["count"] = int(count)
    rows = data.get("card", ())
    data["card"] = [card | {key: str(text) for key, text in _styled(card).items()} for card in rows]
    document: dict[str, Any] = DOCUMENT.read(data, card_list.origin, Reading(findings))
    # A deck file's keys take plain strings only, so a cell's bold and italics are put back afterwards.
    for row, card in zip(rows, document.get("card", ()), strict=False):
        if card:
            card.update(_styled(row))
    if not card_list.markup:
        tables = (
            *document.get("card", ()),
            *document.get("types", {}).values(),
            *document.get("terms", {}).values(),
        )
        for table in (*filter(None, tables), document["deck"]):
            for key in table.keys() & {"text", "flavor", "fields", "means", "components"}:
                table[key] = as_typed(table[key])
    return document


def _styled(card: dict[str, Any]) -> dict[str, RichText]:
    return {key: card[key] for key in ("text", "flavor") if isinstance(card.get(key), RichText)}


def read_source(deck: Deck, table: dict[str, Any], origin: Origin) -> tuple[dict[str, Any], Origin] | None:
    """The document of a [[source]], and its origin; None, and findings, if it cannot be read."""
    if "file" not in table:
        return None
    options = ReadOptions(
        root=deck.root.boundary,
        columns=table.get("map", {}),
        sheet=table.get("sheet"),
        encoding=table.get("encoding"),
        markup=table.get("markup", False),
        show=tuple(filter(None, table.get("show", ()))),
        hide=tuple(filter(None, table.get("hide", ()))),
    )
    if is_link(table["file"]):
        path = _kept_copy(deck, table["file"], options, origin / "file")
    else:
        path = existing(deck, table["file"], origin / "file", "card list")
    if path is None:
        return None
    deck.files.append(path)
    found = Findings()
    try:
        card_list = open_list(path, options, found)
        if path.is_dir():
            found = forget_sizes(card_list.data, found)
    except Problem as problem:
        found.problem(problem, origin / "file")
        return None
    except PrintkitError as error:
        found.extend(error.findings)
        return None
    finally:
        deck.findings.extend(map(as_source_keys, found))
    for file in card_list.files:
        if not deck.root.holds(file):
            message = f"{table['file']} leads to {file.name}, outside the deck's folder"
            deck.findings.error(
                "outside-root", message, origin / "file", "Allow a wider folder with --root DIR."
            )
            return None
    deck.files += card_list.files
    _rebase_pictures(card_list, card_list.folder or path.parent, deck)
    return list_document(card_list, deck.name, deck.findings), card_list.origin


def _kept_copy(deck: Deck, link: str, options: ReadOptions, origin: Origin) -> Path | None:
    """Reading a deck makes no request: a linked sheet is read from the copy that `refresh` keeps."""
    try:
        path = deck.root.resolve(parse_link(link, options.sheet).copy_name)
    except Problem as problem:
        deck.findings.problem(problem, origin)
        return None
    deck.links.append(LinkedSheet(link, path, options, origin))
    if path.exists():
        return path
    deck.files.append(path)  # So that a watcher sees it arrive.
    hint = "Run `printkit refresh` on this deck. It keeps a copy beside the deck file."
    deck.findings.error("not-downloaded", "this Google Sheet has not been downloaded yet", origin, hint)
    return None


def _rebase_pictures(card_list: CardList, folder: Path, deck: Deck) -> None:
    """A list in another folder may name its pictures from there."""
    prefix = Path(os.path.relpath(folder, deck.root.folder)).as_posix()
    for card in card_list.data.get("card", ()) if prefix != "." else ():
        for key in card.keys() & {"image", "back"}:
            with suppress(Problem, OSError):
                if deck.root.resolve(split_page(moved := f"{prefix}/{card[key]}")[0]).is_file():
                    card[key] = moved
