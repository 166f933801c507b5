"""The game and its cards, as the page is told them."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from printkit.analysis.changes.marks import mark_names
from printkit.app.preview.describe import relative
from printkit.app.preview.snapshot import Snapshot
from printkit.app.preview.typed import inherited
from printkit.base.bundled.font_names import BUNDLED_FONTS
from printkit.base.bundled.resources import TEMPLATES, is_installed
from printkit.base.findings import Problem
from printkit.base.richtext import RichText
from printkit.deck.looks import default_back, look_if_sound, templates_used
from printkit.deck.markup import printed
from printkit.deck.model import RESERVED_KEYS, Card, Deck, default_label, key_of_field
from printkit.jobs.editing.cards import columns_of, why_not_editable
from printkit.jobs.editing.deck_draft import DeckDraft, rows_of
from printkit.jobs.editing.moving import source_file
from printkit.jobs.translating.editor import languages_of
from printkit.readers.links.sheet_link import is_link

_CARD_TABLES = ("card", "piece", "combination")


def game_json(snapshot: Snapshot, folder: Path) -> dict[str, Any]:
    deck, draft = snapshot.deck, DeckDraft(snapshot.deck)
    look = look_if_sound(deck)
    settings = {key: value for key, value in snapshot.data.items() if key not in _CARD_TABLES}
    return {
        "name": deck.name,
        "slug": deck.slug,
        "color": deck.color,
        "file": relative(deck.path, folder),
        "hasDeckFile": draft.has_deck_file,
        "isInstalled": is_installed(deck.path),
        "rules": deck.rules and relative(deck.rules.file, folder),
        "types": [{"name": kind.name, "color": kind.color} for kind in deck.types.values()],
        "fields": _fields(snapshot),
        "values": {name: printed(value) for name, value in deck.values.items()},
        "symbols": list(deck.symbols),
        "keywords": list(deck.keywords),
        "icons": list(deck.icons),
        "fonts": list(dict.fromkeys(["title", "body", *deck.fonts, *BUNDLED_FONTS])),
        "settings": json.loads(json.dumps(settings, default=str), parse_constant=str),
        "look": look.as_json() | {"values": look.values(deck), "isBundled": look.is_bundled},
        "files": list(editable_files(deck, folder)),
        "sources": _sources(snapshot),
        "language": deck.language,
        "languages": languages_of(deck),
        "marks": _marks(deck),
    }


def cards_json(snapshot: Snapshot) -> dict[str, dict[str, Any]]:
    draft = DeckDraft(snapshot.deck)
    homes: dict[object, tuple[str | None, int | None, bool]] = {}
    cards = {}
    for key, card in snapshot.cards.items():
        if (home := (id(card.origin.locator), card.made_by)) not in homes:
            homes[home] = why_not_editable(draft, card), *_source_of(card, snapshot, draft)
        typed = snapshot.typed.of(card)
        cards[key] = {
            "key": key,
            "sign": snapshot.signs[card],
            "id": card.id,
            "name": card.label,
            "type": card.type,
            "count": card.count,
            "pile": card.pile,
            "piece": card.is_piece,
            "hasBack": card.has_back,
            "shape": round(card.size.width / card.size.height, 3),
            "text": str(card.text),
            "typed": typed,
            "inherited": inherited(card, typed),
            "names": named_cards(card),
            **dict(zip(("locked", "source", "markup"), homes[home], strict=True)),
        }
    return cards


def named_cards(card: Card) -> list[str]:
    texts = [text for text in (card.text, card.flavor, *card.fields.values()) if isinstance(text, RichText)]
    return sorted({span.reference for text in texts for span in text.spans if span.reference})


def editable_files(deck: Deck, folder: Path) -> dict[str, Path]:
    """The text files that the page can open, by the names that it knows them by."""
    files = DeckDraft(deck).text_files
    names = {name for card in (*deck.cards, *deck.pieces) for name in (card.template, card.back)}
    for name in sorted(names | {deck.template, default_back(deck)}):
        with suppress(Problem):
            files += [file for file in templates_used(deck, name) if not file.is_relative_to(TEMPLATES)]
    return {relative(file, folder): file for file in files if not is_installed(file)}


def _fields(snapshot: Snapshot) -> list[dict[str, Any]]:
    deck = snapshot.deck
    types: dict[str, dict[str, None]] = {name: {} for name in deck.fields}
    for card in snapshot.every_card:
        for name in card.fields:
            types.setdefault(name, {})[card.type] = None
    # A column that is still empty is no field yet, and waits for its first value.
    first_rows = {id(card.origin.locator): card for card in deck.cards if card.made_by == "list"}
    for row in (row for card in first_rows.values() for row in rows_of(card)[:1]):
        for key in columns_of(row):
            if key not in RESERVED_KEYS and not key.startswith("printkit."):
                types.setdefault(key.removeprefix("fields."), {})
    described = []
    for name, used_by in types.items():
        spec = deck.fields.get(name)
        described.append(
            {
                "key": key_of_field(name),
                "name": name,
                "label": spec.label if spec else default_label(name),
                "kind": spec.type if spec else "any",
                "choices": [printed(choice) for choice in spec.choices] if spec else [],
                "types": list(spec.types) if spec and spec.types else list(used_by),
            }
        )
    return described


def _tables(snapshot: Snapshot) -> list[dict[str, Any]]:
    tables = snapshot.data.get("source")
    return [table if isinstance(table, dict) else {} for table in tables] if isinstance(tables, list) else []


def _sources(snapshot: Snapshot) -> list[dict[str, Any]]:
    return [{"file": str(t.get("file", "")), "isLink": is_link(t.get("file"))} for t in _tables(snapshot)]


def _source_of(card: Card, snapshot: Snapshot, draft: DeckDraft) -> tuple[int | None, bool]:
    """The number of the [[source]] that a card comes from, and whether its text is read as markup."""
    if card.made_by != "list":
        return None, True
    file = getattr(card.origin.locator, "file", None)
    for index, table in enumerate(_tables(snapshot)):
        with suppress(Problem):
            if source_file(draft, table) == file or len(_tables(snapshot)) == 1:
                return index, bool(table.get("markup"))
    return None, snapshot.deck.options.markup


def _marks(deck: Deck) -> list[str]:
    try:
        return mark_names(deck)
    except Problem:
        return []
