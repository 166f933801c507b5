"""Reloads a studio when a file that its deck may use is saved."""

import os
from pathlib import Path

import watchfiles

from printkit.app.preview.studio import Studio

_MOST_FOLDERS = 200
_DEEPEST = 3
_SKIPPED_FOLDERS = ("output", "node_modules", "__pycache__")
_SCRATCH_ENDINGS = (".pdf", ".tmp", ".swp", ".swx", ".log", "~", "#")
_QUIET_MILLISECONDS = 10


def follow(studio: Studio) -> None:
    """Runs until the studio closes.

    Folders are watched, not files: many editors save by renaming, and art may not be there yet.
    """
    while not studio.closed.is_set():
        folders = _folders(studio)
        if not folders:
            studio.closed.wait(1)
            continue
        batches = watchfiles.watch(
            *folders,
            watch_filter=lambda change, name: _matters(Path(name), studio),
            recursive=False,
            step=_QUIET_MILLISECONDS,
            debounce=200,
            rust_timeout=1000,
            yield_on_timeout=True,
            stop_event=studio.closed,
            ignore_permission_denied=True,
            raise_interrupt=False,
        )
        try:
            for index, changes in enumerate(batches):
                # The first reload covers whatever was saved while the watch was being set up.
                if index == 0 or not studio.has_seen(Path(name) for _, name in changes):
                    studio.reload()
                if _folders(studio) != folders:
                    break
        except OSError:
            studio.closed.wait(0.2)  # A folder went away meanwhile.


def _matters(path: Path, studio: Studio) -> bool:
    is_scratch = path.name.startswith((".", "~$")) or path.name.lower().endswith(_SCRATCH_ENDINGS)
    return not (is_scratch or path.name in _SKIPPED_FOLDERS) or path.name in {f.name for f in studio.files}


def _folders(studio: Studio) -> set[Path]:
    """Those of the files in use, and the nearest below the deck: it may lie in a home folder."""
    level = [studio.folder.resolve()]
    found = list(level)
    for _ in range(_DEEPEST):
        level = [inner for folder in level for inner in _subfolders(folder)][: _MOST_FOLDERS - len(found)]
        found += level
    parents = {file.parent for file in studio.files} | {
        f.resolve().parent for f in studio.files if f.is_symlink()
    }
    return {folder.resolve() for folder in (*found, *parents) if folder.is_dir()}


def _subfolders(folder: Path) -> list[Path]:
    try:
        names = [entry.name for entry in os.scandir(folder) if entry.is_dir(follow_symlinks=False)]
    except OSError:
        return []
    return [folder / name for name in sorted(names) if name[0] != "." and name not in _SKIPPED_FOLDERS]
