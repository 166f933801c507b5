"""Names that are safe for files and that do not collide."""

import re
from collections.abc import Iterable

from printkit.base.names import slugify

_WINDOWS_DEVICES = ("con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)))
_LONGEST = 34  # leaves room for a number within the 40 characters that Lackey is known to take


class UniqueNames:
    """Hands out each name once, whatever its letter case, numbering those that repeat."""

    def __init__(self, numbered: str, taken: Iterable[str] = ()) -> None:
        self._numbered = numbered
        self._last_number = dict.fromkeys((name.casefold() for name in taken), 1)

    def take(self, wanted: str) -> str:
        name, key = wanted, wanted.casefold()
        while name.casefold() in self._last_number:
            self._last_number[key] += 1
            name = self._numbered.format(wanted, self._last_number[key])
        self._last_number[name.casefold()] = 1
        return name


def file_stems(taken: Iterable[str] = ()) -> UniqueNames:
    """Unique names for the files of one folder."""
    return UniqueNames("{}-{}", (*_WINDOWS_DEVICES, *taken))


def plain_stem(name: str, otherwise: str) -> str:
    """A short stem of a-z, digits and hyphens, which needs no escaping in a URL."""
    return re.sub(r"[^a-z0-9]+", "-", slugify(name))[:_LONGEST].strip("-") or otherwise


def pile_title(pile: str) -> str:
    return pile[:1].upper() + pile[1:]
