"""Runs work on another core, in a copy of this process."""

import os
import signal
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

_THREADS = Path("/proc/self/task")


def start_aside(work: Callable[[], bytes]) -> "Aside | None":
    """None where it cannot be done: only Linux copies a process cheaply and safely, if it has one thread."""
    with suppress(OSError):
        if len(list(_THREADS.iterdir())) == 1 and len(os.sched_getaffinity(0)) > 1:
            return Aside(work)
    return None


class Aside:
    """The work must be something that the caller can do itself, since any failure just gives no result."""

    def __init__(self, work: Callable[[], bytes]) -> None:
        reading, writing = os.pipe()
        self._pipe = os.fdopen(reading, "rb")
        with os.fdopen(writing, "wb") as answer:
            self._child = os.fork()
            if not self._child:
                status = 1
                try:
                    self._pipe.close()
                    answer.write(work())
                    answer.close()
                    status = 0
                finally:
                    os._exit(status)
        self._abandon = weakref.finalize(self, _abandon, self._child, self._pipe)

    def result(self) -> bytes | None:
        with self._pipe:
            data = self._pipe.read()
        self._abandon.detach()
        with suppress(ChildProcessError):
            return None if os.waitpid(self._child, 0)[1] else data
        return None


def _abandon(child: int, pipe: BinaryIO) -> None:
    pipe.close()
    with suppress(OSError):
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
