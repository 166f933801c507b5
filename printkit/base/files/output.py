"""Writes files whole or not at all."""

import contextlib
import errno
import os
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, BinaryIO

from printkit.base.files.locks import locked
from printkit.base.findings import Problem
from printkit.base.positions import Position

Contents = bytes | IO[bytes]
_BLOCK = 1 << 20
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
_TEMPORARY = re.compile(r"(\.printkit-[0-9a-f]{8,12})(?:-\d+\.(?:tmp|old)|\.lock)")
_PATIENCE = 5.0
_LONGEST_JOURNAL = 50_000_000
# The cache writes thousands of files into one folder, one at a time, and cannot list it for each.
_FILES_IN_A_LARGE_FOLDER = 300
_large_folders: set[Path] = set()


def write_file(path: Path, data: bytes) -> None:
    write_files({path: data})


def write_files(files: Mapping[Path, Contents] | Iterable[tuple[Path, Contents]]) -> None:
    """Write all of `files` or, after a failure or an interrupt, leave every earlier file as it was.

    An iterable is consumed one file at a time, so the contents need not all be in memory.
    """
    token = os.urandom(4).hex()
    staged: list[tuple[Path, Path]] = []
    replacing: list[tuple[Path, Path]] = []
    path = Path()
    locks = contextlib.ExitStack()
    journals: dict[Path, BinaryIO] = {}
    runs: dict[Path, str] = {}
    try:
        for path, data in files.items() if isinstance(files, Mapping) else files:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
            if path.parent not in journals:
                _clear_leftovers(path.parent)
                # The folder's number keeps two spellings of one folder from waiting for each other.
                run = f".printkit-{token}{len(journals):x}"
                journals[path.parent] = locks.enter_context(locked(path.with_name(f"{run}.lock"), _PATIENCE))
                runs[path.parent] = run
            temporary = path.with_name(f"{runs[path.parent]}-{len(staged)}.tmp")
            journals[path.parent].write(os.fsencode(f"{temporary.stem}/{path.name}\0"))
            staged.append((path, temporary))
            _fill(temporary, data)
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
        raise cannot_write(path, error) from None
    finally:
        stranded = {temporary for path, temporary in replacing if not _put_back(path, temporary)}
        for _, temporary in staged:
            _remove(temporary)
            if temporary not in stranded:
                _remove(temporary.with_suffix(_EARLIER))
        locks.close()


def _fill(path: Path, data: Contents) -> None:
    with path.open("wb") as file:
        file.writelines([data] if isinstance(data, bytes) else iter(lambda: data.read(_BLOCK), b""))


def _clear_leftovers(folder: Path) -> None:
    """Remove the temporary files of killed runs. A live run holds its lock file, which lists its files."""
    if folder in _large_folders:
        return
    leftovers: dict[str, list[Path]] = {}
    with contextlib.suppress(OSError):
        names = [path.name for path in folder.iterdir()]
        if len(names) > _FILES_IN_A_LARGE_FOLDER:
            _large_folders.add(folder)
        for match in filter(None, map(_TEMPORARY.fullmatch, names)):
            leftovers.setdefault(match[1], []).append(folder / match[0])
    for run, paths in leftovers.items():
        with contextlib.suppress(OSError), locked(folder / f"{run}.lock") as journal:
            entries = os.fsdecode(journal.read(_LONGEST_JOURNAL)).split("\0")
            targets = {stem: name for stem, _, name in (entry.partition("/") for entry in entries)}
            for path in paths:
                name = targets.get(path.stem, "") if path.suffix == _EARLIER else ""
                # The run was killed between moving the earlier file aside and putting the new one there.
                if name and name == Path(name).name and not os.path.lexists(folder / name):
                    path.replace(folder / name)
                elif path.suffix != ".lock":
                    _remove(path)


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


def cannot_write(path: Path, error: OSError) -> Problem:
    hint = _HINTS.get(error.errno or 0, _USUAL_HINT)
    return Problem("cannot-write", f"cannot write {path}: {error.strerror}", hint, Position(path))


def would_overwrite(path: Path) -> Problem:
    """The refusal to raise for a file that is the user's."""
    message = f"{path} exists already, and was left as it is"
    return Problem(
        "would-overwrite", message, "Choose another place, or replace it with --force.", Position(path)
    )
