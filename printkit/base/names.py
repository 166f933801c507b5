"""Slugs, spelling suggestions, alphabetical order, and the wording of counts and lists."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

from printkit.base.languages import main_part

_LONGEST_SLUG = 60


def slugify(name: str) -> str:
    """Lower-case words joined by hyphens. Latin letters lose their accents; other scripts are kept."""
    text = name.casefold().replace("'", "").replace("’", "")
    if text.isascii():
        text = re.sub(r"[^a-z0-9]+", "-", text)
    else:
        text = re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", text).lower())
        text = unicodedata.normalize("NFC", text)
        text = re.sub("-+", "-", "".join(c if unicodedata.category(c)[0] in "LNM" else "-" for c in text))
    return text.strip("-")[:_LONGEST_SLUG].rstrip("-")


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a misspelling of, if any is close."""
    from rapidfuzz import distance, process

    allowed = 1 if len(word) <= 5 else 2 if len(word) <= 12 else 3
    best = process.extractOne(
        word, list(choices), scorer=distance.OSA.distance, processor=str.casefold, score_cutoff=allowed
    )
    return best[0] if best else None


def did_you_mean(word: str, choices: Iterable[str]) -> str | None:
    match = nearest(word, choices)
    return None if match is None else f"Did you mean '{match}'?"


def choice_hint(word: str, choices: Collection[str]) -> str:
    return did_you_mean(word, choices) or f"Choose {listed(list(choices), len(choices), 'or')}."


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """'1 card', '1,200 cards'."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], most: int = 5, last: str = "and") -> str:
    """'a, b and c', or 'a, b and 7 more' past `most`."""
    shown = list(items) if len(items) <= most else [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def alphabetical(words: str, language: str = "") -> tuple[str, str]:
    """A key that sorts é with e, but leaves the Nordic å, ä and ö after z."""
    folded = words.casefold()
    if main_part(language) in ("da", "et", "fi", "is", "nb", "nn", "no", "sv"):
        return folded, folded
    return re.sub("(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", folded)), folded
