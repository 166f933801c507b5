"""Locks between runs of printkit. The system lifts one when its holder ends, even if it is killed."""

import contextlib
import errno
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

_PAUSE = 0.02
_BUSY = (errno.EAGAIN, errno.EACCES, errno.EDEADLK)
_LONGEST_DELETION = 1.0


@contextlib.contextmanager
def locked(path: Path, patience: float = 0.0) -> Iterator[BinaryIO]:
    """Hold the lock file `path`, and remove it afterwards.

    Raises TimeoutError if another run still holds it after `patience` seconds.
    """
    start = time.monotonic()
    while True:
        try:
            if file := _take(path):
                break
        except PermissionError:
            # Windows refuses to open a file while its last holder deletes it.
            if sys.platform != "win32" or time.monotonic() - start > _LONGEST_DELETION:
                raise
        if time.monotonic() - start >= patience:
            raise TimeoutError(errno.EBUSY, "another run of printkit is using it", str(path))
        time.sleep(_PAUSE)
    try:
        yield file
    finally:
        # Windows cannot delete an open file. Elsewhere it must go while it is still locked.
        if sys.platform == "win32":
            file.close()
        with contextlib.suppress(OSError):
            path.unlink()
        file.close()


def _take(path: Path) -> BinaryIO | None:
    flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)
    file = os.fdopen(os.open(path, flags, 0o666), "r+b", buffering=0)
    # The last holder may have removed the file between the opening and the locking.
    with contextlib.suppress(FileNotFoundError):
        if _lock(file.fileno()) and os.path.samestat(os.fstat(file.fileno()), path.stat()):
            return file
    file.close()
    return None


def _lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # On a network drive that has no locks, the work goes on without one.
        return error.errno not in _BUSY
    return True
