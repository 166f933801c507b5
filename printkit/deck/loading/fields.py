"""Declarations of the designer's own fields, and holding cards to them."""

import re
from collections.abc import Iterator
from typing import Any

from printkit.base.findings import Findings
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Origin
from printkit.deck.kinds import shown
from printkit.deck.loading.layers import as_typed
from printkit.deck.markup import BRACES, printed
from printkit.deck.model import Card, Deck, FieldSpec, default_label

_KINDS: dict[str, tuple[tuple[type, ...], str]] = {
    "integer": ((int,), "a whole number"),
    "number": ((int, float), "a number"),
    "boolean": ((bool,), "true or false"),
    "list": ((list,), "a list"),
}
_TRUTHS = {"true": True, "yes": True, "x": True, "1": True, "false": False, "no": False, "0": False}


def declare(name: str, table: dict[str, Any], origin: Origin, findings: Findings) -> FieldSpec:
    spec = FieldSpec(
        name=name,
        label=table.get("label", default_label(name)),
        type=table.get("type", "any"),
        minimum=table.get("min"),
        maximum=table.get("max"),
        choices=tuple(choice for choice in table.get("choices", ()) if choice is not None),
        default=table.get("default"),
        required=table.get("required", False),
        show=table.get("show", not table.keys() & {"role", "translates"}),
        role=table.get("role", "working" if "translates" in table else ""),
        translates=table.get("translates", "") if "language" in table else "",
        language=table.get("language", ""),
        types=tuple(filter(None, table.get("types", ()))),
        origin=origin,
    )
    if "translates" in table and not spec.language:
        findings.error("missing-key", f"[fields.{name}] has no 'language'", origin, 'Add language = "fr".')
    if spec.minimum is not None and spec.maximum is not None and spec.minimum > spec.maximum:
        findings.error("bad-value", f"the min of '{name}' is above its max", origin / "min", "Swap them.")
    return spec


def applies(spec: FieldSpec, card_type: str, is_piece: bool) -> bool:
    return card_type in spec.types if spec.types else not is_piece


def convert(card: Card, spec: FieldSpec, deck: Deck) -> None:
    """Give a field its declared kind where that is plainly meant: from "{value}", or from a bare cell."""
    value = card.fields.get(spec.name)
    named = BRACES.fullmatch(value) if type(value) is str else None
    if named and named["name"] in deck.values and spec.type in _KINDS:
        card.fields[spec.name] = deck.values[named["name"]]
        deck.values_in_fields.add(named["name"])
    elif spec.type == "text" and type(value) in (int, float):
        card.fields[spec.name] = str(value)
    elif spec.type == "integer" and isinstance(value, float) and value.is_integer():
        card.fields[spec.name] = int(value)
    elif card.made_by == "list" and value is not None and not isinstance(value, list):
        cell = printed(value).strip()
        if spec.type == "list":
            items = [item for item in re.split(r"\s*[,;\n]\s*", cell) if item]
            items = items if type(value) is str else as_typed(items)
            card.fields[spec.name] = [_number(item) for item in items]
        elif spec.type == "boolean":
            card.fields[spec.name] = _TRUTHS.get(cell.casefold(), value)
        elif spec.type in ("integer", "number") and isinstance(value, str):
            card.fields[spec.name] = _number(value)


def _number(cell: str) -> Any:
    match = re.fullmatch(r"\s*[-+]?\d{1,18}(\.\d{1,18}|,(?!\d{3}\b)\d{1,18})?\s*", cell)
    return (float(cell.replace(",", ".")) if match[1] else int(cell)) if match else cell


def check_field(card: Card, spec: FieldSpec, findings: Findings) -> None:
    value = card.fields.get(spec.name)
    if value is None or value == "":
        if spec.required and applies(spec, card.type, card.is_piece):
            hint = f"Add it, or give [fields.{spec.name}] a default."
            findings.warning(
                "missing-field", f"this card has no '{spec.name}'", card.where(), hint, card.label
            )
        return
    for code, message, hint in _faults(spec, value):
        origin = card.field_origin(spec.name)
        # A faulty default is one mistake, however many cards take it.
        label = card.label if origin.path[:1] not in (("fields",), ("types",)) else None
        report = findings.error if code == "field-type" else findings.warning
        report(code, message, origin, hint, label)


def _faults(spec: FieldSpec, value: Any) -> Iterator[tuple[str, str, str]]:
    name, change = spec.name, f"Correct it, or change [fields.{spec.name}]."
    kinds, expected = _KINDS.get(spec.type, ((), "text"))
    if spec.type != "any" and not (type(value) in kinds if kinds else isinstance(value, str)):
        yield "field-type", f"'{name}' must be {expected}, not {shown(value)}", change
        return
    choices = [printed(choice) for choice in spec.choices]
    for item in value if isinstance(value, list) else [value]:
        if choices and printed(item) not in choices and getattr(item, "source", None) not in choices:
            hint = did_you_mean(printed(item), choices) or f"The choices are {listed(choices, 12)}."
            yield "field-choice", f"{shown(item)} is not a choice for '{name}'", hint
        if type(item) in (int, float):
            if spec.minimum is not None and item < spec.minimum:
                yield "field-range", f"'{name}' is {item}, below its minimum of {spec.minimum}", change
            if spec.maximum is not None and item > spec.maximum:
                yield "field-range", f"'{name}' is {item}, above its maximum of {spec.maximum}", change
