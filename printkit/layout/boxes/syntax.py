"""Parses the box language, which is XML, and explains its syntax errors."""

import re
from collections.abc import Callable
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers import expat

from printkit.base.findings import Problem
from printkit.base.positions import Position
from printkit.layout.templates.sandbox import without_controls
from printkit.layout.templates.spans import PLACE

# Inside another element a DOCTYPE is a syntax error, so no entity can be declared.
_OPEN, _CLOSE = "<output>", "</output>"


def parsed(text: str) -> Element | None:
    """An element round the text, or None if the text is not XML."""
    with suppress(ParseError, ValueError):
        return fromstring(_OPEN + text + _CLOSE)
    with suppress(ParseError):
        return fromstring(_OPEN + without_controls(text) + _CLOSE)
    return None


def syntax_error(text: str, template: Position, place_of: Callable[[str, Position], Position]) -> Problem:
    """Parse again, slowly, to learn which boxes were open. `place_of` looks up a tag's number."""
    opened: list[tuple[str, Position]] = [("", template)]
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, given: opened.append(
        (tag, place_of(given.get(PLACE, ""), opened[-1][1]))
    )
    parser.EndElementHandler = lambda tag: opened.pop()
    data = (_OPEN + without_controls(text) + _CLOSE).encode()
    cause = "it is not XML"
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
    at = parser.ErrorByteIndex
    before, after = (part.decode(errors="ignore") for part in (data[:at], data[at:]))
    tag, place = opened[-1]
    if cause == expat.errors.XML_ERROR_TAG_MISMATCH and len(opened) > 2:
        closing = after.partition(">")[0]
        met = "the template ends" if closing == "output" else f"</{closing}> comes"
        hint = f"End it with </{tag}>, or write it as <{tag} .../> if it is empty."
        return Problem("template-error", f"<{tag}> is still open when {met}", hint, place)
    numbers = re.findall(f' {PLACE}="(\\d+)"', before)
    if unquoted := re.search(r"([\w-]+)\s*=\s*$", before):
        cause = f"the value of '{unquoted[1]}' has no quotes"
    elif cause == expat.errors.XML_ERROR_INVALID_TOKEN:
        cause = "a quote or a > is missing, or there is a stray <"
    return Problem(
        "template-error",
        f"the boxes cannot be read here: {cause}",
        'Write attributes as name="value", close every box, and write &lt; for a < in text.',
        place_of(numbers[-1], place) if numbers else place,
    )
