"""Reads LackeyCCG card data: a file by itself, a whole plugin, or the plugin's cards that a .dek lists."""

import html
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from printkit.base.files.root import Root
from printkit.base.files.textfile import read_bytes, read_text
from printkit.base.findings import Findings, Problem
from printkit.base.names import counted, did_you_mean, listed
from printkit.base.positions import Position
from printkit.base.sources import CardList, ReadOptions
from printkit.readers.decoding import decode_list, encoding_name
from printkit.readers.dvorak import apply_dvorak_look
from printkit.readers.entries import ListEntry, as_title, card_list
from printkit.readers.lackey_deck import DeckLine, read_dek
from printkit.readers.tables.delimited import read_delimited
from printkit.readers.tables.table_cards import TableCards, read_cards, tables_of
from printkit.readers.values import is_image_name

PLUGIN_FILE = "plugininfo.txt"
_HEADER = re.compile(r"\s*name *\t *set *\t *image ?file", re.IGNORECASE)
_DVORAK_HEADER = re.compile(r"\s*name\tset\timagefile\ttype\tcornervalue\t", re.IGNORECASE)
_NOT_PRINTED = ("set", "script", "sound")


def is_card_data(text: str) -> bool:
    return _HEADER.match(text) is not None


def is_plugin(folder: Path) -> bool:
    return (folder / PLUGIN_FILE).is_file() or (folder / "sets" / "carddata.txt").is_file()


def read_card_data(path: Path, options: ReadOptions, findings: Findings) -> CardList:
    """One file of card data, which may lie in a plugin's `sets` folder."""
    folder = _plugin_above(path, "sets", options) or path.parent
    plugin = _Plugin(folder, options, findings)
    plugin.read(path)
    return plugin.as_list(path, plugin.cards.entries)


def read_plugin(path: Path, options: ReadOptions, findings: Findings) -> CardList:
    """A plugin's folder, its plugininfo.txt, or a .dek file of it."""
    is_dek = path.suffix.lower() == ".dek" and not path.is_dir()
    folder = path if path.is_dir() else (is_dek and _plugin_above(path, "decks", options)) or path.parent
    plugin = _Plugin(folder, options, findings)
    for file in (*_files(folder / "sets", ".txt"), *_files(folder, ".txt")):
        if plugin.root.holds(file) and _starts_as_card_data(file):
            plugin.read(file)
    if not plugin.files:
        hint = "Keep a .dek in the plugin's decks folder, and the card data in its sets folder."
        raise Problem("no-cards", f"there is no Lackey card data for {path.name}", hint, Position(path))
    decks = [path] if is_dek else list(filter(plugin.root.holds, _files(folder / "decks", ".dek")))
    entries = plugin.cards.entries
    if len(decks) == 1:
        entries = plugin.with_copies_of(decks[0], keep_others=not is_dek)
    elif decks:
        message = f"the plugin has several decks ({listed([deck.name for deck in decks])}), so none was used"
        hint = "For the copies of one deck, name its .dek file in place of the plugin."
        findings.warning("ambiguous-deck", message, Position(path), hint)
    return plugin.as_list(path, entries)


def _plugin_above(path: Path, subfolder: str, options: ReadOptions) -> Path | None:
    parent = path.parent if path.parent.name not in ("", "..") else path.parent.resolve()
    is_allowed = options.root is None or Root(options.root).holds(parent.parent)
    return (
        parent.parent
        if parent.name.lower() == subfolder and is_allowed and is_plugin(parent.parent)
        else None
    )


def _files(folder: Path, suffix: str) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() == suffix and path.is_file())


def _starts_as_card_data(path: Path) -> bool:
    with path.open("rb") as file:
        return is_card_data(file.read(200).decode("ascii", "ignore").replace("\0", ""))


