"""A typing error in a name or in a short cell, where many words are invented."""

from collections.abc import Iterator

from printkit.analysis.checks.rules.wording.misspelt_word import misspelt_words
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding

CODE = "spelling"


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    return misspelt_words(vocabulary, are_names=True)
