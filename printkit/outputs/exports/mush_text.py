"""Text as a MUSH must be sent it, so that it arrives as typed and runs nothing."""

import re
import unicodedata
from functools import cache

LONGEST_LINE = 7990
"""Bytes, after escaping. TinyMUX drops the rest of a line without a word."""
_CUT_MARK = " (cut)"
_LOOSE_SPACE = re.compile(r"(?<![^ \n\t]) | (?![^ \n\t])")
_SPECIAL = re.compile(r"[\\%\[\]{}]|[^ -~]")
_ONE_CHARACTER = re.compile(r"\\.|%.|\[chr\(\d+\)\]|.")
# What chr() of TinyMUX 2.12 refuses beside controls: most combining marks, and the latest additions to
# Unicode. The tests hold this list to a real server.
_REFUSED = """
300-34e 350-36f 483-487 560 588 591-5bd 5bf 5c1-5c2 5c4-5c5 5c7 5ef 610-61a 61d 64b-65f 670 6d6-6dc 6df-6e4
6e7-6e8 6ea-6ed 711 730-74a 7eb-7f3 7fd-7ff 816-819 81b-823 825-827 829-82d 859-85b 860-89f 8b5-8ff 93c 94d
951-954 9bc 9cd 9fc-9fe a3c a4d a76 abc acd afa-aff b3c b4d-b55 bcd c04 c3c c4d-c56 c5d c77 c80 c84 cbc ccd
cdd d00 d04 d3b-d3c d4d d4f-d56 d58-d5e d76-d78 d81 dca e38-e3a e48-e4b e86 e89 e8c e8e-e93 e98 ea0 ea8-ea9
eac eb8-eba ec8-ecb f18-f19 f35 f37 f39 f71-f72 f74 f7a-f7d f80 f82-f84 f86-f87 fc6 1037 1039-103a 108d
135d-135f 170d 1714-171f 1734 17d2 17dd 180f 1878 18a9 1939-193b 1a17-1a18 1a60 1a75-1a7f 1ab0-1abd
1abf-1ace 1b34 1b44 1b4c 1b6b-1b73 1b7d-1b7e 1baa-1bab 1be6 1bf2-1bf3 1c37 1c80-1cbf 1cd0-1cd2 1cd4-1ce0
1ce2-1ce8 1ced 1cf4 1cf7-1cfa 1dc0-1dff 20bf-20dc 20e1 20e5-20f0 23fb-23ff 2b97 2bba-2bbc 2bc9 2bd2-2beb
2bf0-2bff 2c2f 2c5f 2cef-2cf1 2d7f 2de0-2dff 2e43-2e5d 302a-302f 3099-309a 312e-312f 31bb-31bf 32ff
4db6-4dbf 9fd6-9fff a66f a674-a67d a69e-a69f a6f0-a6f1 a7ae-a7af a7b8-a7f6 a806 a82c a8c4-a8c5 a8e0-a8f1
a8fe-a8ff a92b-a92d a953 a9b3 a9c0 aab0 aab2-aab4 aab7-aab8 aabe-aabf aac1 aaf6 ab66-ab6b abed fb1e fbc2
fd40-fd4f fdcf fdfe-fdff fe20-fe2f
"""


def escape(text: str) -> str:
    """`text` as one line of ASCII. Whatever `unsendable` names becomes a question mark."""
    pieces = _LOOSE_SPACE.split(unicodedata.normalize("NFC", text))
    return "%b".join(_SPECIAL.sub(lambda match: _escaped(match[0]), piece) for piece in pieces)


def unsendable(text: str) -> list[str]:
    """The characters of `text` that a MUSH cannot store, each once."""
    return [c for c in dict.fromkeys(unicodedata.normalize("NFC", text)) if _escaped(c) == "?" != c]


def shortened(line: str) -> str:
    """An escaped line, cut to fit between two characters and marked as cut."""
    room = LONGEST_LINE - len(_CUT_MARK)
    end = max(match.end() for match in _ONE_CHARACTER.finditer(line, 0, room + 20) if match.end() <= room)
    return line[:end] + _CUT_MARK


def _escaped(character: str) -> str:
    if character in "\n\t":
        return "%r" if character == "\n" else "%t"
    if " " <= character <= "~":
        return "\\" + character if character in "\\%[]{}" else character
    point = ord(character)
    if point > 0xFFFF or unicodedata.category(character)[0] == "C" or point in _refused_points():
        return "?"
    return f"[chr({point})]"


@cache
def _refused_points() -> frozenset[int]:
    ranges = (text.split("-") for text in _REFUSED.split())
    return frozenset(n for ends in ranges for n in range(int(ends[0], 16), int(ends[-1], 16) + 1))
