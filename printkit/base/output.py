"""Writes files whole or not at all."""

import contextlib
import errno
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from printkit.base.findings import Problem
from printkit.base.positions import Position

_HINTS = {
    errno.ENOSPC: "The disk is full. Free some space, or choose another folder with --out.",
    errno.EDQUOT: "Your share of the disk is full. Free some space, or choose another folder with --out.",
    errno.EFBIG: "The disk cannot hold so large a file. Choose another folder with --out.",
    errno.EROFS: "The disk is read-only. Choose another folder with --out.",
    errno.ENAMETOOLONG: "Choose a shorter name or folder.",
    errno.ENOTDIR: "A file stands where a folder is needed. Choose another folder with --out.",
    errno.EEXIST: "A file stands where a folder is needed. Choose another folder with --out.",
    errno.EISDIR: "A folder has that name. Move it, or choose another folder with --out.",
}
_USUAL_HINT = "Close any program that has the file open, and check that you may write to its folder."
_EARLIER = ".old"


def write_file(path: Path, data: bytes) -> None:
    write_files({path: data})


def write_files(files: Mapping[Path, bytes] | Iterable[tuple[Path, bytes]]) -> None:
    """Write all of `files` or, after a failure or an interrupt, leave every earlier file as it was.

    An iterable is consumed one file at a time, so the contents need not all be in memory.
    """
    token = os.urandom(4).hex()
    staged: list[tuple[Path, Path]] = []
    replacing: list[tuple[Path, Path]] = []
    path = Path()
    try:
        for path, data in files.items() if isinstance(files, Mapping) else files:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
            temporary = path.with_name(f".printkit-{token}-{len(staged)}.tmp")
            staged.append((path, temporary))
            temporary.write_bytes(data)
            with contextlib.suppress(FileNotFoundError):
                # Fails now, before anything is replaced, if the file is read-only or a viewer locks it.
                path.open("r+b").close()
                temporary.chmod(path.stat().st_mode & 0o777)
        for path, temporary in staged:
            if len(staged) > 1:
                replacing.append((path, temporary))
                _set_aside(path, temporary.with_suffix(_EARLIER))
            temporary.replace(path)
        replacing.clear()
    except OSError as error:
        hint = _HINTS.get(error.errno or 0, _USUAL_HINT)
        raise Problem(
            "cannot-write", f"cannot write {path}: {error.strerror}", hint, Position(path)
        ) from None
    finally:
        stranded = {temporary for path, temporary in replacing if not _put_back(path, temporary)}
        for _, temporary in staged:
            _remove(temporary)
            if temporary not in stranded:
                _remove(temporary.with_suffix(_EARLIER))


def _set_aside(path: Path, spare: Path) -> None:
    """Keep any file at `path` under a second name, until all the new files are in place."""
    # A link leaves no moment without the file. On Windows, a link to an open file could not be removed.
    if sys.platform != "win32":
        with contextlib.suppress(OSError, NotImplementedError):
            os.link(path, spare, follow_symlinks=False)
            return
    with contextlib.suppress(FileNotFoundError):
        path.replace(spare)


def _put_back(path: Path, temporary: Path) -> bool:
    """Undo a replacement, however far it got. False if the earlier file is left under its second name."""
    spare = temporary.with_suffix(_EARLIER)
    try:
        if os.path.lexists(spare):
            spare.replace(path)
        elif not temporary.exists():
            path.unlink()
    except OSError:
        return False
    return True


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


def would_overwrite(path: Path) -> Problem:
    """The refusal to raise for a file that is the user's."""
    message = f"{path} exists already, and was left as it is"
    return Problem(
        "would-overwrite", message, "Choose another place, or replace it with --force.", Position(path)
    )
