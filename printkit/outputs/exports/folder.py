"""Replaces an earlier export with a new one, and leaves the user's files in the same folder alone.

A record in the folder holds a hash of each file that printkit wrote. A file counts as ours only while it
still has that hash, so one that the user has edited is theirs.
"""

import contextlib
import hashlib
import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from printkit.base.files.archive import Archive
from printkit.base.files.output import would_overwrite, write_files
from printkit.base.files.root import Root
from printkit.base.files.textfile import read_bytes
from printkit.base.findings import Findings, PrintkitError, Problem
from printkit.base.positions import Position

RECORD = ".printkit-export.json"
Files = Iterable[tuple[str, bytes]]


def replace_export(folder: Path, files: Files, findings: Findings, force: bool) -> list[Path]:
    """Write `files`, all or none, then remove those of ours that are no longer among them."""
    earlier = _read_record(folder)
    # On Windows and macOS, a name that has changed only in its letter case is still the same file.
    earlier_in_any_case = {name.casefold(): digest for name, digest in earlier.items()}
    written: dict[str, str] = {}

    def checked() -> Iterator[tuple[Path, bytes]]:
        for name, data in files:
            path = folder / name
            written[name] = hashlib.sha256(data).hexdigest()
            ours = (written[name], earlier_in_any_case.get(name.casefold(), ""))
            if not force and os.path.lexists(path) and _hash(path) not in ours:
                findings.problem(would_overwrite(path))
            yield path, data
        findings.raise_errors()
        yield folder / RECORD, json.dumps(written, indent=1).encode()

    try:
        write_files(checked())
    except Problem as problem:
        raise PrintkitError([*findings, *problem.findings]) from None
    finally:
        _remove_empty_folders(folder, written)
    paths = {name.casefold(): folder / name for name in written}
    stale = {n: digest for n, digest in earlier.items() if not _same(folder / n, paths.get(n.casefold()))}
    _remove_stale(folder, stale, findings)
    return list(paths.values())


def with_archive(files: Files, archive_name: str) -> Iterator[tuple[str, bytes]]:
    """`files`, and after them a zip of them all."""
    with tempfile.TemporaryFile() as spool:
        with Archive(spool) as archive:
            for name, data in files:
                archive.add(name, data)
                yield name, data
        spool.seek(0)
        yield archive_name, spool.read()


def _read_record(folder: Path) -> dict[str, str]:
    """The earlier export's files. A damaged record claims none, and no record claims one outside."""
    try:
        record = json.loads(read_bytes(folder / RECORD))
    except (Problem, ValueError, RecursionError):
        return {}
    root, inside = Root(folder), {}
    for name, digest in record.items() if isinstance(record, dict) else ():
        with contextlib.suppress(Problem, ValueError):
            root.resolve(name)
            inside[name] = str(digest)
    return inside


def _same(old: Path, new: Path | None) -> bool:
    return new is not None and old.exists() and old.samefile(new)


def _hash(path: Path) -> str | None:
    if path.is_symlink() or not path.is_file():
        return None
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def _remove_stale(folder: Path, stale: dict[str, str], findings: Findings) -> None:
    for name, digest in stale.items():
        path = folder / name
        if _hash(path) == digest:
            with contextlib.suppress(OSError):
                path.unlink()
        if os.path.lexists(path):
            message = f"{name} is no longer part of the export, but was edited or is in use, so it was kept"
            findings.warning("stale-file", message, Position(path), "Delete it if you do not need it.")
    _remove_empty_folders(folder, stale)


def _remove_empty_folders(folder: Path, names: Iterable[str]) -> None:
    for parent in sorted({parent for name in names for parent in Path(name).parents}, reverse=True):
        with contextlib.suppress(OSError):
            (folder / parent).rmdir()
