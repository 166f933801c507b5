"""The words that printkit prints by itself, in the languages of assets/wording.toml."""

import re
from functools import cache

import tomli

from printkit.base.bundled.resources import ASSETS
from printkit.base.languages import main_part

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_TRADITIONAL_CHINESE = re.compile(r"zh[-_](?:tw|hk|hant)", re.IGNORECASE)


@cache
def wordings() -> dict[str, dict[str, str]]:
    """By the English, and then by language."""
    return tomli.loads((ASSETS / "wording.toml").read_text("utf-8"))


def built_in_translation(english: str, language: str) -> str | None:
    """None if these are not words of printkit's, or it does not have them in that language."""
    if english not in wordings() or _TRADITIONAL_CHINESE.match(language):
        return None
    return english if main_part(language) == "en" else wordings()[english].get(main_part(language))


def own_words(english: str, language: str, preferred: str = "", /, **values: object) -> str:
    """The words with their {placeholders} filled in. `preferred` is a translator's own version."""
    words = (
        preferred
        or (main_part(language) not in ("", "en") and built_in_translation(english, language))
        or english
    )
    return _PLACEHOLDER.sub(lambda name: str(values.get(name[1], name[0])), words)
