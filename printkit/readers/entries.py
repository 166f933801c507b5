"""Gathers the cards that a reader finds into a card list."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from printkit.base.findings import Problem
from printkit.base.positions import KeyPath, Locator, Origin, Position
from printkit.base.sources import CardList


@dataclass(slots=True)
class ListEntry:
    card: dict[str, Any]
    """As a [[card]] table, always with a name and a count."""
    locator: Locator
    """Locates paths that start at the card, such as ("fields", "cost")."""
    repeats: list[Locator] = field(default_factory=list)
    """Those of the equal entries that were joined to it."""


@dataclass(frozen=True)
class ListLocator:
    file: Path
    cards: list[ListEntry]

    def locate(self, path: KeyPath, words: str | None, occurrence: int) -> Position:
        if len(path) > 1 and path[0] == "card" and isinstance(path[1], int) and path[1] < len(self.cards):
            return self.cards[path[1]].locator.locate(path[2:], words, occurrence)
        return Position(self.file)


def card_list(path: Path, entries: Iterable[ListEntry], *, markup: bool = False) -> CardList:
    """The list of `entries`, named after its file. Those equal in all but count become one."""
    distinct: dict[object, ListEntry] = {}
    for entry in entries:
        keys = frozenset(
            item for item in entry.card.items() if item[0] not in ("count", "fields", "printkit")
        )
        fields = entry.card.get("fields", {}).items()
        own = frozenset((key, tuple(value) if type(value) is list else value) for key, value in fields)
        first = distinct.setdefault((keys, own, repr(entry.card.get("printkit"))), entry)
        if first is not entry:
            first.card["count"] += entry.card["count"]
            first.repeats.append(entry.locator)
    if not distinct:
        hint = "Give it a header row, such as Name, Count, Text, and a row for each card."
        raise Problem("no-cards", f"{path.name} holds no cards", hint, Position(path))
    data = {"deck": {"name": deck_name(path)}, "card": [entry.card for entry in distinct.values()]}
    locator = ListLocator(path, list(distinct.values()))
    return CardList(data, Origin(locator), markup, files=[path])


def deck_name(path: Path) -> str:
    return as_title(path.resolve().name if path.is_dir() else path.stem) or "Cards"


def as_title(file_name: str) -> str:
    """'harbour_rats' gives 'Harbour Rats'; a name with capitals of its own keeps them."""
    text = file_name.replace("_", " ")
    words = (text if " " in file_name else re.sub(r"(?<=\w)-(?=\w)", " ", text)).split()
    return " ".join(word[0].upper() + word[1:] if text.islower() else word for word in words)
