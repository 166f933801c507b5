"""Applies certain fixes to the user's files, leaving every other byte as it is."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from printkit.base.findings import Finding, Fix
from printkit.base.output import write_files
from printkit.base.textfile import decode, read_bytes

_EDITABLE = (".toml", ".md")
_LINE_END = re.compile(r"(\r\r\n|\r\n|\r|\n)")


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
        data = read_bytes(file)
        form = decode(data, file)
        # Bytes that are not UTF-8 pass through unchanged, each as one character, as they were read.
        encoding, errors = ("utf-8", "surrogateescape") if form.guessed else (form.encoding, "strict")
        parts = _LINE_END.split(data[len(form.byte_order_mark) :].decode(encoding, errors))
        # From the right, so that one edit does not move the next.
        for fix in sorted(fixes, key=lambda fix: -(fix.position.column or 0)):
            row, start = 2 * ((fix.position.line or 0) - 1), (fix.position.column or 0) - 1
            if 0 <= row < len(parts) and start >= 0 and parts[row].startswith(fix.old, start):
                parts[row] = parts[row][:start] + fix.new + parts[row][start + len(fix.old) :]
                fixed.append(fixes[fix])
        if (mended := form.byte_order_mark + "".join(parts).encode(encoding, errors)) != data:
            contents[file.resolve()] = mended
    write_files(contents)
    return fixed
