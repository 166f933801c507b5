"""Fetches a deck's folder as it was at a git revision."""

import contextlib
import hashlib
import os
import re
import subprocess
from pathlib import Path, PurePosixPath

from printkit.base.files.root import Root
from printkit.base.findings import Problem
from printkit.base.limits import MAX_UNPACKED_BYTES, MEGABYTE, over_limit

# Only plumbing is used, which runs no filter or hook that the repository names, and fetches nothing.
_OPTIONS = ("-c", "core.fsmonitor=false", "-c", "protocol.allow=never")
_SYMLINK = b"120000"
_NEVER_READ = (".pdf", ".zip", ".psd", ".xcf", ".kra", ".ai", ".blend", ".mp4", ".mov")
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\s+oid sha256:([0-9a-f]{64})")


def check_out(revision: str, folder: Path, into: Path) -> None:
    """Write what `folder` held at `revision` into the new folder `into`."""
    if not revision or revision.startswith("-") or "\0" in revision:
        raise _no_revision(revision)
    if _git(folder, "rev-parse", "--git-dir").returncode:
        hint = "Without git, remember a printing with `printkit build --mark NAME`, and use mark:NAME."
        raise Problem("no-revision", f"{folder} is not in a git repository that can be read", hint)
    commit = _git(folder, "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
    if commit.returncode:
        raise _no_revision(revision)
    files = _files(folder, commit.stdout.decode().strip())
    blobs = _git(folder, "cat-file", "--batch", given=b"".join(blob + b"\n" for _, blob, _ in files)).stdout
    into.mkdir(parents=True)
    root, at = Root(into), 0
    for mode, _, name in files:
        start = blobs.find(b"\n", at) + 1
        header = blobs[at:start].split()
        if len(header) != 3:
            hint = "Fetch that revision in full, and try again."
            raise Problem("no-revision", f"git does not have {name} as it was at '{revision}'", hint)
        at = start + int(header[2]) + 1
        path = root.resolve(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if mode == _SYMLINK:
            with contextlib.suppress(OSError):
                path.symlink_to(os.fsdecode(blobs[start : at - 1]))
        else:
            path.write_bytes(_content(blobs[start : at - 1], folder, name))


def _no_revision(revision: str) -> Problem:
    hint = "Name a commit, a tag or a branch, such as git:HEAD or git:v1."
    return Problem("no-revision", f"git has no revision '{revision}'", hint)


def _files(folder: Path, commit: str) -> list[tuple[bytes, bytes, str]]:
    """The mode, object and name of each file under `folder`, with links last."""
    files = []
    total = 0
    for entry in filter(None, _git(folder, "ls-tree", "-r", "-l", "-z", commit).stdout.split(b"\0")):
        about, _, name = entry.partition(b"\t")
        mode, kind, blob, size = about.split()
        if kind == b"blob" and PurePosixPath(os.fsdecode(name)).suffix.lower() not in _NEVER_READ:
            files.append((mode, blob, os.fsdecode(name)))
            total += int(size) if size.isdigit() else 0
    if total > MAX_UNPACKED_BYTES:
        what = f"{folder} held {total // MEGABYTE:,} MB at that revision"
        raise over_limit(what, f"{MAX_UNPACKED_BYTES // MEGABYTE} MB", "Use marks, which need no old files.")
    return sorted(files, key=lambda file: file[0] == _SYMLINK)


def _content(blob: bytes, folder: Path, name: str) -> bytes:
    """A blob; for a Git LFS pointer, the present file if that is the one it points to."""
    if pointer := _LFS_POINTER.match(blob):
        with contextlib.suppress(OSError, Problem):
            present = Root(folder).resolve(name).read_bytes()
            if hashlib.sha256(present).hexdigest() == pointer[1].decode():
                return present
    return blob


def _git(folder: Path, *arguments: str, given: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
    environment = {
        **os.environ,
        "GIT_NO_LAZY_FETCH": "1",
        "GIT_ALLOW_PROTOCOL": "",
        "GIT_TERMINAL_PROMPT": "0",
    }
    command = [_program(), *_OPTIONS, "-C", str(folder), *arguments]
    return subprocess.run(command, input=given, capture_output=True, env=environment)


def _program() -> str:
    """Git's whole path. Windows would look first in the current folder, which may be a stranger's deck."""
    for folder in os.get_exec_path():
        path = Path(folder.strip('"'), "git.exe" if os.name == "nt" else "git")
        if path.is_absolute() and os.access(path, os.X_OK) and path.is_file():
            return str(path)
    hint = "Install it, or remember a printing with `printkit build --mark NAME` and use mark:NAME."
    raise Problem("no-revision", "git is not installed", hint)
