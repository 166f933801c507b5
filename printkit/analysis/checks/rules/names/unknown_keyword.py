"""A keyword on a card that the rules do not define, often because it has been renamed."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from printkit.analysis.checks.rules.names.unknown_name import unknown
from printkit.analysis.checks.warn import cited, the_games_own, warning
from printkit.analysis.vocabulary.language.lexicon import is_word
from printkit.analysis.vocabulary.language.near_misses import NearMisses
from printkit.analysis.vocabulary.reading.phrases import Label
from printkit.analysis.vocabulary.terms import GameTerm
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related

CODE = "undefined-term"
_HINT = "Explain it in the rulebook or under [terms], or use the name that it has now."
_SAME_MEANING = 0.75


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game, uses = vocabulary.game, vocabulary.keyword_labels
    missing = [found for found in uses.values() if not _is_explained(vocabulary, found[0])]
    explained = len(uses) - len(missing)
    keywords = vocabulary.of_kind("keyword")
    defined = [term for term in keywords if term.definition]
    near = NearMisses(
        [
            *game.deck.terms,
            *game.deck.keywords,
            *(term.name for term in keywords if term.definition or len(term.cards) > 1),
        ]
    )
    # Where most labels are unexplained, they are the names of abilities, or the rulebook is unfinished.
    is_tidy = game.explains_its_cards and len(missing) <= max(1, (explained + len(defined)) // 4)
    for found in missing:
        first, related = found[0], []
        name, hint, is_guess = str(first), f"{_HINT} {the_games_own(vocabulary, 'keyword')}".strip(), False
        meant = near.of(name, other_than=True)
        is_a_near_miss = bool(
            meant
            and not all(is_word(word.lower) for word in first.words)
            and (len(found) == 1 or vocabulary.named(meant)[0].definition)
        )
        if is_a_near_miss:
            hint = f"Did you mean '{meant}'?"
        elif (same := _with_the_same_meaning(found, defined)) is not None:
            hint = f"The rules call this '{same.name}'{cited(same.position())}. Use one name for it."
            related = [Related(f"'{same.name}' is defined here", same.position())]
        elif not (game.explanations and game.is_english):
            continue
        elif all(label.style == "alone" for label in found):
            if len(defined) < 2:
                continue
            is_guess = not is_tidy
        elif any(label.style == "brackets" for label in found):
            if len(defined) < 2:
                continue
            is_guess = not is_tidy or len(missing) > 1
        else:
            is_guess = not is_tidy or (
                len(found) == 1 and (game.has_long_rules or (" " in name and not explained))
            )
        message = f"nothing defines the keyword '{name}'"
        yield warning(
            CODE, first, message, hint, *related, also=found, is_guess=is_guess, stands_alone=is_a_near_miss
        )
    yield from unknown(vocabulary, CODE, "keyword", "nothing defines the keyword '{}'", _HINT)


def _is_explained(vocabulary: Vocabulary, label: Label) -> bool:
    game = vocabulary.game
    if vocabulary.named(str(label), "card", "type", "field", "value"):
        return True
    return all(word.root in game.explained or word.stem in game.own_words for word in label.words)


def _with_the_same_meaning(uses: list[Label], defined: list[GameTerm]) -> GameTerm | None:
    """The keyword whose definition is this one's reminder."""
    for label in uses[:3]:
        reminder = [word.root for word in label.explanation.words] if label.explanation else []
        for term in defined if len(reminder) >= 4 else ():
            meaning = [word.root for word in term.definition.meaning.words] if term.definition else []
            length = min(len(reminder), len(meaning))
            if (
                length >= 4
                and SequenceMatcher(None, reminder[:length], meaning[:length]).ratio() >= _SAME_MEANING
            ):
                return term
    return None
