"""The difference between two texts, word by word."""

import re
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

# Chinese and Japanese have no spaces, so each of their characters stands alone.
_WORD = re.compile(
    r"[\u2e80-\u9fff]|\[[\w-]+\]|[-+]?\d+(?:[.,]\d+)*\b|(?:[^\W\u2e80-\u9fff]|['’](?=\w))+|\s+|."
)


class WordRun(NamedTuple):
    change: Literal["same", "removed", "added"]
    text: str


def word_changes(old: str, new: str) -> list[WordRun]:
    """Runs of words, which give `old` without the added ones and `new` without the removed ones."""
    before, after = _WORD.findall(old), _WORD.findall(new)
    runs: list[WordRun] = []
    removed = added = ""
    steps = Indel.opcodes(before, after).as_list()
    for number, (action, i, j, k, m) in enumerate(steps, 1):
        gone, come = "".join(before[i:j]), "".join(after[k:m])
        # A lone space between two changes belongs to them: a new phrase reads better whole.
        if action != "equal" or (gone.isspace() and (removed or added) and number < len(steps)):
            removed, added = removed + gone, added + come
        else:
            runs += [*_replacement(removed, added), WordRun("same", gone)]
            removed = added = ""
    return [run for run in (*runs, *_replacement(removed, added)) if run.text]


def _replacement(removed: str, added: str) -> list[WordRun]:
    lead = " " * (removed[:1] == added[:1] == " ")
    removed, added = removed[len(lead) :], added[len(lead) :]
    trail = " " * (removed[-1:] == added[-1:] == " ")
    middle = WordRun("removed", removed.removesuffix(trail)), WordRun("added", added.removesuffix(trail))
    return [WordRun("same", lead), *middle, WordRun("same", trail)]
