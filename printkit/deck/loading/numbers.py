"""Warns where TOML reads a number that will not print the way it was typed."""

import re

from printkit.deck.model import RESERVED_KEYS, Deck
from printkit.documents.toml_places import TomlPlaces

_REFORMATTED_NUMBER = r"\+\d+(?:\.\d+)?|-?\d+\.\d+0"
_PRINTED_TABLES = ("card", "piece", "combination", "values", "types")


def warn_of_reformatted_numbers(deck: Deck) -> None:
    """`bonus = +1` loses its sign, and `price = 1.50` its zero."""
    source = deck.origin.locator
    if not isinstance(source, TomlPlaces) or not re.search(
        rf"=[ \t]*(?:{_REFORMATTED_NUMBER})\b", source.text
    ):
        return
    for path, place in source.places.items():
        typed, key = source.text[place.start : place.end], path[-1]
        is_ours = "printkit" in path or (
            key in RESERVED_KEYS and path[-2:-1] not in (("fields",), ("values",))
        )
        if path[0] not in _PRINTED_TABLES or is_ours or not re.fullmatch(_REFORMATTED_NUMBER, typed):
            continue
        # A field that is declared as a number is meant as one, and its template decides how it looks.
        if key not in deck.fields or deck.fields[str(key)].type not in ("integer", "number"):
            deck.findings.warning(
                "number-as-typed",
                f"{typed} is read as a number, and prints as {float(typed) if '.' in typed else int(typed)}",
                source.position(place.start, place.end),
                f'To print it as typed, put it in quotes: "{typed}".',
            )
