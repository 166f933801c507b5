"""Keeps the line ends that an author plainly meant, though Markdown would run the lines together."""

from collections.abc import Sequence

from markdown_it.token import Token

_OPENERS = ("strong_open", "em_open")


def mark_meant_breaks(tokens: Sequence[Token]) -> None:
    """Make a hard break before each line that is an entry of its own, such as "**Players:** 2 to 4"."""
    lines: list[list[Token]] = [[]]
    ends = []
    for token in tokens:
        if token.type in ("softbreak", "hardbreak"):
            ends.append(token)
            lines.append([])
        elif token.type != "text" or token.content:
            lines[-1].append(token)
    if not all(lines):
        return
    words = ["".join(token.content for token in line).strip() for line in lines]
    is_entry = [
        line[0].type in _OPENERS and not text[:1].islower() for line, text in zip(lines, words, strict=True)
    ]
    # If any line runs on into the next, the author wraps lines at a margin, and their ends mean nothing.
    for index, text in enumerate(words[:-1]):
        if not (
            text.endswith((*".!?:)",)) or _is_label(lines[index]) or (is_entry[index] and is_entry[index + 1])
        ):
            return
    for index, end in enumerate(ends):
        if is_entry[index + 1] or _is_label(lines[index]):
            end.type = "hardbreak"


def _is_label(line: Sequence[Token]) -> bool:
    """Whether the whole line is one stretch of bold."""
    types = [token.type for token in line]
    return types[0] == "strong_open" and "strong_close" in types[-1:] and types.count("strong_open") == 1
