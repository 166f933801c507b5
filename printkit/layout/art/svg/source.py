"""Reads an SVG file into a tree that refers to nothing outside itself."""

import base64
import binascii
import os
import re
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from printkit.base.files.root import Root
from printkit.base.findings import Findings, Problem
from printkit.base.limits import MAX_FILE_BYTES, MAX_NESTING, MEGABYTE, over_limit
from printkit.base.names import listed
from printkit.base.positions import Position
from printkit.layout.art.bitmaps import read_picture
from printkit.layout.art.svg.css import modernize
from printkit.layout.art.svg.values import by_id

MOST_ELEMENTS = 200_000
_SVG = "http://www.w3.org/2000/svg"
_KEPT_ATTRIBUTES = {
    "http://www.w3.org/1999/xlink href": "href",
    "http://www.w3.org/XML/1998/namespace space": "xml:space",
}
_FOREIGN = "metadata"
# Links on anything but these and pictures draw nothing, and are dropped.
_BORROWERS = ("use", "linearGradient", "radialGradient", "pattern", "filter", "textPath", "tref")
_DEEPEST_LINK = 3
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+:", re.IGNORECASE)


class SvgSource:
    """Tags lose their namespace, and linked pictures are read into the tree."""

    def __init__(self, path: Path, name: str, root: Root, findings: Findings) -> None:
        self.linked_files: list[Path] = []
        self._root, self._findings = root, findings
        self._room = MAX_FILE_BYTES
        self.tree = self._read(read_picture(path, name, MAX_FILE_BYTES), path, name, 0)

    def _read(self, data: bytes, path: Path, name: str, depth: int) -> Element:
        tree, lines = _parse(data, path, name)
        for element, line in lines.items():
            try:
                self._settle_link(element, path, name, depth, Position(path, line))
            except Problem as problem:
                place = problem.position if problem.position.line else Position(path, line)
                raise Problem(problem.code, problem.message, problem.hint, place) from None
        _check_expansion(tree, name, Position(path))
        if unknown := modernize(tree):
            message = f"'{name}' is printed without {listed([repr(style) for style in unknown], most=3)}"
            hint = "printkit cannot work that out. Write a plain value, or export the picture as PNG."
            self._findings.warning("svg-style", message, Position(path), hint)
        return tree

    def _settle_link(self, element: Element, path: Path, name: str, depth: int, place: Position) -> None:
        link = element.attrib.pop("href").strip()
        is_picture = element.tag in ("image", "feImage")
        if not link or not (is_picture or element.tag in _BORROWERS):
            return
        if re.fullmatch(r"#[^/\\]*", link) and element.tag != "image":
            element.set("href", link)
            return
        if link.startswith("data:") and is_picture:
            data = _decoded(link, name)
        elif _SCHEME.match(link):
            hint = "Embed the picture in the SVG, or save it in the deck's folder and link to it there."
            raise Problem("outside-root", f"the link '{link[:80]}' leads outside the deck's folder", hint)
        else:
            path = self._root.resolve(
                unquote(link if is_picture else link.partition("#")[0] or link), path.parent
            )
            if not is_picture:
                message = f"'{name}' uses a part of another file, '{link}'"
                raise Problem("bad-image", message, "Copy that part into this file.")
            self.linked_files.append(Path(os.path.normpath(path)))
            if not path.is_file():
                message = f"'{name}' links to '{link}', which is not there yet"
                self._findings.warning("missing-art", message, place, "Add the file, or embed it in the SVG.")
                return
            name, data = link, read_picture(path, link, MAX_FILE_BYTES)
        self._room -= len(data)
        if self._room < 0:
            raise over_limit("an SVG holds too many pictures", f"{MAX_FILE_BYTES // MEGABYTE} MB of them")
        element.set("href", self._embedded(data, path, name, depth))

    def _embedded(self, data: bytes, path: Path, name: str, depth: int) -> str:
        if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
            if depth == _DEEPEST_LINK:
                raise over_limit(f"'{name}' is linked through too many SVG files", str(_DEEPEST_LINK))
            kind, data = "svg+xml", serialized(self._read(data, path, name, depth + 1)).encode()
        else:
            from printkit.layout.art import pixels

            kind, data = pixels.for_svg(data, name)
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def serialized(tree: Element, **attributes: str) -> str:
    top = Element("svg", tree.attrib | attributes | {"xmlns": _SVG})
    top.extend(tree)
    return tostring(top, encoding="unicode")


