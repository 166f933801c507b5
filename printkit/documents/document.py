"""A text file that is edited as text, and keeps every byte that an edit does not replace."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, pairwise
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from printkit.base.files.textfile import decode
from printkit.base.findings import Problem
from printkit.base.positions import Position
from printkit.documents.text_places import TextLines

_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n|\Z)")


class Splice(NamedTuple):
    """The characters from `start` to `end` become `new`. Every writer describes its work in these."""

    start: int
    end: int
    new: str = ""


def spliced(text: str, splices: Iterable[Splice]) -> str:
    parts, done = [], 0
    for start, end, new in _in_order(splices):
        parts += [text[done:start], new]
        done = end
    return "".join(parts) + text[done:]


def _in_order(splices: Iterable[Splice]) -> list[Splice]:
    """Insertions at one place keep the order in which they were given."""
    ordered = sorted(splices, key=lambda splice: splice[:2])
    if any(first.end > second.start for first, second in pairwise(ordered)):
        raise Problem("cannot-edit", "two of these changes concern the same words", "Make one at a time.")
    return ordered


def narrowed(text: str, splice: Splice) -> Splice:
    """The splice without the characters at its ends that would stay as they are."""
    old, new = text[splice.start : splice.end], splice.new
    head = len(commonprefix([old, new]))  # noqa: RUF071
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
    return Splice(splice.start + head, splice.end - tail, new[head : len(new) - tail])


class Document:
    """`text` has LF line ends and no byte order mark, as every reader sees it."""

    def __init__(self, path: Path, data: bytes, encoding: str | None = None) -> None:
        self.path, self.data, self._told = path, data, encoding
        self._form = decode(data, path, encoding)
        self.text = self._form.text
        self.lines = TextLines(self.text)

    def edited(self, splices: Iterable[Splice]) -> "Document":
        wanted = [narrowed(self.text, splice) for splice in _in_order(splices)]
        text = spliced(self.text, wanted)
        if self._form.encoding == "utf-8" and self.data == self.text.encode():
            return Document(self.path, text.encode(), self._told)
        parts, done = [], 0
        for start, end, new in wanted:
            first, encoding = self._byte_at(start)
            parts += [self.data[done:first], self._encoded(new, encoding)]
            done = self._byte_at(end)[0]
        result = Document(self.path, b"".join(parts) + self.data[done:], self._told)
        if result.text != text:
            message = f"{self.path.name} would not read back as it was written"
            raise Problem("cannot-edit", message, "Save it as UTF-8 first.", Position(self.path))
        return result

    def _encoded(self, text: str, encoding: str) -> bytes:
        try:
            return text.replace("\n", self._form.newline).encode(encoding)
        except UnicodeEncodeError as error:
            message = f"{self.path.name} is saved as {encoding}, which has no '{error.object[error.start]}'"
            hint = "Save the file as UTF-8, or use another character."
            raise Problem("cannot-edit", message, hint, Position(self.path)) from None

    def _byte_at(self, offset: int) -> tuple[int, str]:
        """Where a character starts in the file, and the encoding of its line."""
        row = bisect_right(self.lines.starts, offset) - 1
        lines, starts = self._saved_lines
        line, encoding = lines[row]
        column = offset - self.lines.starts[row] + (len(line) - len(line.lstrip("\ufeff"))) * (row == 0)
        return starts[row] + len(line[:column].encode(encoding)), encoding

    @cached_property
    def _saved_lines(self) -> tuple[list[tuple[str, str]], list[int]]:
        mark, encoding = self._form.byte_order_mark, self._form.encoding
        body = self.data[len(mark) :]
        if self._form.guessed:
            lines = [
                _either(line.encode("latin-1"), encoding) for line in _LINE.findall(body.decode("latin-1"))
            ]
        else:
            lines = [(line, encoding) for line in _LINE.findall(body.decode(encoding))]
        return lines, list(accumulate((len(line.encode(own)) for line, own in lines), initial=len(mark)))


def _either(line: bytes, encoding: str) -> tuple[str, str]:
    """A file that two editors saved has some lines in UTF-8."""
    try:
        return line.decode("utf-8"), encoding if line.isascii() else "utf-8"
    except UnicodeDecodeError:
        return line.decode(encoding), encoding
