"""Reads how large a figure is to be."""

import re

from printkit.base.findings import Problem
from printkit.base.units import MM, parse_length
from printkit.layout.rulebook.reading.document import Width
from printkit.layout.rulebook.reading.settings import DirectiveSettings


def read_width(settings: DirectiveSettings) -> Width | None:
    typed = settings.table.get("width")
    return None if typed is None else settings.attempt("width", str(typed), _width)


def figure_length(typed: str) -> float:
    length = parse_length(typed)
    if length < 3 * MM:
        raise Problem("bad-value", f"'{typed}' is too small", "Use 3 mm or more.")
    return length


def _width(typed: str) -> Width:
    percent = re.fullmatch(r"\s*([0-9.]{1,6})\s*%\s*", typed)
    if not percent:
        return Width(points=figure_length(typed))
    if not re.fullmatch(r"\d+(\.\d+)?", percent[1]) or not 5 <= float(percent[1]) <= 100:
        raise Problem("bad-value", f"a figure cannot be {typed} wide", "Use from 5% to 100%.")
    return Width(share=float(percent[1]) / 100)
