"""The settings that a Markdown file may open with, for the program that makes a web page of it."""

import re

_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(.{0,20000}?\n)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_SETTING = re.compile(r"([\w.-]+)[ \t]*(?::(?![^ \t])|=)[ \t]*(.*)")
_CONTINUATION = re.compile(r"$|[ \t#\[\]]|- ")


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """Its one-line settings, and the text with blank lines in their place, so that line numbers hold."""
    match = _FRONT_MATTER.match(text)
    lines = match[2].splitlines() if match else []
    # Two dividers with prose between them are not front matter.
    if not match or not _SETTING.fullmatch(lines[0]):
        return {}, text
    if not all(_SETTING.fullmatch(line) or _CONTINUATION.match(line) for line in lines):
        return {}, text
    pairs = ((found[1].lower(), found[2].strip()) for found in map(_SETTING.fullmatch, lines) if found)
    settings = {
        key: re.sub(r"""^(["'])(.*)\1$""", r"\2", value) for key, value in pairs if value[:1] not in "[{|>"
    }
    return settings, "\n" * match[0].count("\n") + text[match.end() :]
