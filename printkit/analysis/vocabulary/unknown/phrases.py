"""Phrases that stand where a term would, and that the vocabulary does not have.

Each is judged once, by its place in the sentence: 'from your Quay' is a zone, and 'pay 4 mana' a resource.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from printkit.analysis.vocabulary.language import card_games as games
from printkit.analysis.vocabulary.language.english import fold, root_set, word_set
from printkit.analysis.vocabulary.language.wordings import any_form_of
from printkit.analysis.vocabulary.learning.from_usage import place_mentions
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.text import Excerpt, WrittenWord
from printkit.analysis.vocabulary.terms import Key, Kind
from printkit.analysis.vocabulary.unknown.entries import entry_sightings
from printkit.analysis.vocabulary.unknown.names import capitalised_sightings
from printkit.analysis.vocabulary.unknown.sighting import Sighting
from printkit.analysis.vocabulary.vocabulary import Vocabulary

_ALWAYS_FEW = 2
_KNOWN_FOR_EACH_UNKNOWN = 12

_AS_A_KIND = re.compile(r" (?:you control|they control|an opponent controls|in play)\b")
_GAINS = re.compile(r"(?i)\b(gain|pay|spend|lose)s? (?:an? |X |all (?:of )?your |that (?:much|many) )?")
_GAINING = word_set("gain gains pay pays spend spends lose loses")
_DETERMINED = re.compile(r"(?i)\b(?:an?|each|every|all|any|target|another|one of your) ")


@dataclass(frozen=True)
class Unknown:
    kind: Kind
    places: tuple[Excerpt, ...]
    meant: str | None
    """The name that it nearly is."""
    is_sure: bool
    """False for a guess, as in a game whose rulebook leaves much else unexplained too."""
    is_misspelt: bool
    """Whether it is only a letter or two from `meant`."""


@lru_cache(maxsize=1)
def unknown_phrases(vocabulary: Vocabulary) -> list[Unknown]:
    capitalised = list(capitalised_sightings(vocabulary))
    capitalised += [
        entry
        for entry in entry_sightings(vocabulary)
        if not any(entry.place.overlaps(s.place) for s in capitalised)
    ]
    plain = (
        [*_amounts(vocabulary), *_uncounted(vocabulary), *_places(vocabulary), *_kinds(vocabulary)]
        if _has_rules(vocabulary)
        else []
    )
    taken = {(found.place.text, word.start) for found in capitalised for word in found.place.words}
    plain = [s for s in plain if not any((s.place.text, word.start) in taken for word in s.place.words)]
    known = len(
        {term for text in vocabulary.game.card_text for m in vocabulary.mentions[text] for term in m.terms}
    )
    by_key: dict[Key, list[Sighting]] = defaultdict(list)
    for group in (capitalised, plain):
        for on_cards in (True, False):
            side = [found for found in group if (found.place.card is not None) == on_cards]
            # Where many phrases are unexplained, the rulebook does not try to explain them all.
            many = len({fold(str(found.place)) for found in side if found.strength != "weak"})
            allowed = _ALWAYS_FEW + min(known // _KNOWN_FOR_EACH_UNKNOWN, _ALWAYS_FEW) * on_cards
            allowed *= 2 if on_cards and vocabulary.game.is_tidy and not vocabulary.game.has_long_rules else 1
            guesses = len({fold(str(found.place)) for found in side})
            for found in side:
                if found.strength == "strong":
                    is_lost = not found.meant and (
                        many > 3 * allowed or (not on_cards and not found.is_handled)
                    )
                else:
                    is_lost = (
                        many > allowed or guesses > 3 * allowed or not _is_borne_out(vocabulary.game, found)
                    )
                by_key[fold(str(found.place))].append(replace(found, strength="weak") if is_lost else found)
    return [_merged(sightings) for sightings in by_key.values()]


def _is_borne_out(game: Game, found: Sighting) -> bool:
    """A new word stands out only in a game that keeps to its rulebook's. Elsewhere its sentence must tell."""
    is_full_name = found.kind == "card" and len(found.place.words) > 1
    if found.place.card is None:
        is_telling = found.is_handled or not game.has_long_rules
        return game.explains_its_cards and is_telling
    if is_full_name:
        return game.is_tidy or found.is_handled
    return game.explains_its_cards


