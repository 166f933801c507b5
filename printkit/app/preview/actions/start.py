"""Starting a game: from nothing, a bundled game, a card list, a folder of pictures or a sheet's link."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from printkit.app.preview.editing import Change
from printkit.app.preview.studio import Studio
from printkit.app.preview.uploads import batch_folder, files_of
from printkit.base.bundled.resources import bundled_games, is_installed
from printkit.base.files.output import would_overwrite
from printkit.base.files.root import Root
from printkit.base.findings import Problem
from printkit.base.sources import IMAGE_SUFFIXES, RULES_FILE, ReadOptions
from printkit.deck.loading.locate import DECK_FILE, find_deck
from printkit.jobs.editing.deck_draft import DeckDraft
from printkit.jobs.editing.moving import source_file, source_options
from printkit.jobs.importing.refresh import downloaded_copies
from printkit.jobs.starter.new import starting_files
from printkit.readers.links.sheet_link import is_link, parse_link
from printkit.readers.lists import is_list

_PROSE = (".md", ".markdown", ".txt")


def start(change: Change) -> None:
    studio, given = change.studio, change.given
    if os.path.lexists(studio.folder / DECK_FILE) or is_installed(studio.folder):
        hint = "Run `printkit preview` to open that game, or move this list into a folder of its own."
        raise Problem("would-overwrite", f"this folder has a {DECK_FILE} already", hint)
    source: str | Path | None = None
    options = ReadOptions()
    if game := given.get("game"):
        source = bundled_games()[bundled_games().index(game)]
    elif given.get("list"):
        source, options = list_named(studio, given["list"], given.get("options"))
        source, options = given["list"].get("link") or source, replace(options, rules=None, template=None)
    change.label = "Start the game"
    for path, data in starting_files(
        studio.folder, source, options, str(given.get("name") or "").strip()
    ).items():
        if not os.path.lexists(path):
            change.files.put(path, data)
        elif path.name != RULES_FILE and not (path.is_file() and path.read_bytes() == data):
            raise would_overwrite(path)
    studio.prefers_deck_file = True


def refresh(change: Change) -> None:
    """Download the deck's Google Sheets. Only the user's click asks for that."""
    snapshot = change.studio.snapshot
    change.label = "Download the sheet again"
    for path, data in downloaded_copies(snapshot.deck.links if snapshot else []).items():
        change.files.put(path, data)


def list_named(
    studio: Studio, named: dict[str, Any], typed: dict[str, Any] | None
) -> tuple[Path, ReadOptions]:
    """One that is dropped (`batch`), linked, in the folder (`file`), the deck's (`source`), or open."""
    options = source_options(typed or {})
    if "batch" in named:
        return _among_dropped(studio, named["batch"]), options
    if "link" in named:
        if not is_link(link := str(named["link"]).strip()):
            parse_link(link)  # It says what a link to a sheet looks like.
            raise LookupError(link)
        return find_deck(link, options.sheet), options
    if "file" in named:
        return Root(studio.folder).resolve(str(named["file"])), options
    with studio.lock:
        snapshot = studio.current()
    if "source" in named:
        table = snapshot.data["source"][int(named["source"])]
        options = source_options(typed or table, snapshot.deck.root.boundary)
        return source_file(DeckDraft(snapshot.deck), table), options
    return snapshot.deck.path, options if typed else snapshot.deck.options


def lists_in(folder: Path) -> list[str]:
    """The card lists and the folders of pictures that lie in the folder already."""
    entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$")))[:200]
    found = [e.name for e in entries if e.suffix.lower() not in _PROSE and e.name != "output" and is_list(e)]
    has_pictures = any(entry.suffix.lower() in IMAGE_SUFFIXES for entry in entries)
    return [name for name in found if not name.endswith(".schema.json")] + ["."] * has_pictures


def _among_dropped(studio: Studio, batch: str) -> Path:
    files = files_of(studio.scratch, batch)
    lists = sorted((f for f in files if is_list(f)), key=lambda f: (f.suffix.lower() in _PROSE, len(f.parts)))
    pictures = [file for file in files if file.suffix.lower() in IMAGE_SUFFIXES]
    if lists and not (pictures and lists[0].suffix.lower() in _PROSE):
        return lists[0]
    if not pictures:
        hint = "Drop a spreadsheet (XLSX, ODS or CSV), or pictures of cards."
        raise Problem("not-a-list", f"{files[0].name} is not a card list", hint)
    top = Path(os.path.commonpath([file.parent for file in pictures]))
    return top if top.is_relative_to(batch_folder(studio.scratch, batch)) else pictures[0].parent
