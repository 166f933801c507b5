"""Moves the cards of a list into the deck file, where all of them can be edited."""

from pathlib import Path
from typing import Any

import tomli

from printkit.base.files.textfile import read_bytes
from printkit.base.findings import Problem
from printkit.base.positions import KeyPath
from printkit.base.sources import ReadOptions
from printkit.deck.loading.locate import DECK_FILE
from printkit.documents.document import Splice
from printkit.jobs.editing.deck_draft import DeckDraft
from printkit.jobs.importing.run import plan_import
from printkit.readers.links.sheet_link import is_link, parse_link

_LARGEST_PICTURE = 500_000_000


def source_options(table: dict[str, Any], root: Path | None = None) -> ReadOptions:
    def names(key: str) -> list[str]:
        given = table.get(key) or []
        return [str(name) for name in given] if isinstance(given, list) else [str(given)]

    return ReadOptions(
        root=root,
        columns={str(key): str(column) for key, column in dict(table.get("map") or {}).items()},
        sheet=str(table["sheet"]) if table.get("sheet") else None,
        encoding=str(table["encoding"]) if table.get("encoding") else None,
        markup=bool(table.get("markup")),
        show=names("show"),
        hide=names("hide"),
    )


def source_file(draft: DeckDraft, table: dict[str, Any]) -> Path:
    typed = str(table.get("file", ""))
    name = parse_link(typed, source_options(table).sheet).copy_name if is_link(typed) else typed
    return draft.deck.root.resolve(name)


def move_into_deck_file(draft: DeckDraft, source: int) -> None:
    """The list itself stays as it is, and is no longer read."""
    deck, own = draft.deck, draft.data()
    table, folder = own["source"][source], deck.root.folder
    _, texts, copies = plan_import(
        source_file(draft, table), folder, source_options(table, deck.root.boundary)
    )
    text = texts[folder / DECK_FILE]
    imported = tomli.loads(text)
    for target, file in copies.items():
        if target.exists():
            raise Problem("would-overwrite", f"{target.name} exists already", "Rename it first.")
        draft.put(target, read_bytes(file, _LARGEST_PICTURE))
    changes: dict[KeyPath, Any] = {
        (group, name, key): value
        for group in ("fields", "types")
        for name, declared in imported.get(group, {}).items()
        for key, value in declared.items()
        if key not in own.get(group, {}).get(name, {})
    }
    if table.get("markup") and "block_markup" not in own.get("deck", {}) and deck.block_markup:
        changes["deck", "block_markup"] = True
    draft.set_values(changes | {("source", source): None})
    end = len(draft.open(deck.path).text)
    draft.splice(deck.path, [Splice(end, end, text[text.index("\n[[card]]\n") :])])
