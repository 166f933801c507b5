"""Divides text into characters as a reader sees them."""

import re
import unicodedata

_JOINER = "\u200d"
INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
    "\U000e0000-\U000e0fff]"
)


def characters(text: str) -> list[str]:
    """Each letter with its accents, and each emoji with its modifiers."""
    found: list[str] = []
    for char in text:
        if found and (_extends(char) or found[-1][-1] == _JOINER or _is_flag(found[-1], char)):
            found[-1] += char
        else:
            found.append(char)
    return found


def _extends(char: str) -> bool:
    is_skin_tone = "\U0001f3fb" <= char <= "\U0001f3ff"
    return is_skin_tone or unicodedata.category(char)[0] == "M" or INVISIBLE.match(char) is not None


def _is_flag(first: str, second: str) -> bool:
    return len(first) == 1 and all("\U0001f1e6" <= char <= "\U0001f1ff" for char in (first, second))