def _merged(sightings: list[Sighting]) -> Unknown:
    best = min(sightings, key=lambda found: ("strong", "fair", "weak").index(found.strength))
    places = tuple(dict.fromkeys(found.place for found in sightings))
    return Unknown(best.kind, places, best.meant, best.strength != "weak", best.is_misspelt)


def _has_rules(vocabulary: Vocabulary) -> bool:
    return vocabulary.game.is_english and vocabulary.game.explained.total() >= 60


def _is_new(vocabulary: Vocabulary, place: Excerpt, word: WrittenWord) -> bool:
    """Whether neither the rules, nor a column, nor a term has the word, apart from this use."""
    game = vocabulary.game
    if (
        word.stem in game.own_words
        or (word.is_capitalised and word.stem in game.name_words)
        or not word.text.isalpha()
        or len(word.text) < 3
    ):
        return False
    mentions = vocabulary.mentions_in(Excerpt(place.text, word.start, word.end))
    if any(mention.as_a("card", "type", "value", "keyword", "term") for mention in mentions):
        return False
    return game.explained[word.root] <= (place.card is None) and not _is_adjective(word)


def _is_adjective(word: WrittenWord) -> bool:
    return word.stem in games.QUALIFIERS or bool(
        re.search(r"(?:ed|ing|zen|ken|ly|able|ible|est|ous|ful)$", word.lower)
    )


def _amounts(vocabulary: Vocabulary) -> Iterator[Sighting]:
    """'Pay 4 mana', where the game pays in something else."""
    every = [q for text in vocabulary.game.rules_text for q in vocabulary.quantities[text]]
    explained = vocabulary.game.explained
    usual = Counter(q.verb for q in every if q.symbol or (q.noun and explained[q.noun[0].root] > 1))
    for quantity in every:
        noun = [word for word in quantity.noun if not _is_adjective(word)]
        if quantity.before.endswith("/+"):
            continue  # '+2/+0' counts nothing that follows it
        if not noun or (str(quantity).lower() == "one" and quantity.verb not in games.RESOURCE_VERBS):
            continue
        head = noun[1] if noun[1:2] and noun[1].stem == "point" else noun[0]
        is_usual_resource = head.stem in games.RESOURCE_NOUNS
        is_gained = quantity.verb in games.RESOURCE_VERBS or quantity.is_bonus
        if any(word.stem in games.MARKER_NOUNS | {"card"} for word in noun):
            continue
        is_a_resource = noun[-1].stem == "coin" or vocabulary.named(noun[-1].text, "resource")
        if noun[-1] is not head and is_a_resource and explained[noun[-1].root]:
            continue  # 'a gold coin' is a coin
        if head.stem in games.EVERYDAY_NOUNS and not (head.stem in ("coin", "attack") and is_gained):
            continue
        place = quantity.text.excerpt(noun[: noun.index(head) + 1])
        if not _is_new(vocabulary, place, noun[0]) or not (usual[quantity.verb] or is_gained):
            continue
        if quantity.card is None and not (is_gained and is_usual_resource and head.stem != "point"):
            continue
        is_fair = is_gained or (quantity.verb and usual[quantity.verb] > 1 and len(noun) == 1)
        kind: Kind = "type" if quantity.verb in games.CARD_VERBS else "resource"
        yield Sighting(place, kind, "fair" if is_fair else "weak")


def _uncounted(vocabulary: Vocabulary) -> Iterator[Sighting]:
    """'Spend a gem' and 'gain mana equal to its cost'."""
    for text in vocabulary.game.card_text:
        for match in () if text.lowers.isdisjoint(_GAINING) else _GAINS.finditer(text.plain):
            words = text.noun_phrase_at(match.end())
            is_amount = len(words) == 1 and (
                words[0].stem in games.RESOURCE_NOUNS or match[1].lower().startswith(("spend", "pay"))
            )
            if (
                is_amount
                and words[0].stem not in games.EVERYDAY_NOUNS
                and _is_new(vocabulary, text.excerpt(words), words[0])
            ):
                yield Sighting(text.excerpt(words), "resource", "fair")


