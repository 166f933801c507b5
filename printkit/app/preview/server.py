"""Serves a deck's preview on this computer alone."""

import os
import socket
import threading
from collections.abc import Callable
from pathlib import Path
from types import FrameType

import uvicorn

from printkit.app.preview.guard import OnlyThisPage
from printkit.app.preview.routes.table import make_app
from printkit.app.preview.studio import Studio
from printkit.app.preview.watch import follow
from printkit.base.findings import PrintkitError, Problem
from printkit.base.sources import ReadOptions
from printkit.deck.loading.locate import deck_files_in, find_deck

_LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(8765, 8775)


def preview_deck(
    deck: str | Path,
    *,
    port: int | None = None,
    options: ReadOptions | None = None,
    on_ready: Callable[[str], object] | None = None,
) -> None:
    """Serve the preview until interrupted. `on_ready` is given its address; port 0 is any free one.

    In a folder that has no deck, the page offers to start one.
    """
    path = _deck_in(deck, options)
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        studio = Studio(path or Path(deck), path, options or ReadOptions())
        watcher = threading.Thread(target=follow, args=[studio], daemon=True)
        watcher.start()

        class Server(uvicorn.Server):
            def handle_exit(self, sig: int, frame: FrameType | None) -> None:
                studio.close()  # or uvicorn would wait for the pages that are waiting for news
                super().handle_exit(sig, frame)

        app = OnlyThisPage(make_app(studio), port)
        config = uvicorn.Config(app, log_level="error", lifespan="off", ws="none", proxy_headers=False)
        try:
            if on_ready:
                on_ready(f"http://{_LOOPBACK}:{port}/")
            Server(config).run([listener])
        finally:
            studio.close()
            watcher.join(2)


def _deck_in(deck: str | Path, options: ReadOptions | None) -> Path | None:
    try:
        return find_deck(deck, options.sheet if options else None)
    except PrintkitError:
        if not os.path.isdir(deck) or deck_files_in(Path(deck)):
            raise
        return None


def _listen(port: int | None) -> socket.socket:
    reason = ""
    for tried in (*_USUAL_PORTS, 0) if port is None else (port,):
        # With the protocol named, asyncio sends small replies at once.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            if os.name != "nt":  # where this would let two servers share the port
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((_LOOPBACK, tried))
            listener.listen()
        except OSError as error:
            listener.close()
            reason = error.strerror or str(error)
        else:
            return listener
    raise Problem("cannot-listen", f"cannot use port {port}: {reason}", "Choose another with --port.")
