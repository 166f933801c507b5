"""A term of the deck's glossary that nothing uses."""

import re
from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.english import WORD, root
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Place

CODE = "unused-term"


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    for term, own in zip(game.deck.terms.values(), game.glossary, strict=True):
        spellings = [part for part in re.split(r"[/,()]", term.name) if WORD.search(part)]
        senses = [sense for part in (term.name, *spellings) for sense in vocabulary.named(part)]
        if any(sense.cards or any(mention.text is not own for mention in sense.mentions) for sense in senses):
            continue
        # 'Knock out' is also used by 'knocks it out', and other languages inflect otherwise.
        texts = [text.rich.lower() for text in game.rules_text + game.cells if text is not own]
        starts = [[root(word)[: max(4, len(word) - 2)] for word in WORD.findall(part)] for part in spellings]
        is_loose = len(spellings) != 1 or len(starts[0]) > 1 or not game.is_english
        if not (
            is_loose
            and any(
                all(part in text for part in parts) for parts in starts or [[term.name]] for text in texts
            )
        ):
            hint = "Use it on the cards or in the rules, or remove it."
            yield warning(CODE, Place(term.origin.position()), f"nothing uses the term '{term.name}'", hint)
