"""Where a word may be hyphenated, by the patterns of the deck's language."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from printkit.layout.text.chunks import Chunk, split_to_fit
from printkit.scene.glyphs import Word

# Pyphen's dictionaries whose own notices offer the LGPL, the MPL or a permissive licence. It has others,
# which are under the GPL alone or name no licence; those are never opened.
_DICTIONARIES = {
    "af": "af_ZA",
    "da": "da_DK",
    "de": "de_DE",
    "el": "el_GR",
    "en": "en_US",
    **dict.fromkeys(("en-gb", "en-au", "en-ie", "en-nz"), "en_GB"),
    "es": "es",
    "et": "et_EE",
    "eu": "eu",
    "fr": "fr",
    "hr": "hr_HR",
    "hu": "hu_HU",
    "it": "it_IT",
    "lv": "lv_LV",
    "pl": "pl_PL",
    "pt": "pt_BR",
    "sl": "sl_SI",
    "sq": "sq_AL",
    "sr": "sr",
    "sv": "sv",
}
_FEWEST_LETTERS = 3
"""On each side of the hyphen."""
_RAGGED_ZONE = 2.2
"""In ems. A line that ends closer than this to its limit is left as it is."""
_MOST_IN_A_ROW = 2
_ONE_WORD = re.compile(r"([(\[\"'“‘„«¿¡]*(?:[^\W\d_]{1,3}['’])?)([^\W\d_]{6,60})(?:['’]s)?[^\w/-]*")


def dictionary_for(language: str) -> str | None:
    tag = language.replace("_", "-").lower()
    return _DICTIONARIES.get(tag) or _DICTIONARIES.get(tag.partition("-")[0])


def hyphenated_rows(chunks: Sequence[Chunk], limit: float, dictionary: str) -> list[list[Chunk]]:
    """The chunks of each line. A word is divided only where the line would otherwise end far short."""
    waiting = list(reversed(chunks))
    rows: list[list[Chunk]] = [[]]
    used, hyphens = 0.0, 0
    while waiting:
        chunk = waiting.pop()
        if used + chunk.width <= limit:
            rows[-1].append(chunk)
            used += chunk.advance
            continue
        is_too_wide = chunk.width > limit
        is_wanted = is_too_wide or (
            limit - used > _RAGGED_ZONE and hyphens < _MOST_IN_A_ROW and bool(waiting)
        )
        halves = _halves(chunk, dictionary, is_too_wide) if is_wanted else ()
        fitting = next((pair for pair in halves if used + pair[0].width <= limit), None)
        if fitting:
            rows[-1].append(fitting[0])
            waiting.append(fitting[1])
        elif rows[-1]:
            waiting.append(chunk)
        else:
            first, *rest = split_to_fit(chunk, limit)
            rows[-1].append(first)
            waiting += reversed(rest)
        rows.append([])
        used, hyphens = 0.0, hyphens + 1 if fitting else 0
    return [row for row in rows if row]


def widest_part(chunks: Sequence[Chunk], dictionary: str) -> float:
    """The narrowest line that needs no word broken against the patterns."""
    widest = 0.0
    for chunk in sorted(chunks, key=lambda chunk: -chunk.width):
        if chunk.width <= widest:
            break
        halved = (max(head.width, tail.width) for head, tail in _halves(chunk, dictionary, True))
        widest = max(widest, min(halved, default=chunk.width))
    return widest


def _halves(chunk: Chunk, dictionary: str, is_forced: bool) -> Iterator[tuple[Chunk, Chunk]]:
    """Each way to divide the chunk's first word, from the longest first half to the shortest."""
    if not chunk.atoms or chunk.hyphen:  # typed soft hyphens overrule the patterns
        return
    word, shaped = chunk.atoms[0].content, chunk.atoms[0].run.words
    if not isinstance(word, Word) or shaped is None:
        return
    typed = "".join(atom.content.text for atom in chunk.atoms if isinstance(atom.content, Word))
    for place in reversed(_hyphen_places(typed, dictionary, is_forced)):
        if place < len(word.text):
            yield shaped[word.text[:place] + "-"], shaped[word.text[place:]] + Chunk(chunk.atoms[1:])


def _hyphen_places(typed: str, dictionary: str, is_forced: bool) -> list[int]:
    """Offsets into a word with its punctuation. A capitalised word may be a name, so it is divided only if
    it `is_forced` by its length, or in German, where every noun has a capital."""
    match = _ONE_WORD.fullmatch(typed)
    if not match or not (is_forced or match[2][dictionary == "de_DE" :].islower()):
        return []
    places = _patterns(dictionary).positions(match[2])
    # A place with data also changes the spelling, as in Hungarian.
    return [match.start(2) + place for place in places if not place.data]


@cache
def _patterns(dictionary: str) -> Any:
    import pyphen

    return pyphen.Pyphen(lang=dictionary, left=_FEWEST_LETTERS, right=_FEWEST_LETTERS)
