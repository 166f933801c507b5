"""Reads a folder of finished card pictures, one card each."""

import re
import unicodedata
from pathlib import Path
from typing import Any

from printkit.base.findings import Findings, Problem
from printkit.base.names import counted, listed
from printkit.base.positions import Position, WholeFile
from printkit.base.sources import CardList
from printkit.readers.entries import ListEntry, as_title, card_list
from printkit.readers.picture_sizes import guess_sizes
from printkit.readers.values import is_image_name

_DECK_BACK = re.compile(r"[\W_\d]*(?:card|deck)?[ _-]?back(?:side)?", re.IGNORECASE)
_SIDE = re.compile(r"(.+?)(?:[ _.-]+(front|face|back)|\[(front|face|back)\])", re.IGNORECASE)
_COPIES = re.compile(r"(.+?)(?:[ _-]+[x×](\d{1,6})|\[face,(\d{1,6})\])", re.IGNORECASE)
_LITTER = ("thumbs.db", "desktop.ini", "deck.marks.json")


def pictures_in(folder: Path) -> list[Path]:
    """In the order of a file manager: card2 before card10."""
    found = (path for path in _visible_files(folder) if is_image_name(path.name))
    return sorted(
        found, key=lambda path: (re.sub(r"\d+", lambda n: n[0].zfill(12), path.stem.lower()), path.name)
    )


def _visible_files(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*") if not path.name.startswith(".") and path.is_file()]


def read_image_folder(folder: Path, findings: Findings) -> CardList:
    """`back.png` is the deck's back, `Ace-back.png` that of `Ace.png`, and `Ace x4.png` has four copies."""
    pictures = pictures_in(folder)
    if not pictures:
        hint = "Name a spreadsheet or another card list, or a folder of finished card pictures."
        raise Problem("no-cards", f"the folder {folder} holds no pictures", hint, Position(folder))
    deck_back = next((path for path in pictures if _DECK_BACK.fullmatch(path.stem) and pictures[1:]), None)
    parsed = {path: _parse(path.stem) for path in pictures if path != deck_back}
    fronts = {name.casefold() for name, side, _ in parsed.values() if side != "back"}
    backs = {
        n.casefold(): path
        for path, (n, side, _) in parsed.items()
        if side == "back" and n.casefold() in fronts
    }
    entries = []
    for path, (name, side, count) in parsed.items():
        back = backs.get(name.casefold())
        if back != path:
            # 'Cold front' is a name, unless 'Cold back' lies beside it.
            title = f"{name} {side}" if (side and not (back or deck_back)) or side == "back" else name
            card: dict[str, Any] = {"name": as_title(title), "count": count, "image": path.name}
            entries.append(ListEntry(card | ({"back": back.name} if back else {}), WholeFile(path)))
    result = card_list(folder, entries)
    result.folder, result.files = folder, []
    result.data["deck"] |= {"template": "image"} | ({"back": deck_back.name} if deck_back else {})
    said = [f"{counted(len(entries), 'picture')} as cards"]
    said += [f"{deck_back.name} as their back"] if deck_back else []
    said += [f"{len(backs):,} as the backs of single cards"] if backs else []
    said += ["copies from names such as x3"] if any(count != 1 for _, _, count in parsed.values()) else []
    findings.notice("list-read", f"read {folder.resolve().name}: {listed(said)}", Position(folder))
    guess_sizes(folder, result.data, findings)
    lone = [
        path for path, (name, side, _) in parsed.items() if side == "back" and name.casefold() not in backs
    ]
    _warn_of_lone_backs(lone, findings)
    _mention_the_rest(folder, findings)
    return result


def _warn_of_lone_backs(backs: list[Path], findings: Findings) -> None:
    for path in backs:
        name = _parse(path.stem)[0]
        message = f"{path.name} is named like a back but has no front, so it is printed as a card"
        hint = f"Add its front as {name}{path.suffix}, or rename it."
        findings.warning("back-without-front", message, Position(path), hint)


def _parse(stem: str) -> tuple[str, str, int]:
    """A file's card name, its side if it names one, and its copies."""
    name, count = unicodedata.normalize("NFC", stem), 1
    if match := _COPIES.fullmatch(name):
        name, count = match[1], int(match[2] or match[3])
    match = _SIDE.fullmatch(name)
    return (match[1], (match[2] or match[3]).lower(), count) if match else (name, "", count)


def _mention_the_rest(folder: Path, findings: Findings) -> None:
    files = (path for path in _visible_files(folder) if not is_image_name(path.name))
    folders = (
        path for path in folder.glob("*") if path.is_dir() and path.name != "output" and pictures_in(path)
    )
    if rest := sorted(path.name for path in (*files, *folders) if path.name.lower() not in _LITTER):
        hint = "Only the pictures in the folder itself are cards. To read a spreadsheet, name that file."
        findings.warning(
            "files-skipped", f"{listed(rest)} in that folder went unread", Position(folder), hint
        )
