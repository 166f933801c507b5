"""Compares with the marks of printkit 0.1.0, which hold no fingerprints of the deck's files."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from printkit.analysis.changes.inputs import digest
from printkit.base.findings import Problem
from printkit.base.units import Size

_COPYING_GAP = 0.2
"""Seconds. No build is this quick, so a marks file saved so soon after another file was copied with it."""
_LONGEST_PAUSE = 2.0


def picture_fingerprint(
    path: Path, size: Size, bleed: float, focus: tuple[float, float] | None
) -> str | None:
    """The fingerprint that 0.1.0 gave a face that is one bitmap. Its arithmetic must stay as it is."""
    from printkit.layout.art.pixels import inspect

    try:
        data = path.read_bytes()
        across, down = inspect(data, path.name)
    except (Problem, OSError):
        return None
    room_x, room_y, aspect = size.width + 2 * bleed, size.height + 2 * bleed, across / down
    width = max(room_x, room_y * aspect)
    height = width / aspect
    x, y = (
        min(0.0, max(room - length, room / 2 - length * share)) - bleed
        for room, length, share in zip((room_x, room_y), (width, height), focus or (0.5, 0.5), strict=True)
    )
    item = f"picture{hashlib.sha256(data).hexdigest()[:32]}{_numbers(x, y, width, height)}"
    if min(x, y, size.width - x - width, size.height - y - height) < -0.01:
        corners = _numbers(size.width, 0) + _numbers(*size) + _numbers(0, size.height)
        item = f"group{_numbers(1, 0, 0, 1, 0, 0, 1)}{digest(_numbers(0, 0, 1) + corners)}({item})"
    return digest(f"{_numbers(*size)}|{item}")


def _numbers(*numbers: float) -> str:
    return str([round(number * 4096) for number in numbers])


def saved_since(marks_file: Path, files: Iterable[Path]) -> set[Path]:
    """The files saved after the marks file, apart from those copied or checked out along with it."""
    times = {}
    for path in (marks_file, *files):
        with suppress(OSError):
            if path.is_file():
                times[path] = path.stat().st_mtime
    if (since := times.pop(marks_file, None)) is None:
        return set()
    earlier = [time for time in times.values() if time <= since]
    if not earlier or since - max(earlier) < _COPYING_GAP:
        for time in sorted(times.values()):
            if since < time < since + _LONGEST_PAUSE:
                since = time
    return {path for path, time in times.items() if time > since}
