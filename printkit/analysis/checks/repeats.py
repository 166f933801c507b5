"""Keeps one fault from being told many times."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from printkit.base.findings import Finding, Findings, Related

_ABOUT_A_NAME = ("unknown-card", "unknown-type", "undefined-term")
_FOLDED = ("spelling", "unknown-card", "term-drift")
_MOST_REPEATS = 10


def without_echoes(findings: Findings) -> list[Finding]:
    """A mistyped name is not also a slip of spelling, and text that overflows is bound to stray."""

    def words(finding: Finding) -> set[tuple[object, ...]]:
        quoted = finding.message.partition("'")[2].partition("'")[0]
        return {(finding.position.file, finding.position.line, word) for word in quoted.split()}

    named = {word for finding in findings if finding.code in _ABOUT_A_NAME for word in words(finding)}
    overflowing = {finding.card for finding in findings if finding.code == "text-overflow"}
    return [
        finding
        for finding in findings
        if not (finding.code == "spelling" and words(finding) & named)
        and not (finding.code in ("low-contrast", "outside-safe-area") and finding.card in overflowing)
    ]


def without_repeats(findings: Iterable[Finding]) -> list[Finding]:
    """Text that cards inherit from their type is at fault once, and a slip in very many places is one."""
    at_a_place: dict[object, Finding] = {}
    for finding in findings:
        key = (finding.code, finding.message, finding.position) if finding.position.length else finding
        at_a_place.setdefault(key, finding)
    alike: dict[object, list[Finding]] = defaultdict(list)
    for finding in at_a_place.values():
        may_fold = finding.code in _FOLDED and not finding.fix
        alike[(finding.code, finding.message) if may_fold else finding].append(finding)
    return [finding for same in alike.values() for finding in _folded(same)]


def _folded(same: list[Finding]) -> list[Finding]:
    if len(same) <= _MOST_REPEATS:
        return same
    first = same[0]
    related = (*first.related, *(Related("also here", other.position) for other in same[1:3]))
    return [replace(first, message=f"{first.message}, in {len(same):,} places", related=related)]
