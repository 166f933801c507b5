"""Finds words in all of a deck's cards and in its rulebook."""

import re
from collections.abc import Iterator

from printkit.documents.rewording import Rewording, Words
from printkit.documents.writers.strings import String
from printkit.jobs.editing.deck_draft import DeckDraft

_WORDED_TABLES = ("card", "piece", "combination", "types", "terms", "values", "keywords", "symbols")
_NOT_WORDS = frozenset("id image template back size count color icon badge amount typed printkit".split())


def find_words(
    draft: DeckDraft, rewording: Rewording, sought: str, match_case: bool = False, whole_words: bool = False
) -> Iterator[Words]:
    """As they are typed. Keys, file names and settings are not searched."""
    pattern = re.escape(sought)
    pattern = rf"(?<!\w){pattern}(?!\w)" if whole_words else pattern
    compiled = re.compile(pattern, re.NOFLAG if match_case else re.IGNORECASE)
    for file in draft.text_files if sought else ():
        for string in rewording.strings(file):
            if _is_worded(string, file.suffix.lower()):
                yield from (Words(file, string, *match.span()) for match in compiled.finditer(string.text))


def _is_worded(string: String, suffix: str) -> bool:
    if suffix == ".toml":
        is_worded = string.path[0] in _WORDED_TABLES or string.path[:2] == ("deck", "components")
        return is_worded and not _NOT_WORDS.intersection(string.path[2:3])
    if not string.path:  # A key of JSON or YAML, or else a whole text.
        return not suffix.startswith((".json", ".y"))
    return str(string.path[0]).lower() not in _NOT_WORDS
