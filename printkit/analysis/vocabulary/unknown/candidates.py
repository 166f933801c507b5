"""Picks out the words of a text that are written as a name: in quotes, or with capitals."""

import re
from itertools import islice

from printkit.analysis.vocabulary.language import card_games as games
from printkit.analysis.vocabulary.language.english import (
    FUNCTION_WORDS,
    NUMBER_WORDS,
    PHRASE_ENDS,
    word_set,
)
from printkit.analysis.vocabulary.language.lexicon import is_usual, is_word
from printkit.analysis.vocabulary.reading.phrases import capitalised_runs, quotations
from printkit.analysis.vocabulary.reading.text import MOST_OF_A_KIND, Excerpt, GameText, WrittenWord
from printkit.analysis.vocabulary.unknown import cues
from printkit.analysis.vocabulary.unknown.known import LONGEST_NAME, KnownNames

_OPENERS = word_set(
    "suppose say imagine assume later meanwhile finally note remember perhaps otherwise sadly luckily"
)


def names_in(known: KnownNames, text: GameText) -> list[Excerpt]:
    quoted = quotations(text)
    places = [quote for quote in quoted if _is_quoted_name(known, quote)]
    labels = known.vocabulary.labels.get(text, ())
    for run in islice(capitalised_runs(text, known.joiners_in(text)), 3 * MOST_OF_A_KIND):
        if len(run) == 1 and known.has_word(run[0]):
            continue
        place = _without_opening_word(known, text, run)
        if place and not any(place.overlaps(other) for other in (*quoted, *labels)):
            places.append(place)
    return [place for place in places if len(place.words) <= LONGEST_NAME]


def _is_quoted_name(known: KnownNames, quote: Excerpt) -> bool:
    words = quote.words
    if not words or re.search(r"[:!?]", quote.text.plain[quote.start : quote.end + 1]):
        return False
    is_titled = words[0].is_capitalised and words[-1].is_capitalised and not words[0].text.isupper()
    is_titled = is_titled and sum(w.text.islower() and w.lower not in FUNCTION_WORDS for w in words) < 2
    is_near = len(words) > 1 and known.vocabulary.near_card.of(str(quote))
    return bool(is_titled or is_near or cues.SOUGHT.search(quote.before))


def _without_opening_word(known: KnownNames, text: GameText, run: list[WrittenWord]) -> Excerpt | None:
    """A sentence's first word has its capital anyway, and may or may not belong to the name."""
    first = run[0]
    is_opening = text.starts_clause(first.start)
    if is_opening and len(run) == 1:
        rest = text.plain[first.end : first.end + 40]
        if not (rest.startswith(" cards ") or cues.ONLY_OF_A_CARD.match(rest)):
            return None
    if is_opening:
        is_verb = first.root in games.INSTRUCTIONS and (first.stem,) not in known.parts
        is_small = first.lower in PHRASE_ENDS or first.stem in games.QUALIFIERS or first.lower in NUMBER_WORDS
        whole = text.excerpt(run)
        is_subject = cues.AS_A_SUBJECT.match(whole.after) or cues.AS_A_CARD.match(whole.after)
        is_name = (
            len(run) > 1
            and len(first.text) > 3
            and (not is_word(first.lower) or known.vocabulary.near_card.of(str(whole)))
        )
        is_name = is_name or (len(run) > 1 and _opens_as_a_name(known, whole))
        is_verb = is_verb or (len(run) > 1 and run[1].text == "the" and is_word(first.lower))
        if len(run) == 1:
            is_kind = re.match(r" cards (?:are|stay|can|cannot|may|must|go|have|cost)\b", whole.after)
            is_subject = cues.ONLY_OF_A_CARD.match(whole.after) or (
                None if re.search(r"(?:en|ain|wn|lt|nt)$", first.lower) else is_kind
            )
        elif known.vocabulary.named(str(text.excerpt(run[1:])), "type", "resource", "field", "zone", "card"):
            is_subject = None
        # 'Suppose Mei has' names a player.
        is_small = (
            is_small
            or first.lower in _OPENERS
            or (not text.card and is_usual(first.lower) and not is_word(run[-1].lower))
        )
        is_participle = (
            not is_name
            and first.lower.endswith(("ed", "ing"))
            and (known.game.explained[first.root] > 1 or whole.after.startswith(" card"))
        )
        if is_verb or is_small or is_participle or not (is_subject or is_name):
            if text.plain[first.end : first.end + 1] == "-":
                return None
            run = run[1:]
    while run and not run[0].is_capitalised:
        run = run[1:]
    if not run:
        return None
    return Excerpt(text, run[0].start, run[-1].end - 2 * run[-1].lower.endswith("'s"))


def _opens_as_a_name(known: KnownNames, place: Excerpt) -> bool:
    """'Retired General wins', where a card is called Retired Admiral."""
    rest = str(place.text.excerpt(place.words[1:]))
    has_a_verb = re.match(r" [a-z]+s\b|['’]s ", place.after)
    is_stressed = any((a, b) == (place.start, place.end) for a, b, _ in place.text.emphasised)
    is_new = place.card and known.game.explanations and not known.game.explained[place.words[-1].root]
    is_like_a_name = (is_new and place.words[0].root not in games.INSTRUCTIONS) or known.like(place)
    return bool((has_a_verb or is_stressed) and is_like_a_name and not known.vocabulary.named(rest))
