"""Keeps a deck's paths inside its folder."""

import os
from pathlib import Path, PureWindowsPath

from printkit.base.findings import Problem


class Root:
    """A deck's folder, and the boundary that none of its paths may cross."""

    def __init__(self, folder: Path, boundary: Path | None = None) -> None:
        self.folder = folder
        self.boundary = Path(os.path.realpath(boundary or folder))
        self._admitted: set[Path] = set()

    def admit(self, path: Path) -> None:
        """Count one more file as inside, because the user named it or the rulebook that shows it."""
        self._admitted.add(Path(os.path.realpath(path)))

    def holds(self, path: Path) -> bool:
        """Whether `path` is inside, with symbolic links followed."""
        real = Path(os.path.realpath(path))
        return real.is_relative_to(self.boundary) or real in self._admitted

    def resolve(self, typed: str, beside: Path | None = None) -> Path:
        """The path that `typed` names, from the deck's folder or from `beside`. It need not exist."""
        hint = "Move the file into the deck's folder, or allow a wider folder with --root DIR."
        outside = Problem("outside-root", f"the path '{typed}' leads outside the deck's folder", hint)
        portable = typed.replace("\\", "/")
        # On Windows, merely resolving //host/share or /??/UNC/host/share would contact that host.
        is_remote = portable.startswith(("//", "/??/"))
        if "\0" in typed or is_remote or (os.name != "nt" and PureWindowsPath(typed).drive):
            raise outside
        path = (beside or self.folder) / portable
        if not self.holds(path):
            raise outside
        return path
