"""Edits one card of a deck file: what the form shows, a draft of the result, and the save."""

import tomllib
from collections.abc import Mapping
from typing import Any

from printkit.app.preview.describe import place_name
from printkit.app.preview.snapshot import Snapshot
from printkit.base.findings import PrintkitError, Problem, errors_in
from printkit.base.positions import Position
from printkit.base.resources import is_installed
from printkit.base.textfile import read_text
from printkit.deck.markup import printed
from printkit.deck.model import Card, key_of_field
from printkit.documents.toml_text import toml_value
from printkit.jobs.editing.cards import set_cards
from printkit.jobs.editing.deck_draft import DeckDraft

_KEYS = ("name", "type", "count", "text", "flavor", "image")


def form(snapshot: Snapshot, card: Card) -> dict[str, Any]:
    """The card's values as typed; or, for a card that cannot be edited here, where it can."""
    if reason := _why_not_here(snapshot, card):
        return {"elsewhere": reason, "stamp": snapshot.stamp}
    typed = _typed(snapshot, card)
    fields = [
        {
            "key": key,
            "value": _as_input(typed[key]) if key in typed else "",
            "inherited": "" if key in typed else printed(value),
        }
        for key, value in _values(snapshot, card).items()
    ]
    return {"fields": fields, "stamp": snapshot.stamp}


def draft(snapshot: Snapshot, card: Card, inputs: Mapping[str, str]) -> tuple[Snapshot, Card | None]:
    """The deck as it would be after saving, and the card in it."""
    if reason := _why_not_here(snapshot, card):
        raise Problem("cannot-edit", reason)
    assert snapshot.file is not None
    values = _values(snapshot, card)
    if unknown := [key for key in inputs if key not in values]:
        raise Problem("cannot-edit", f"the card no longer has '{unknown[0]}'", "Open the card again.")
    changes = {key: _from_input(text, key, values[key], snapshot) for key, text in inputs.items()}
    files = DeckDraft(snapshot.deck)
    set_cards(files, {card: changes})
    text = files.open(snapshot.deck.path).text
    edited = Snapshot(snapshot.deck.path, snapshot.options, snapshot.file._replace(text=text))
    tables = (other for other in edited.cards.values() if other.made_by == "table")
    same = (
        other for other in tables if any(o.path == card.origin.path for o in (other.origin, *other.repeats))
    )
    return edited, next(same, None)


def save(snapshot: Snapshot, card: Card, inputs: Mapping[str, str], stamp: str) -> Card | None:
    """Write the changes, unless the file is no longer the one that `stamp` stands for."""
    edited, result = draft(snapshot, card, inputs)
    path = snapshot.deck.path
    if edited.deck.findings.has_errors and not snapshot.deck.findings.has_errors:
        raise PrintkitError(errors_in(edited.deck.findings))
    on_disk = read_text(path)
    assert snapshot.file is not None and edited.file is not None
    if stamp != snapshot.stamp or on_disk.text != snapshot.file.text:
        raise changed_on_disk(snapshot)
    files = DeckDraft(snapshot.deck)
    files.rewrite(path, edited.file.text)
    files.edit.apply()
    return result


def changed_on_disk(snapshot: Snapshot) -> Problem:
    message = f"{snapshot.deck.path.name} has changed on disk since you began this edit, so nothing was saved"
    hint = "Load the card again: what you typed is kept, and the rest comes from the file."
    return Problem("changed-on-disk", message, hint, Position(snapshot.deck.path))


def _why_not_here(snapshot: Snapshot, card: Card) -> str | None:
    deck = snapshot.deck
    if is_installed(deck.path):
        return f"This game ships with printkit. To edit a copy, run: printkit new my-game --from {deck.slug}"
    if card.made_by == "table" and snapshot.file:
        return None
    maker = "a combination" if card.made_by == "combination" else "a card list"
    return f"This card comes from {maker}. Edit it in {place_name(card.origin.position(), deck.root.folder)}."


def _values(snapshot: Snapshot, card: Card) -> dict[str, Any]:
    """Each key that the form offers, with its value: the card's fields, and those of its kind."""
    kin = (c for c in snapshot.cards.values() if (c.type, c.is_piece) == (card.type, card.is_piece))
    declared = [
        name for name, spec in snapshot.deck.fields.items() if card.type in (spec.types or [card.type])
    ]
    names = dict.fromkeys([*card.fields, *declared, *(name for other in kin for name in other.fields)])
    return {key: getattr(card, key) for key in _KEYS} | {key_of_field(n): card.fields.get(n) for n in names}


def _typed(snapshot: Snapshot, card: Card) -> dict[str, Any]:
    assert snapshot.file is not None
    table: Any = tomllib.loads(snapshot.file.text)
    for key in card.origin.path:
        table = table[key]
    nested = table.get("fields")
    fields = {key_of_field(name): value for name, value in nested.items()} if isinstance(nested, dict) else {}
    return {**table, **fields, **({"count": card.count} if card.repeats else {})}


def _as_input(value: Any) -> str:
    return value if isinstance(value, str) else toml_value(value)


def _from_input(text: str, key: str, before: Any, snapshot: Snapshot) -> Any:
    """Text stays text. Any other value becomes the number, flag or list that the input reads as."""
    if not text:
        return "" if key == "name" else None
    spec = snapshot.deck.fields.get(key.removeprefix("fields."))
    if spec.type == "text" if spec and spec.type != "any" else isinstance(before, str):
        return text
    try:
        read = tomllib.loads(f"value = {text}")
    except (tomllib.TOMLDecodeError, RecursionError, ValueError):
        return text
    # "+1" and "1.50" would not print as they were typed.
    value = read["value"]
    is_faithful = isinstance(value, list | dict) or _as_input(value) == text.strip() or key == "count"
    return value if len(read) == 1 and "#" not in text.rpartition('"')[2] and is_faithful else text
