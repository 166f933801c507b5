"""Joins entries that are one card, and gives every card its id."""

import re
from collections import Counter
from typing import Any

from printkit.base.findings import Finding, Findings, Related
from printkit.base.markup_writer import MARK
from printkit.base.names import slugify
from printkit.base.richtext import RichText
from printkit.deck.model import Card

_SAFE_ID = re.compile(r'(?!\.)[^\x00-\x1f<>:"/\\|?*\[\]]{1,80}(?<!\.)')


def distinct(cards: list[Card]) -> list[Card]:
    """The cards, with those that are equal in everything but count joined into the first."""
    names = Counter(card.name for card in cards)
    alike: dict[object, list[Card]] = {}
    for card in cards:
        alike.setdefault(_content(card) if names[card.name] > 1 else card, []).append(card)
    for first, *others in alike.values():
        first.count += sum(other.count for other in others)
        first.repeats = tuple(other.origin for other in others)
    return [group[0] for group in alike.values()]


def _content(card: Card) -> object:
    look = (
        card.image,
        card.template,
        card.back,
        card.size,
        card.shape,
        card.corner_radius,
        card.focus,
        card.image_bleed,
    )
    waivers = tuple((waiver.code, waiver.words) for waiver in card.waivers)
    words = _comparable([card.text, card.flavor, card.fields])
    return card.id, card.name, card.type, card.pile, look, waivers, words


def _comparable(value: Any) -> object:
    if isinstance(value, list):
        return tuple(map(_comparable, value))
    if isinstance(value, dict):
        return frozenset((key, _comparable(item)) for key, item in value.items())
    if isinstance(value, str):
        # The same marks print differently in a cell that is taken as typed.
        return value, isinstance(value, RichText) and bool(MARK.search(value))
    return value, isinstance(value, bool)


def give_ids(cards: list[Card], pieces: list[Card], findings: Findings) -> None:
    taken: dict[str, Card] = {}
    for card in (*cards, *pieces):
        if card.id:
            _claim(card, taken, findings)
    _number([card for card in cards if not card.id], "card", taken)
    _number([piece for piece in pieces if not piece.id], "piece", taken)


def _claim(card: Card, taken: dict[str, Card], findings: Findings) -> None:
    """Keep the id that was typed, if it can name a file and is the only one."""
    if not _SAFE_ID.fullmatch(card.id):
        if card.made_by != "list":
            hint = f'An id names files. Try id = "{slugify(card.id) or "card"}".'
            findings.error("bad-value", f"'{card.id}' cannot be an id", card.where("id"), hint, card.label)
        card.id = slugify(card.id)
    if card.id and (first := taken.setdefault(card.id.casefold(), card)) is not card:
        findings.add(
            Finding(
                "duplicate-id",
                "warning" if card.made_by == "list" else "error",
                f"two different cards have the id '{card.id}'",
                card.where("id"),
                card.label,
                "Give each an id of its own.",
                (Related("this is the other", first.where("id")),),
            )
        )
        card.id = ""


def _number(cards: list[Card], noun: str, taken: dict[str, Card]) -> None:
    slugs = [slugify(card.name) for card in cards]
    if noun == "piece":
        # A token is often named after its card.
        slugs = [f"{slug}-piece" if slug in taken else slug for slug in slugs]
    uses = Counter(slugs)
    for card, slug in zip(cards, slugs, strict=True):
        if slug and uses[slug] == 1 and slug not in taken:
            card.id, taken[slug] = slug, card
    last: Counter[str] = Counter()
    for card, slug in zip(cards, slugs, strict=True):
        while not card.id:
            last[slug] += 1
            if taken.setdefault(numbered := f"{slug or noun}-{last[slug]}", card) is card:
                card.id = numbered
