"""A name that reads as a card's, and is none."""

from collections.abc import Iterator

from printkit.analysis.checks.rules.names.unknown_name import unknown
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding

CODE = "unknown-card"


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    hint = "Add the card, or use the name that it has now."
    return unknown(vocabulary, CODE, "card", "no card is called '{}'", hint)
