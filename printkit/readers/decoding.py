"""Chooses a card list's text encoding."""

import re
from pathlib import Path

from printkit.base.files.textfile import TextFile, decode, line_and_column
from printkit.base.findings import Findings, Problem
from printkit.base.positions import Position
from printkit.readers.tables.header_words import header_weight

# What Excel writes as "CSV" in other regions, and on old Macs.
_REGIONAL = ("cp1250", "cp1251", "cp932", "gbk", "cp950", "cp949", "cp1254", "cp1253", "mac-roman")
_TWICE_ENCODED = re.compile("Ã[\xa1-\xbf]|â€[™œ“”˜¦]")


def decode_list(path: Path, data: bytes, encoding: str | None, findings: Findings) -> TextFile:
    """The file's text. An encoding that had to be guessed is a warning."""
    try:
        decoded = decode(data, path, encoding)
    except Problem as problem:
        regional = None if encoding or problem.code != "bad-encoding" else _by_header(data, path, 0)
        if regional is None:
            raise
        decoded = regional
    else:
        if decoded.guessed:
            decoded = _by_header(data, path, _foreign_headers(decoded.text)) or decoded
    if decoded.guessed:
        message = f"{path.name} is not UTF-8, so it was read as {encoding_name(decoded)}"
        hint = "If its letters look wrong, name its encoding, as in --encoding cp1250, or save it as UTF-8."
        findings.warning("encoding-guessed", message, _first(r"[^\0-\x7f]", decoded.text, path), hint)
    elif not decoded.text.isascii() and (place := _first(_TWICE_ENCODED, decoded.text, path)):
        hint = "It was once opened in the wrong encoding and saved. Go back to the original, or retype them."
        findings.warning("garbled-text", f"some letters in {path.name} look garbled", place, hint)
    return decoded


def encoding_name(decoded: TextFile) -> str:
    name = re.sub(r"^cp(?=125\d)", "Windows-", decoded.encoding)
    return re.sub(r"-[LB]E$", "", name.upper()) if name.startswith("utf") else name


def _first(pattern: str | re.Pattern[str], text: str, path: Path) -> Position | None:
    match = re.search(pattern, text)
    return Position(path, *line_and_column(text, match.start()), len(match[0])) if match else None


def _by_header(data: bytes, path: Path, to_beat: int) -> TextFile | None:
    """The reading in a regional encoding, if that makes more known words of the headers."""
    scores = {name: _foreign_headers(data[:2000].decode(name, "replace")) for name in _REGIONAL}
    for name in sorted(_REGIONAL, key=lambda name: -scores[name]):
        if scores[name] > to_beat:
            try:
                return decode(data, path, name)._replace(guessed=True)
            except Problem:
                continue
    return None


def _foreign_headers(text: str) -> int:
    cells = re.split(r'[,;\t"\n]', "\n".join(text[:2000].splitlines()[:5]))
    return sum(header_weight(cell) for cell in cells if not cell.isascii() and re.fullmatch(r"[\w -]+", cell))
