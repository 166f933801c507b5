"""Changes values in a deck file's text, and leaves every other character as it is."""

import tomllib
from collections.abc import Mapping
from typing import Any

from printkit.base.findings import Problem
from printkit.base.positions import KeyPath, Origin
from printkit.deck.model import RESERVED_KEYS, Card
from printkit.documents.toml_places import Place, TomlPlaces
from printkit.documents.toml_text import toml_key, toml_value


def edit_card(text: str, card: Card, changes: Mapping[str, Any]) -> str:
    """`text`, from which `card` was read, with keys or fields of the card set; None removes one.

    A field that is named like a reserved key is `fields.NAME`. An inherited value is overridden on the card.
    """
    if card.made_by != "table":
        maker = "a combination" if card.made_by == "combination" else "a card list"
        raise Problem("cannot-edit", f"'{card.label}' comes from {maker}", "Edit it there.", card.origin)
    edits: dict[KeyPath, Any] = {}
    for origin in (card.origin, *card.repeats):
        for key, value in changes.items():
            is_repeat_count = key == "count" and origin is not card.origin
            edits[_path_of(key, origin)] = 0 if is_repeat_count else value
    return set_values(text, edits)


def _path_of(key: str, card: Origin) -> KeyPath:
    name = key.removeprefix("fields.")
    nested = (*card.path, "fields", name)
    is_nested = isinstance(card.locator, TomlPlaces) and nested in card.locator.places
    if key not in RESERVED_KEYS and (is_nested or name in RESERVED_KEYS):
        return nested
    return (*card.path, name)


def set_values(text: str, changes: Mapping[KeyPath, Any]) -> str:
    """TOML `text`, with LF line ends, with the value at each path set; None removes the key."""
    for path, value in changes.items():
        places = TomlPlaces(None, text).places
        place = places.get(path)
        if place is None:
            text = text if value is None else _added(text, places, path, value)
        elif not place.end:
            raise _cannot_edit(path)
        elif value is None:
            text = _removed(text, places, path)
        else:
            typed = text[place.start : place.end]
            if repr(tomllib.loads(f"v={typed}")["v"]) != repr(value):
                text = text[: place.start] + toml_value(value, like=typed) + text[place.end :]
        try:
            tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            raise _cannot_edit(path) from None
    return text


def _cannot_edit(path: KeyPath) -> Problem:
    return Problem("cannot-edit", f"'{path[-1]}' cannot be changed in place", "Edit it in the deck file.")


def _is_header(text: str, place: Place) -> bool:
    return not place.end and text[place.key_start] == "["


def _owner(text: str, places: dict[KeyPath, Place], path: KeyPath) -> KeyPath:
    """The table, under a header or in braces, in which the key at `path` is typed."""
    for length in reversed(range(1, len(path))):
        if (place := places.get(path[:length])) and (place.end or _is_header(text, place)):
            return path[:length]
    return ()


def _added(text: str, places: dict[KeyPath, Place], path: KeyPath, value: Any) -> str:
    owner = _owner(text, places, path)
    table = places.get(owner, Place(0, 0))
    pair = f"{'.'.join(map(toml_key, path[len(owner) :]))} = {toml_value(value)}"
    if table.end:
        inside = text[table.start : table.end - 1].rstrip()
        at = table.start + len(inside)
        return f"{text[:at]}{' ' if inside == '{' else ', '}{pair}{text[at:]}"
    headers = (p.key_start for p in places.values() if _is_header(text, p) and p.key_start >= table.key_end)
    section_end = min(headers, default=len(text))
    pairs = (p for p in places.values() if p.end and table.key_end <= p.key_start < section_end)
    last = max(pairs, key=lambda place: place.end, default=table)
    if not last.key_end:
        return f"{pair}\n{text}"
    indent = text[text.rfind("\n", 0, last.key_start) + 1 : last.key_start]
    at = (text + "\n").index("\n", last.end or last.key_end)
    return f"{text[:at]}\n{indent}{pair}{text[at:]}"


def _removed(text: str, places: dict[KeyPath, Place], path: KeyPath) -> str:
    before, after = text[: places[path].key_start], text[places[path].end :]
    if places.get(_owner(text, places, path), Place(0, 0)).end:
        if after.lstrip().startswith(","):
            return before + after.lstrip()[1:].lstrip(" ")
        return before.rstrip(" ").removesuffix(",") + after
    rest, _, following = after.partition("\n")
    # A comment on the line outlives its value.
    return before + after.lstrip(" \t") if rest.strip() else before.rstrip(" \t") + following