class _Plugin:
    def __init__(self, folder: Path, options: ReadOptions, findings: Findings) -> None:
        self.root = Root(folder)
        self.options, self.findings = options, findings
        self.cards = TableCards()
        self.files: list[Path] = []
        self.is_dvorak = False
        self.pictures = {path.lower(): path for path in sorted(self._picture_paths())}

    def _picture_paths(self) -> Iterator[str]:
        for top in ("sets/setimages", "setimages"):
            for parent, _, names in os.walk(self.root.folder / top):
                yield from (Path(parent, name).relative_to(self.root.folder).as_posix() for name in names)

    def read(self, path: Path) -> None:
        decoded = decode_list(path, read_bytes(path), self.options.encoding, self.findings)
        is_dvorak = _DVORAK_HEADER.match(decoded.text) is not None
        form = f"Lackey card data, {encoding_name(decoded)}"
        grid = read_delimited(path, decoded.text, form, self.findings, quoting=not is_dvorak)
        options = self.options
        if is_dvorak:
            options = replace(options, columns={"corner": "CornerValue", **options.columns})
        cards = read_cards(tables_of([grid], options), options, self.findings, _NOT_PRINTED)
        self.cards.entries += cards.entries
        self.cards.fields |= {key: spec for key, spec in cards.fields.items() if key != "corner"}
        self.files.append(path)
        self.is_dvorak |= is_dvorak

    def with_copies_of(self, dek: Path, keep_others: bool) -> list[ListEntry]:
        """The cards that the deck lists, in its numbers. With `keep_others`, the rest have a count of 0."""
        by_name: dict[str, list[ListEntry]] = {}
        for entry in self.cards.entries:
            by_name.setdefault(_loose(entry.card["name"]), []).append(entry)
        piles: dict[int, dict[str, int]] = {}
        for line, copies in read_dek(dek, self.findings).items():
            if named := by_name.get(_loose(line.name)):
                counts = piles.setdefault(id(max(named, key=lambda e: _likeness(e.card, line))), {})
                counts[line.pile] = counts.get(line.pile, 0) + len(copies)
            else:
                hint = did_you_mean(line.name, (entry.card["name"] for entry in self.cards.entries))
                message = f"the deck lists '{line.name}', which the plugin's card data does not have"
                self.findings.error("unknown-card", message, Position(dek, copies[0]), hint)
        self.files.append(dek)
        message = f"took the copies from {dek.name}"
        if left := len(self.cards.entries) - len(piles):
            message += (
                f", which leaves out {counted(left, 'card')}" + " (kept with a count of 0)" * keep_others
            )
        self.findings.notice("list-read", message, Position(dek))
        return [
            ListEntry(entry.card | {"count": count} | ({"pile": pile} if pile else {}), entry.locator)
            for entry in self.cards.entries
            for pile, count in piles.get(id(entry), {"": 0} if keep_others else {}).items()
        ]

    def as_list(self, path: Path, entries: list[ListEntry]) -> CardList:
        for entry in entries:
            self._find_pictures(entry.card)
        result = card_list(path, entries, markup=self.options.markup)
        result.data["fields"] = self.cards.fields
        result.folder, result.files = self.root.folder, self.files
        if self.is_dvorak:
            apply_dvorak_look(result)
        result.data["deck"]["name"] = self._name(path, entries) or result.data["deck"]["name"]
        if back := self._picture("cardback", "") or self._back_in_root():
            result.data["deck"]["back"] = back
        return result

    def _back_in_root(self) -> str | None:
        for folder in (self.root.folder, self.root.folder / "images"):
            for path in (*_files(folder, ".jpg"), *_files(folder, ".png")):
                if path.stem.lower() == "cardback" and self.root.holds(path):
                    return path.relative_to(self.root.folder).as_posix()
        return None

    def _name(self, path: Path, entries: list[ListEntry]) -> str | None:
        info = self.root.folder / PLUGIN_FILE
        if info.is_file() and self.root.holds(info):
            typed = re.search(r"<pluginname>([^<]+)<", read_text(info).text)
            return as_title(html.unescape(typed[1]) if typed else self.root.folder.resolve().name)
        sets = {str(entry.card.get("fields", {}).get("set", "")) for entry in entries}
        is_telling = self.is_dvorak or path.stem.lower() == "carddata"
        return as_title(sets.pop()) if len(sets) == 1 and is_telling else None

    def _find_pictures(self, card: dict[str, Any]) -> None:
        typed = card.pop("image", "")
        set_name = str(card.get("fields", {}).get("set", ""))
        front, _, back = (part.strip() for part in typed.partition(","))
        if found := self._picture(front, set_name):
            card["image"] = found
            # The wiki names a picture for each type; any other of Lackey's is the whole of a card.
            if front != _wiki_slug(card.get("type", "")):
                card["template"] = "image"
        elif front and not (self.is_dvorak and front == _wiki_slug(card.get("type", ""))):
            card["image"] = front
        if back:
            card["back"] = self._picture(back, set_name) or (back if is_image_name(back) else f"{back}.jpg")

    def _picture(self, name: str, set_name: str) -> str | None:
        places = (f"{top}/{sub}" for sub in (set_name, "general") for top in ("sets/setimages", "setimages"))
        paths = (f"{place}/{name}{suffix}".lower() for place in places for suffix in (".jpg", "", ".png"))
        return next(filter(None, map(self.pictures.get, paths)), None) if self.pictures and name else None


def _wiki_slug(text: str) -> str:
    return re.sub("[^a-z0-9]+", "_", text.lower())


def _loose(name: str) -> str:
    return " ".join(name.casefold().split())


def _likeness(card: dict[str, Any], line: DeckLine) -> tuple[bool, bool, bool]:
    set_name = str(card.get("fields", {}).get("set", ""))
    return card.get("image") == line.image, set_name == line.set_name, card["name"] == line.name
