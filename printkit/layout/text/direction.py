"""The order of text that runs, in part, from right to left."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import TypeVar

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff]")
# python-bidi drops or refuses the other classes, so each of those takes the level of its neighbours.
_KNOWN = {"L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM", "WS", "ON"}
T = TypeVar("T")


def embedding_levels(text: str) -> tuple[int, list[int]]:
    """The level of the paragraph and of each character. Odd levels run right to left."""
    from bidi import algorithm

    text = "".join(char if unicodedata.bidirectional(char) in _KNOWN else "\u0300" for char in text)
    storage = algorithm.get_empty_storage()
    base = storage["base_level"] = algorithm.get_base_level(text)
    storage["base_dir"] = "LR"[base]
    algorithm.get_embedding_levels(text, storage)
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    return base, [char["level"] for char in storage["chars"]]


def visual_order(items: Sequence[T], level_of: Callable[[T], int]) -> list[T]:
    ordered = list(items)
    for level in range(max(map(level_of, items), default=0), 0, -1):
        start = 0
        for end in range(len(ordered) + 1):
            if end == len(ordered) or level_of(ordered[end]) < level:
                ordered[start:end] = ordered[start:end][::-1]
                start = end + 1
    return ordered
