"""Spreads work that releases Python's lock, such as decoding pictures, over the cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_MOST_THREADS = 4  # each may hold one decoded photograph
_Given = TypeVar("_Given")
_Result = TypeVar("_Result")


def map_in_threads(work: Callable[[_Given], _Result], items: Iterable[_Given]) -> Iterator[_Result]:
    """The results in order. Only a few items and results are in memory at once."""
    from concurrent.futures import Future, ThreadPoolExecutor

    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    waiting: deque[Future[_Result]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > 2 * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
