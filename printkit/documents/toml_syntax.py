"""Parses a deck's TOML, explains its syntax errors, and reads on past those that spoil only a line."""

import json
import re
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from typing import Any

import tomli

from printkit.base.files.textfile import line_and_column
from printkit.base.findings import Findings, PrintkitError, Problem
from printkit.base.limits import MAX_COPIES, MAX_NESTING, over_limit
from printkit.base.positions import Origin, Position
from printkit.documents.toml_places import LONG_STRING, ONE_LINE_STRING, TomlPlaces

_MOST_REPAIRS = 20
_MOST_CHARACTERS_REPARSED = 4_000_000
_LONG_FILE = 500_000
_LONGEST_REMEMBERED = 2_000_000
# Open quotes swallow what follows them, or each later quote would start the search again.
_STRUCTURE = re.compile(
    rf"""{LONG_STRING}|(?P<open_long>(?:"{{3}}|'{{3}})[\s\S]*)|{ONE_LINE_STRING}|(?P<open_quote>["'].*)|#.*"""
    r"|(?P<open>[\[{])|(?P<close>[\]}])|(?P<dot>\.)|(?P<end>[=,\n])"
)
_PLAIN_PAIR = re.compile(r"""[\[{][^\[\]{}"'#\n]*+[\]}]""")
_COUNTED_LINE = re.compile(
    r"\n[ \t]*+(?:(?P<entry>\[\[(?:card|piece)\]\])|(?P<table>\[)"
    r"|count[ \t]*=[ \t]*(?P<count>\d{1,9})(?![\w.])"
    rf"|[\w.-]++[ \t]*=[ \t]*(?:{LONG_STRING}))"
)
_ERROR = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_WORDS_PAIR = re.compile(r"\s*(id|name|type|text|flavor)\s*[=:]\s*(.*)")
_LIST_HEADER = re.compile(r"\s*\[+\s*(card|piece|source|combination|require|waive)\s*\]*\s*")
_ODD_SPACE = re.compile(r"[^\S \t\n]|[\u200b\ufeff]")


_parsed_lately = lru_cache(maxsize=2)(tomli.loads)


def toml_data(text: str) -> dict[str, Any]:
    """The values of a deck file, which one edit needs several times. They are shared: do not change them."""
    return _parsed_lately(text) if len(text) <= _LONGEST_REMEMBERED else tomli.loads(text)


