import re
from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.page import Page
from printkit.analysis.checks.reading.english import (
    ARTICLES,
    FUNCTION_WORDS,
    GAME_STEMS,
    WORD,
    fold,
    stem,
    stem_set,
    word_set,
)
from printkit.analysis.checks.reading.game import Game
from printkit.analysis.checks.reading.lexicon import is_known_abbreviation, is_usual, is_word
from printkit.analysis.checks.reading.names import NearMisses
from printkit.analysis.checks.reading.phrases import bold_words, labels
from printkit.analysis.checks.reading.prose import Prose
from printkit.base.findings import Finding, Related
from printkit.base.names import counted, listed
from printkit.deck.model import Card

PAGE = Page(
    "undefined-term",
    "a keyword or an abbreviation that nothing defines, or that fits two cards",
    """
    A keyword is a word in bold, or before a colon, in a card's text. The glossary, any use in the rulebook,
    or a reminder after it defines it; labels that explain themselves ("Action:", "When played:") need
    nothing. In a deck with neither rulebook nor glossary, only near misses of other keywords are reported.
    An abbreviation is defined by the rules, or by being the initials of one card or of words that the deck
    spells out.
    """,
    """
    [[card]]
    name = "Bilge Rat"
    text = "**Scurry:** draw a card."
    """,
    "Draw a card on your turn.",
)
_PLAIN_LABELS = stem_set(
    "note example exception reminder hint tip warning optional option choose choice either otherwise else "
    "success failure fail odd even yes no reward penalty requires requirement require condition goal "
    "setup scoring ongoing passive permanent instant immediately reaction response first second last next "
    "always instead roll flip gain pay lose take destroy reveal played drawn discarded destroyed use "
    "duration timing usage limit restriction result outcome objective"
)
_GAMERS = word_set("HP MP XP EXP VP AP SP GP ATK DEF STR DEX INT DMG LVL NPC PC CCG TCG RPG AOE")
_EVERYDAY = word_set("OK OMG LOL WTF BTW FYI ASAP AKA NB PS DIY FAQ AM PM TV AI ID CPU UFO USB GPS")
_ABBREVIATION = re.compile(r"(?<![^\W\d])(?<![-'’])([A-Z]{2,5})(?:s|['’]s)?(?![\w-])")
_REMINDER = re.compile(r"[ \dx:.]*\(\w+ \w|[.:] (?:it|this|he|she|they) \w| [-–—] \w")
_ROMAN = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})")
_Use = tuple[Prose, int, int]


def check(game: Game) -> Iterator[Finding]:
    yield from _keywords(game)
    yield from _abbreviations(game)


def _keywords(game: Game) -> Iterator[Finding]:
    uses: dict[tuple[str, ...], list[_Use]] = defaultdict(list)
    for prose in game.card_text:
        for start, end in sorted({*labels(prose), *bold_words(prose)}):
            uses[fold(prose.text[start:end])].append((prose, start, end))
    explained = {word.stem for prose in game.explanations for word in prose.words}
    known = explained | game.own_words | game.name_words | GAME_STEMS | _PLAIN_LABELS
    spelt = {key: found[0][0].text[found[0][1] : found[0][2]] for key, found in uses.items()}
    near = NearMisses(
        [*game.deck.terms, *(spelt[k] for k in uses if len(uses[k]) > 1 or set(k) <= explained)]
    )
    names_its_abilities = sum(len(found) == 1 and not set(key) <= known for key, found in uses.items()) > 3
    for key, found in uses.items():
        prose, start, end = found[0]
        words = spelt[key]
        if set(key) <= known or any(word.lower() in FUNCTION_WORDS for word in words.split()):
            continue
        if any(_REMINDER.match(other.after(stop)) for other, _, stop in found):
            continue
        meant = near.of(words, other_than=True)
        if meant and not is_word(words.lower()) and (len(found) == 1 or fold(meant)[0] in known):
            hint = f"Did you mean '{meant}'?"
        elif game.explanations and game.is_english and not _is_title_or_stress(found, names_its_abilities):
            hint = "Explain it in the rulebook or under [terms], or add a reminder in brackets."
        else:
            continue
        yield prose.finding(PAGE.code, start, end, f"nothing defines the keyword '{words}'{_on(found)}", hint)


