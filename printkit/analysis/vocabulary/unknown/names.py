"""Words in quotes or with capitals that name nothing in the game."""

import re
from collections.abc import Iterator

from printkit.analysis.vocabulary.language import card_games as games
from printkit.analysis.vocabulary.language.english import (
    stem,
)
from printkit.analysis.vocabulary.language.lexicon import is_usual, is_word
from printkit.analysis.vocabulary.language.near_misses import edits_between
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.spelling.corrections import correction
from printkit.analysis.vocabulary.unknown import cues
from printkit.analysis.vocabulary.unknown.candidates import names_in
from printkit.analysis.vocabulary.unknown.known import KnownNames
from printkit.analysis.vocabulary.unknown.roles import Roles
from printkit.analysis.vocabulary.unknown.sighting import Sighting
from printkit.analysis.vocabulary.vocabulary import Vocabulary

_LETTERS_OF_A_TELLING_NAME = 8
_TITLES_OF_PEOPLE = ("mr", "mrs", "ms", "miss", "master", "mistress")


def capitalised_sightings(vocabulary: Vocabulary) -> Iterator[Sighting]:
    known = KnownNames(vocabulary)
    roles = Roles(known)
    for text in vocabulary.game.rules_text:
        for place in names_in(known, text) if text.role != "heading" else ():
            if not known.has(place) and (found := _judge(known, roles, place)):
                yield found


def _is_a_player(known: KnownNames, place: Excerpt) -> bool:
    """'Big Dot pays 2 hype.'"""
    name, verbs = re.escape(place.plain), r"(?:is holding|pays|plays|buys|spends|chooses)\b"
    plays = re.compile(rf"{name} {verbs}|^{name} [^.]+\. (?:She|He) {verbs}")
    is_addressed = place.words[0].lower in _TITLES_OF_PEOPLE and len(place.words) == 2
    return is_addressed or any(plays.search(text.plain) for text in known.game.rules)


def _judge(known: KnownNames, roles: Roles, place: Excerpt) -> Sighting | None:
    before, after, words = place.before, place.after, place.words
    last = words[-1].stem
    is_spoken = (
        cues.SPOKEN.search(before)
        and not cues.SOUGHT.search(before)
        and not re.search(r"\b(?:with|for)(?: an?| the)? $", before)
    )
    if is_spoken or cues.SOMETHING_ELSE.match(after) or last in games.PHASE_NOUNS | games.MARKER_NOUNS:
        return None
    if near := known.misspelt(place):
        # Among many names, a phrase of real words may be near one by chance.
        is_by_chance = known.game.is_large and all(is_usual(word.lower) for word in words)
        is_sure = not is_by_chance or cues.is_treated_as_a_card(place)
        is_far = edits_between(str(place), near) > 1 and all(is_word(word.lower) for word in words)
        # A long rulebook may speak of cards that the list lacks, and short names are near each other.
        is_short = len(near) < _LETTERS_OF_A_TELLING_NAME and place.card is None
        is_sure = is_sure and (known.game.is_understood or not (is_far or is_short))
        return Sighting(place, "card", "strong" if is_sure else "weak", near, is_misspelt=True)
    if not is_usual(words[-1].lower) and (near := known.near_type.of(str(place), other_than=True)):
        return Sighting(place, "type", "strong", near, is_misspelt=True)
    is_misspelt = any(
        not is_word(w.lower)
        and (found := correction(w.lower, known.game.uses))
        and known.game.uses[stem(found.meant)]
        for w in words
    )
    if is_misspelt or (
        len(words) > 2 and any(m.cards and len(m.words) > 1 for m in known.vocabulary.mentions_in(place))
    ):
        return None
    if not known.game.is_english or cues.MADE_UP.search(before) or re.match(r" \d", after):
        return None
    if re.search(r"\b\d+/\d+ $", before):  # 'a 2/2 Zombie' is a token
        return None
    if len(words) == 2 and known.vocabulary.named(words[0].text, "type") and not known.like(place):
        return Sighting(
            place.text.excerpt(words[1:]),
            "keyword",
            "fair" if place.card and known.game.explanations else "weak",
        )
    if last == "card" and len(words) > 1:
        place, words, after = place.text.excerpt(words[:-1]), words[:-1], " card"
    kind, strength = roles.of(place, after)
    if kind != "card" and place.card is None and known.game.uses_on_cards[last]:
        return None  # the cards and the rules agree on it
    if strength != "weak" and kind != "card" and not known.game.explanations:
        strength = strength if kind == "type" and known.vocabulary.of_kind("type") else "weak"
    meant = known.like(place) if kind == "card" else None
    is_handled = (
        cues.verb_before(place) in games.CARD_VERBS
        or cues.AS_A_CARD.match(after)
        or roles.is_listed_with_a_card(place)
    )
    if place.card is None and not meant and _is_a_player(known, place):
        return None
    if strength == "weak" and place.card is None and not (meant or is_handled):
        return None  # a rulebook names people and places freely
    return Sighting(place, kind, strength, meant, bool(is_handled or cues.is_treated_as_a_card(place)))
