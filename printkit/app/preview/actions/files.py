"""Whole files: a text that was edited as it is, a new rulebook, and dropped pictures and fonts."""

import os
from pathlib import Path

from printkit.app.preview.editing import Change
from printkit.app.preview.game import editable_files
from printkit.app.preview.studio import Studio
from printkit.app.preview.uploads import files_of
from printkit.base.bundled.resources import is_installed
from printkit.base.findings import Problem
from printkit.base.names import counted, slugify
from printkit.base.sources import IMAGE_SUFFIXES, RULES_FILE
from printkit.documents.document import Document
from printkit.documents.edit import Draft
from printkit.documents.merge import carried_over
from printkit.jobs.editing.cards import set_cards
from printkit.jobs.editing.deck_draft import DeckDraft
from printkit.jobs.starter.new import starter_text
from printkit.layout.art.finder import ArtFinder

_FONT_SUFFIXES = (".ttf", ".otf")


def opened(studio: Studio, draft: Draft, name: str) -> Document:
    """Only the deck's own text files can be opened."""
    path, snapshot = studio.source[0], studio.snapshot
    files = editable_files(snapshot.deck, studio.folder) if snapshot else {}
    if path and path.suffix.lower() == ".toml" and not is_installed(path):
        files[studio.name_of(path)] = path
    if name not in files or not draft.holds(files[name]):
        raise Problem("cannot-edit", f"{name} is not one of this deck's text files", "Open it in an editor.")
    return draft.open(files[name], DeckDraft(snapshot.deck).encoding_of(files[name]) if snapshot else None)


def save_text(change: Change) -> None:
    """As in any editor, the text may have mistakes. What was changed elsewhere in the file is kept."""
    draft = change.draft if change.given.get("isDraft") and not change.studio.unreadable else change.files
    document = opened(change.studio, draft, change.given["file"])
    seen, text = str(change.given["from"]), str(change.given["to"]).encode().decode()
    change.label = f"Edit {document.path.name}"
    if document.text in (seen, text) or change.given.get("isDraft"):
        draft.rewrite(document.path, text)
    elif (splices := carried_over(seen, text, document.text)) is not None:
        draft.splice(document.path, splices)
    else:
        message = f"the same lines of {document.path.name} have also been changed in the file"
        raise Problem("conflict", message, "Choose which to keep.")


def start_rules(change: Change) -> None:
    change.label = "Start a rulebook"
    path = change.draft.deck.root.folder / RULES_FILE
    if not os.path.lexists(path):
        change.draft.put(path, starter_text("list-rules.md").encode())
    change.draft.set_values({("deck", "rules"): RULES_FILE})


def add_pictures(change: Change) -> None:
    """With `key`, the picture becomes that card's. Others go into the art folder, to be found by name."""
    draft, deck = change.draft, change.snapshot.deck
    pictures = _dropped(change, IMAGE_SUFFIXES, "a picture", "Use a PNG, JPEG, WebP or SVG file.")
    folder = next(iter(ArtFinder(deck.root, deck.art).art_folders), deck.root.folder / (deck.art or "art"))
    card = change.card(change.given["key"]) if change.given.get("key") else None
    names = [_keep(draft, file, folder) for file in pictures[: 1 if card else None]]
    change.label = f"Add a picture to {card.label}" if card else f"Add {counted(len(names), 'picture')}"
    change.answer["paths"] = names
    if card:
        set_cards(draft, {card: {"image": names[0], "printkit.focus": None}})
    elif path := change.given.get("path"):
        draft.set_values({tuple(path): names[0]})


def add_font(change: Change) -> None:
    [file, *_] = _dropped(change, _FONT_SUFFIXES, "a font", "Use a TTF or OTF file.")
    name, draft = slugify(file.stem) or "font", change.draft
    change.label, change.answer["font"] = f"Add the font {file.stem}", name
    draft.set_values({("fonts", name): _keep(draft, file, draft.deck.root.folder / "fonts")})


def _dropped(change: Change, suffixes: tuple[str, ...], what: str, hint: str) -> list[Path]:
    files = files_of(change.studio.scratch, change.given["batch"])
    if not (fitting := [file for file in files if file.suffix.lower() in suffixes]):
        raise Problem("bad-value", f"{files[0].name} is not {what}", hint)
    return fitting


def _keep(draft: DeckDraft, file: Path, folder: Path) -> str:
    """Copy it in, beside any other file of its name, and give its path as a deck names it."""
    data, target, number = file.read_bytes(), folder / file.name, 1
    while os.path.lexists(target) and not (target.is_file() and target.read_bytes() == data):
        number += 1
        target = folder / f"{file.stem}-{number}{file.suffix}"
    draft.put(target, data)
    return Path(os.path.relpath(target, draft.deck.root.folder)).as_posix()
