"""Writes files whole or not at all."""

import contextlib
import errno
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from printkit.base.findings import Problem
from printkit.base.positions import Position

_HINTS = {
    errno.ENOSPC: "The disk is full. Free some space, or choose another folder with --out.",
    errno.EROFS: "The disk is read-only. Choose another folder with --out.",
    errno.ENAMETOOLONG: "Choose a shorter name or folder.",
    errno.ENOTDIR: "A file stands where a folder is needed. Choose another folder with --out.",
    errno.EEXIST: "A file stands where a folder is needed. Choose another folder with --out.",
    errno.EISDIR: "A folder has that name. Move it, or choose another folder with --out.",
}
_USUAL_HINT = "Close any program that has the file open, and check that you may write to its folder."


def write_file(path: Path, data: bytes) -> None:
    write_files({path: data})


def write_files(files: Mapping[Path, bytes] | Iterable[tuple[Path, bytes]]) -> None:
    """Write all of `files` or, after a failure or an interrupt, leave every earlier file as it was.

    An iterable is consumed one file at a time, so the contents need not all be in memory.
    """
    token = os.urandom(4).hex()
    staged: list[tuple[Path, Path]] = []
    path = Path()
    try:
        for path, data in files.items() if isinstance(files, Mapping) else files:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
            temporary = path.with_name(f".printkit-{token}-{len(staged)}.tmp")
            staged.append((path, temporary))
            temporary.write_bytes(data)
            if path.exists():
                # Fails now, before anything is replaced, if the file is read-only or a viewer locks it.
                path.open("r+b").close()
                temporary.chmod(path.stat().st_mode & 0o777)
        for path, temporary in staged:
            temporary.replace(path)
    except OSError as error:
        hint = _HINTS.get(error.errno or 0, _USUAL_HINT)
        raise Problem(
            "cannot-write", f"cannot write {path}: {error.strerror}", hint, Position(path)
        ) from None
    finally:
        for _, temporary in staged:
            with contextlib.suppress(OSError):
                temporary.unlink()


def would_overwrite(path: Path) -> Problem:
    """The refusal to raise for a file that is the user's."""
    message = f"{path} exists already, and was left as it is"
    return Problem(
        "would-overwrite", message, "Choose another place, or replace it with --force.", Position(path)
    )
