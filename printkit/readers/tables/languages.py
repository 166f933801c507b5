"""Finds the columns that translate another, such as Text (FR) beside Text."""

import re
from collections.abc import Collection
from typing import NamedTuple

from printkit.base.languages import known_language
from printkit.readers.tables.header import HeadedTable
from printkit.readers.tables.header_words import words_of
from printkit.readers.values import is_numeric, share

_FORMS = [
    re.compile(pattern)
    for pattern in (
        r"(?P<base>.+?) ?[(\[] ?(?P<language>[^()\[\]]+?) ?[)\]]",
        r"(?P<base>.+?)[ _.:-]+(?P<language>[a-z]{2}[-_][A-Z]{2})",
        r"(?P<base>.+)[ _.:-]+(?P<language>[^\W\d_]+)",
        r"(?P<language>[^\W\d_]+)[ _.:-]+(?P<base>.+)",
    )
]
_ALSO_WORDS = ("id", "no")


class TranslatedColumn(NamedTuple):
    column: int
    language: str


def translation_columns(table: HeadedTable, taken: Collection[int] = ()) -> dict[int, TranslatedColumn]:
    """The source is the column in `taken`, else the one that names no language, else the first."""
    groups: dict[tuple[str, ...], list[tuple[int, str]]] = {}
    for column in table.columns():
        base, language = _split(table.heading(column).removeprefix("@"))
        groups.setdefault(tuple(words_of(base)), []).append((column, language))
    found = {}
    for words, members in groups.items():
        source, own = min(members, key=lambda member: (member[0] not in taken, member[1] != ""))
        for column, language in members:
            is_other = words and language and language != own and column not in taken
            if is_other and share(table.values(column), is_numeric) < 0.5:
                found[column] = TranslatedColumn(source, language)
    return found


def _split(heading: str) -> tuple[str, str]:
    for form in _FORMS if len(heading) < 100 else ():
        found = form.fullmatch(heading)
        if (
            found
            and found["language"].lower() not in _ALSO_WORDS
            and (tag := known_language(found["language"]))
        ):
            return found["base"], tag
    return heading, ""
