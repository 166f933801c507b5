"""Where a line may end, by Unicode's rules (UAX 14).

ICU decides for scripts that are written without spaces. For the others a regular expression does, so that a
deck in English loads no library. It allows fewer breaks than Unicode where a game's text would read badly:
"2–4", "+1/+1" and "X-ray" stay whole, a number stays with its icon, and touching icons stay together.
"""

import re
from itertools import accumulate, pairwise

ICON = "\ufffc"
"""Stands for an icon in the text."""
_PLAIN = re.compile(f"[ -~‘’“”×−•…{ICON}]*")
_SPACED_MARK = re.compile(r" [ )\]!?:;,./]")
_JOINING_MARK = re.compile(r"[-/](?<=\w\w.)(?=[A-Za-z]{2})")
_BREAK = re.compile(
    # After spaces, but not inside brackets or French quotes, nor before a mark that closes.
    r"(?<= )(?! )(?<![(\[«] )(?![)\]!?:;,./»](?:[ .,]|$))"
    r"|(?<=\w\w[-/‐–])(?=[^\W\d_]{2})"
    r"|(?<=[^ ]—)(?=[\w“‘\"(])"
    r"|(?<=[\xad\u200b])(?! )"
)
# These are left to the first text that needs them, since compiling so wide a class is slow.
_UNSPACED = (
    "[\u0e00-\u109f\u1200-\u19ff\u2e80-\ua4cf\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef"
    "\U0001f300-\U0001faff\U00020000-\U0003ffff]"
)
_SYMBOL = "[\ufffc\U0001f300-\U0001faff]"
_AMOUNT = rf"(?:\d[x×]?|\bX|×) ?(?={_SYMBOL})|{_SYMBOL} ?(?=[-+−x×]?\d++(?![x×]? ?{_SYMBOL}))"
_MARK_IN_AMOUNT = (
    rf"\0(?:(?={ICON})(?:(?<=[\d×] \0)|(?<=\dx \0)|(?<=\bX \0))"
    rf"|(?<={ICON} \0)(?=[-+−x×]?\d++(?![x×]? ?\0?{ICON})))"
)
_LONG_ROW = f"{ICON}{{9,}}"
_ICONS_IN_A_GROUP = 5


def unbreakable_parts(text: str) -> list[str]:
    """The stretches between the places where a line may end, each with the spaces after it."""
    is_plain = text.isascii() or (_PLAIN.fullmatch(text) and ICON * 9 not in text)
    if is_plain and not ("( " in text or "[ " in text or _SPACED_MARK.search(text)):
        # The same breaks as below, found several times faster. Control characters never come this far.
        if "-" in text or "/" in text:
            text = _JOINING_MARK.sub(_with_break_mark, text)
        marked = text.replace(" ", " \0")
        parts = (re.sub(_MARK_IN_AMOUNT, "", marked) if ICON in text else marked).split("\0")
        return parts if parts[-1] else parts[:-1]
    breaks = {match.start() for match in _BREAK.finditer(text)}
    if _may_be_unspaced(text):
        breaks |= _unspaced_breaks(text)
    if max(text) >= ICON:
        breaks -= {match.end() for match in re.finditer(_AMOUNT, text)}
        for row in re.finditer(_LONG_ROW, text):
            breaks.update(range(row.start() + _ICONS_IN_A_GROUP, row.end(), _ICONS_IN_A_GROUP))
    return [text[start:end] for start, end in pairwise(sorted({0, *breaks, len(text)}))]


def _with_break_mark(match: re.Match[str]) -> str:
    return match[0] + "\0"


def _may_be_unspaced(text: str) -> bool:
    return any(not ("\u1e00" <= char < "\u2e80" or char == ICON) for char in set(text) if char >= "\u0e00")


def _unspaced_breaks(text: str) -> set[int]:
    unspaced = {match.start() for match in re.finditer(_UNSPACED, text)}
    if not unspaced:
        return set()
    from icu4py.breakers import LineBreaker

    # Strict rules keep Japanese small kana from starting a line.
    ends = accumulate(map(len, LineBreaker(_without_surrogates(text), "ja@lb=strict")))
    return {end for end in ends if end in unspaced or end - 1 in unspaced}


def _without_surrogates(text: str) -> str:
    return text.encode("utf-8", "replace").decode()
