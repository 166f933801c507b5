"""Runs resvg in a process of its own, since an odd SVG can make it abort or run without end."""

import contextlib
import json
import sys
from typing import Any

MOST_SECONDS = 60
_MOST_BYTES = 2_000_000_000


def render(name: str, **arguments: Any) -> bytes:
    """The PNG file that resvg makes of these arguments. Raises Problem if it makes none."""
    import subprocess

    from printkit.base.findings import Problem
    from printkit.base.limits import over_limit

    hint = "Simplify its filters and patterns, or export it as PNG."
    try:
        return subprocess.run(
            [sys.executable, "-P", __file__],
            input=json.dumps(arguments).encode(),
            capture_output=True,
            timeout=MOST_SECONDS,
            check=True,
        ).stdout
    except subprocess.TimeoutExpired:
        raise over_limit(f"the picture '{name}' takes too long to draw", f"{MOST_SECONDS} s", hint) from None
    except subprocess.CalledProcessError:
        raise Problem("bad-image", f"the picture '{name}' cannot be drawn", hint) from None


def _work() -> None:
    import resvg_py

    if sys.platform != "win32":
        import resource

        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin.buffer)))


if __name__ == "__main__":
    _work()
