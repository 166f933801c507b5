"""The tables that a card is made from: its own, then a combination's, its type's and the deck's."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from printkit.base.positions import Origin
from printkit.base.richtext import RichText
from printkit.deck.model import RESERVED_KEYS


class Layer(NamedTuple):
    """A card table whose values have been read by their kinds."""

    table: dict[str, Any]
    origin: Origin
    is_one_value: bool = False
    """Whether `origin` is the place of the table's only value, as for a plain choice in a combination."""


class LayeredCard(NamedTuple):
    """One card as typed. An earlier layer beats a later one."""

    layers: tuple[Layer, ...]
    origin: Origin
    made_by: Literal["table", "combination", "list"] = "table"

    def get(self, key: str, default: Any = None) -> Any:
        for layer in self.layers:
            if key in layer.table:
                return layer.table[key]
        return default


class KeyOrigins(Mapping[str, Origin]):
    """Where each of a card's keys was typed, worked out only when asked for."""

    __slots__ = ("layers",)

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = layers

    def __getitem__(self, key: str) -> Origin:
        group, dot, inner = key.partition(".")
        for table, origin, is_one_value in self.layers:
            if key in table:
                return origin if is_one_value else origin / key
            if key not in RESERVED_KEYS and key in table.get("fields", ()):
                return origin if is_one_value else origin / "fields" / key
            if dot and group in ("fields", "printkit") and inner in table.get(group, ()):
                return origin if is_one_value else origin / group / inner
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        keys = (key for layer in self.layers for key in (*layer.table, *layer.table.get("fields", ())))
        return (key for key in dict.fromkeys(keys) if key in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def merged(layers: Sequence[Layer]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The reserved keys, with those under `printkit` among them, and the designer's fields."""
    settings: dict[str, Any] = {}
    fields: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.table.items():
            if key == "fields" or key == "printkit":
                target = fields if key == "fields" else settings
                for name, inner in value.items():
                    target.setdefault(name, inner)
            else:
                (settings if key in RESERVED_KEYS else fields).setdefault(key, value)
    return settings, fields


def as_typed(value: Any) -> Any:
    """A value whose strings print exactly as they are."""
    if isinstance(value, list):
        return [as_typed(item) for item in value]
    if isinstance(value, dict):
        return {key: as_typed(item) for key, item in value.items()}
    return RichText.plain(value) if type(value) is str else value
