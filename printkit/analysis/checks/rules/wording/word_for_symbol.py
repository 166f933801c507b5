"""A word on a card where the other cards have a symbol."""

import re
from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.card_games import MARKER_NOUNS
from printkit.analysis.vocabulary.language.english import stem, stems
from printkit.analysis.vocabulary.reading.phrases import WrittenSymbol
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.base.names import counted

CODE = "term-drift"
_MOST_STRAYS = 3
_JUST_ONE = re.compile(r"(?i)\b(?:gain|pay|spend|lose|steal)s? (an?) ")
_NAMED_BEFORE = re.compile(
    r"(\w+)(?: (?:point|token|cube|chip|disc|counter)s?)?"
    r"(?:,? (?:is |are )?(?:always )?(?:shown|written|marked|printed)(?: \w+){0,4}| as| is| are)?"
    r"[ (:=–—-]{0,3}$"
)


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    by_symbol: dict[str, list[WrittenSymbol]] = defaultdict(list)
    for text in game.card_text:
        for symbol in vocabulary.symbols[text]:
            by_symbol[str(symbol)].append(symbol)
    meanings = {sign: _meanings(vocabulary, uses[0]) for sign, uses in by_symbol.items()}
    named = set[str]().union(*meanings.values())
    if not named:
        return
    amounts: dict[str, list[Excerpt]] = defaultdict(list)
    for text in game.card_text:
        for quantity in vocabulary.quantities[text]:
            noun = list(quantity.noun)
            if quantity.unit not in named:
                continue
            is_beside_symbol = any(abs(s.start - quantity.phrase.end) <= 2 for s in vocabulary.symbols[text])
            if (
                noun
                and quantity.verb != "with"
                and not is_beside_symbol
                and not any(w.stem in MARKER_NOUNS | {"card"} for w in noun)
            ):
                amounts[quantity.unit].append(quantity.phrase)
        for match in () if named.isdisjoint(map(stem, text.lowers)) else _JUST_ONE.finditer(text.plain):
            noun = text.noun_phrase_at(match.end())
            if len(noun) == 1 and not any(0 <= s.start - noun[0].end <= 2 for s in vocabulary.symbols[text]):
                amounts[noun[0].stem].append(Excerpt(text, match.start(1), noun[0].end))
    for sign, uses in sorted(by_symbol.items(), key=lambda item: -len(item[1])):
        cards = {use.card for use in uses}
        for word in sorted(meanings[sign] & amounts.keys()):
            in_words = amounts[word]
            # A symbol that is not used for amounts stands for an action, and its word may still name a thing.
            is_for_amounts = 2 * sum(
                bool(re.search(r"[\dx] ?$|\b(?:gain|pay|spend|lose)s? $", use.before)) for use in uses
            ) >= len(uses)
            spelt = len({use.card for use in in_words})
            if is_for_amounts and len(cards) >= 2 * spelt and spelt <= _MOST_STRAYS:
                place = uses[0].position()
                del amounts[word]
                for use in in_words:
                    written = str(use.text.excerpt(use.words[1:] or use.words))
                    message = (
                        f"'{written}' is written out, where {counted(len(cards), 'other card')} have "
                        f"{sign}{cited(place)}"
                    )
                    hint = f"Write {uses[0].typed} for the word in '{use}'."
                    is_a_gloss = use.card in cards and use.before.count("(") > use.before.count(")")
                    yield warning(CODE, use, message, hint, Related("the symbol", place), is_guess=is_a_gloss)


def _meanings(vocabulary: Vocabulary, symbol: WrittenSymbol) -> set[str]:
    """The stems of the words that the symbol's own name, or the rulebook's key to it, gives."""
    found = set(stems(symbol.name))
    for text in vocabulary.game.explanations:
        for other in vocabulary.symbols[text]:
            if str(other) == str(symbol) and (
                other.after.startswith(" (") or not re.search(r"\d ?$", other.before)
            ):
                found |= _words_beside(vocabulary, other)
    return found - {"card", "player", "turn"}


def _words_beside(vocabulary: Vocabulary, symbol: WrittenSymbol) -> set[str]:
    text = symbol.text
    if not text.words and text.role == "cell":
        for row in (row for table in vocabulary.game.tables for row in table if text in row):
            cells = [cell for cell in row if cell and cell.words]
            return {word.stem for cell in cells[:1] for word in cell.words[:2]}
    following = re.match(
        r"\W{0,4}(?:(?:symbol|icon|means|is|are|stands for|represents|shows|an?|one|for) )*(\w+)",
        symbol.after,
    )
    preceding = _NAMED_BEFORE.search(symbol.before)
    if preceding and symbol.before.endswith("("):
        return {stem(preceding[1])}
    is_next_entry = re.match(r"\W{0,2}[,;.]", symbol.after)
    return {stem(match[1]) for match in (None if is_next_entry else following, preceding) if match}
