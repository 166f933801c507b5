"""The one entry that names no card, in a list or table whose other entries do."""

import re
from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.vocabulary.language.card_games import COMPONENT_NOUNS, GAME_STEMS
from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS
from printkit.analysis.vocabulary.learning.definitions import PLAIN_LABELS
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText
from printkit.analysis.vocabulary.unknown.sighting import Sighting
from printkit.analysis.vocabulary.vocabulary import Vocabulary

_BEFORE_A_COLON = re.compile(r"[^:.?!()\d]{3,40}(?=:| [–—-] )")
_NO_NAMES = PLAIN_LABELS | GAME_STEMS | COMPONENT_NOUNS | {"total", "other"}


def entry_sightings(vocabulary: Vocabulary) -> Iterator[Sighting]:
    game = vocabulary.game
    sections: dict[tuple[str, ...], list[Excerpt]] = defaultdict(list)
    for text in game.rules:
        if text.role in ("paragraph", "item") and (title := _title_of(text)):
            sections[text.headings].append(title)
    columns = [[row[0].whole for row in rows if row and row[0] and row[0].words] for _, *rows in game.tables]
    for titles in (*sections.values(), *columns):
        others = [title for title in titles if not vocabulary.named(str(title), "card")]
        if len(others) == 1 and len(titles) > 2 and _may_be_a_card(vocabulary, others[0]):
            yield Sighting(others[0], "card", "fair", vocabulary.near_card.of(str(others[0])))


def _title_of(text: GameText) -> Excerpt | None:
    """The words that open a paragraph in bold or italics, or before a colon."""
    stressed = [end for start, end, _ in text.emphasised[:1] if start == 0]
    colon = _BEFORE_A_COLON.match(text.plain)
    words = text.words_in(0, stressed[0] if stressed else colon.end() if colon else 0)
    return text.excerpt(words) if words else None


def _may_be_a_card(vocabulary: Vocabulary, title: Excerpt) -> bool:
    words = [word for word in title.words if word.lower not in FUNCTION_WORDS]
    is_known = any(
        mention.as_a("card", "type", "value", "keyword", "field", "zone", "phase") and not mention.is_short
        for mention in vocabulary.mentions_in(title)
        if words and mention.start <= words[-1].start < mention.end
    )
    return (
        0 < len(words) <= 4
        and all(word.is_capitalised for word in words)
        and words[-1].stem not in _NO_NAMES
        and min(vocabulary.game.uses[word.stem] for word in words) <= 2
        and not (is_known or title.is_generated)
    )
