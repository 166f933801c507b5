"""A word typed twice."""

import re
from collections.abc import Iterator
from itertools import pairwise

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language import lexicon
from printkit.analysis.vocabulary.language.card_games import INSTRUCTIONS
from printkit.analysis.vocabulary.language.english import (
    DETERMINERS,
    FUNCTION_WORDS,
    NUMBER_WORDS,
    PREPOSITIONS,
    word_set,
)
from printkit.analysis.vocabulary.reading.phrases import quotations
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding

CODE = "spelling"
_MAY_BE_DOUBLED = word_set(
    "had that you it her no so very many really far much long ha ho bye well x do next there now"
)
_NEVER_DOUBLED = word_set("the an your their and or")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    for text in game.rules_text + game.flavor if game.is_english else ():
        for first, second in pairwise(text.words):
            if first.lower != second.text or first.lower in _MAY_BE_DOUBLED or not first.text.isalpha():
                continue
            pair = text.excerpt([first, second])
            around = text.plain[first.start - 1 : first.start] + text.plain[second.end : second.end + 1]
            is_name = first.is_capitalised and not text.starts_clause(first.start)
            if (
                text.plain[first.end : second.start] != " "
                or "-" in around
                or "/" in around
                or is_name
                or pair.is_generated
                or pair.is_code
            ):
                continue
            is_small = first.lower in FUNCTION_WORDS
            if not is_small and (text.role == "flavor" or not lexicon.is_common(first.lower)):
                continue
            if first.lower in ("is", "was") and pair.before.endswith(("it ", "that ", "this ")):
                continue  # 'The player whose turn it is is out.'
            is_preposition = first.lower in PREPOSITIONS
            if is_preposition and _may_end_a_clause(pair):
                continue
            is_certain = first.lower in _NEVER_DOUBLED or (is_preposition and _follows_a_plain_object(pair))
            is_speech = text.role == "flavor" or any(map(pair.overlaps, quotations(text)))
            yield warning(
                CODE,
                pair,
                f"the word '{second.text}' is doubled in '{pair}'",
                "Remove one.",
                fix=first.text if is_certain and not is_speech else None,
                # 'The cards you draw draw attention' and 'a card card' look alike.
                is_guess=not is_small and bool(re.search(r"\b(?:you|they|that|which|who) $", pair.before)),
            )


def _may_end_a_clause(pair: Excerpt) -> bool:
    """'Swap the card you started with with another' is right, and so is 'Turn it in in your turn'."""
    before = pair.before
    has_relative_clause = re.search(
        r"\w+ (?:that |which )?(?:you|they|it|he|she|we|to)\b(?: \w+){1,3} $", before
    )
    is_after_noun = re.search(r"\b(?:cards?|an? \w+|the \w+|your \w+) $", before)
    is_particle = pair.words[0].lower in ("in", "on", "off", "over", "by", "through") and not is_after_noun
    return bool((has_relative_clause and not is_after_noun) or is_particle)


def _follows_a_plain_object(pair: Excerpt) -> bool:
    """After just 'Draw' or 'Steal a card', no clause can have ended in the first preposition."""
    words = pair.words_before(6)
    is_plain = all(
        w.lower in DETERMINERS or w.lower in NUMBER_WORDS or w.stem == "card" or w.text.isdigit()
        for w in words[1:]
    )
    return (
        bool(words)
        and words[0].root in INSTRUCTIONS
        and is_plain
        and pair.words[0].lower in ("from", "of", "with", "into")
    )
