"""The terms that show in how a game uses its words: keywords, phases, zones, resources and components."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator

from printkit.analysis.vocabulary.language.card_games import (
    COMPONENT_NOUNS,
    EVERYDAY_NOUNS,
    GAME_STEMS,
    INSTRUCTIONS,
    PHASE_NOUNS,
    QUALIFIERS,
    RESOURCE_VERBS,
    ZONE_NOUNS,
)
from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS, NUMBER_WORDS, PHRASE_ENDS, fold
from printkit.analysis.vocabulary.learning.definitions import PLAIN_LABELS
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.phrases import Label
from printkit.analysis.vocabulary.reading.quantities import Quantity
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText
from printkit.analysis.vocabulary.terms import Key

OWNER = r"(?:your(?: own)?|their(?: own)?|his|her|(?:\w+ ){1,2}?\w+(?:['’]s|s['’]))"
_PLACE = re.compile(
    rf"(?i)\b(?:from|into|onto|in|on|to|search|(?:top|bottom)(?: \w+){{0,2}}? of) (?:(?P<owner>{OWNER})|the) "
)
_BEFORE_A_PLACE = frozenset(("your", "their", "his", "her", "the"))
_BEFORE_A_THING = re.compile(r"\b(?:summon|create|put|equip)s? (?:an?|the|\d+|two)(?: random)? +$")
_PLAIN_STEMS = GAME_STEMS | PLAIN_LABELS
KEYWORD_HEADING = re.compile(r"(?i)key ?words?|abilities|\btraits\b")


def phase_mentions(text: GameText) -> Iterator[Excerpt]:
    """Each 'Combat Phase' and 'upkeep step', but not 'the next phase'."""
    for index, word in enumerate(text.words):
        if index and word.stem in PHASE_NOUNS and not word.lower.endswith("s"):
            name = text.words[index - 1]
            is_named = name.text.isalpha() and name.lower not in PHRASE_ENDS and name.stem not in QUALIFIERS
            if is_named and name.lower not in NUMBER_WORDS and text.are_joined(name, word):
                yield text.excerpt([name, word])


def place_mentions(text: GameText) -> Iterator[tuple[Excerpt, bool]]:
    """What follows 'from your', 'into the' and the like, and whether it has an owner."""
    may_have_one = not text.lowers.isdisjoint(_BEFORE_A_PLACE) or "'" in text.plain or "’" in text.plain
    for match in _PLACE.finditer(text.plain) if may_have_one else ():
        words = text.noun_phrase_at(match.end())
        heads = [index for index, word in enumerate(words) if word.stem in ZONE_NOUNS]
        if words and words[0].is_capitalised:
            heads = heads or [max(index for index, word in enumerate(words) if word.is_capitalised)]
        if words and not any(word.lower.endswith("'s") for word in words):
            yield text.excerpt(words[: heads[0] + 1] if heads else words), bool(match["owner"])


def keyword_names(
    game: Game, labels: dict[GameText, list[Label]], defined: Container[Key]
) -> dict[Key, list[Label]]:
    """The labels on cards, but for fields, stats such as 'Range: 3', and plain words that nothing defines."""
    found: dict[Key, list[Label]] = defaultdict(list)
    columns = {fold(name) for name in game.columns}
    # CAPITALS are for emphasis, unless the game writes its keywords so.
    in_capitals = {
        str(label)
        for text in game.card_text
        for label in labels[text]
        if str(label).isupper() and any(str(label) in rule.plain for rule in game.explanations)
    }
    for text in game.card_text:
        for label in labels[text]:
            words = label.words
            plain = GAME_STEMS if label.style == "brackets" else _PLAIN_STEMS
            is_plain = all(word.stem in plain or word.root in INSTRUCTIONS for word in words)
            is_plain = is_plain and not (label.explanation and fold(str(label)) in defined)
            is_stress = (label.style == "bold" and str(label).islower()) or (
                label.style in ("bold", "alone")
                and str(label).isupper()
                and not all(w.root in game.explained for w in words)
                and not (label.style == "alone" and _opens_in_capitals(label) and len(in_capitals) > 1)
            )
            is_clause = any(word.lower in FUNCTION_WORDS for word in words)
            is_a_stat = label.style == "colon" and bool(
                re.match(
                    r" *: *(?:[+-]?\d+(?:[-–/]\d+)?|X)(?: \w+)? *(?:[.,;]|$)",
                    text.plain[label.end :].partition("\n")[0],
                )
            )
            # 'Summon a **Spirit Wolf**' names a thing.
            is_a_thing = label.style == "bold" and _BEFORE_A_THING.search(label.before)
            if (
                not (is_plain or is_stress or is_clause or is_a_stat or is_a_thing)
                and fold(str(label).removeprefix("Base ")) not in columns
            ):
                found[fold(str(label))].append(label)
    return found


def _opens_in_capitals(label: Label) -> bool:
    """Whether only other keywords stand before it: 'LIFT 1. PING.'"""
    return label.text.plain[: label.end].isupper()


def zone_names(game: Game, defined: set[Key]) -> Iterator[str]:
    """Places that the rules speak of, which are piles, or are defined, or are named with a capital twice."""
    places: dict[Key, list[Excerpt]] = defaultdict(list)
    for text in game.rules_text:
        for place, has_owner in place_mentions(text):
            moves_cards = has_owner or re.search(r"\b(?:from|into|onto|in) the $", place.before[-10:])
            if (
                moves_cards
                or (place.words[0].is_capitalised and "card" in place.before + place.after)
                or place.words[-1].stem in ZONE_NOUNS
            ):
                places[fold(str(place))].append(place)
    for key, found in places.items():
        words = found[0].words
        is_pile = key[-1] in ZONE_NOUNS and key[0] not in QUALIFIERS
        is_named = key in defined or (len(found) > 1 and key[-1] not in EVERYDAY_NOUNS)
        is_explained = not game.explanations or all(word.root in game.explained for word in words)
        if (is_pile or is_named) and is_explained and key[-1] not in PHASE_NOUNS | {"turn", "game", "card"}:
            yield str(found[0])


def resource_names(game: Game, quantities: dict[GameText, list[Quantity]]) -> Iterator[str]:
    """What is gained, paid or scored in amounts, and is known to the rules or used more than once."""
    counted: dict[str, list[Quantity]] = defaultdict(list)
    for text in game.rules_text:
        for quantity in quantities[text]:
            if quantity.noun and (quantity.verb in RESOURCE_VERBS or quantity.is_bonus):
                counted[quantity.unit].append(quantity)
    for unit, found in counted.items():
        noun = found[0].noun
        is_known = game.explained[noun[0].root] > 1 if game.explanations else len(found) > 1
        is_thing = all(word.stem != "card" for word in noun) and unit not in QUALIFIERS
        if is_known and is_thing and (unit not in EVERYDAY_NOUNS or unit in ("coin", "action", "damage")):
            yield str(found[0].text.excerpt(list(noun[: 2 if noun[1:2] and noun[1].stem == "point" else 1])))


def component_names(game: Game, quantities: dict[GameText, list[Quantity]]) -> Iterator[str]:
    for text in game.explanations:
        for quantity in quantities[text] if text.role in ("item", "cell") else ():
            if quantity.start == 0 and quantity.noun and quantity.noun[-1].stem in COMPONENT_NOUNS:
                yield str(text.excerpt(list(quantity.noun)))
    for line in game.deck.components:
        if 0 < len(fold(name := re.sub(r"^(?:\d+|an?|some) +|[,(:].*", "", line).strip())) <= 3:
            yield name
