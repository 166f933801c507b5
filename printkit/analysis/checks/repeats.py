"""Keeps one fault from being reported many times."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from printkit.base.findings import Finding
from printkit.base.positions import Position

_ABOUT_WORDS = (
    "unknown-card",
    "unknown-type",
    "undefined-term",
    "unknown-heading",
    "term-drift",
    "spelling",
    "unfinished-text",
    "number-mismatch",
)


def without_echoes(findings: Iterable[Finding], is_shown: Callable[[Finding], bool]) -> list[Finding]:
    """Where two rules point at the same words, the earlier rule's finding stands for both.

    Text that overflows is also bound to stray from the safe area.
    """
    findings = list(findings)
    overflowing = {finding.card for finding in findings if finding.code == "text-overflow"}
    taken: dict[object, list[tuple[Position, Finding]]] = defaultdict(list)
    kept = []
    for finding in sorted(findings, key=lambda finding: not is_shown(finding)):
        if finding.code in ("low-contrast", "outside-safe-area") and finding.card in overflowing:
            continue
        if finding.rule and finding.code in _ABOUT_WORDS:
            if any(
                _covers(*earlier, finding) for earlier in taken[finding.position.file, finding.position.line]
            ):
                continue
            for place in finding.places:
                taken[place.position.file, place.position.line].append((place.position, finding))
        kept.append(finding)
    return kept


def _covers(place: Position, earlier: Finding, finding: Finding) -> bool:
    at = finding.position
    if earlier.rule == finding.rule:
        return False
    if place.length and at.length and place.column and at.column:
        return place.column < at.column + at.length and at.column < place.column + place.length
    # A workbook's cell has no columns of characters, so the quoted words are compared.
    ours, theirs = (
        set(found.message.partition("'")[2].partition("'")[0].split()) for found in (finding, earlier)
    )
    return at.column == place.column and bool(ours & theirs)


def without_repeats(findings: Iterable[Finding]) -> list[Finding]:
    """A proofreading rule's findings with one message are one fault, and so are links to one lost heading."""
    alike: dict[object, list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.rule or finding.code == "unknown-heading":
            # One misspelling is one fault, whatever words stand round it.
            about = (
                (*finding.message.split()[:1], finding.hint)
                if "Did you" in (finding.hint or "") and finding.message[0] == "'"
                else finding.message
            )
            alike[finding.rule, str(about).casefold()].append(finding)
        else:  # text that cards inherit from their type is at fault once
            alike[
                (finding.code, finding.message, finding.position) if finding.position.length else finding
            ].append(finding)
    return [_as_one(same) for same in alike.values()]


def _as_one(same: list[Finding]) -> Finding:
    places = {place.position: place for finding in reversed(same) for place in reversed(finding.places)}
    others = [places[at] for at in dict.fromkeys(p.position for finding in same for p in finding.places)][1:]
    return replace(same[0], repeats=tuple(others))
