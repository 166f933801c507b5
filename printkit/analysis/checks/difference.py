"""Where two nearly equal texts part."""

from collections.abc import Sequence


def _shared(ours: Sequence[str], theirs: Sequence[str]) -> int:
    pairs = zip(ours, theirs, strict=False)
    return next((at for at, (one, other) in enumerate(pairs) if one != other), min(len(ours), len(theirs)))


def first_difference(one: str, other: str) -> tuple[str, str]:
    """The words of each that differ, with a neighbour where one of them merely lacks words."""
    ours, theirs = one.split(), other.split()
    head = _shared(ours, theirs)
    tail = _shared(ours[head:][::-1], theirs[head:][::-1])
    if head + tail == min(len(ours), len(theirs)):
        head, tail = (head, tail - 1) if tail else (max(head - 1, 0), tail)
    return " ".join(ours[head : len(ours) - tail]), " ".join(theirs[head : len(theirs) - tail])
