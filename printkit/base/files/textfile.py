"""Reads the user's text files, however an editor or a spreadsheet saved them."""

import codecs
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from printkit.base.findings import Findings, Problem
from printkit.base.limits import MAX_FILE_BYTES, MEGABYTE, over_limit
from printkit.base.positions import Position

UNFINISHED_END = bytes(64)
"""How a file ends if room was made for it, and its download or copy then stopped."""
# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_UNSAVED: ContextVar[Mapping[Path, bytes] | None] = ContextVar("unsaved", default=None)


class TextFile(NamedTuple):
    """A file's text, with LF line ends, and what it takes to save it again as it was."""

    text: str
    encoding: str
    byte_order_mark: bytes = b""
    newline: str = "\n"
    guessed: bool = False

    def encode(self, text: str) -> bytes:
        """`text` in this file's form; in UTF-8 where its old encoding lacks a character."""
        text = text.replace("\n", self.newline)
        try:
            return self.byte_order_mark + text.encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode("utf-8")


@contextmanager
def unsaved(contents: Mapping[Path, bytes]) -> Iterator[None]:
    """Within this, the files with these real paths are read as if they held these bytes."""
    token = _UNSAVED.set(contents)
    try:
        yield
    finally:
        _UNSAVED.reset(token)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The whole of an ordinary file, or a Problem that names the cause."""
    if (contents := _UNSAVED.get()) and (data := contents.get(Path(os.path.realpath(path)))) is not None:
        return data
    place = Position(path)
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise Problem("unreadable-file", f"{path.name} is not an ordinary file", None, place)
        if size > limit:
            what = f"{path.name} is {size / MEGABYTE:,.1f} MB"
            raise over_limit(what, f"{limit // MEGABYTE} MB", "Split it into smaller files.", place)
        return path.read_bytes()
    except FileNotFoundError:
        raise Problem("missing-file", f"there is no file {path}", "Check the name.", place) from None
    except OSError as error:
        hint = "Close any program that has it open, and check that you may read it."
        raise Problem("unreadable-file", f"cannot read {path}: {error.strerror}", hint, place) from None


def read_text(
    path: Path, findings: Findings | None = None, encoding: str | None = None, limit: int = MAX_FILE_BYTES
) -> TextFile:
    """Read and decode `path`. An encoding that had to be guessed is a warning in `findings`."""
    decoded = decode(read_bytes(path, limit), path, encoding)
    if decoded.guessed and findings is not None:
        first = next(index for index, character in enumerate(decoded.text) if not character.isascii())
        line, column = line_and_column(decoded.text, first)
        findings.warning(
            "encoding-guessed",
            f"{path.name} is not UTF-8, so it was read as Windows-1252",
            Position(path, line, column, 1),
            "If its letters look wrong, save it as UTF-8, or name a card list's encoding with --encoding.",
        )
    return decoded


def decode(data: bytes, path: Path, encoding: str | None = None) -> TextFile:
    mark, marked = next(((m, name) for m, name in _MARKS if data.startswith(m)), (b"", None))
    body = data[len(mark) :]
    known = marked or encoding or _unmarked_utf16(body)
    guessed = False
    try:
        text = body.decode(known or "utf-8")
    except LookupError:
        hint = "Try utf-8, utf-16, cp1252, cp1250, cp1251, mac-roman or shift-jis."
        raise Problem("bad-encoding", f"there is no encoding {encoding!r}", hint, Position(path)) from None
    except UnicodeError as error:
        start = getattr(error, "start", 0)
        place = Position(path, body[:start].count(b"\n") + 1)
        if known:
            hint = "The file is cut off or has another encoding. Save it again as UTF-8."
            raise Problem("bad-encoding", f"{path.name} is not valid {known}", hint, place) from None
        text, guessed = _as_windows_1252(body, path, place), True
    if "\0" in text.rstrip("\0"):
        hint = "Save it as plain text in UTF-8."
        raise Problem("unreadable-file", f"{path.name} is not a text file", hint, Position(path))
    newline = "\r\n" if "\r\n" in text else "\r" if "\r" in text and "\n" not in text else "\n"
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Old Windows tools end a file with Ctrl-Z, and a twice-saved file can carry a second mark.
    text = text.rstrip("\0\x1a").lstrip("\ufeff")
    return TextFile(text, known or ("cp1252" if guessed else "utf-8"), mark, newline, guessed)


def line_and_column(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def _unmarked_utf16(data: bytes) -> str | None:
    sample = data[:4000]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 16 and min(even, odd) * 8 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _as_windows_1252(data: bytes, path: Path, place: Position) -> str:
    """Decode as Windows-1252, keeping the lines that are valid UTF-8, as in a file that two editors saved."""
    lines = []
    for line in data.splitlines(keepends=True):
        try:
            lines.append(line.decode("utf-8"))
        except UnicodeDecodeError:
            try:
                lines.append(line.decode("cp1252"))
            except UnicodeDecodeError:
                message = f"{path.name} is neither UTF-8 nor Windows-1252 text"
                hint = "Save it as UTF-8, or name a card list's encoding with --encoding."
                raise Problem("bad-encoding", message, hint, place) from None
    return "".join(lines)


class QuotedLines:
    """The lines of the files that findings point at, each file read once."""

    def __init__(self) -> None:
        self._files: dict[Path, list[str]] = {}

    def at(self, position: Position) -> str | None:
        if position.file is None or not position.line:
            return None
        if position.file not in self._files:
            try:
                self._files[position.file] = read_text(position.file).text.split("\n")
            except Problem:
                self._files[position.file] = []
        lines = self._files[position.file]
        return lines[position.line - 1] if position.line <= len(lines) else None
