"""Writes a deck's data as tidy TOML. tomlkit is far slower, and cannot choose the plainest quotes."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from printkit.deck.model import FORMAT, RESERVED_KEYS
from printkit.deck.near_misses import meant_key

_FIRST = ("name", "id", "type", "count")
_LAST = ("text", "flavor", "image", "pile", "size", "template", "back")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f\x85\u2028\u2029\ufeff]")


def deck_text(data: Mapping[str, Any], comment: str) -> str:
    """`data` is shaped as a card list's, and its strings are markup already."""
    blocks = [[f"# {_CONTROL.sub(' ', ' '.join(comment.split()))}", f"format = {FORMAT}"]]
    blocks.append(["[deck]", *_pairs(data["deck"])])
    blocks += [[f"[types.{_key(name)}]", *_pairs(table)] for name, table in data.get("types", {}).items()]
    if data.get("fields"):
        specs = {name: ", ".join(_pairs(spec)) for name, spec in data["fields"].items()}
        blocks.append(["[fields]", *(f"{_key(name)} = {{ {spec} }}" for name, spec in specs.items())])
    blocks += [["[[card]]", *_card(card)] for card in data["card"]]
    return "\n\n".join("\n".join(lines) for lines in blocks) + "\n"


def _card(card: Mapping[str, Any]) -> Iterator[str]:
    yield from _pairs({key: card[key] for key in _FIRST if key in card and (key, card[key]) != ("count", 1)})
    for name, value in card.get("fields", {}).items():
        could_be_ours = (
            name in RESERVED_KEYS or meant_key(name)[0] or name in ("shape", "waive", "image_bleed")
        )
        yield f"{'fields.' if could_be_ours else ''}{_key(name)} = {_value(value)}"
    yield from _pairs({key: card[key] for key in _LAST if key in card})


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{_key(key)} = {_value(value)}" for key, value in table.items()]


def _key(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else _quoted(name).replace("\n", "\\n").join('""')


def _value(value: object) -> str:
    if not isinstance(value, str):
        return str(value).lower()
    is_literal = ('"' in value or "\\" in value) and not _CONTROL.search(value)
    if "\n" not in value:
        return f"'{value}'" if is_literal and "'" not in value else f'"{_quoted(value)}"'
    if is_literal and "'''" not in value and not value.endswith("'"):
        return f"'''\n{value}'''"
    return f'"""\n{_quoted(value)}"""'


def _quoted(text: str) -> str:
    return _CONTROL.sub(lambda mark: f"\\u{ord(mark[0]):04x}", text.replace("\\", "\\\\").replace('"', '\\"'))