def _decoded(link: str, name: str) -> bytes:
    head, _, body = link.partition(",")
    try:
        return base64.b64decode(unquote(body) + "==") if head.endswith("base64") else unquote_to_bytes(body)
    except (binascii.Error, ValueError):
        raise Problem("bad-image", f"a picture inside '{name}' is damaged", "Export the SVG again.") from None


def _parse(data: bytes, path: Path, name: str) -> tuple[Element, dict[Element, int]]:
    """The tree, and the line of each element that has a link."""
    parser, builder = expat.ParserCreate(namespace_separator=" "), TreeBuilder()
    parser.buffer_text = True
    lines: dict[Element, int] = {}
    open_tags: list[str] = []
    elements = characters = 0

    def here() -> Position:
        return Position(path, parser.CurrentLineNumber)

    def start(tag: str, typed: dict[str, str]) -> None:
        nonlocal elements, characters
        # A DOCTYPE's default attributes, and a namespace's name, are repeated on every element.
        characters += len(tag) + sum(map(len, typed)) + sum(map(len, typed.values()))
        if characters > 2 * MAX_FILE_BYTES:
            raise _multiplies(name, here())
        space, _, tag = tag.rpartition(" ")
        open_tags.append(tag if space in ("", _SVG) else _FOREIGN)
        if len(open_tags) > MAX_NESTING:
            raise over_limit(f"'{name}' is nested too deeply", f"{MAX_NESTING} levels", where=here())
        if (elements := elements + 1) > MOST_ELEMENTS:
            raise _too_many_elements(name, here())
        kept = ((_KEPT_ATTRIBUTES.get(key, key), value) for key, value in typed.items())
        element = builder.start(open_tags[-1], {key: value for key, value in kept if " " not in key})
        if "href" in element.attrib:
            lines[element] = parser.CurrentLineNumber

    def entity(entity_name: str, _is_parameter: bool, value: str | None, *_: str | None) -> None:
        # Illustrator names its namespaces and styles with plain entities, so those must work.
        hint = "Export the picture again as plain SVG."
        if value is None:
            message = f"the XML entity '{entity_name}' in '{name}' leads outside the file"
            raise Problem("outside-root", message, hint, here())
        if "&" in value or len(value) * data.count(b"&") > MAX_FILE_BYTES:
            what = f"the XML entity '{entity_name}' in '{name}' multiplies its text"
            raise over_limit(what, f"{MAX_FILE_BYTES // MEGABYTE} MB, and no entity in another", hint, here())

    parser.StartElementHandler, parser.EntityDeclHandler = start, entity
    parser.EndElementHandler = lambda _: builder.end(open_tags.pop())
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        cause = expat.ErrorString(error.code) if isinstance(error, expat.ExpatError) else error
        message = f"the picture '{name}' is damaged or cut off: {cause}"
        raise Problem("bad-image", message, "Copy or export the picture again.", here()) from None
    tree = builder.close()
    if tree.tag != "svg":
        raise Problem("bad-image", f"'{name}' is not an SVG picture", "Export it again as plain SVG.")
    return tree, lines


def _too_many_elements(name: str, place: Position) -> Problem:
    hint = "Simplify the picture, or export it as PNG."
    return over_limit(f"'{name}' draws too many elements", f"{MOST_ELEMENTS:,}", hint, place)


def _multiplies(name: str, place: Position) -> Problem:
    hint = "Simplify the picture, or export it as PNG."
    return over_limit(f"'{name}' repeats too much of itself", f"{MAX_FILE_BYTES // MEGABYTE} MB", hint, place)


def _check_expansion(tree: Element, name: str, place: Position) -> None:
    """Refuse a tree that <use> makes endless, too deep or too large, without expanding it."""
    named = by_id(tree)
    known: dict[Element, tuple[int, int]] = {}
    path_data: dict[Element, int] = {}

    def measure(element: Element, depth: int) -> tuple[int, int]:
        if element not in known and depth <= MAX_NESTING:
            used = named.get(element.get("href", "")[1:]) if element.tag == "use" else None
            parts = element if used is None else [used]
            inner = [measure(part, depth + 1) for part in parts]
            own = len(element.get("d") or element.get("points") or "")
            path_data[element] = own + sum(path_data[part] for part in parts)
            known[element] = 1 + sum(n for n, _ in inner), 1 + max((levels for _, levels in inner), default=0)
        if element not in known or depth + known[element][1] - 1 > MAX_NESTING:
            raise over_limit(f"'{name}' is nested too deeply", f"{MAX_NESTING} levels", where=place)
        return known[element]

    if measure(tree, 1)[0] > MOST_ELEMENTS:
        raise _too_many_elements(name, place)
    if path_data[tree] > MAX_FILE_BYTES:
        raise _multiplies(name, place)
