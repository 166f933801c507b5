"""Carries a change over to a text that was changed elsewhere meanwhile."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from printkit.documents.document import Splice

_MOST_CONTEXT = 40
_TELLING_LENGTH = 24
"""Lines of this many characters are taken to identify themselves, if they stand only once."""


def differences(before: str, after: str) -> list[Splice]:
    """What turns `before` into `after`, by whole lines."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    starts = list(accumulate(map(len, old), initial=0))
    return [Splice(starts[a], starts[b], "".join(new[c:d])) for a, b, c, d in _hunks(old, new)]


def carried_over(before: str, after: str, now: str) -> list[Splice] | None:
    """What turns `before` into `after`, as splices of `now`; None if the two changes meet.

    A changed passage is found by its words and those around it, never by its line number.
    """
    old, new = ((text + "\n").splitlines(keepends=True) for text in (before, after))
    starts = list(accumulate(map(len, old), initial=0))
    padded_before, padded_now = f"\0\n{before}\n\0", f"\0\n{now}\n\0"
    splices = []
    for first, last, new_first, new_last in _hunks(old, new):
        at = _find(padded_before, padded_now, starts, first, last)
        if at is None:
            return None
        splices.append(Splice(at, at + starts[last] - starts[first], "".join(new[new_first:new_last])))
    splices.sort()
    if any(one.end > other.start for one, other in pairwise(splices)):
        return None
    return [_without_added_end(splice, now) for splice in splices]


def _without_added_end(splice: Splice, text: str) -> Splice:
    """Both texts were given one more line end, so that their last lines compare like any other."""
    if splice.end <= len(text):
        return splice
    if splice.start > len(text):
        return Splice(len(text), len(text), "\n" + splice.new[:-1])
    return Splice(max(0, splice.start - (not splice.new)), len(text), splice.new[:-1])


def _hunks(old: list[str], new: list[str]) -> Iterator[tuple[int, int, int, int]]:
    from rapidfuzz.distance import Indel

    numbers: dict[str, int] = {}
    coded = [[numbers.setdefault(line, len(numbers)) for line in lines] for lines in (old, new)]
    done = new_done = 0
    for start, new_start, size in Indel.opcodes(*coded).as_matching_blocks():
        if (start, new_start) != (done, new_done):
            yield done, start, new_done, new_start
        done, new_done = start + size, new_start + size


def _find(before: str, now: str, starts: list[int], first: int, last: int) -> int | None:
    """The offset in `now` of the lines from `first` to `last`, with enough around them to be unique."""
    tries = [(width, width) for width in range(1, _MOST_CONTEXT)]
    tries += [(width, 0) for width in range(_MOST_CONTEXT)] + [(0, width) for width in range(_MOST_CONTEXT)]
    for above, below in tries:
        start = starts[first - above] + 1 if above <= first else 0
        end = starts[last + below] + 2 if last + below < len(starts) else len(before)
        passage = before[start:end]
        is_telling = (above and below) or len(passage) >= _TELLING_LENGTH
        if is_telling and _stands_once(passage, before) and _stands_once(passage, now):
            return now.index(passage) + starts[first] - start
    return None


def _stands_once(passage: str, text: str) -> bool:
    return text.find(passage) == text.rfind(passage) >= 0
