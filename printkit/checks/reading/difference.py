"""Where two nearly equal texts part."""

from os.path import commonprefix


def first_difference(one: str, other: str) -> tuple[str, str]:
    """The words of each that differ, with a neighbour where one of them merely lacks words."""
    ours, theirs = one.split(), other.split()
    head = len(commonprefix([ours, theirs]))
    tail = len(commonprefix([ours[head:][::-1], theirs[head:][::-1]]))
    if head + tail == min(len(ours), len(theirs)):
        head, tail = (head, tail - 1) if tail else (max(head - 1, 0), tail)
    return " ".join(ours[head : len(ours) - tail]), " ".join(theirs[head : len(theirs) - tail])
