"""Applies safe fixes to the user's files, changing nothing else in them."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from printkit.base.findings import Finding, Fix
from printkit.base.output import write_files
from printkit.base.textfile import read_text

_EDITABLE = (".toml", ".md")


def is_fixable(finding: Finding) -> bool:
    """Only a deck file and a rulebook are rewritten; a card list belongs to the program that saved it."""
    file = finding.fix.position.file if finding.fix else None
    return file is not None and file.suffix.lower() in _EDITABLE


def apply_fixes(findings: Iterable[Finding]) -> list[Finding]:
    """The findings whose fixes were written. A fix whose words have since moved is passed over."""
    by_file: dict[Path, dict[Fix, Finding]] = defaultdict(dict)
    for finding in filter(is_fixable, findings):
        if finding.fix and finding.fix.position.file:
            by_file[finding.fix.position.file][finding.fix] = finding
    fixed, contents = [], {}
    for file, fixes in by_file.items():
        source = read_text(file)
        lines = source.text.split("\n")
        # From the right, so that one edit does not move the next.
        for fix in sorted(fixes, key=lambda fix: -(fix.position.column or 0)):
            row, start = (fix.position.line or 0) - 1, (fix.position.column or 0) - 1
            if 0 <= row < len(lines) and start >= 0 and lines[row].startswith(fix.old, start):
                lines[row] = lines[row][:start] + fix.new + lines[row][start + len(fix.old) :]
                fixed.append(fixes[fix])
        if (text := "\n".join(lines)) != source.text:
            contents[file.resolve()] = source.encode(text)
    write_files(contents)
    return fixed
