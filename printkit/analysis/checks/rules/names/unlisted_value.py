"""A type, a symbol or a value of a column that the rules leave out, although they have all its fellows."""

import re
from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.english import WORD, root
from printkit.analysis.vocabulary.terms import GameTerm
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding
from printkit.base.names import listed

CODE = "undefined-term"
_NOT_RULES = re.compile(r"(?i)set|expansion|edition|rarity|pack|release|status|source|box|wave|module|back")
_MOST_TYPES = 5
_MENTIONS_OF_A_GROUP = 3
_KEYWORDS = re.compile(r"(?i)key ?word|abilit|trait")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    columns: dict[str, list[GameTerm]] = defaultdict(list)
    for term in vocabulary.of_kind("type", "value"):
        if term.cards and term.mentions and not _NOT_RULES.search(term.column) and not term.cards[0].is_piece:
            columns[term.column or "type"].append(term)
    for column, terms in columns.items():
        missing = [t for t in terms if not any(root(word) in game.explained for word in WORD.findall(t.name))]
        others = [term for term in terms if term not in missing]
        if len(missing) != 1 or len(others) < 2:
            continue
        (term,) = missing
        cells = [mention for mention in term.mentions if mention.text.role in ("type", "value")]
        is_one_card = len({card.name for card in term.cards}) == 1
        is_rare = is_one_card and sum(len(other.cards) for other in others) >= 2 * len(others)
        # The rules may call a group by the name of its one card: 'twelve Hecklers'.
        named = (
            mention for card in vocabulary.named(term.cards[0].name, "card") for mention in card.mentions
        )
        is_rare = is_rare and sum(mention.card is None for mention in named) < _MENTIONS_OF_A_GROUP
        if cells and (is_rare or _KEYWORDS.search(column)):
            names = listed([other.name for other in others], 6)
            message = (
                f"the rules have no {game.deck.label_of(column)} called '{term.name}'; they have {names}"
            )
            hint = "Use the name that it has now, or add it to the rules."
            # A type or a keyword is a matter for the rules; another column need not be.
            is_ruled = (
                _KEYWORDS.search(column)
                or all(other.definition for other in others)
                or _are_listed_together(others)
                or (column == "type" and len(others) <= _MOST_TYPES)
            )
            is_guess = not (is_ruled and game.explains_its_cards)
            yield warning(
                "unknown-type" if column == "type" else CODE,
                cells[0],
                message,
                hint,
                also=cells,
                is_guess=is_guess,
            )
    yield from _symbols(vocabulary)


def _are_listed_together(terms: list[GameTerm]) -> bool:
    """'The fleets are Crown, Corsair and Guild.'"""
    sentences = [{m.sentence for m in term.mentions if m.card is None} for term in terms]
    return len(terms) > 2 and bool(sentences[0].intersection(*sentences))


def _symbols(vocabulary: Vocabulary) -> Iterator[Finding]:
    on_cards = [term for term in vocabulary.of_kind("symbol") if term.mentions[0].card]
    missing = [
        term
        for term in on_cards
        if all(mention.card for mention in term.mentions)
        and not any(
            root(word) in vocabulary.game.explained for word in WORD.findall(term.name) if len(word) > 2
        )
    ]
    if (
        len(missing) == 1
        and len(missing[0].mentions) == 1
        and len(on_cards) >= 3
        and missing[0].name.lower() != "{x}"
        and not any(s.icon for s in missing[0].mentions[0].text.rich.spans)
    ):
        (term,) = missing
        others = listed([other.name for other in on_cards if other is not term], 8)
        message = f"the rules have no symbol '{term.name}'; they have {others}"
        yield warning(
            CODE,
            term.mentions[0],
            message,
            "Use the game's symbol, or add it to the rules.",
            also=term.mentions,
            is_guess=not vocabulary.game.explains_its_cards,
        )
