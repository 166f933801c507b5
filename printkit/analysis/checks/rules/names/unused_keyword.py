"""A keyword that the rules define and no card has."""

import re
from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.card_games import EVERYDAY_NOUNS, GAME_STEMS, INSTRUCTIONS
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.terms import GameTerm
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding
from printkit.base.names import listed

CODE = "unused-term"
_DEFINES_A_THING = re.compile(r"(?i)(?:an?|the|one|any) (?!card|\w+ (?:with|time)\b)")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    sections: dict[object, list[tuple[GameTerm, Excerpt]]] = defaultdict(list)
    for term in vocabulary.of_kind("keyword", "term", "value", "type"):
        if (
            term.definition
            and term.definition.meaning.words
            and isinstance(name := term.definition.name, Excerpt)
        ):
            style = term.definition.style
            sections[name.text.headings[: -1 if style == "heading" else None], style].append((term, name))
    on_cards = {
        word.root for text in vocabulary.game.card_text + vocabulary.game.cells for word in text.words
    }
    on_cards |= {
        word for texts in vocabulary.symbols.values() for s in texts if s.card for word in s.name.split()
    }
    for entries in sections.values():
        used = [term for term, _ in entries if term.cards and term.kind in ("keyword", "value")]
        unused = [
            (t, name)
            for t, name in entries
            if not all(w.root in on_cards or w.lower in on_cards for w in name.words)
        ]
        for term, name in unused if len(used) >= 2 else ():
            if term.kind == "keyword" or _is_like_a_keyword(term, name):
                others = listed(list(dict.fromkeys(other.name for other in used)), 4)
                message = f"no card has the keyword '{term.name}', which the rules define beside {others}"
                hint = "Give it to a card, or take it out of the rules."
                yield warning(CODE, name, message, hint, is_guess=len(unused) > max(1, len(entries) // 3))


def _is_like_a_keyword(term: GameTerm, name: Excerpt) -> bool:
    """A glossary also explains things and actions, which the rest of the rules then use."""
    definition = term.definition
    if definition is None or any(not definition.covers(m) and m.text is not name.text for m in term.mentions):
        return False
    is_general = any(w.stem in GAME_STEMS | EVERYDAY_NOUNS or w.root in INSTRUCTIONS for w in name.words)
    return not is_general and (
        definition.style == "sentence" or not _DEFINES_A_THING.match(definition.meaning.plain)
    )
