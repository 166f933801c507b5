"""A word that the rules never use, where the game has a word of its own: 'destroy' for 'crumple'."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import inf

from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.english import DETERMINERS, NUMBER_WORDS, PHRASE_ENDS, root_set
from printkit.analysis.vocabulary.language.lexicon import is_usual
from printkit.analysis.vocabulary.learning.slots import Slots
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.text import Excerpt, WrittenWord
from printkit.analysis.vocabulary.unknown.phrases import unknown_phrases
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related

CODE = "term-drift"
_JARGON = (
    root_set("play recruit summon cast deploy hire enlist muster"),
    root_set("attach equip"),
    root_set("buy purchase acquire"),
    root_set("exile banish trash scrap purge"),
    root_set("destroy kill slay"),
    root_set("tap exhaust"),
    root_set("untap ready refresh"),
)
"""Each set says one thing. The word that this game has for it may be in the set, or be its very own."""
_EVERY_GAMES = root_set("discard deck")
"""These need no explaining, and are wrong only where the game has defined a word for them."""
_NEEDS_A_RULE = root_set("summon cast deploy exile banish trash tap untap exhaust scry mill")
"""Players cannot know what these mean unless the rules say."""
_BORROWED = root_set("heal enemy opponent").union(*_JARGON, _EVERY_GAMES) - root_set("play") | _NEEDS_A_RULE
"""Other games' words, which slip in although they are everyday ones."""
_BEFORE_A_VERB = ("you ", "player ", "may ", "must ", ", ", "then ")
_MOST_LOOKED_UP = 20


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    if not (game.is_english and game.has_full_rules and game.explains_its_cards):
        return
    new: dict[str, list[Excerpt]] = defaultdict(list)
    for text in game.distinct_card_text:
        for word in text.words:
            is_a_name = word.is_capitalised and not text.starts_clause(word.start)
            if word.root not in game.explained and not is_a_name and _may_be_borrowed(game, word):
                new[word.root].append(text.excerpt([word]))
    slots = Slots(vocabulary)
    for place in [uses[0] for uses in new.values() if len(uses) == 1][:_MOST_LOOKED_UP]:
        word = place.words[0]
        is_named = any(m.as_a("card", "keyword") for m in vocabulary.mentions_in(place))
        if is_named or _is_an_unknown_name(vocabulary, place):
            continue
        others = (
            use for use, likeness in slots.rivals_of(place) if likeness >= _needed(vocabulary, use, place)
        )
        if usual := next(others, None):
            name, where = str(usual).lower(), usual.position()
            who = "other cards" if usual.card else "the rules"
            yield warning(
                CODE,
                place,
                f"'{place}' is used where {who} say '{name}'{cited(where)}",
                f"Write '{name}'; if something else is meant, define it.",
                Related(f"'{name}' is used here", where),
                is_guess=not (game.is_strict or _say_the_same(usual.words[0], word)),
            )
        elif word.root in _NEEDS_A_RULE and (
            not place.before.strip() or place.before.endswith(_BEFORE_A_VERB)
        ):
            message = f"the rules never say what it is to {word.lower} a card, and no other card has the word"
            yield warning("undefined-term", place, message, "Use the game's own word, or define this one.")


def _is_an_unknown_name(vocabulary: Vocabulary, place: Excerpt) -> bool:
    """The rules for unknown names report the whole name, and say what it is the name of."""
    return any(
        found.is_sure and any(map(place.overlaps, found.places)) for found in unknown_phrases(vocabulary)
    )


def _says_little(word: WrittenWord) -> bool:
    is_small = word.lower in PHRASE_ENDS or word.lower in NUMBER_WORDS or word.lower.endswith(("ly", "n't"))
    return is_small or word.is_everyday


def _may_be_borrowed(game: Game, word: WrittenWord) -> bool:
    if word.stem in game.own_words:
        return False
    return word.root in _BORROWED or (is_usual(word.lower) and not _says_little(word))


def _say_the_same(one: WrittenWord, other: WrittenWord) -> bool:
    return any(one.root in group and other.root in group for group in _JARGON)


def _needed(vocabulary: Vocabulary, use: Excerpt, place: Excerpt) -> float:
    """How many neighbours they must share for `use` to be the word that was meant. A small word is a half."""
    game, usual, stray = vocabulary.game, use.words[0], place.words[0]
    if _say_the_same(usual, stray):
        return 2 if usual.root in game.explained or game.uses_on_cards[usual.stem] > 1 else inf
    is_a_label = any(map(use.overlaps, vocabulary.labels.get(use.text, ())))
    if usual.root not in game.explained or _says_little(usual) or (is_a_label and place.before.strip()):
        return inf
    terms = [term for mention in vocabulary.mentions_in(use) for term in mention.terms]
    is_a_term = any(term.definition or term.kind == "resource" for term in terms)
    if stray.root in _BORROWED:
        return 1.5 if is_a_term else inf if stray.root in _EVERY_GAMES else 2.5
    # Cards have verbs for things that only they do, but seldom a noun for a thing that only they have.
    are_nouns = _follows_a_determiner(place) and _follows_a_determiner(use)
    endings = ("ed", "ing", "est") if are_nouns else ("ed", "ing", "est", "s")
    if any(stray.lower.endswith(ending) != usual.lower.endswith(ending) for ending in endings):
        return inf
    # 'If you stayed' beside 'if you escaped' is another case, and 'its status effects' another kind.
    describes_a_noun = _follows_a_determiner(place) and re.match(
        r" (?:effect|abilit|token|card)", place.after
    )
    if describes_a_noun or (stray.lower.endswith("ed") and not are_nouns):
        return inf
    if any(term.kind == "type" for term in terms):
        return 2.5
    if are_nouns and is_a_term:
        return 1.5
    on_cards = game.uses_on_cards[usual.stem]
    is_frequent = on_cards > 1 or (on_cards and game.explained[usual.root] > 1)
    return 2 if (is_a_term or is_frequent) and not place.text.starts_clause(place.start) else 3


def _follows_a_determiner(place: Excerpt) -> bool:
    return any(word.lower in DETERMINERS for word in place.words_before(1))
