"""A typing error in a card's name or in a short cell, where many words are invented."""

from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.rules.wording.misspelt_word import misspelt
from printkit.analysis.vocabulary.language import lexicon
from printkit.analysis.vocabulary.language.english import stem, stems
from printkit.analysis.vocabulary.language.misspellings import correction
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding

CODE = "spelling"
_MOST_INVENTED_WORDS = 10


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    if not game.is_english:
        return
    unknown: dict[str, list[Excerpt]] = defaultdict(list)
    for text in game.names + game.cells:
        for word in text.words:
            if (
                len(word.text) > 4
                and word.text[1:].islower()
                and not lexicon.is_word(word.lower.removesuffix("'s"))
            ):
                unknown[word.lower].append(text.excerpt([word]))
    uses = game.uses + game.name_words
    doubts = []
    for lower, places in unknown.items():
        own = (
            {text.plain for text in game.texts_of[places[0].card] if stem(lower) in stems(text.plain)}
            if places[0].card
            else set()
        )
        names = {place.card.name for place in places if place.card}
        # A word that other cards or the rules have too is meant.
        is_meant = len(names) > 1 or game.uses[stem(lower)] >= len(own)
        if not is_meant and (found := correction(lower, uses)) and " " not in found.meant:
            is_used = (
                uses[stem(found.meant)] > 0
                and len(lower) > 6
                and found.meant in lexicon.one_edit_away(lower)
                and lower[0] == found.meant[0]
                and not lower.startswith(found.meant)
            )
            if (found.is_typing_error or is_used) and not _is_derived(lower, found.meant):
                doubts.append((places, found, is_used))
    # In a game of many invented names, some are bound to be near real words.
    is_fanciful = len(unknown) > _MOST_INVENTED_WORDS or len(doubts) > 4
    for places, found, is_used in doubts:
        typed = str(places[0]).lower()
        # A pun is often one letter from a word, too: 'Badwagon'.
        is_by_hand = found.meant in lexicon.typing_errors(typed)
        may_be_a_pun = not is_by_hand and _may_be_meant(typed, found.meant)
        is_guess = may_be_a_pun or (
            is_fanciful
            and not 10 <= len(typed) < len(found.meant)
            and not (len(typed) > 5 and is_by_hand and (is_used or lexicon.is_common(found.meant)))
        )
        yield from (misspelt(place, found.meant, is_guess) for place in places)


def _may_be_meant(word: str, near: str) -> bool:
    """Whether a name could be made of other words, or be a short form. 'Courge' and 'Potatos' could not."""
    if stem(word) == stem(near) or len(word) == len(near):
        return False
    return len(word) > len(near) or (lexicon.is_coined(word) and (len(word) > 7 or word.endswith("s")))


def _is_derived(word: str, near: str) -> bool:
    """'Pathing' is made from 'path', but 'Weding' has lost a letter."""
    has_ending = word.endswith(("ing", "ed", "er"))
    return has_ending and lexicon.is_coined(word) and near not in lexicon.typing_errors(word)
