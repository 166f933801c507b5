"""Writes keys and values as TOML."""

import json
import re
from typing import Any

UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\x85\u2028\u2029\ufeff]")
"""What TOML refuses unescaped, or an editor would hide or take for a line's end."""


def toml_key(key: str | int) -> str:
    return str(key) if re.fullmatch(r"[A-Za-z0-9_-]+", str(key)) else f'"{_escaped(str(key))}"'


def toml_value(value: Any, like: str = "") -> str:
    """`value` as TOML, in the same kind of quotes as `like` where they can hold it."""
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{toml_key(key)} = {toml_value(item)}' for key, item in value.items())} }}"
    if not isinstance(value, str):
        return str(value).lower()
    width = 3 if "\n" in value or like[:3] in ('"""', "'''") else 1
    if like.startswith("'") and not ("'" * width in value or value.endswith("'") or UNWRITABLE.search(value)):
        quotes, body = "'" * width, value
    else:
        quotes, body = '"' * width, "\n".join(map(_escaped, value.split("\n")))
    first_break = "\n" if "\n" in value or (width == 3 and like[3:4] == "\n") else ""
    return f"{quotes}{first_break}{body}{quotes}"


def _escaped(text: str) -> str:
    return UNWRITABLE.sub(lambda mark: f"\\u{ord(mark[0]):04x}", json.dumps(text, ensure_ascii=False)[1:-1])
