"""Writes a deck's data as tidy TOML."""

from collections.abc import Iterator, Mapping
from typing import Any

from printkit.deck.loading.near_misses import meant_key
from printkit.deck.model import FORMAT, RESERVED_KEYS
from printkit.documents.toml_text import UNWRITABLE, toml_key, toml_value

_FIRST = ("name", "id", "type", "count")
_LAST = ("text", "flavor", "image", "pile", "size", "template", "back")


def deck_text(data: Mapping[str, Any], comment: str) -> str:
    """`data` is shaped as a card list's, and its strings are markup already."""
    blocks = [[f"# {UNWRITABLE.sub(' ', ' '.join(comment.split()))}", f"format = {FORMAT}"]]
    blocks.append(["[deck]", *_pairs(data["deck"])])
    if data.get("print"):
        blocks.append(["[print]", *_pairs(data["print"])])
    blocks += [[f"[types.{toml_key(name)}]", *_pairs(table)] for name, table in data.get("types", {}).items()]
    if data.get("fields"):
        specs = {name: ", ".join(_pairs(spec)) for name, spec in data["fields"].items()}
        blocks.append(["[fields]", *(f"{toml_key(name)} = {{ {spec} }}" for name, spec in specs.items())])
    blocks += [["[[card]]", *_card(card)] for card in data["card"]]
    return "\n\n".join("\n".join(lines) for lines in blocks) + "\n"


def _card(card: Mapping[str, Any]) -> Iterator[str]:
    yield from _pairs({key: card[key] for key in _FIRST if key in card and (key, card[key]) != ("count", 1)})
    for name, value in card.get("fields", {}).items():
        could_be_ours = (
            name in RESERVED_KEYS or meant_key(name)[0] or name in ("shape", "waive", "image_bleed")
        )
        yield f"{'fields.' if could_be_ours else ''}{toml_key(name)} = {_value(value)}"
    yield from _pairs({key: card[key] for key in _LAST if key in card})
    yield from (f"printkit.{pair}" for pair in _pairs(card.get("printkit", {})))


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{toml_key(key)} = {_value(value)}" for key, value in table.items()]


def _value(value: object) -> str:
    """In the quotes that need the fewest escapes."""
    needs_escapes = isinstance(value, str) and ('"' in value or "\\" in value)
    return toml_value(value, like="'" if needs_escapes else "")
