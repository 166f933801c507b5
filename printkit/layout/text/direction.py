"""The order of text that runs, in part, from right to left (UAX 9)."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff]"
)
_LEVEL = re.compile(r"Level\(\s*(\d+)")
T = TypeVar("T")


def embedding_levels(text: str) -> tuple[int, list[int]]:
    """The level of the paragraph and of each character. Odd levels run right to left."""
    from bidi.bidi import get_display_inner

    # Only python-bidi's compiled algorithm pairs brackets and knows isolates. It gives its levels only in
    # its debugging report: one for each byte of UTF-8, and then the paragraph's.
    data = text.encode("utf-8", "replace")
    report = get_display_inner(data.decode(), None, True)
    levels = list(map(int, _LEVEL.findall(report.rpartition("\n    levels: [")[2])))
    return levels[len(data)], [
        level for level, byte in zip(levels, data, strict=False) if byte & 0xC0 != 0x80
    ]


def visual_order(items: Sequence[T], level_of: Callable[[T], int]) -> list[T]:
    ordered = list(items)
    for level in range(max(map(level_of, items), default=0), 0, -1):
        start = 0
        for end in range(len(ordered) + 1):
            if end == len(ordered) or level_of(ordered[end]) < level:
                ordered[start:end] = ordered[start:end][::-1]
                start = end + 1
    return ordered
