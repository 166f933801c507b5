"""Checks a deck for the page, in a helper: each finding with its card, and with a fix where one is known."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from printkit.analysis.checks.run import check_deck
from printkit.app.preview.describe import findings_json, relative
from printkit.base.files.textfile import unsaved
from printkit.base.findings import Finding, Findings, Fix, Place, PrintkitError, Problem
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import read_deck
from printkit.deck.model import Card, Deck
from printkit.jobs.editing.deck_draft import DeckDraft
from printkit.jobs.editing.following import sign_of
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.sheets.safe_area import check_safe_area

_SUGGESTION = re.compile(r"(?:Did you mean|Write) '(.+)'[?.]")


def checked(path: Path, options: ReadOptions, folder: Path, all_rules: bool) -> list[dict[str, Any]]:
    try:
        deck = read_deck(path, options)
    except PrintkitError as error:
        return findings_json(error.findings, folder)
    return _described(deck, list(check_deck(deck, all_rules=all_rules).findings), folder)


def checked_draft(
    path: Path, options: ReadOptions, folder: Path, contents: Mapping[Path, bytes], card: int | None
) -> list[dict[str, Any]]:
    """The findings of unsaved files. Of the faces, only that of one card is drawn, and only its are given."""
    with unsaved(contents):
        try:
            deck = read_deck(path, options)
        except PrintkitError as error:
            return findings_json(error.findings, folder)
        findings = Findings(check_deck(deck, draw=False).findings)
        cards = [*deck.cards, *deck.pieces]
        if card is None or card >= len(cards):
            return _described(deck, list(findings), folder)
        check_safe_area(deck, cards[card], FaceRenderer(deck, findings).front(cards[card]), findings)
        sign, described = sign_of(cards[card]), _described(deck, list(findings), folder)
        return [found for found in described if sign in found["signs"] or found["severity"] == "error"]


def _described(deck: Deck, findings: list[Finding], folder: Path) -> list[dict[str, Any]]:
    cards, fixes = _Cards(deck), _Fixes(deck)

    def more(finding: Finding) -> dict[str, Any]:
        signs = [sign_of(card) for place in finding.places for card in cards.at(place)]
        fix = fixes.of(finding)
        at = fix and fix.position
        mend = (
            fix
            and at
            and at.file
            and {"file": relative(at.file, folder), "line": at.line, "column": at.column}
        )
        return {
            "signs": list(dict.fromkeys(signs)),
            "fix": fix and mend and mend | {"old": fix.old, "new": fix.new},
        }

    return findings_json(findings, folder, more)


class _Cards:
    """A finding gives its card's name. Among cards that share one, its line tells which."""

    def __init__(self, deck: Deck) -> None:
        self._named: dict[str, list[Card]] = defaultdict(list)
        self._starts: dict[tuple[str, Path | None], list[tuple[int, Card]]] = {}
        for card in (*deck.cards, *deck.pieces):
            self._named[card.label].append(card)

    def at(self, place: Place) -> list[Card]:
        name, file = place.card or "", place.position.file
        named = self._named.get(name, [])
        if len(named) < 2:
            return named
        if (name, file) not in self._starts:
            entries = [(o.position(), card) for card in named for o in (card.origin, *card.repeats)]
            starts = [(at.line or 0, card) for at, card in entries if at.file == file]
            self._starts[name, file] = sorted(starts, key=lambda start: start[0])
        starts = self._starts[name, file]
        index = bisect_right(starts, place.position.line or 0, key=lambda start: start[0])
        return [card for line, card in starts if line == starts[index - 1][0]] if index else named


class _Fixes:
    def __init__(self, deck: Deck) -> None:
        self._draft = DeckDraft(deck)
        self._files, self._rewording = self._draft.text_files, self._draft.rewording()

    def of(self, finding: Finding) -> Fix | None:
        """Its certain fix, or else the words that its hint suggests for those that its message quotes."""
        with suppress(Problem):
            fix = finding.fix or self._suggested(finding)
            if fix and fix.position.file in self._files and self._rewording.at(fix.position, fix.old):
                return fix
        return None

    def _suggested(self, finding: Finding) -> Fix | None:
        at, suggestion = finding.position, _SUGGESTION.match(finding.hint or "")
        if not (suggestion and at.file in self._files and at.file and at.line and at.column and at.length):
            return None
        document = self._draft.open(at.file)
        start = document.lines.starts[min(at.line, len(document.lines.starts)) - 1] + at.column - 1
        old = document.text[start : start + at.length]
        inner = re.fullmatch(r"(\[\[|\{icon:|\{)?(.+?)(\|.*\]\]|\]\]|\})?", old)
        if not inner or inner[2] not in finding.message:
            return None
        opening = "{" if suggestion[1].startswith("icon:") and inner[1] else inner[1] or ""
        return Fix(at, old, opening + suggestion[1] + (inner[3] or ""))
