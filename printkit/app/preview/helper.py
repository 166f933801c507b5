"""A second Python that does the slow work, so that it never holds up an edit."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from printkit.base.findings import PrintkitError, Problem

Result = TypeVar("Result")
# Starting anew takes about this long, so a task that is younger is left to finish.
_SECONDS_TO_START = 2.5


class Superseded(Exception):
    """A later call has made this one needless."""


class Helper:
    def __init__(self, latest_only: bool = True) -> None:
        self._latest_only = latest_only
        self._process: subprocess.Popen[bytes] | None = None
        self._busy = threading.Lock()
        self._busy_since: float | None = None
        self._latest: object = None
        self._is_closed = False

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        turn = self._latest = object()
        if self._latest_only and (since := self._busy_since) and time.monotonic() - since > _SECONDS_TO_START:
            self._kill()
        with self._busy:
            for _ in range(2):  # It may have been killed just after its last task.
                if self._is_closed or (self._latest_only and turn is not self._latest):
                    raise Superseded
                with suppress(OSError, EOFError, pickle.UnpicklingError):
                    result, error = self._exchange(function, arguments)
                    if error:
                        raise error
                    return result  # type: ignore[no-any-return]
                self._kill()
        hint = "If the deck is very large, close other programs, or use the command line."
        raise Problem("failed", "the work stopped before it was done", hint)

    def get_ready(self) -> None:
        """Start it now, so that the first call need not wait for that."""
        if self._process is None and not self._is_closed and self._busy.acquire(blocking=False):
            try:
                self._process = self._process or _start()
            finally:
                self._busy.release()

    def close(self) -> None:
        self._is_closed = True
        self._kill()

    def _exchange(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        process = self._process = self._process or _start()
        assert process.stdin and process.stdout
        self._busy_since = time.monotonic()
        try:
            pickle.dump((function, arguments), process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        finally:
            self._busy_since = None

    def _kill(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()


def _start() -> "subprocess.Popen[bytes]":
    # -P keeps a deck's folder off the import path.
    start = f"import sys; sys.path.append(sys.argv[1]); from {__name__} import serve; serve()"
    return subprocess.Popen(
        [sys.executable, "-P", "-c", start, str(Path(__file__).parents[3])],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def serve() -> None:
    """What the helper runs. It ends with the preview, whose end closes its input."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    import gc

    import printkit.app.preview.checking  # noqa: F401 (most calls need it)

    gc.set_threshold(500_000)
    warnings.simplefilter("ignore")
    with suppress(EOFError, BrokenPipeError), os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            answers.write(pickle.dumps(_answer(function, arguments)))
            answers.flush()


def _answer(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    try:
        return function(*arguments), None
    except PrintkitError as error:
        return None, error
    except Exception as error:
        traceback.print_exc()
        return None, Problem(
            "failed", f"printkit met a fault of its own: {error!r}", "The terminal has more."
        )
