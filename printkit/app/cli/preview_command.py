"""`printkit preview`."""

import contextlib
from typing import Annotated

import typer

from printkit.app.cli import options
from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import say
from printkit.base.sources import ReadOptions

EXAMPLES = (
    "printkit preview               # the deck in this folder, or a new one",
    "printkit preview cards.xlsx",
    "printkit preview my-game --port 9000 --no-open",
)


@reads_a_deck("rules", "template", "root")
def command(
    deck: options.DeckArgument = None,
    port: Annotated[
        int | None,
        typer.Option("--port", metavar="N", min=0, max=65535, help="By default 8765, or the next free one."),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open the browser.")] = False,
    *,
    reading: ReadOptions,
) -> None:
    """Make and edit a game in the browser. It also follows every save of another editor."""
    import threading
    import webbrowser
    from pathlib import Path

    from printkit.app.preview.server import preview_deck
    from printkit.deck.loading.locate import deck_files_in, find_deck

    def announce(address: str) -> None:
        print(address, flush=True)
        say("The preview is at this address, for this computer only. Press Ctrl-C to stop it.")
        if not no_open:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    has_decks = deck_files_in(Path()) or any(Path("decks").glob("**/*.toml")) or Path("deck.toml").exists()
    source = deck or (find_deck(None, reading.sheet) if has_decks else Path())
    with contextlib.suppress(KeyboardInterrupt):
        preview_deck(source, port=port, options=reading, on_ready=announce)
