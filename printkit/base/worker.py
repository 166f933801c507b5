"""Shares a list of tasks with a second process, on every system.

The caller takes the tasks from first to last and the worker from last to first, so they meet wherever their
speeds lead them. The caller must be able to do each task itself: a worker that fails gives no results.
"""

import os
import pickle
import signal
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Generic, TypeVar

Result = TypeVar("Result")
_THREADS = Path("/proc/self/task")
_LENGTH_BYTES = 8


class GiveUp(Exception):
    """A task raises this to end the worker, where going on would not help the caller."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """Only Linux copies a process cheaply and safely, and only a process that has one thread."""
    with suppress(OSError):
        return sys.platform == "linux" and len(list(_THREADS.iterdir())) == 1
    return False


class Worker(Generic[Result]):
    """Runs `task` for the numbers below `count`.

    Where the process cannot be copied, a new Python is started if `is_worth_spawning`. That takes some tenths
    of a second, and needs a task that can be pickled.
    """

    def __init__(self, task: Callable[[int], Result], count: int, *, is_worth_spawning: bool) -> None:
        self._results: dict[int, bytes] = {}
        self._reader: threading.Thread | None = None
        self.stop: Callable[[], object] = lambda: None
        """Ends the worker. The results that have arrived can still be taken."""
        if not count or core_count() < 2:
            return
        with suppress(OSError, pickle.PicklingError, TypeError, AttributeError, RecursionError):
            if can_fork():
                self._listen(count, *_fork(task, count))
            elif is_worth_spawning and sys.executable and not getattr(sys, "frozen", False):
                self._listen(count, *_spawn(task, count))

    def take(self, number: int, *, wait: bool = False) -> Result | None:
        """The task's result, or None if the caller must do it. Unless told to `wait`, it returns at once."""
        if wait and self._reader:
            self._reader.join()
        packed = self._results.pop(number, None)
        if packed is None:
            return None
        self.stop()  # Whatever the worker still does, the caller has done already.
        result: Result = pickle.loads(packed)
        return result

    def _listen(self, count: int, connect: Callable[[], IO[bytes]], kill: Callable[[], None]) -> None:
        self._reader = threading.Thread(target=_receive, args=(connect, count, self._results), daemon=True)
        self._reader.start()
        self.stop = weakref.finalize(self, _end, kill, self._reader)


def _end(kill: Callable[[], None], reader: threading.Thread) -> None:
    with suppress(OSError):
        kill()
    if reader is not threading.current_thread():
        reader.join()


def _receive(connect: Callable[[], IO[bytes]], count: int, results: dict[int, bytes]) -> None:
    with suppress(OSError), connect() as pipe:
        for number in reversed(range(count)):
            length = int.from_bytes(pipe.read(_LENGTH_BYTES))
            packed = pipe.read(length)
            if not packed or len(packed) < length:
                return
            results[number] = packed


def _serve(task: Callable[[int], object], count: int, pipe: IO[bytes]) -> None:
    for number in reversed(range(count)):
        packed = pickle.dumps(task(number), pickle.HIGHEST_PROTOCOL)
        pipe.write(len(packed).to_bytes(_LENGTH_BYTES) + packed)
        pipe.flush()


def _fork(task: Callable[[int], object], count: int) -> tuple[Callable[[], IO[bytes]], Callable[[], None]]:
    reading, writing = os.pipe()
    with os.fdopen(writing, "wb") as pipe:
        child = os.fork()
        if not child:
            try:
                os.close(reading)
                _serve(task, count, pipe)
            finally:
                os._exit(0)

    def kill() -> None:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)

    return lambda: os.fdopen(reading, "rb"), kill


def _spawn(task: Callable[[int], object], count: int) -> tuple[Callable[[], IO[bytes]], Callable[[], None]]:
    import subprocess

    order = pickle.dumps((task, count), pickle.HIGHEST_PROTOCOL)
    # Unlike multiprocessing, this does not import the caller's main module again, which may have no guard.
    # -P keeps a deck's folder off the import path.
    start = f"import sys; sys.path.append(sys.argv[1]); from {__name__} import main; main()"
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", start, str(Path(__file__).parents[2])],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )

    def connect() -> IO[bytes]:
        assert process.stdin and process.stdout
        with suppress(OSError), process.stdin:
            process.stdin.write(order)
        return process.stdout

    def kill() -> None:
        process.kill()
        process.wait()

    return connect, kill


def main() -> None:
    """What a spawned worker runs."""
    import gc

    gc.set_threshold(500_000)
    task, count = pickle.load(sys.stdin.buffer)
    _serve(task, count, sys.stdout.buffer)
