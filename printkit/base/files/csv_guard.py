"""Keeps a CSV cell as text when a spreadsheet opens it, and reads such a cell back."""

import re

# Apostrophes that were typed before the sign are guarded too, so that exactly one can be taken off again.
_FORMULA = re.compile(r"'*\s*[-=+@＝＋－＠]")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_REWRITTEN = re.compile(
    rf"""0\d+ | \d{{12,}} | \d*\.\d*0 | \.\d+ | [\d.]+e[-+]?\d+ | \([\d.,]+\)
    | (?:\d+\ )?\d+(?:[-/:]\d+){{1,2}} | \d+\.\d+\.\d+
    | \d+[-/\ ]{_MONTH} | {_MONTH}[-/\ ]\d+ | \d+\ ?[ap]m""",
    re.VERBOSE | re.IGNORECASE,
)


def guard_cell(text: str) -> str:
    """`text` behind an apostrophe if it would run as a formula, or a tab if it would turn into a date."""
    if _FORMULA.match(text):
        return "'" + text
    return "\t" + text if _REWRITTEN.fullmatch(text) else text


def unguard_cell(cell: str) -> str:
    """The inverse of `guard_cell`. Any other leading apostrophe, as in 'Tis, is kept."""
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    return cell[1:] if cell.startswith("\t") and _REWRITTEN.fullmatch(cell, 1) else cell
