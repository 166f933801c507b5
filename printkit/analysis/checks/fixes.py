"""Applies certain fixes to the user's files, leaving every other byte as it is."""

from collections.abc import Iterable

from printkit.base.findings import Finding
from printkit.documents.edit import Draft
from printkit.documents.rewording import Rewording

_EDITABLE = (".toml", ".md")


def is_fixable(finding: Finding) -> bool:
    """Only a deck file and a rulebook are rewritten; a card list belongs to the program that saved it."""
    file = finding.fix.position.file if finding.fix else None
    return file is not None and file.suffix.lower() in _EDITABLE


def apply_fixes(findings: Iterable[Finding]) -> list[Finding]:
    """The findings whose fixes were written. A fix whose words have since moved is passed over."""
    draft = Draft()
    rewording = Rewording(draft)
    fixed = [
        finding
        for finding in filter(is_fixable, findings)
        if (fix := finding.fix)
        and (words := rewording.at(fix.position, fix.old))
        and rewording.replace(words, fix.new)
    ]
    rewording.finish()
    draft.edit.apply()
    return fixed
