"""Collects the rules on a wiki page as Markdown, with the page's line for each line."""

import re
from collections.abc import Iterable
from pathlib import Path

from printkit.base.richtext import Span
from printkit.base.sources import Rules

_MARK = re.compile(r"[\\*\[`|{]|&(?=#?\w+;)|<(?=\w+[:@])|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_MARK = re.compile(r"^(?:\d+(?=[.)](?:\s|$))|(?=[-+#>=~]))", re.MULTILINE)


def as_markdown(spans: Iterable[Span]) -> str:
    """Markdown for one paragraph, in which only the styles are marks."""
    runs: list[Span] = []
    for span in spans:
        if runs and runs[-1][1:] == span[1:]:
            runs[-1] = span._replace(text=runs[-1].text + span.text)
        else:
            runs.append(span)
    out = ""
    for index, run in enumerate(runs):
        text = _MARK.sub(r"\\\g<0>", run.text)
        words = text.strip()
        after = runs[index + 1].text[:1] if index + 1 < len(runs) and text == text.rstrip() else ""
        before = out[-1:] if text == text.lstrip() else ""
        # CommonMark takes stars between a letter and a sign for plain stars.
        is_writable = words and before != "*" and "\n" not in words
        if (
            is_writable
            and (words[0].isalnum() or not before.isalnum())
            and (words[-1].isalnum() or not after.isalnum())
        ):
            stars = "*" * (2 * run.bold + run.italic)
            text = text.replace(words, f"{stars}{words}{stars}", 1)
        out += text
    lines = filter(None, (line.strip() for line in out.split("\n")))
    return "\\\n".join(_BLOCK_MARK.sub(lambda start: start[0] + "\\", line) for line in lines)


class RulesWriter:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines: list[tuple[str, int]] = []
        self._headings: list[tuple[int, str, int]] = []
        self._kind = ""

    def heading(self, level: int, markdown: str, line: int) -> None:
        """A heading is written only once something stands under it, which leaves out 'Card List'."""
        self._headings = [heading for heading in self._headings if heading[0] < level]
        self._headings.append((level, markdown.replace("\\\n", " "), line))

    def block(self, markdown: str, line: int, kind: str = "") -> None:
        """Add a paragraph; or an item or a table's row, which joins those of its `kind` before it."""
        if not markdown:
            return
        for level, words, number in self._headings:
            self._add(f"{'#' * level} {words}", number, "")
        self._headings = []
        self._add(markdown, line, kind)

    def _add(self, markdown: str, line: int, kind: str) -> None:
        if self._lines and not (kind and kind == self._kind):
            self._lines.append(("", line))
        self._lines += [(text, line) for text in markdown.split("\n")]
        self._kind = kind

    def finish(self) -> Rules | None:
        if not self._lines:
            return None
        text = "".join(f"{text}\n" for text, _ in self._lines)
        return Rules(text, self._path, tuple(line for _, line in self._lines))
