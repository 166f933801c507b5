"""Reports what `vocabulary/unknown` finds, for the rules of each kind of term."""

from collections.abc import Iterator

from printkit.analysis.checks.warn import the_games_own, warning
from printkit.analysis.vocabulary.language.english import WORD
from printkit.analysis.vocabulary.language.lexicon import is_word
from printkit.analysis.vocabulary.terms import Kind
from printkit.analysis.vocabulary.unknown.phrases import unknown_phrases
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related


def unknown(vocabulary: Vocabulary, code: str, kind: Kind, message: str, hint: str) -> Iterator[Finding]:
    """`message` has a place for the name. Each use is a finding, so that a card can waive its own."""
    own = "" if kind == "card" else the_games_own(vocabulary, kind)
    for found in unknown_phrases(vocabulary):
        if found.kind == kind:
            meant = vocabulary.named(found.meant or "", kind)
            related = [Related("the nearest name", term.position()) for term in meant]
            advice = f"Did you mean '{found.meant}'?" if found.meant else f"{hint} {own}".strip()
            if found.is_misspelt and _is_spelt_better(str(found.places[0]), found.meant or ""):
                advice = f"The nearest is '{found.meant}'. Correct whichever is misspelled."
            said = message.format(found.places[0])
            for places in [found.places] if kind == "type" else ([place] for place in found.places):
                yield warning(
                    code,
                    places[0],
                    said,
                    advice,
                    *related,
                    also=places,
                    is_guess=not found.is_sure,
                    stands_alone=found.is_misspelt,
                )


def _is_spelt_better(phrase: str, name: str) -> bool:
    """The slip may be in the card's own name: 'Iron Shield' in the rules, and 'Iron Sheild' on the card."""
    ours, theirs = (set(WORD.findall(words.lower())) for words in (phrase, name))
    return all(map(is_word, ours - theirs)) and not all(map(is_word, theirs - ours))