def _is_title_or_stress(found: list[_Use], names_its_abilities: bool) -> bool:
    """Bold in the middle of a sentence is stress; a label on just one card may be its ability's name."""
    prose, start, end = found[0]
    words = prose.text[start:end]
    return words[0].islower() or (len(found) == 1 and (" " in words or names_its_abilities))


def _on(found: list[_Use]) -> str:
    cards = len({prose.card for prose, _, _ in found})
    return f", used on {counted(cards, 'card')}" if cards > 1 else ""


def _abbreviations(game: Game) -> Iterator[Finding]:
    uses: dict[str, list[_Use]] = defaultdict(list)
    for prose in game.card_text + game.rules:
        for match in _ABBREVIATION.finditer(prose.text):
            if _is_abbreviation(game, prose, match):
                uses[match[1]].append((prose, *match.span(1)))
    if not uses:
        return
    fitting = _cards_by_initials(game)
    explanations = set(game.explanations)
    spelt_out = _initials_of_phrases(game)
    for letters, found in uses.items():
        prose, start, end = found[0]
        cards = list(fitting.get(letters, {}).values())
        if len(cards) > 1 and not any(_is_glossed(*use) for use in found):
            message = f"'{letters}' fits {listed([repr(card.label) for card in cards])}"
            related = [Related("it fits this card", card.where()) for card in cards[:4]]
            yield prose.finding(PAGE.code, start, end, message, "Write the name in full.", *related)
        elif (
            cards or letters in spelt_out or any(use[0] in explanations or _is_glossed(*use) for use in found)
        ):
            continue
        elif game.is_english and _needs_defining(game, letters, found):
            message = f"nothing defines the abbreviation '{letters}'{_on(found)}"
            yield prose.finding(
                PAGE.code, start, end, message, "Write it in full, or define it under [terms]."
            )


def _is_abbreviation(game: Game, prose: Prose, match: re.Match[str]) -> bool:
    letters = match[1]
    if is_usual(letters.lower()) or letters in _EVERYDAY or _ROMAN.fullmatch(letters):
        return False
    if stem(letters) in game.own_words or stem(letters) in game.name_words:
        return False
    first, last = prose.sentence_at(match.start())
    is_shouted = prose.text[first:last].isupper() and last - first > 15
    return not is_shouted and not (len(letters) > 3 and is_word(letters.lower()))


def _needs_defining(game: Game, letters: str, found: list[_Use]) -> bool:
    if letters in _GAMERS:
        return bool(game.explanations)
    # Without a rulebook to look in, what many cards use is taken to be explained elsewhere.
    return not is_known_abbreviation(letters) and (bool(game.explanations) or len(found) <= 2)


def _is_glossed(prose: Prose, start: int, end: int) -> bool:
    in_brackets = prose.text[start - 1 : start] == "(" and prose.text[end : end + 1] == ")"
    return in_brackets or bool(
        re.match(r"[\"”]? (?:means|stands for|is short|= |\([a-z]+ [a-z]+)", prose.after(end))
    )


def _cards_by_initials(game: Game) -> dict[str, dict[str, Card]]:
    found: dict[str, dict[str, Card]] = defaultdict(dict)
    for card in game.printed:
        words = WORD.findall(card.name.lower())
        for left_out in (frozenset(), ARTICLES, FUNCTION_WORDS):
            initials = "".join(word[0] for word in words if word not in left_out).upper()
            found[initials].setdefault(card.name.casefold(), card)
    return found


def _initials_of_phrases(game: Game) -> set[str]:
    """Of the terms and fields, and of words such as 'victory points' anywhere."""
    deck = game.deck
    named = [deck.name, *deck.terms, *deck.types, *deck.values, *deck.components]
    phrases = [WORD.findall(name) for name in {*named, *(key for card in game.cards for key in card.fields)}]
    for prose in game.rules_text:
        for index, word in enumerate(prose.words):
            if index and word.stem == "point":
                phrases.append([prose.words[index - 1].text, word.text])
    return {"".join(word[0] for word in words).upper() for words in phrases}
