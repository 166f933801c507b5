"""Finds a picture's file from what was typed, or from a card's name."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath

from printkit.base.files.root import Root
from printkit.base.findings import Problem
from printkit.base.names import slugify
from printkit.base.pictures.pdf_pages import split_page
from printkit.base.sources import IMAGE_SUFFIXES

USUAL_FOLDERS = ("art", "artwork", "images", "img", "pictures")
_DEEPEST = 3
_LONGEST_TAIL = 8
_WEB_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_ABSOLUTE = re.compile(r"/|[a-z]:/", re.IGNORECASE)


def is_web_address(typed: str) -> bool:
    return bool(_WEB_ADDRESS.match(typed))


def is_absolute(typed: str) -> bool:
    return bool(_ABSOLUTE.match(typed.strip().replace("\\", "/")))


def _folded(name: str) -> str:
    # macOS stores accents apart from their letters.
    return unicodedata.normalize("NFC", name).casefold().strip()


def _stem(name: str) -> str:
    stem, dot, suffix = name.rpartition(".")
    return stem if dot + suffix.lower() in IMAGE_SUFFIXES else name


def _loose(name: str) -> str:
    """A name without what file names usually change. Signs that tell cards apart, as in +1 and -1, stay."""
    signs = re.findall(r"[+♠♥♦♣]|(?<!\w)-(?=\d)", name)
    letters = "".join(map(slugify, re.split(r"[\s_-]+", name))).replace("-", "")
    return letters and "".join(signs) + letters + ":" + ",".join(re.findall(r"\d+", name))


class _Folder:
    """One folder's entries, read once."""

    def __init__(self, path: Path) -> None:
        self.folders: dict[str, list[Path]] = {}
        self._files: tuple[dict[str, list[Path]], ...] = ({}, {}, {}, {})
        try:
            entries = sorted(os.scandir(path), key=_preference)
        except (OSError, ValueError):
            entries = []
        for entry in entries:
            if entry.name.startswith("."):
                continue
            if os.path.isdir(entry):
                self.folders.setdefault(_folded(entry.name), []).append(path / entry.name)
            elif _stem(entry.name) != entry.name:
                for files, key in zip(self._files, _keys(entry.name), strict=True):
                    files.setdefault(key, []).append(path / entry.name)

    @property
    def names(self) -> list[str]:
        return list(self._files[0])

    def matches(self, closeness: int, key: str) -> list[Path]:
        return self._files[closeness].get(key, []) if key else []


def _preference(entry: "os.DirEntry[str]") -> tuple[int, str]:
    suffix = PurePosixPath(entry.name).suffix.lower()
    return IMAGE_SUFFIXES.index(suffix) if suffix in IMAGE_SUFFIXES else len(IMAGE_SUFFIXES), entry.name


def _keys(name: str) -> tuple[str, ...]:
    """What a file's name is compared by, from the strictest to the most forgiving."""
    return name, _folded(name), _folded(_stem(name)), _loose(_stem(name))


class ArtFinder:
    """Each search gives the files that fit equally well, the preferred one first."""

    def __init__(
        self, root: Root, art: str, images: Iterable[str] = (), base: "ArtFinder | None" = None
    ) -> None:
        """`images` are the paths that the deck's cards name. A bare name is sought in their folders too."""
        self._root, self._art, self._images = root, art or USUAL_FOLDERS[0], images
        self._base = base
        """That of the deck which this one extends, for what is not found here."""
        self._listings: dict[Path, _Folder] = {}
        if art:
            root.resolve(art)
        names = [art] if art else USUAL_FOLDERS
        self.art_folders = [found for name in names for found in self._descend(root.folder, _parts(name))]
        everywhere = (below for folder in self.art_folders for below in self._tree(folder, _DEEPEST))
        searched = dict.fromkeys([*everywhere, *([] if art else [root.folder])])
        self._with_pictures = [folder for folder in searched if self._listing(folder).names]

    def by_name(self, *names: str) -> list[Path]:
        for name in names if self._with_pictures else ():
            if found := self._best(self._with_pictures, name):
                return found
        return self._base.by_name(*names) if self._base else []

    def by_path(self, typed: str) -> list[Path]:
        """Raises Problem for a path that leads outside the root."""
        typed = split_page(typed)[0]
        return self._by_path(typed) or (self._base.by_path(typed) if self._base else [])

    def _by_path(self, typed: str) -> list[Path]:
        *folders, name = _parts(typed) or [""]
        if is_web_address(typed):
            return self.by_name(name.partition("?")[0])
        try:
            exact = self._root.resolve(typed.strip())
        except Problem as problem:
            # A path from the machine that the list was typed on, whose file came along with the list.
            if not is_absolute(typed):
                raise
            tails = (folders[start:] for start in range(max(0, len(folders) - _LONGEST_TAIL), len(folders)))
            found = next(filter(None, (self._best(self._places(tail), name) for tail in tails)), [])
            if found := found or self._by_bare_name(name):
                return found
            hint = f"Copy {name} into the folder '{self._art}', where it will be found by its name."
            raise Problem(problem.code, problem.message, hint) from None
        if os.path.isfile(exact):
            return [exact]
        return self._best(self._places(folders), name) or ([] if folders else self._by_bare_name(name))

    def _by_bare_name(self, name: str) -> list[Path]:
        return self._best(self._with_pictures, name) or self._best(
            [*self._named_folders, self._root.folder], name
        )

    @cached_property
    def _named_folders(self) -> list[Path]:
        relative = (typed for typed in self._images if not is_absolute(typed) and not is_web_address(typed))
        named = dict.fromkeys(tuple(_parts(typed)[:-1]) for typed in relative)
        return list(dict.fromkeys(place for folders in named for place in self._places(list(folders))))

    def _places(self, folders: list[str]) -> list[Path]:
        if any(":" in folder for folder in folders):  # a drive
            return []
        starts = [*self.art_folders, self._root.folder]
        return [found for start in starts for found in self._descend(start, folders)]

    def pictures(self) -> list[Path]:
        """Every file that a card could find by its name."""
        return [folder / name for folder in self._with_pictures for name in self._listing(folder).names]

    def file_names(self) -> list[str]:
        return [
            name
            for folder in (*self._with_pictures, *self._named_folders)
            for name in self._listing(folder).names
        ]

    def _best(self, folders: list[Path], name: str) -> list[Path]:
        for closeness, key in enumerate(_keys(name)):
            found = [path for folder in folders for path in self._listing(folder).matches(closeness, key)]
            if found:
                return list(dict.fromkeys(found))
        return []

    def _listing(self, folder: Path) -> _Folder:
        if folder not in self._listings:
            self._listings[folder] = _Folder(folder)
        return self._listings[folder]

    def _descend(self, start: Path, parts: list[str]) -> list[Path]:
        """The folders inside the root that `parts` lead to from `start`, in any letter case."""
        places = [start]
        for part in parts:
            below: list[Path] = []
            for place in places:
                same = self._listing(place).folders.get(_folded(part), [])
                exact = place / part
                below += [exact] if exact in same or (not same and os.path.isdir(exact)) else same
            places = [place for place in below if self._root.holds(place)]
        return places

    def _tree(self, folder: Path, depth: int) -> Iterator[Path]:
        yield folder
        for same in self._listing(folder).folders.values() if depth else ():
            for below in same:
                if not below.is_symlink():
                    yield from self._tree(below, depth - 1)


def _parts(typed: str) -> list[str]:
    return [part for part in typed.strip().replace("\\", "/").split("/") if part not in ("", ".")]
