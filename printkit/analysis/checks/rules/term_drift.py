import re
from collections.abc import Iterator

from printkit.analysis.checks.page import Page
from printkit.analysis.checks.reading.definitions import Definition, any_form_of, definitions
from printkit.analysis.checks.reading.english import NUMBER, fold
from printkit.analysis.checks.reading.game import Game
from printkit.base.findings import Finding, Related

PAGE = Page(
    "term-drift",
    "another word used for a defined term",
    """
    Players take two words for two rules. The words to avoid are those in the term's `instead_of`, with their
    plurals and tenses. Where the glossary or the rulebook defines one of these, the others are reported too:
    next to, adjacent, neighbouring; draw pile, draw deck, library; discard pile, graveyard; hit points,
    health, life points; exile, banish; tap, exhaust; and, after a number, space, square, cell. Flavour,
    names of cards and a term's own definition are left alone.
    """,
    """
    [terms."next to"]
    means = "One space away."
    instead_of = ["beside"]

    [[card]]
    name = "Shove"
    text = "Push a rat beside you, or one next to a wall."
    """,
)
_SYNONYMS = (
    ("next to", "adjacent", "neighbouring", "neighboring", "adjoining"),
    ("draw pile", "draw deck", "draw stack", "library"),
    ("discard pile", "graveyard", "discard stack", "trash pile"),
    ("hit point", "health", "life point"),
    ("exile", "banish"),
    ("tap", "exhaust"),
    ("space", "square", "cell"),
)
_ONLY_WHEN_COUNTED = ("space", "square", "cell")


def check(game: Game) -> Iterator[Finding]:
    defined = definitions(game)
    avoided: dict[str, str] = {}
    for term in game.deck.terms.values():
        for words in filter(str.strip, term.instead_of):
            avoided[words] = term.name
            yield from _uses(game, any_form_of(words), term.name, defined[fold(term.name)])
    listed = {fold(words) for words in avoided}
    for group in _SYNONYMS if game.is_english else ():
        chosen = [words for words in group if fold(words) in defined]
        for words in group if chosen else ():
            key = fold(words)
            is_the_decks = game.names.called(words) or (len(key) == 1 and key[0] in game.own_words)
            if words not in chosen and key not in listed and not is_the_decks:
                pattern = any_form_of(words)
                if words in _ONLY_WHEN_COUNTED:
                    pattern = rf"{NUMBER} (?P<word>{pattern})"
                yield from _uses(game, pattern, chosen[0], defined[fold(chosen[0])])


def _uses(game: Game, pattern: str, term: str, definition: Definition) -> Iterator[Finding]:
    search, the_term = re.compile(pattern, re.IGNORECASE), re.compile(any_form_of(term), re.IGNORECASE)
    for prose in game.rules_text:
        for match in search.finditer(prose.text):
            start, end = match.span(match.lastgroup or 0)
            if game.is_in_a_name(prose, start, end) or definition.covers(prose, start):
                continue
            if any(m.start() <= start and end <= m.end() for m in the_term.finditer(prose.text)):
                continue
            yield prose.finding(
                PAGE.code,
                start,
                end,
                f"'{prose.text[start:end]}' is used where the rules say '{term}'",
                f"Write '{term}'; if something else is meant, define it.",
                Related(f"'{term}' is defined here", definition.where()),
            )
