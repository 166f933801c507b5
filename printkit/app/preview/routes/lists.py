"""What a game can be started from, and how the columns of a card list are read."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from printkit.app.preview.actions.start import list_named, lists_in
from printkit.app.preview.routes.faces import Faces
from printkit.app.preview.routes.page import Given
from printkit.app.preview.snapshot import Snapshot
from printkit.app.preview.studio import Studio
from printkit.base.bundled.resources import DECKS, bundled_games
from printkit.base.files.textfile import read_bytes
from printkit.base.findings import Findings, PrintkitError
from printkit.base.sources import ALL_SHEETS, ReadOptions
from printkit.deck.loading.load import read_deck
from printkit.deck.loading.locate import DECK_FILE
from printkit.deck.model import Deck
from printkit.jobs.editing.deck_draft import entries_of
from printkit.readers.tables.table_cards import RowLocator
from printkit.readers.workbooks.workbook import read_workbook

_SAMPLES = 4
_LONGEST_SAMPLE = 90


class Lists:
    def __init__(self, studio: Studio, faces: Faces) -> None:
        self._studio, self._faces = studio, faces

    def offers(self, given: Given) -> Given:
        games = []
        for name in bundled_games():
            deck = read_deck(DECKS / name / DECK_FILE)
            games.append(
                {"id": name, "name": deck.name, "about": deck.subtitle, "faces": self._samples(deck, 3)}
            )
        folder = self._studio.folder.resolve()
        return {"folder": str(folder), "name": folder.name, "games": games, "lists": lists_in(folder)}

    def columns(self, given: Given) -> Given:
        path, options = list_named(self._studio, given["list"], given.get("options"))
        about = {"file": path.resolve().name, "options": _options_json(options), "sheets": _sheets(path)}
        deck = read_deck(path, options)
        rows = (row for card in deck.cards for row in entries_of(card) if isinstance(row, RowLocator))
        return about | {
            "columns": _columns(row, deck) if (row := next(rows, None)) else [],
            "cards": len(deck.cards),
            "copies": sum(card.count for card in deck.cards),
            "faces": self._samples(deck, _SAMPLES),
            "findings": self._studio.describe(f for f in deck.findings if f.severity != "notice"),
        }

    def _samples(self, deck: Deck, most: int) -> list[Given]:
        """Of different types, where there are several."""
        kinds = {card.type: card for card in reversed(deck.cards)}
        cards, snapshot = (
            list(dict.fromkeys([*reversed(kinds.values()), *deck.cards[:most]]))[:most],
            Snapshot(deck),
        )
        return [
            {"face": self._faces.key(snapshot, c, {}), "shape": c.size.width / c.size.height} for c in cards
        ]


def _options_json(options: ReadOptions) -> Given:
    return {
        "map": dict(options.columns),
        "show": list(options.show),
        "hide": list(options.hide),
        "sheet": options.sheet or "",
        "encoding": options.encoding or "",
        "markup": options.markup,
    }


def _sheets(path: Path) -> list[str]:
    with suppress(PrintkitError):
        if path.is_file() and (data := read_bytes(path)).startswith((b"PK", b"\xd0\xcf")):
            return [grid.sheet or "" for grid in read_workbook(path, data, ALL_SHEETS, Findings())]
    return []


def _columns(row: RowLocator, deck: Deck) -> list[Given]:
    roles = {column: key for key, column in row.columns.keys.items()}
    for name, column in row.columns.fields.items():
        spec = deck.fields.get(name)
        is_drawn = spec and spec.role in ("icon", "color")
        roles[column] = "field" if not spec or spec.show else spec.role if is_drawn else "hidden"
    table = replace(row.table, rows=row.table.rows[:_SAMPLES])
    return [
        {
            "title": table.title(column),
            "role": roles[column],
            "samples": [str(each.cell(column))[:_LONGEST_SAMPLE] for each in table.rows],
        }
        for column in sorted(roles)
    ]
