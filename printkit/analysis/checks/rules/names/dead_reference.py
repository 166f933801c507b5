"""'See Combat', where the rulebook has no such section."""

import re
from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS, WORD, root, word_set
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.text import BLANK, Excerpt, GameText
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding
from printkit.base.names import did_you_mean, listed

CODE = "unknown-heading"
_MOST_LISTED = 24
_POINTS = (
    r"(?i:\b(?:see(?: also)?|refer to|turn to|look under|(?<=\()consult"
    r"|(?:read|in) the (?:section|chapter)(?: on| called)?"
    r"|(?:described|explained|covered|listed|detailed|shown|given|found|out) (?:in|under)))"
)
_TITLE = r"[A-Z][\w'’-]*(?: (?:(?:and|of|the|a|an|to|in|your|&) )*[A-Z][\w'’-]*)*"
_NAMED = re.compile(
    rf"{_POINTS}(?: the)?(?: (?i:section|chapter)(?: on"
    rf"| called)?)? +(?:[\"“'‘](?P<quoted>[^\"”\n]{{2,60}}?)[.,]?[\"”'’](?!\w)"
    rf"|(?P<title>[A-Z][\w'’-]*(?: [\w'’&-]+){{0,5}}?)(?= *(?:[.,;:)]|\?\)|$|(?:below|above|section|chapter"
    rf"|if you|for(?! the \w+\))|on page)\b)))"
    rf"|\b(?:the|in|under) [\"“]?(?P<section>{_TITLE})[\"”]? (?:section|chapter)\b"
    r"|(?i:\b(?:read|check|consult|under|in|to)) [\"“](?P<placed>[A-Z][^\"”\n]{2,60})[\"”]"
    r",? (?:below|above)\b"
    r"|(?i:\b(?:check out|look (?:at|up)|(?:flip|go|head|jump|skip)(?: back| ahead| on)? to))"
    r" [\"“](?P<sent>[A-Z][^\"”\n]{2,60}?)[.,]?[\"”]"
    r"|(?:Read|Re-?read|Check|Consult) [\"“](?P<read>[A-Z][^\"”\n]{2,60})[\"”]"
    r"|[Ss]croll (?:up|down|back) to [\"“](?P<scrolled>[^\"”\n]{2,60})[\"”]"
    r"|(?<=\(see )(?P<bracketed>[a-z][\w' ]{2,40})(?=\))"
)
_CUES = word_set(
    "see refer section chapter described explained covered listed detailed shown given found out below above "
    "read reread check consult turn scroll look flip go head jump skip"
)
"""Every match of _NAMED has one of these."""
_NUMBERED = re.compile(
    r"(?i)(?:\b(?:section|chapter|(?:see|in) part)s? |§ ?"
    r"|\b(?:see|rule|as in|under|(?:described|explained) in) (?=\d+\.\d))(\d+(?:\.\d+)*|(?-i:[IVX]+)\b)"
)
_ELSEWHERE = re.compile(
    r"(?i)\b(?:page|figure|fig|diagram|table|booklet|sheet|card|website|section|rule|step)$|\d|\w\.[a-z]{2,4}$"
)
_ANOTHER_BOOK = re.compile(r"(?i)\b(?:faq|guide|manual|book)$")
_SEEING = re.compile(
    r"\b(?:you|to|can|may|cannot|they|players?|not) see (?:the )?$|\w (?<!please )refer to (?:the )?\W?$"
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
        return not is_there and not vocabulary.named(str(name), "card") and not _is_elsewhere(game, name)

    def dead(name: Excerpt) -> Finding:
        hint = did_you_mean(str(name), headings) or _sections(headings)
        return warning(CODE, name, f"the rulebook has no section called '{name}'", hint)

    for text in game.rules_text:
        for match in () if text.lowers.isdisjoint(_CUES) or _has_links(text) else _NAMED.finditer(text.plain):
            name = Excerpt(text, *match.span(match.lastgroup or 0))
            is_marked = match.lastgroup != "bracketed" or any(
                end == name.end for _, end, _ in text.emphasised
            )
            if is_marked and _points_to_a_section(game, name) and is_dead(name):
                yield dead(name)
    for items in game.lists:
        if items and any(map(_CONTENTS.search, items[0].headings[-1:])):
            missing = [item.whole for item in items if is_dead(item.whole) and not _has_links(item)]
            yield from map(dead, missing if len(missing) <= len(items) / 3 else [])
    yield from _by_number(vocabulary, headings)


def _sections(headings: list[str]) -> str:
    return f"Its sections are {listed(headings, _MOST_LISTED)}."


def _is_elsewhere(game: Game, name: Excerpt) -> bool:
    """A small game has no second book, unless it says so in another place."""
    has_more_books = not game.is_strict or game.uses[name.words[-1].stem] > 1
    return bool(_ELSEWHERE.search(str(name)) or (has_more_books and _ANOTHER_BOOK.search(str(name))))


def _points_to_a_section(game: Game, name: Excerpt) -> bool:
    """Players also see cards, animals are 'found in Peru', and heroes turn to Stone."""
    before, after = name.before, name.after
    if name.card and re.search(r"(?:out|at|up|to) [\"“]$", before) and "refer" not in before:
        return False  # a card sends players to other cards
    if before.endswith("turn to "):
        return name.card is None and game.is_strict and game.uses[name.words[-1].stem] == 1
    if re.search(r"\b(?:found|given|shown) (?:in|under) (?:the )?$", before):
        return bool(re.match(r",? (?:below|above|section|chapter|on page)", after))
    return not (_SEEING.search(before) or after.startswith(f" ({BLANK}"))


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
    numbering = re.compile(r"(?i)\W*(?:section |chapter )?(\d+(?:\.\d+)*|(?-i:[IVX]+)(?=[.:)]))")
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
                yield warning(CODE, Excerpt(text, *match.span(1)), message, _sections(headings))
