"""A card's values as the text of a form's inputs, and the way back."""

import tomllib
from contextlib import suppress
from typing import Any

from printkit.base.positions import Origin
from printkit.deck.keys import CARD_KEYS, SETTINGS
from printkit.deck.kinds import Kind
from printkit.deck.model import RESERVED_KEYS, Card, Deck, key_of_field
from printkit.documents.toml_text import toml_value
from printkit.jobs.editing.cards import columns_of
from printkit.jobs.editing.deck_draft import rows_of

MAIN_KEYS = ("name", "type", "count", "text", "flavor", "image")


class TypedValues:
    """What was typed on each card itself, by key. Whatever else it has, it inherits."""

    def __init__(self, deck: Deck, data: dict[str, Any]) -> None:
        self._deck, self._data = deck, data
        self._columns: dict[int, dict[str, int]] = {}

    def of(self, card: Card) -> dict[str, str]:
        if card.made_by == "table" and card.origin.locator is self._deck.origin.locator:
            typed = {key: as_input(value) for key, value in self.table(card.origin).items()}
            is_joined = bool(card.repeats)
        elif rows := rows_of(card):
            if (columns := self._columns.get(id(rows[0].table))) is None:
                columns = self._columns[id(rows[0].table)] = columns_of(rows[0])
            typed = {key: str(cell) for key, column in columns.items() if (cell := rows[0].row.cell(column))}
            is_joined = len(rows) > 1
        else:
            return {key: text for key, value in values_of(card).items() if (text := as_input(value))}
        return typed | {"count": str(card.count)} if is_joined else typed

    def table(self, origin: Origin) -> dict[str, Any]:
        table = dict(self._data[str(origin.path[0])][origin.path[1]])
        for group in ("fields", "printkit"):
            if isinstance(table.get(group), dict):
                for name, value in table.pop(group).items():
                    table[key_of_field(name) if group == "fields" else f"printkit.{name}"] = value
        return table


def values_of(card: Card) -> dict[str, Any]:
    own = {key_of_field(name): value for name, value in card.fields.items()}
    return {key: getattr(card, key) for key in MAIN_KEYS} | own


def as_input(value: Any) -> str:
    if isinstance(value, str):
        return str(getattr(value, "source", value))
    if isinstance(value, list) and value and all(_is_plain_item(item) for item in value):
        return ", ".join(map(as_input, value))
    return "" if value is None else toml_value(value)


def card_value(deck: Deck, card: Card | None, key: str, text: str) -> Any:
    """What to write for the text of an input. None takes the key away."""
    if not text:
        return "" if key == "name" else None
    if key in RESERVED_KEYS:
        return value_of_kind(CARD_KEYS[key].kind, text)
    if key.startswith("printkit."):
        return value_of_kind(SETTINGS.keys[key.removeprefix("printkit.")].kind, text)
    name = key.removeprefix("fields.")
    kind = deck.fields[name].type if name in deck.fields else "any"
    if kind == "list" or (kind == "any" and card and isinstance(card.fields.get(name), list)):
        return list_value(text)
    return text if kind == "text" else any_value(text, is_lenient=kind != "any")


def value_of_kind(kind: Kind, text: str) -> Any:
    """Text, unless the key takes numbers or truths, or a list, and the text reads as one."""
    schema = kind.schema()
    choices = schema.get("anyOf", [schema])
    types = {name for each in choices for name in _listed(each.get("type", []))}
    if "array" in types:
        return list_value(text, as_text=True) if not text.lstrip().startswith(("[", "{")) else any_value(text)
    if types == {"string", "integer"} or "enum" in schema or types == {"string"}:
        return text
    return any_value(text, is_lenient=bool(types) and "string" not in types)


def any_value(text: str, is_lenient: bool = False) -> Any:
    """The number, truth or list that the text reads as, if that prints as it was typed: +1 stays text."""
    with suppress(tomllib.TOMLDecodeError, RecursionError, ValueError):
        read = tomllib.loads(f"value = {text}")
        value = read["value"]
        if len(read) == 1 and "#" not in text.rpartition('"')[2] and not text.lstrip().startswith("[["):
            if isinstance(value, list | dict):
                return value if '"' in text or "," in text or "=" in text else text
            if isinstance(value, int | float) and (is_lenient or toml_value(value) == text.strip()):
                return value
    return text


def list_value(text: str, as_text: bool = False) -> list[Any]:
    if isinstance(value := any_value(text), list):
        return value
    items = filter(None, map(str.strip, text.split("\n" if "\n" in text else ",")))
    return [item if as_text else any_value(item) for item in items]


def inherited(card: Card, typed: dict[str, str]) -> dict[str, str]:
    others = ((key, value) for key, value in values_of(card).items() if key not in typed and value != "")
    return {key: as_input(value) for key, value in others}


def _is_plain_item(item: object) -> bool:
    is_text = isinstance(item, str) and item.strip() == item != "" and not {",", "\n"} & set(item)
    return is_text and isinstance(any_value(str(item)), str)


def _listed(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names
