"""The deck file's other tables: the game, its types, values, terms, symbols and so on."""

import json
import re
from typing import Any

from printkit.app.preview.editing import Change
from printkit.app.preview.forms import kind_at
from printkit.app.preview.typed import any_value, value_of_kind
from printkit.base.findings import Problem
from printkit.base.positions import KeyPath
from printkit.deck.kinds import ListOf, Table, TableOr
from printkit.deck.looks import look_if_sound
from printkit.documents.rewording import Words
from printkit.jobs.editing.rename import rename_in

_CARD_TABLES = ("card", "piece", "combination")
_NAMED_IN_PROSE = ("terms", "types", "keywords")
_NAMED_IN_BRACES = {"values": "", "symbols": "(?:icon:)?", "icons": "icon:"}


def set_setting(change: Change) -> None:
    """`to` is the text of an input. `from`, if given, is the value that the page saw."""
    path, data = _path(change), change.snapshot.data
    value, now = _value(change, path, str(change.given["to"])), _at(data, path)
    if (
        "from" in change.given
        and not change.given.get("isDraft")
        and _plain(now) not in (change.given["from"], value)
    ):
        raise Problem("conflict", f"'{path[-1]}' has also been changed in the file", "Choose which to keep.")
    change.label = f"Change {' '.join(str(part) for part in path[-2:] if isinstance(part, str))}"
    parent, kind = _at(data, path[:-1]), kind_at(path[:-1])
    if isinstance(kind, TableOr) and isinstance(kind.table, Table) and not isinstance(parent, dict | None):
        # The short form stands for the table's first key.
        table = {next(iter(kind.table.keys)): parent} | {path[-1]: value}
        table = {key: item for key, item in table.items() if item is not None}
        change.draft.set_values({path[:-1]: value if list(table) == [path[-1]] else table or {}})
    else:
        change.draft.set_values({path: "" if value is None and path[0] == "values" else value})


def add_entry(change: Change) -> None:
    """A named entry, such as a type, or one more of a list of tables. `values` are its first inputs."""
    path, draft, given = _path(change), change.draft, change.given
    kind, name = kind_at(path), " ".join(str(given.get("name", "")).split())
    change.label = f"Add {name or 'to ' + str(path[0])}"
    inner: KeyPath = (*path, 0 if isinstance(kind, ListOf) else name)
    inputs = {key: str(text) for key, text in given.get("values", {}).items() if text}
    values = {key: _value(change, (*inner, key) if key else inner, text) for key, text in inputs.items()}
    if isinstance(kind, ListOf):
        change.in_place = False
        draft.splice(
            draft.deck.path, [draft.toml().append(str(path[0]), {(k,): v for k, v in values.items()})]
        )
    elif not name or _at(change.snapshot.data, inner) is not None:
        raise Problem(
            "name-taken", f"there is '{name}' already" if name else "it needs a name", "Give another."
        )
    elif not isinstance(kind_at(inner), Table | TableOr) or "" in values:
        draft.set_values({inner: values.get("", "")})
    else:
        draft.set_values({(*inner, key): value for key, value in values.items()} or {inner: {}})


def remove_entry(change: Change) -> None:
    path = _path(change)
    if _plain(_at(change.snapshot.data, path)) != change.given["from"]:
        raise Problem("conflict", "this entry has been changed in the file meanwhile", "Look at it again.")
    change.label, change.in_place = f"Remove {path[-1] if isinstance(path[-1], str) else path[0]}", False
    change.draft.set_values({path: None})


def rename_entry(change: Change) -> None:
    """With the places that use it."""
    (group, old), new, draft = _path(change), " ".join(str(change.given["name"]).split()), change.draft
    change.label = f"Rename {old}"
    if group in _NAMED_IN_PROSE:
        rename_in(draft, str(old), new)
        return
    if not new or _at(change.snapshot.data, (group, new)) is not None:
        raise Problem(
            "name-taken", f"there is '{new}' already" if new else "it needs a name", "Give another."
        )
    used = re.compile(rf"\{{{_NAMED_IN_BRACES[str(group)]}(?:\d+ ?)?({re.escape(str(old))})(?=[.}}])")
    rewording = draft.rewording()
    for file in draft.text_files:
        for string in rewording.strings(file):
            for match in used.finditer(string.text):
                rewording.replace(Words(file, string, *match.span(1)), new)
    rewording.finish((draft.deck.path, draft.toml().rename_key((group, old), new)))


def set_reading(change: Change) -> None:
    """How the columns of a [[source]] are read."""
    index, options = int(change.given["source"]), change.given["options"]
    change.label, change.in_place = "Change how the columns are read", False
    keys = ("map", "show", "hide", "sheet", "markup", "encoding")
    places = change.draft.places().places
    nested: dict[KeyPath, Any] = {
        ("source", index, key): None
        for key in keys
        if (at := places.get(("source", index, key))) and not at.end
    }
    change.draft.set_values(nested)
    change.draft.set_values({("source", index, key): options[key] or None for key in keys if key in options})


def _path(change: Change) -> KeyPath:
    path = tuple(change.given["path"])
    if not path or path[0] in _CARD_TABLES or any(type(part) not in (str, int) for part in path):
        raise LookupError(path)
    return path


def _at(data: Any, path: KeyPath) -> Any:
    for depth, part in enumerate(path):
        if isinstance(data, list) and isinstance(part, int) and 0 <= part < len(data):
            data = data[part]
        elif isinstance(data, dict):
            data = data.get(part)
        elif isinstance(part, int):
            raise Problem("conflict", "this entry is no longer in the file", "Look at the list again.")
        elif (
            data is not None
            and isinstance(kind := kind_at(path[:depth]), TableOr)
            and isinstance(kind.table, Table)
        ):
            data = data if part == next(iter(kind.table.keys)) else None
        else:
            return None
    return data


def _plain(value: Any) -> Any:
    return json.loads(json.dumps(value, default=str))


def _value(change: Change, path: KeyPath, text: str) -> Any:
    if not text:
        return None
    if path[0] == "look" and (setting := look_if_sound(change.snapshot.deck).settings.get(str(path[-1]))):
        if setting.type == "field" and text == "-":
            return ""  # The place stays empty, and no field is guessed for it.
        return any_value(text, is_lenient=True) if setting.type in ("number", "boolean") else text
    kind = kind_at(path)
    return value_of_kind(kind.plain if isinstance(kind, TableOr) else kind, text)
