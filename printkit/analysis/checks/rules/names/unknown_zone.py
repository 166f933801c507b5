"""A place for cards that the rules do not have."""

from collections.abc import Iterator

from printkit.analysis.checks.rules.names.unknown_name import unknown
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding

CODE = "undefined-term"


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    hint = "Use the rules' name for it, or add it to the rules."
    return unknown(vocabulary, CODE, "zone", "the game has no zone called '{}'", hint)
