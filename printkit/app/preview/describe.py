"""Findings and places, as the page is told them."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from printkit.base.files.textfile import QuotedLines
from printkit.base.findings import Finding
from printkit.base.positions import Position

_MOST_FINDINGS = 2000
_LONGEST_EXCERPT = 200


def relative(file: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # another drive
        return str(file)


def place_name(position: Position, folder: Path) -> str:
    if position.file is None:
        return ""
    name = relative(position.file, folder)
    name = position.file.name if name.startswith("../../") else name
    spot = position.cell or (position.line and f"line {position.line}")
    return f"{name}, {spot}" if spot else name


def findings_json(
    findings: Iterable[Finding],
    folder: Path,
    more: Callable[[Finding], dict[str, Any]] = lambda _: {"signs": []},
) -> list[dict[str, Any]]:
    sources = QuotedLines()
    gravest_first = sorted(
        findings, key=lambda finding: ("error", "warning", "notice").index(finding.severity)
    )
    described = [
        {
            **finding.as_json(),
            "place": place_name(finding.position, folder),
            "path": finding.position.file and relative(finding.position.file, folder),
            **more(finding),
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
