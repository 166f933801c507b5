"""What the game does have a name for, and the names that a phrase comes near."""

import re
from itertools import pairwise

from printkit.analysis.vocabulary.language import card_games as games
from printkit.analysis.vocabulary.language.english import (
    FUNCTION_WORDS,
    PREPOSITIONS,
    fold,
    stems,
)
from printkit.analysis.vocabulary.language.lexicon import is_usual
from printkit.analysis.vocabulary.language.near_misses import NearMisses
from printkit.analysis.vocabulary.reading.phrases import capitalised_runs
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText, WrittenWord
from printkit.analysis.vocabulary.terms import GameTerm, Key
from printkit.analysis.vocabulary.unknown import cues
from printkit.analysis.vocabulary.vocabulary import Vocabulary

LONGEST_NAME = 7
_MOST_USES_OF_AN_OLD_NAME = 3
_NUMBERING = re.compile(r"^(?:[\d.]+|[IVX]+[.)]) ")


class KnownNames:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.game = vocabulary, vocabulary.game
        self.names = {fold(term.name): term.name for term in vocabulary.of_kind("card")}
        self.likenesses = {
            shared: name for key, name in self.names.items() for shared in _with_one_word_left_out(key)
        }
        self.parts = {
            key[first:last]
            for key in self.names
            for first in range(min(len(key), LONGEST_NAME))
            for last in range(first + 1, min(len(key), LONGEST_NAME) + 1)
        }
        self.titles = {
            fold(_NUMBERING.sub("", text.plain)) for text in self.game.rules if text.role == "heading"
        }
        self.titles |= {fold(term.name) for term in vocabulary.of_kind("type", "field", "value", "keyword")}
        self.titles |= {*vocabulary.definitions, fold(self.game.deck.name)}
        self.rules = " ".join(
            " ".join(word.stem for word in text.words) + " ." for text in self.game.explanations
        )
        self.near_type = NearMisses(term.name for term in vocabulary.of_kind("type"))
        self.created = {
            fold(str(text.excerpt(run)))
            for text in self.game.card_text
            if "reate" in text.plain or "oken" in text.plain
            for run in capitalised_runs(text)
            if cues.MADE_UP.search(text.excerpt(run).before) or text.excerpt(run).after.startswith(" token")
        }
        """The names of tokens, which cards make and the list need not hold."""

    def joiners_in(self, text: GameText) -> set[str]:
        """The small words that may be inside a name here: 'at' after 'Harbour', given a Harbour at Dusk."""
        pairs = (
            pair for pair in pairwise(text.words) if pair[0].is_capitalised and pair[1].text in PREPOSITIONS
        )
        return {"of", "the", *(small.text for word, small in pairs if (word.stem, small.stem) in self.parts)}

    def has_word(self, word: WrittenWord) -> bool:
        """A quick answer for most single words, which spares reading their sentences."""
        return (word.stem,) in self.parts or (word.stem,) in self.titles

    def has(self, place: Excerpt) -> bool:
        key, game = fold(str(place)), self.game
        if (
            len(str(place)) < 3
            or str(place) in ("Nth", "Xth")
            or key in self.parts
            or key in self.titles
            or place.is_generated
        ):
            return True
        if any(re.search(r"[a-z][A-Z]", word.text) for word in place.words):
            return True
        if place.card is None and self.rules.count(f" {' '.join(key)} ") > _MOST_USES_OF_AN_OLD_NAME:
            return True
        if _is_in_a_title(self.vocabulary, place):
            return True
        mentions = [
            m for m in self.vocabulary.mentions_in(place) if not m.is_short and not _is_by_usage_only(m.terms)
        ]
        strange = [
            word
            for word in place.words
            if not any(m.start <= word.start < m.end for m in mentions)
            and word.lower not in FUNCTION_WORDS
            and word.stem not in games.QUALIFIERS
            and not word.text.isdigit()
        ]
        if place.card and (f" {' '.join(key)} " in f" {self.rules}" or key in self.created):
            return True
        is_a_kind = self.vocabulary.named(place.words[-1].text, "type") and all(
            game.explained[word.root] > 1 for word in strange
        )
        if len(key) > 1 and self.like(place) and not is_a_kind:
            return not strange
        is_explained = [game.explained[w.root] > (2 if place.card is None else 0) for w in strange]
        return all(
            explained
            or word.stem in game.own_words
            or (word.stem in games.GAME_STEMS and not place.card)
            or word.stem in games.EVERYDAY_NOUNS
            or (word.stem in games.GAME_STEMS and not game.explanations)
            for word, explained in zip(strange, is_explained, strict=True)
        )

    def like(self, place: Excerpt) -> str | None:
        """A card whose name differs in one word and shares a telling one: Gate Warden for 'Gate Sentry'."""
        key = fold(str(place))
        generic = games.GAME_STEMS | games.ZONE_NOUNS | games.MARKER_NOUNS | games.PHASE_NOUNS
        if len(key) < 2 or key[-1] in generic or not any((part,) in self.parts for part in key):
            return None
        for shared in _with_one_word_left_out(key):
            telling = [part for part in shared if part and part not in FUNCTION_WORDS and part not in generic]
            if shared in self.likenesses and any(
                not self.vocabulary.named(part, "type", "value") for part in telling
            ):
                return self.likenesses[shared]
        return None

    def misspelt(self, place: Excerpt) -> str | None:
        name = self.vocabulary.near_card.of(str(place))
        if name is None or "".join(fold(name)) == "".join(fold(str(place))):
            return None
        differing = [word for word in place.words if word.stem not in stems(name)]
        if not differing or any(
            word.stem in self.game.own_words or word.lower in FUNCTION_WORDS for word in differing
        ):
            return None
        is_quoted = place.text.plain[place.start - 1 : place.start] in ('"', "“")
        is_a_word = (
            len(place.words) == 1 and is_usual(differing[0].lower.removesuffix("'s")) and not is_quoted
        )
        return None if is_a_word or any(word.stem in games.GAME_STEMS for word in differing) else name


def _is_in_a_title(vocabulary: Vocabulary, place: Excerpt) -> bool:
    """Where every word has a capital, a capital marks no name."""
    words = [word for word in place.sentence.words if word.lower not in FUNCTION_WORDS]
    if any(word.text.islower() for word in words) or place.words[0] == place.sentence.words[0]:
        return False
    # In 'Move 1 Junk from the Wake to your Cargo Bay.' the other capitals are the game's terms.
    others = [place.text.excerpt([word]) for word in words[1:] if not place.start <= word.start < place.end]
    is_a_sentence = place.sentence.plain.rstrip().endswith((".", "!"))
    if is_a_sentence and all(vocabulary.mentions_in(word) or not word.plain.isalpha() for word in others):
        return False
    is_an_instruction = words and words[0].root in games.INSTRUCTIONS | games.CARD_VERBS
    is_quoted = place.before.endswith(('"', "“"))
    return not is_quoted and (
        len(words) > 4 or not (is_an_instruction or place.sentence.plain.rstrip().endswith("."))
    )


def _with_one_word_left_out(key: Key) -> list[Key]:
    return [(*key[:at], "", *key[at + 1 :]) for at in range(len(key))] if len(key) <= LONGEST_NAME else []


def _is_by_usage_only(terms: tuple[GameTerm, ...]) -> bool:
    """A zone or a resource is learnt from its uses, so its uses cannot vouch for it."""
    return all(term.kind in ("zone", "resource") and not term.definition for term in terms)
