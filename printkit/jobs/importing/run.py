"""`import_list`: writes a card list as a deck file, with its rules and pictures."""

import filecmp
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from printkit.base.files.output import would_overwrite, write_files
from printkit.base.files.textfile import read_bytes
from printkit.base.findings import Finding, Findings, Problem
from printkit.base.markup_writer import escape_markup, write_markup
from printkit.base.positions import Position
from printkit.base.richtext import RichText
from printkit.base.sources import RULES_FILE, CardList, ReadOptions
from printkit.deck.loading.load import deck_from_list
from printkit.deck.loading.locate import DECK_FILE, find_deck, is_deck_file
from printkit.deck.marks_file import printed_colors
from printkit.deck.model import Deck
from printkit.jobs.importing.deck_text import deck_text
from printkit.jobs.importing.pictures import move_paths
from printkit.readers.links.sheet_link import home_of, is_link
from printkit.readers.lists import read_list

_LARGEST_PICTURE = 2_000_000_000


@dataclass(frozen=True)
class ImportResult:
    deck_file: Path
    rules_file: Path | None
    copied: tuple[Path, ...]
    """The pictures and templates that were copied beside the deck file."""
    cards: int
    copies: int
    findings: tuple[Finding, ...]


def import_list(
    source: str | Path,
    *,
    out: str | Path | None = None,
    options: ReadOptions | None = None,
    force: bool = False,
) -> ImportResult:
    """Write a card list as `deck.toml`, with `rules.md` if it has rules, in `out` or else beside the list.

    Raises PrintkitError if the list has errors, or if a file is in the way and `force` is not set.
    """
    options = options or ReadOptions()
    path = find_deck(source, options.sheet) if is_link(source) else Path(source)
    if is_deck_file(path) or (not force and out is None and (path / DECK_FILE).is_file()):
        hint = "Name a spreadsheet, a Lackey list, a Dvorak wiki page or a folder of pictures."
        raise Problem("not-a-list", f"{path.name} is a deck already", hint, Position(path))
    folder = Path(out) if out is not None else home_of(path)
    deck, texts, copies = plan_import(path, folder, options)
    for target in (*texts, *copies):
        is_source = target.exists() and any(target.samefile(file) for file in deck.files)
        if is_source or (not force and (target.exists() or target.is_symlink())):
            deck.findings.problem(would_overwrite(target))
    deck.findings.raise_errors()
    pictures = ((target, read_bytes(file, _LARGEST_PICTURE)) for target, file in copies.items())
    write_files(chain(pictures, ((target, text.encode()) for target, text in texts.items())))
    return ImportResult(
        deck_file=folder / DECK_FILE,
        rules_file=folder / RULES_FILE if deck.rules else None,
        copied=tuple(copies),
        cards=len(deck.cards),
        copies=sum(card.count for card in deck.cards),
        findings=tuple(deck.findings),
    )


def plan_import(
    path: Path, folder: Path, options: ReadOptions
) -> tuple[Deck, dict[Path, str], dict[Path, Path]]:
    """The list as a deck; the texts to write in `folder`; and the files to copy there, with their sources."""
    findings = Findings()
    card_list = read_list(path, options, findings)
    data = _as_deck_data(card_list)
    deck = deck_from_list(path, card_list, options, findings)
    for card in deck.cards:
        # A deck file refuses some ids that are accepted in a list.
        if "id" in (table := data["card"][card.origin.path[1]]):
            table["id"] = card.id

    # The deck file will not find the list's marks, which may have fixed its colours.
    for name in printed_colors(path):
        if name in deck.types and not deck.has_color_field:
            types = data["types"] = dict(data.get("types", {}))
            types[name] = {**types.get(name, {}), "color": deck.types[name].color}

    is_moved = folder.resolve() != deck.root.folder.resolve()
    copies = move_paths(deck, [data["deck"], *data["card"]], folder) if is_moved else {}
    copies = {target: file for target, file in copies.items() if not _holds(target, file)}
    texts = {folder / DECK_FILE: deck_text(data, f"Imported from {path.resolve().name}.")}
    if card_list.rules:
        texts[folder / RULES_FILE] = card_list.rules.text
    return deck, texts, copies


def _as_deck_data(card_list: CardList) -> dict[str, Any]:
    """A copy of the list's data in which every text is markup, as a deck file's is."""

    def marked(value: Any) -> Any:
        if isinstance(value, list):
            return [marked(item) for item in value]
        if isinstance(value, RichText):
            return write_markup(value.spans)
        return escape_markup(value) if isinstance(value, str) and not card_list.markup else value

    data = card_list.data
    cards = [
        card
        | {key: marked(card[key]) for key in ("text", "flavor") if key in card}
        | {"fields": {name: marked(value) for name, value in card.get("fields", {}).items()}}
        for card in data["card"]
    ]
    about = data["deck"] | ({"rules": RULES_FILE} if card_list.rules else {})
    return data | {"deck": about, "card": cards}


def _holds(target: Path, source: Path) -> bool:
    return target.is_file() and filecmp.cmp(target, source, shallow=False)
