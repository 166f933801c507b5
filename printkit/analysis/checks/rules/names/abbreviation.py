"""An abbreviation that fits two cards, or that nothing explains."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.english import ARTICLES, FUNCTION_WORDS, WORD, stem
from printkit.analysis.vocabulary.language.lexicon import is_known_abbreviation, is_usual, is_word
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.base.names import listed
from printkit.deck.model import Card

CODE = "undefined-term"
_CAPITALS = re.compile(r"(?<![^\W\d])(?<![-'’])([A-Z]{2,5})(?:s|['’]s)?(?![\w-])")
_EVERYDAY = re.compile(r"[IVX]+|OK|OMG|LOL|WTF|BTW|FYI|ASAP|AKA|NB|PS|DIY|FAQ|AM|PM|TV|AI|ID|CPU|UFO|USB|GPS")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    uses: dict[str, list[Excerpt]] = defaultdict(list)
    for text in game.card_text + game.rules:
        for match in _CAPITALS.finditer(text.plain):
            letters, use = match[1], Excerpt(text, *match.span(1))
            is_the_games = stem(letters) in game.own_words or stem(letters) in game.name_words
            is_shouted = use.sentence.plain.isupper() and len(use.sentence.plain) > 15
            if not (
                (is_word if len(letters) > 3 else is_usual)(letters.lower())
                or _EVERYDAY.fullmatch(letters)
                or is_the_games
                or is_shouted
            ):
                uses[letters].append(use)
    if not uses:
        return
    fitting = _cards_by_initials(game.printed)
    phrases = [WORD.findall(term.name) for term in vocabulary.terms]
    phrases += [
        [a.text, b.text] for text in game.rules_text for a, b in pairwise(text.words) if b.stem == "point"
    ]
    spelt_out = {"".join(word[0] for word in words).upper() for words in phrases}
    for letters, found in uses.items():
        cards = list(fitting.get(letters, {}).values())
        if any(map(_is_explained, found)):
            continue
        # One that many cards use is the game's own word.
        on_these = (
            any(use.card in cards for use in found) and len({use.card for use in found}) <= len(cards) + 2
        )
        if len(cards) > 1 and (on_these or len(letters) > 2):
            message = f"'{letters}' fits {listed([repr(card.label) for card in cards])}"
            related = [Related("it fits this card", card.where()) for card in cards[:4]]
            yield warning(
                CODE,
                found[0],
                message,
                "Write the name in full.",
                *related,
                also=found,
                is_guess=not on_these,
            )
        elif (
            (
                game.is_english
                and not cards
                and letters not in spelt_out
                and stem(letters) not in game.explained
            )
            and not is_known_abbreviation(letters)
            and (game.explanations or len(found) <= 2)
        ):
            message, hint = (
                f"nothing defines the abbreviation '{letters}'",
                "Write it in full, or define it.",
            )
            yield warning(CODE, found[0], message, hint, also=found, is_guess=True)


def _is_explained(use: Excerpt) -> bool:
    in_brackets = use.before.endswith("(") and use.after.startswith(")")
    return in_brackets or bool(
        re.match(r"[\"”]? (?:means|stands for|is short|= |\([a-z]+ [a-z]+)", use.after)
    )


def _cards_by_initials(cards: list[Card]) -> dict[str, dict[str, Card]]:
    found: dict[str, dict[str, Card]] = defaultdict(dict)
    for card in cards:
        words = WORD.findall(card.name.lower())
        for left_out in (frozenset(), ARTICLES, FUNCTION_WORDS):
            initials = "".join(word[0] for word in words if word not in left_out).upper()
            found[initials].setdefault(card.name.casefold(), card)
    return found
