"""Finds and reads a deck's .po files."""

import re
from contextlib import suppress
from dataclasses import dataclass
from os.path import isfile
from pathlib import Path
from typing import Any

from printkit.base.files.textfile import read_text
from printkit.base.findings import Findings, Problem
from printkit.base.languages import language_tag
from printkit.base.positions import KeyPath, Origin, Position
from printkit.deck.model import Deck
from printkit.deck.translation.messages import Key, PoEntry, Translation
from printkit.documents.text_places import TextLines

FOLDER = "translations"
OWNER = "X-Printkit-Deck"
MAX_PO_BYTES = 10_000_000
_OWNER = re.compile(rf'^"{OWNER}: (.*)\\n"', re.MULTILINE)
_SOUND_LINE = re.compile(r'\s*(?:#.*|(?:msg[a-z_]+(?:\[\d\])?\s+)?"(?:[^"\\]|\\.)*+")?\s*')
_TRANSLATION = re.compile(r'^(?:#~ )?msgstr.*(?:\n(?:#~ )?".*)*', re.MULTILINE)
_HINT = 'Each line of a text stands in "double quotes"; a quote inside it is written \\".'


def po_path(deck: Deck, language: str) -> Path:
    """translations/LANGUAGE.po; in a folder of the deck's own, if another deck beside it has that one."""
    shared, own = (_spelt(deck, folder, language) for folder in _folders(deck))
    is_beside_base = any(base.root.folder.samefile(deck.root.folder) for base in deck.bases)
    return own if isfile(own) or is_beside_base or _is_anothers(shared, deck) else shared


def po_languages(deck: Deck) -> list[str]:
    languages = []
    for folder in _folders(deck):
        with suppress(Problem, OSError):
            for path in deck.root.resolve(folder).glob("*.po"):
                with suppress(Problem):
                    tag = language_tag(path.stem)
                    languages += [tag] * isfile(po_path(deck, tag))
    return sorted(set(languages))


def _folders(deck: Deck) -> tuple[str, str]:
    return FOLDER, f"{FOLDER}/{deck.path.stem}"


def _spelt(deck: Deck, folder: str, language: str) -> Path:
    """Poedit names its files like pt_BR.po."""
    names = (language, language.replace("-", "_"), language.lower())
    paths = [deck.root.resolve(f"{folder}/{name}.po") for name in names]
    return next(filter(isfile, paths), paths[0])


def _is_anothers(path: Path, deck: Deck) -> bool:
    owner = isfile(path) and _OWNER.search(read_text(path, limit=MAX_PO_BYTES).text, 0, 5000)
    if not owner or owner[1] == deck.path.name:
        return False
    return any(other.name == owner[1] for other in deck.root.folder.iterdir())


def parse_po(text: str, path: Path) -> Any:
    """The file as polib holds it."""
    import polib

    # The library would drop the last letter of a line whose closing quote is missing.
    for number, line in enumerate(text.split("\n"), 1):
        if not _SOUND_LINE.fullmatch(line):
            raise Problem(
                "bad-translation", f"this line of {path.name} cannot be read", _HINT, Position(path, number)
            )
    try:
        return polib.pofile(
            re.sub("[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]", r"\\n", text) + "\n", encoding="utf-8"
        )
    except (OSError, ValueError, IndexError, KeyError) as error:
        found = re.search(r"line (\d+)", str(error))
        hint = "Each entry has a line msgid and then a line msgstr."
        place = Position(path, int(found[1]) if found else None)
        raise Problem("bad-translation", f"{path.name} is not a valid .po file", hint, place) from None


@dataclass(frozen=True)
class PoPlaces:
    """Locates a translation by the line on which its entry starts."""

    file: Path
    lines: TextLines

    def stretch(self, line: int) -> tuple[int, int]:
        start = self.lines.starts[min(max(line, 1), len(self.lines.starts)) - 1]
        found = _TRANSLATION.search(self.lines.text, start)
        return found.span() if found else (start, start)

    def locate(self, path: KeyPath, words: str | None, occurrence: int) -> Position:
        return Position(self.file, *self.lines.find_words(*self.stretch(int(path[0])), words, occurrence))


def read_translation(deck: Deck, language: str, findings: Findings) -> Translation:
    """One without entries if there is no file. Raises Problem for a file that cannot be read."""
    path = po_path(deck, language)
    base = deck.base.translation if deck.base else None
    if not isfile(path):
        return Translation(language, path, {}, "", base)
    text = read_text(path, findings, limit=MAX_PO_BYTES).text
    places = PoPlaces(path, TextLines(text))
    entries: dict[Key, PoEntry] = {}
    for item in parse_po(text, path):
        key = item.msgctxt or "", item.msgid
        if key not in entries or (item.msgstr and (not entries[key].text or entries[key].is_obsolete)):
            entries[key] = PoEntry(
                item.msgstr,
                "fuzzy" in item.flags,
                Origin(places, (item.linenum or 1,)),
                frozenset(notes_of(item.comment)),
                item.previous_msgid or "",
                bool(item.obsolete),
            )
    return Translation(language, path, entries, text, base)


def notes_of(comment: str) -> list[str]:
    """Each note ends with a full stop, since an editor may wrap a long one."""
    return [" ".join(note.split()) for note in re.split(r"\.(?:\n|$)", comment) if note.strip()]
