"""Takes a list's pictures and templates along, where its deck file is written in another folder."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from printkit.base.findings import Problem
from printkit.base.pictures.pdf_pages import split_page
from printkit.deck.model import Deck
from printkit.layout.art.finder import ArtFinder


def move_paths(deck: Deck, tables: Iterable[dict[str, Any]], folder: Path) -> dict[Path, Path]:
    """Point the paths in `tables` at `folder`. Gives the files to copy there, each with its source."""
    mover = _Mover(deck, folder)
    for table in tables:
        for key in ("image", "back", "template"):
            if moved := mover.move(table.get(key, "")):
                table[key] = moved
    for card in deck.cards:
        for found in () if card.image else mover.finder.by_name(card.name, card.id)[:1]:
            mover.place(found)
    return mover.copies


class _Mover:
    def __init__(self, deck: Deck, folder: Path) -> None:
        self.deck, self.folder = deck, folder
        self.finder = ArtFinder(deck.root, deck.art, [card.image for card in deck.cards])
        self.copies: dict[Path, Path] = {}

    def move(self, typed: str) -> str | None:
        try:
            found = self.finder.by_path(typed) if typed and not typed.startswith("icon:") else []
        except Problem:
            return None  # `build` reports a path that leads outside
        moved, page = self.place(found[0]) if found else None, split_page(typed)[1]
        return f"{moved}#page={page}" if moved and page else moved

    def place(self, source: Path) -> str | None:
        """The file's path from the new folder."""
        if not self.deck.root.holds(source):
            return None
        if there := _below(source, self.folder):
            return there.as_posix()
        relative = _below(source, self.deck.root.folder) or Path("art", source.name)
        while self.copies.setdefault(self.folder / relative, source) != source:
            relative = relative.with_stem(f"{relative.stem}_")
        return relative.as_posix()


def _below(path: Path, folder: Path) -> Path | None:
    whole, top = Path(os.path.abspath(path)), os.path.abspath(folder)
    return whole.relative_to(top) if whole.is_relative_to(top) else None
