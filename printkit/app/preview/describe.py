"""What the page is told, as JSON."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from printkit.app.preview.snapshot import Snapshot, handle
from printkit.base.findings import Finding
from printkit.base.positions import Position
from printkit.base.richtext import RichText
from printkit.base.textfile import QuotedLines
from printkit.base.units import CARD_SIZES, PAPERS
from printkit.deck.markup import printed
from printkit.deck.model import Card

_MOST_FINDINGS = 2000
_LONGEST_EXCERPT = 200


def deck_json(snapshot: Snapshot) -> dict[str, Any]:
    deck = snapshot.deck
    return {
        "name": deck.name,
        "stamp": snapshot.stamp,
        "color": deck.color,
        "types": [{"name": kind.name, "color": kind.color} for kind in deck.types.values()],
        "cards": [_card_json(card) for card in snapshot.cards.values()],
        "hasRules": deck.rules is not None,
        "papers": list(PAPERS),
    }


def _card_json(card: Card) -> dict[str, Any]:
    texts = [text for text in (card.text, card.flavor, *card.fields.values()) if isinstance(text, RichText)]
    numbers = {name: _number(value) for name, value in card.fields.items()}
    return {
        "id": handle(card),
        "name": card.label,
        "type": card.type,
        "count": card.count,
        "pile": card.pile,
        "piece": card.is_piece,
        "text": card.text,
        "words": " ".join([card.flavor, *map(printed, card.fields.values())]),
        "numbers": {name: number for name, number in numbers.items() if number is not None},
        "names": sorted({span.reference for text in texts for span in text.spans if span.reference}),
        "shape": round(card.size.width / card.size.height, 3),
        "wide": card.size.width > 1.6 * CARD_SIZES["poker"].width,
    }


def _number(value: object) -> float | None:
    """A spreadsheet's numbers arrive as text."""
    try:
        number = (
            float(value) if isinstance(value, str | int | float) and not isinstance(value, bool) else None
        )
    except (ValueError, OverflowError):
        return None
    return number if number is not None and abs(number) < 1e15 else None


def place_name(position: Position, folder: Path) -> str:
    if position.file is None:
        return ""
    try:
        name = Path(os.path.relpath(position.file, folder)).as_posix()
    except ValueError:  # another drive
        name = str(position.file)
    spot = position.cell or (position.line and f"line {position.line}")
    return f"{name}, {spot}" if spot else name


def findings_json(findings: Iterable[Finding], folder: Path) -> list[dict[str, Any]]:
    sources = QuotedLines()
    gravest_first = sorted(
        findings, key=lambda finding: ("error", "warning", "notice").index(finding.severity)
    )
    described = [
        {
            **finding.as_json(),
            "place": place_name(finding.position, folder),
            "excerpt": _excerpt(finding.position, sources),
            "related": [f"{place_name(r.position, folder)}: {r.message}" for r in finding.related],
        }
        for finding in gravest_first[:_MOST_FINDINGS]
    ]
    if left_out := len(gravest_first) - len(described):
        note = Finding("more", "notice", f"{left_out:,} more are not shown; `printkit check` lists all")
        described += findings_json([note], folder)
    return described


def _excerpt(position: Position, sources: QuotedLines) -> str:
    if position.excerpt is not None:
        return position.excerpt[:_LONGEST_EXCERPT]
    line = sources.at(position) or ""
    start = max(0, (position.column or 0) - _LONGEST_EXCERPT // 2)
    return line[start : start + _LONGEST_EXCERPT]
