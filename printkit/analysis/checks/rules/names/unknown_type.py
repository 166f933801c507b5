"""A rule about a type that no card has."""

from collections.abc import Iterator

from printkit.analysis.checks.rules.names.unknown_name import unknown
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding

CODE = "unknown-type"


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    hint = "Use a type that cards have."
    return unknown(vocabulary, CODE, "type", "no card has the type '{}'", hint)