def _places(vocabulary: Vocabulary) -> Iterator[Sighting]:
    """'From your stash', in a sentence that moves a card."""
    zones = {fold(term.name) for term in vocabulary.of_kind("zone")}
    has_own_zones = any(
        term.definition
        or term.name.istitle()
        or (vocabulary.game.is_strict and not set(fold(term.name)) & games.ZONE_NOUNS)
        for term in vocabulary.of_kind("zone")
    )
    game = vocabulary.game
    texts = {text: list(place_mentions(text)) for text in (game.card_text if zones else ())}
    uses = Counter(fold(str(place)) for places in texts.values() for place, _ in places)
    for places in texts.values():
        for place, has_owner in places:
            words = place.words
            is_pile = len(words) > 1 and words[-1].stem in games.ZONE_NOUNS
            is_all_new = len(words) <= 2 and all(_is_new(vocabulary, place, word) for word in words)
            if not is_pile and (not is_all_new or any(word.stem in games.EVERYDAY_NOUNS for word in words)):
                continue
            # A game may take these two piles for granted, unless it has named piles of its own.
            is_granted = words[0].stem in ("draw", "discard") and not (
                has_own_zones and uses[fold(str(place))] == 1
            )
            # The rules may have the word 'burn', and yet no Burn Pile.
            is_another = is_pile and has_own_zones and game.is_tidy and not _is_in_rules(vocabulary, place)
            if not (is_another or _is_new(vocabulary, place, words[0])) or (is_pile and is_granted):
                continue
            before = [m for m in vocabulary.mentions_in(place.sentence) if m.end <= place.start]
            moves_a_card = any(m.as_a("type", "card") for m in before) or re.search(
                r"\b(?:cards?|this|it|search|shuffle)\b", place.before
            )
            is_source = re.search(r"\b(?:from|into|onto|in|of|search) the $", place.before)
            if moves_a_card and (is_pile or has_owner or is_source):
                yield Sighting(place, "zone", "fair")


def _is_in_rules(vocabulary: Vocabulary, place: Excerpt) -> bool:
    """Whether the rules have this pile, or its first word tells whose or which it is."""
    first = Excerpt(place.text, place.start, place.words[0].end)
    if _is_adjective(place.words[0]) or any(
        m.as_a("type", "value", "zone", "card") and m.end == first.end for m in vocabulary.mentions_in(first)
    ):
        return True
    pattern = re.compile(any_form_of(" ".join(word.lower for word in place.words[-2:])), re.IGNORECASE)
    return any(pattern.search(text.plain) for text in vocabulary.game.explanations)


def _kinds(vocabulary: Vocabulary) -> Iterator[Sighting]:
    """'Destroy a vehicle', where the other cards that say 'destroy a' go on with a type."""
    frames: dict[str, list[tuple[Excerpt, bool]]] = defaultdict(list)
    in_lower_case = False
    for text in vocabulary.game.card_text:
        for match in _DETERMINED.finditer(text.plain):
            words = [word for word in text.noun_phrase_at(match.end()) if not _is_adjective(word)]
            if words and not any(word.lower.endswith("'s") for word in words):
                place = text.excerpt(words)
                types = [m for m in vocabulary.mentions_in(place) if m.as_a("type", "value")]
                in_lower_case = in_lower_case or any(str(mention).islower() for mention in types)
                lead = Excerpt(text, match.start(), match.start()).words_before(1)
                frames[lead[0].root if lead else ""].append((place, bool(types) or words[-1].stem == "card"))
    for verb, uses in frames.items() if vocabulary.of_kind("type") else ():
        typed = sum(is_type for _, is_type in uses)
        for place, _ in uses:
            first, *rest = place.words
            name = place.text.excerpt([first])
            is_called_a_card = [word.stem for word in rest] == ["card"]
            if first.stem in games.EVERYDAY_NOUNS or not _is_new(vocabulary, name, first):
                continue
            is_handled = verb in games.CARD_VERBS or (
                typed >= max(2, 0.7 * len(uses)) and verb not in root_set("for is if choose")
            )
            is_moved = re.match(r" (?:from|in|into) (?:your|their|the) ", place.after) and typed
            if not (in_lower_case or first.stem in games.TYPE_NOUNS):
                continue
            if is_called_a_card or (not rest and (is_handled or is_moved or _AS_A_KIND.match(name.after))):
                yield Sighting(name, "type", "fair")
