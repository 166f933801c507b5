"""The page's forms, made from the definitions of the deck file's keys."""

from typing import Any

from printkit.base.positions import KeyPath
from printkit.deck import keys
from printkit.deck.kinds import Choice, Kind, ListOf, Scalar, Table, TableOr

_WIDGETS: list[tuple[Kind, str]] = [(keys.COLOR, "color"), (keys.BOOLEAN, "boolean"), (keys.FONT, "font")]
_LONG = ("text", "flavor", "means", "reminder", "credits", "description")
_PICTURES = ("icon", "image", "set_mark", "back")


def form_of(kind: Kind, name: str = "") -> dict[str, Any]:
    if widget := next((widget for known, widget in _WIDGETS if kind is known), None):
        return {"widget": widget}
    if isinstance(kind, TableOr):
        return form_of(kind.table) | {"orPlain": True}
    if isinstance(kind, Table):
        own = [
            {"name": key, "about": item.description, "required": item.required, **form_of(item.kind, key)}
            for key, item in kind.keys.items()
        ]
        return {"widget": "table", "keys": own, "others": kind.others and form_of(kind.others)}
    if isinstance(kind, ListOf):
        return (
            {"widget": "tables", "item": form_of(kind.item)}
            if isinstance(kind.item, Table)
            else {"widget": "list"}
        )
    if isinstance(kind, Choice):
        return {"widget": "choice", "choices": list(kind.choices)}
    examples = kind.constraints.get("examples", []) if isinstance(kind, Scalar) else []
    widget = "long" if name in _LONG else "picture" if name in _PICTURES else "text"
    return {"widget": widget, "choices": examples}


def kind_at(path: KeyPath) -> Kind:
    """Raises LookupError for a path that no deck file has."""
    kind: Kind | None = keys.DOCUMENT
    for part in path:
        kind = kind.table if isinstance(kind, TableOr) else kind
        if isinstance(kind, ListOf) and isinstance(part, int):
            kind = kind.item
        elif isinstance(kind, Table) and isinstance(part, str):
            kind = kind.keys[part].kind if part in kind.keys else kind.others
        elif kind is not keys.ANYTHING:
            kind = None
    if kind is None:
        raise LookupError(path)
    return kind
