"""A word that the deck's glossary says to avoid, with `instead_of`."""

import re
from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.wordings import any_form_of
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related

CODE = "term-drift"


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    for term, own in zip(game.deck.terms.values(), game.glossary, strict=True):
        the_term = re.compile(any_form_of(term.name), re.IGNORECASE)
        for words in filter(str.strip, term.instead_of):
            pattern = re.compile(any_form_of(words), re.IGNORECASE)
            for text in game.rules_text:
                for match in () if text is own else pattern.finditer(text.plain):
                    use = Excerpt(text, *match.span())
                    is_in_the_term = any(
                        m.start() <= use.start and use.end <= m.end() for m in the_term.finditer(text.plain)
                    )
                    if not is_in_the_term and not vocabulary.is_in_a_name(use):
                        yield warning(
                            CODE,
                            use,
                            f"'{use}' is used where the rules say '{term.name}'",
                            f"Write '{term.name}'; if something else is meant, define it.",
                            Related(f"'{term.name}' is defined here", term.origin.position()),
                        )
