"""A die, coin, counter or token that cards use and nothing lists."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.card_games import INSTRUCTIONS, MARKER_NOUNS
from printkit.analysis.vocabulary.language.english import (
    DETERMINERS,
    FUNCTION_WORDS,
    NUMBER,
    NUMBER_WORDS,
    number_in,
    root_set,
    stem_set,
    stems,
    word_set,
)
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding
from printkit.base.names import counted

CODE = "missing-component"
_DIE = re.compile(
    rf"\b\d?d(4|6|8|10|12|20|100)s?\b|({NUMBER})[- ]sided (?:die|dice)\b|\bdice\b"
    r"|\b(?:an?|the|one|each|your|extra|another|1) die\b|\bdie rolls?\b",
    re.IGNORECASE,
)
_COIN = re.compile(r"\b(?:flip|toss)\w* (?:\w+ )?(coins?)\b|\b(coin)[ -](?:flip|toss)", re.IGNORECASE)
_FIGURE_OF_SPEECH = re.compile(r"(?i)by the same token|\bas a token of\b")
_ANY_THING = re.compile(r"d\d|die|dice|coin|counter|token|marker")
_MARKERS = word_set("counter counters token tokens marker markers")
_PLAIN = word_set("more fewer less many additional extra new such same remaining those last first x several")
_VERBS = INSTRUCTIONS | root_set("has have")
_NEEDED = re.compile(r"\b(?:you(?:'ll| will)?(?: also)? need|requires|needs|comes with)\b", re.IGNORECASE)
_ANY_SORT = stem_set("few need small spare assorted generic coloured colored glass plastic wooden")
_LONGEST_LIST_ITEM = 6


class NamedComponent(NamedTuple):
    family: str
    kind: str = ""
    """A die's sides, or the word before 'counter'; empty where any will do."""


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    if not game.is_english:
        return
    uses: dict[NamedComponent, list[Excerpt]] = defaultdict(list)
    for text in game.card_text:
        for thing, start, end in _things_in(text):
            if not vocabulary.is_in_a_name(use := Excerpt(text, start, end)):
                uses[thing].append(use)
    lines = _list_of_parts(vocabulary) if uses else []
    missing = [thing for thing in uses if not _is_listed(vocabulary, thing, lines)]
    has_list = bool(game.deck.components or vocabulary.parts_list)
    for thing in missing:
        if not thing.kind and any(other.kind and other.family == thing.family for other in missing):
            continue
        first = uses[thing][0]
        named = {"die": f"a d{thing.kind}" if thing.kind else "a die", "coin": "a coin"}.get(thing.family)
        named = named or re.sub(r"[\"“”'’]", "", str(first)).lower().removesuffix("s") + "s"
        cards = len({use.card for use in uses[thing]})
        message = f"{counted(cards, 'card')} use{'s' * (cards == 1)} {named}, which nothing lists"
        hint = f'Add "{named}" to components in [deck], or to the rulebook\'s list of what is needed.'
        # Without a list of components, the game has made no promise to break.
        yield warning(CODE, first, message, hint, also=uses[thing], is_guess=not has_list or len(missing) > 3)


def _sides(match: re.Match[str]) -> str:
    return match[1] or (str(number_in(match[2])) if match[2] else "")


def _things_in(text: GameText) -> Iterator[tuple[NamedComponent, int, int]]:
    if not _ANY_THING.search(text.plain.lower()):
        return
    for match in _DIE.finditer(text.plain):
        is_place = match[1] and not re.search(r"roll|throw|\dd\d|\ban? d\d", text.plain.lower())
        if not is_place:
            yield NamedComponent("die", _sides(match)), *match.span()
    for match in _COIN.finditer(text.plain):
        yield NamedComponent("coin"), *match.span(match.lastindex or 0)
    for word in text.words:
        if word.lower in _MARKERS and (marker := _marker(text, word.start, word.end)):
            yield marker


def _marker(text: GameText, start: int, end: int) -> tuple[NamedComponent, int, int] | None:
    """'Counter' is also a verb, and the start of 'counter-clockwise'."""
    before = Excerpt(text, start, end).words_before(4)
    if not before or re.match(
        r"-| ?(?:clockwise|attack|spell|target|an? |the |it\b|that card)", text.plain[end : end + 20].lower()
    ):
        return None
    if _FIGURE_OF_SPEECH.search(text.plain[max(0, start - 20) : end + 20]):
        return None
    last = before[-1]
    is_plural = text.plain[end - 1] in "sS"
    if _is_amount(last.lower) or (is_plural and last.root in _VERBS | {"of", "with"}):
        return None if last.lower == "that" and is_plural else (NamedComponent("marker"), start, end)
    if last.lower in FUNCTION_WORDS or text.plain[last.end : start].strip(" \"”'’") or "'" in last.lower:
        return None
    if any(_is_amount(word.lower) or word.root in _VERBS | {"of"} for word in before[-3:-1]):
        return NamedComponent("marker", last.stem), last.start, end
    return None


def _list_of_parts(vocabulary: Vocabulary) -> list[str]:
    game, listed = vocabulary.game, vocabulary.parts_list
    lines = [*game.deck.components, *(f"{piece.name} {piece.type}" for piece in game.deck.pieces)]
    has_list = game.deck.components or listed
    return lines + [
        t.plain for t in game.explanations if not has_list or t in listed or _NEEDED.search(t.plain)
    ]


def _is_listed(vocabulary: Vocabulary, thing: NamedComponent, lines: list[str]) -> bool:
    game = vocabulary.game
    if thing.family == "die":
        sides = {_sides(match) or "6" for line in lines for match in _DIE.finditer(line)}
        if not sides and any("die" in stems(line) for line in game.deck.components):
            sides = {"6"}
        # 'The dice' of the list may be any that the rules go on to speak of.
        if any(not _sides(match) for line in lines for match in _DIE.finditer(line)):
            sides |= {_sides(match) for text in game.rules for match in _DIE.finditer(text.plain)} - {""}
        is_full_set = any(re.search(r"(?i)polyhedral|assorted dice|set of dice", line) for line in lines)
        return is_full_set or (thing.kind in sides if thing.kind else bool(sides))
    if thing.family == "coin":
        return any("coin" in stems(line) for line in lines)
    # Tokens may be cards themselves.
    if vocabulary.named(f"{thing.kind} token", "card", "type"):
        return True
    if vocabulary.named("token", "type") and (not thing.kind or thing.kind in game.name_words):
        return True
    return any(_lists_markers(stems(line), thing.kind) for line in lines)


def _lists_markers(line: tuple[str, ...], kind: str) -> bool:
    """'Ammo tokens' or plain 'counters' do for ammo counters; 'wound counters' do not."""
    leads = [line[index - 1] if index else "some" for index, word in enumerate(line) if word in MARKER_NOUNS]
    if not leads:
        return kind in line and len(line) <= _LONGEST_LIST_ITEM
    if not kind or kind in line:
        return True
    is_for_one_use = "for" in line or "track" in line
    return not is_for_one_use and any(
        _is_amount(lead) or lead in FUNCTION_WORDS | _ANY_SORT for lead in leads
    )


def _is_amount(word: str) -> bool:
    return word in DETERMINERS or word in NUMBER_WORDS or word in _PLAIN or word.isdigit()