def parse_toml(text: str, file: Path, findings: Findings) -> tuple[dict[str, Any], Origin]:
    """The document's data, without the lines that are in error. Raises at a worse syntax error."""
    _refuse_excess(text, file)
    last_mended = -1
    for _ in range(1 + min(_MOST_REPAIRS, _MOST_CHARACTERS_REPARSED // (len(text) + 1))):
        try:
            return toml_data(text), Origin(TomlPlaces(file, text))
        except tomli.TOMLDecodeError as error:
            cause, number, column = _cause(error, text)
        except ValueError:
            long_number = re.search(r"[\d_]{4000}", text)
            place = Position(file, *line_and_column(text, long_number.start() if long_number else 0))
            raise Problem("syntax", "this number is too long", "Put it in quotes.", place) from None
        lines = text.split("\n")
        line = lines[number - 1]
        # The rest of a text that was broken over lines is the same mistake.
        if number != last_mended and (number != last_mended + 1 or "=" in line):
            message, hint = _explain(cause, line, column)
            findings.error("syntax", message, Position(file, number, column, 1), hint)
        # A line that was mended and still fails has been reported, and is left out.
        mended = "" if number == last_mended else _mend(line, cause)
        if mended is None or not _is_valid("\n".join(lines[: number - 1])):
            break
        lines[number - 1], last_mended = mended, number
        text = "\n".join(lines)
    raise PrintkitError(findings)


def _refuse_excess(text: str, file: Path) -> None:
    """Refuse, before tomli spends minutes on it, a document that is too deep or has too many cards."""
    if len(text) > _LONG_FILE:
        _count_copies(text, file)
    if place := first_too_deep(text):
        raise too_deep(Position(file, *place, 1))


def first_too_deep(text: str) -> tuple[int, int] | None:
    """The line and column at which TOML nests past the limit, if it does."""
    # Most decks have too few brackets and dots for it, which is quicker to see than where their strings are.
    unpaired = _PLAIN_PAIR.sub("", _PLAIN_PAIR.sub("", text))
    most_dots = max(map(str.count, text.split("\n"), repeat(".")))
    if unpaired.count("[") + unpaired.count("{") + 2 + most_dots <= MAX_NESTING:
        return None
    depth = dots = 0
    for token in _STRUCTURE.finditer(text):
        if kind := token.lastgroup:
            depth += (kind == "open") - (kind == "close")
            dots = dots + 1 if kind == "dot" else 0
            if depth + dots > MAX_NESTING:
                return line_and_column(text, token.start())
    return None


def _count_copies(text: str, file: Path) -> None:
    entries = copies = 0
    in_entry = False
    for line in _COUNTED_LINE.finditer(text):
        if line["entry"] or line["table"]:
            in_entry = bool(line["entry"])
            entries, copies = entries + in_entry, copies + in_entry
        elif line["count"] and in_entry:
            copies += int(line["count"]) - 1
        # The latest entry's own count may be still to come, and be 0.
        if entries > MAX_COPIES or copies - bool(line["entry"]) > MAX_COPIES:
            place = Position(file, line_and_column(text, line.end())[0])
            raise too_many(f"the deck reaches {max(entries, copies):,} copies here", place)


def too_many(what: str, where: Position | Origin) -> Problem:
    return over_limit(what, f"{MAX_COPIES:,} copies", "Lower the counts, or split the deck.", where)


def too_deep(where: Position | Origin | None) -> Problem:
    return over_limit("this is nested too deeply", f"{MAX_NESTING} levels", "Flatten it.", where)


def _is_valid(text: str) -> bool:
    try:
        tomli.loads(text)
    except tomli.TOMLDecodeError:
        return False
    return True


def _cause(error: tomli.TOMLDecodeError, text: str) -> tuple[str, int, int]:
    match = _ERROR.fullmatch(str(error))
    cause = match[1] if match else str(error)
    if match and match[2]:
        if opening := _left_open(text, cause, int(match[2])):
            return "Unclosed bracket", *opening
        return cause, int(match[2]), int(match[3])
    # tomli reached the end, so the mistake is where the quotes or brackets were opened.
    for token in _STRUCTURE.finditer(text):
        if token.lastgroup in ("open_long", "open_quote"):
            return "Unterminated string", *line_and_column(text, token.start())
    if opening := _left_open(text, cause, text.count("\n") + 2):
        return "Unclosed bracket", *opening
    return cause, *line_and_column(text, len(text.rstrip()))


def _left_open(text: str, cause: str, line: int) -> tuple[int, int] | None:
    """Where a list was opened on an earlier line and never closed."""
    opened: list[int] = []
    if cause in ("Unclosed array", "Invalid value"):
        for token in _STRUCTURE.finditer(text):
            if token.lastgroup == "open":
                opened.append(token.start())
            elif token.lastgroup == "close" and opened:
                opened.pop()
    place = line_and_column(text, opened[0]) if opened else None
    return place if place and place[0] < line else None


def _explain(cause: str, line: str, column: int) -> tuple[str, str]:
    value = line.partition("=")[2].strip()
    if _ODD_SPACE.match(line, column - 1):
        return f"this is the invisible character U+{ord(line[column - 1]):04X}", "Type a plain space instead."
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return "a merge left this conflict mark", "Keep one side of the conflict, and delete the marks."
    if line.startswith("```"):
        return "this is a Markdown fence, copied along with the deck", "Delete the line."
    if value[:1] in tuple("“”„‘’«"):
        return "these are curly quotes", 'Use straight quotes ("), and turn off smart quotes in your editor.'
    if "\\" in line and cause.startswith(("Unescaped", "Invalid hex", "Escaped character")):
        hint = "Use / in a path. Elsewhere, double the backslash or put the text in 'single quotes'."
        return "a backslash in double quotes starts an escape, and this is none", hint
    if cause.startswith(("Unterminated string", "Expected \"'")) or cause.endswith("character '\\n'"):
        return (
            "these quotes are never closed",
            'Close them. Text of several lines goes in """three quotes""".',
        )
    if cause.startswith(("Cannot", "Duplicate")):
        if line.lstrip().startswith("["):
            return (
                "this table is given twice",
                "Join the two. Each card starts with [[card]], in two brackets.",
            )
        return "this key is given twice in one table", "Delete one, or add the [[card]] line that is missing."
    if cause == "Unclosed bracket":
        return "this bracket is never closed", "End the list with ]."
    if cause == "Unclosed array":
        return "this list lacks a comma or its closing bracket", 'Write it like ["a", "b"].'
    if cause == "Unclosed inline table" or (value.startswith("{") and "}" not in value):
        return "this table lacks a comma or its closing brace", "Write it on one line, like { a = 1, b = 2 }."
    if cause.startswith("Expected newline") and value[:1] in ('"', "'"):
        return "the quotes end before the line does", 'Write a quote inside text as \\", or use """three""".'
    if cause == "Invalid value" or (cause.startswith("Expected newline") and value):
        hint = 'Words go in quotes: name = "Stowaway". A number is like 3 or 1.5; yes is true, no is false.'
        return "this value cannot be read" if value else "a value is missing here", hint
    hint = 'A line is key = "value", a [table] or a # comment. A key with spaces or accents goes in quotes.'
    return f"this is not valid TOML: {cause[0].lower()}{cause[1:]}", hint


def _mend(line: str, cause: str) -> str | None:
    """What to read in place of a faulty line, so that it causes no further findings; None to stop."""
    if line.lstrip().startswith("["):
        header = _LIST_HEADER.fullmatch(line)
        return f"[[{header[1]}]]" if header and not cause.startswith("Cannot") else None
    if cause == "Unclosed bracket" or any(line.count(quotes) % 2 for quotes in ('"""', "'''")):
        return None
    if (pair := _WORDS_PAIR.fullmatch(line)) and not cause.startswith("Cannot"):
        words = pair[2].strip(" \"'“”„‘’«»") if pair[1] in ("id", "name", "type") else ""
        return f"{pair[1]} = {json.dumps(words, ensure_ascii=False)}"
    return ""
