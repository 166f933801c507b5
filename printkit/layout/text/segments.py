"""Where text may be divided: into characters as a reader sees them, and at line ends."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

_JOINER = "\u200d"
INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
    "\U000e0000-\U000e0fff]"
)
_WORD = re.compile(r"[^ ]+ *| +")
# Scripts written without spaces, and the marks after which a line may end without one.
# Compiling so wide a class is slow, so it is left to the first text that needs it.
_BREAKS_INSIDE = (
    "[\xad\u200b\u2e80-\ua4cf\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef"
    "\U0001f300-\U0001faff\U00020000-\U0003ffff]"
)
_verdicts: dict[tuple[str, str], bool] = {}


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


def unbreakables(text: str) -> list[str]:
    """The stretches between the places where a line may end, each with the spaces after it."""
    words: list[str] = _WORD.findall(text)
    if text.isascii():
        return words
    words = _keep_punctuation(words)
    return [part for word in words for part in _parts(word)] if re.search(_BREAKS_INSIDE, text) else words


def _keep_punctuation(words: list[str]) -> list[str]:
    """French sets a space inside its quotes and before some marks, which must not start a line."""
    kept: list[str] = []
    for word in words:
        if kept and (word.rstrip(" .,") in (":", ";", "!", "?", "»") or kept[-1] == "« "):
            kept[-1] += word
        else:
            kept.append(word)
    return kept


def _parts(word: str) -> Iterator[str]:
    part = last = ""
    for character in characters(word):
        if last and may_break_between(last, character):
            yield part
            part = ""
        part += character
        last = character
    yield part


def may_break_between(before: str, after: str) -> bool:
    if after[0] == " ":
        return False
    if before[-1] in " \xad\u200b":
        return True
    if (before + after).isascii() or not re.search(_BREAKS_INSIDE, before + after):
        return False
    # The Unicode rules are slow, and give one answer for all pairs of the same two classes.
    classes = _line_break_class(before[0]), _line_break_class(after[0])
    if classes not in _verdicts:
        from uniseg.linebreak import line_break_breakables

        _verdicts[classes] = bool(list(line_break_breakables(before[0] + after[0]))[1])
    return _verdicts[classes]


@cache
def _line_break_class(char: str) -> str:
    from uniseg.linebreak import line_break

    return f"{line_break(char)} {unicodedata.east_asian_width(char)} {unicodedata.category(char)}"
