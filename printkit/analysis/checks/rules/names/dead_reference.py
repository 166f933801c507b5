"""'See Combat', where the rulebook has no such section."""

import re
from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS, WORD, root, word_set
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding
from printkit.base.names import did_you_mean, listed

CODE = "unknown-heading"
_POINTS = (
    r"(?i:\b(?:see(?: also)?|refer to|(?:read|in) the (?:section|chapter)(?: on| called)?|(?:described"
    r"|explained|covered|listed|detailed|shown|given|found"
    r"|out) (?:in|under)))"
)
_TITLE = r"[A-Z][\w'’-]*(?: (?:(?:and|of|the|a|an|to|in|your|&) )*[A-Z][\w'’-]*)*"
_NAMED = re.compile(
    rf"{_POINTS}(?: the)?(?: (?i:section|chapter)(?: on"
    rf"| called)?)? +(?:[\"“'‘](?P<quoted>[^\"”\n]{{2,60}}?)[.,]?[\"”'’](?!\w)"
    rf"|(?P<title>[A-Z][\w'’-]*(?: [\w'’&-]+){{0,5}}?)(?= *(?:[.,;:)]|$|(?:below|above|section|chapter|for"
    rf"|on page)\b)))"
    rf"|\b(?:the|in|under) [\"“]?(?P<section>{_TITLE})[\"”]? (?:section|chapter)\b"
    r"|(?i:\b(?:read|check|consult|under|in|to)) [\"“](?P<placed>[A-Z][^\"”\n]{2,60})[\"”]"
    r",? (?:below|above)\b"
)
_CUES = word_set(
    "see refer section chapter described explained covered listed detailed shown given found out below above"
)
"""Every match of _NAMED has one of these."""
_NUMBERED = re.compile(
    r"(?i)(?:\b(?:section|chapter)s? |§ ?"
    r"|\b(?:see|rule|as in|under|(?:described|explained) in) (?=\d+\.\d))(\d+(?:\.\d+)*)"
)
_ELSEWHERE = re.compile(
    r"(?i)\b(?:page|figure|fig|diagram|table|booklet|sheet|card|website|faq|guide|manual|book|section|rule"
    r"|step)$|\d"
)
_CONTENTS = re.compile(r"(?i)\bcontents\b")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    headings = [text.plain.strip() for text in game.rules if text.role == "heading"]
    if len(headings) < 2 or not game.is_english:
        return
    entries = [name for name, _ in vocabulary.definitions.values()]
    entries += [str(text.excerpt(text.words[:1])) for text in game.rules if _is_labelled(text)]
    titles = [_roots(title) for title in (*headings, *entries, *(["glossary"] if game.glossary else []))]

    def is_dead(name: Excerpt) -> bool:
        words = _roots(str(name))
        is_there = any(words <= title or (title and title <= words and len(title) > 1) for title in titles)
        return not is_there and not vocabulary.named(str(name), "card") and not _ELSEWHERE.search(str(name))

    def dead(name: Excerpt) -> Finding:
        hint = did_you_mean(str(name), headings) or f"Its sections are {listed(headings, 12)}."
        return warning(CODE, name, f"the rulebook has no section called '{name}'", hint)

    for text in game.rules_text:
        for match in () if text.lowers.isdisjoint(_CUES) or _has_links(text) else _NAMED.finditer(text.plain):
            name = Excerpt(text, *match.span(match.lastgroup or 0))
            is_seeing = re.search(
                r"\b(?:you|to|can|may|cannot|they|players?|not) see (?:the )?$"
                r"|\w (?<!please )refer to (?:the )?\W?$",
                name.before,
            )
            # Animals are 'found in Peru', too.
            is_a_place = re.search(
                r"\b(?:found|given|shown) (?:in|under) (?:the )?$", name.before
            ) and not re.match(r",? (?:below|above|section|chapter|on page)", name.after)
            if not (is_seeing or is_a_place) and not name.after.startswith(" (\ufffc") and is_dead(name):
                yield dead(name)
    for items in game.lists:
        if items and any(map(_CONTENTS.search, items[0].headings[-1:])):
            missing = [item.whole for item in items if is_dead(item.whole) and not _has_links(item)]
            yield from map(dead, missing if len(missing) <= len(items) / 3 else [])
    yield from _by_number(vocabulary, headings)


def _is_labelled(text: GameText) -> bool:
    """Without headings to hand, a writer opens a paragraph with its subject in CAPITALS."""
    return len(text.words) > 1 and text.words[0].text.isupper() and not text.plain.isupper()


def _roots(title: str) -> frozenset[str]:
    return frozenset(root(word) for word in WORD.findall(title.lower()) if word not in FUNCTION_WORDS) - {
        root("rules")
    }


def _has_links(text: GameText) -> bool:
    """The rulebook's reader checks links itself."""
    return "](#" in text.source.typed_whole


def _by_number(vocabulary: Vocabulary, headings: list[str]) -> Iterator[Finding]:
    numbering = re.compile(r"(?i)\W*(?:section |chapter )?(\d+(?:\.\d+)*)")
    if sum(bool(numbering.match(heading)) for heading in headings) < 2:
        return
    game = vocabulary.game
    lines = game.deck.rules.text.split("\n") if game.deck.rules else []
    numbers = {
        match[1] for line in lines if (match := numbering.match(line)) and ("." in match[1] or line[0] == "#")
    }
    numbers |= {match[1] for heading in headings if (match := numbering.match(heading))}
    for text in game.rules_text:
        for match in _NUMBERED.finditer(text.plain):
            is_an_item = match[1].rpartition(".")[0] in numbers and not any(
                "." in number for number in numbers
            )
            if match[1] not in numbers and not is_an_item:
                message = (
                    f"'{match[0].strip()}' points to a section {match[1]}, which the rulebook does not have"
                )
                yield warning(
                    CODE, Excerpt(text, *match.span(1)), message, f"Its sections are {listed(headings, 12)}."
                )
