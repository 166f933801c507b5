"""The machine's fonts: the last resort for characters that no other font has."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from printkit.layout.text.font_file import BOLD, REGULAR, FontFile, installed_faces

# Plain faces with a wide reach come first, so that one font serves a whole deck.
_PREFERRED = re.compile(
    r"notosans|sourcehansans|pingfang|hiragino|msyh|msjh|yugoth|meiryo|malgun|segoe|nirmala"
)
_REGIONS = {"ja": "jp", "ko": "kr", "zh": "sc", "zh-tw": "tc", "zh-hant": "tc", "zh-hk": "hk"}


def _folders() -> list[Path]:
    if (chosen := os.environ.get("PRINTKIT_FONT_DIRS")) is not None:
        return [Path(folder) for folder in chosen.split(os.pathsep) if folder]
    home = Path.home()
    if os.name == "nt":
        local = Path(os.environ.get("LOCALAPPDATA", home))
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), local / "Microsoft/Windows/Fonts"]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    shared = [Path("/usr/share/fonts"), Path("/usr/local/share/fonts")]
    return [*shared, home / ".local/share/fonts", home / ".fonts"]


def _region_of(language: str) -> str:
    """Which regional cut of a CJK font suits the language. Its tag's last known part decides."""
    main, *others = re.split("[-_]", language.lower())
    tags = [*(f"{main}-{part}" for part in reversed(others)), main]
    return next((_REGIONS[tag] for tag in tags if tag in _REGIONS), "")


class SystemFonts:
    def __init__(self, language: str) -> None:
        self._region = _region_of(language)
        self._opened: dict[tuple[Path, bool], list[FontFile]] = {}
        self._chosen: dict[bool, list[tuple[FontFile, Path]]] = {False: [], True: []}

    @cached_property
    def _files(self) -> list[Path]:
        files = (path for folder in _folders() for path in folder.rglob("*.[tToO][tT][fFcC]"))
        # macOS's LastResort "has" every character, as a box.
        usable = (path for path in files if "lastresort" not in path.name.lower())
        return sorted(usable, key=lambda path: (not _PREFERRED.match(path.name.lower()), path.name, path))

    def find(self, text: str, bold: bool) -> tuple[FontFile, Path] | None:
        """An upright font that has all of `text`, as near as can be to the weight asked for."""
        found = next((entry for entry in self._chosen[bold] if entry[0].has(text)), None)
        if found is None:
            wanted = BOLD if bold else REGULAR
            found = min(
                (entry for entry in self._all(bold) if entry[0].has(text)),
                key=lambda entry: (entry[0].is_italic, abs(entry[0].weight - wanted)),
                default=None,
            )
            if found:
                self._chosen[bold].append(found)
        return found

    def _all(self, bold: bool) -> Iterator[tuple[FontFile, Path]]:
        for path in self._files:
            if (path, bold) not in self._opened:
                self._opened[path, bold] = self._open(path, bold)
            yield from ((font, path) for font in self._opened[path, bold])

    def _open(self, path: Path, bold: bool) -> list[FontFile]:
        try:
            fonts = [FontFile(face, BOLD if bold else REGULAR) for face in installed_faces(path)]
        except Exception:  # HarfBuzz has no narrower error, and one broken font must not stop a build.
            return []
        usable = [font for font in fonts if font.has_outlines and font.may_be_embedded]
        return sorted(usable, key=lambda font: f"{self._region}-" not in font.name.lower())
