"""Warns of a card's key that was probably meant to be one of printkit's."""

from collections.abc import Collection
from functools import lru_cache

from printkit.base.findings import Findings
from printkit.deck.loading.layers import Layer
from printkit.deck.model import RESERVED_KEYS

# Words that are one typo away from a reserved key, but far more likely to be meant as typed.
_ORDINARY = (
    "fame game same side site tile mile file pale pole pike pack black hack mount court next mage favor"
)
_OTHER_WORDS = {
    "count": ("copies", "qty", "quantity"),
    "name": ("title", "card_name"),
    "flavor": ("flavor_text", "flavour_text"),
    "image": ("img",),
}


def warn_of_near_misses(
    layer: Layer, declared: Collection[str], findings: Findings, has_name: bool = False
) -> None:
    table, origin, _ = layer
    label = table.get("name") or None
    for key, value in table.items():
        if key in RESERVED_KEYS or key in declared:
            continue
        if key in table.get("fields", ()):
            findings.error(
                "bad-value", f"the field '{key}' is given twice", origin / key, "Delete one.", label
            )
        meant, is_a_slip = meant_key(key)
        if meant and (is_a_slip or not (meant in table or (meant == "name" and has_name))):
            hint = f"Did you mean '{meant}'? If not, write it as fields.{key}."
        elif (key == "shape" and value in ("round", "hexagon")) or key in ("waive", "image_bleed"):
            hint = f"Did you mean 'printkit.{key}'? If not, write it as fields.{key}."
        else:
            continue
        findings.warning("misspelt-key", f"'{key}' is read as a field of your own", origin / key, hint, label)


@lru_cache(maxsize=1024)
def meant_key(key: str) -> tuple[str | None, bool]:
    """The reserved key that `key` may stand for, and whether it is a misspelling rather than another word."""
    word = key.casefold().strip()
    if word not in _ORDINARY.split():
        for reserved in sorted(RESERVED_KEYS):
            if word == reserved or (len(reserved) > 2 and _one_slip_apart(word, reserved)):
                return reserved, True
    return next((reserved for reserved, words in _OTHER_WORDS.items() if word in words), None), False


def _one_slip_apart(one: str, other: str) -> bool:
    """Not `base.names.nearest`: loading its library would slow down every deck that has a field."""
    same = next(
        (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other))
    )
    one, other = one[same:], other[same:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one == other[1::-1] + other[2:]
