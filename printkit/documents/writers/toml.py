"""Sets, removes, copies and moves the values and tables of a TOML text."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import tomli

from printkit.base.findings import Problem
from printkit.base.positions import KeyPath
from printkit.documents.document import Splice, spliced
from printkit.documents.toml_places import ONE_LINE_STRING, TomlPlaces, TomlSpan
from printkit.documents.toml_syntax import toml_data
from printkit.documents.toml_text import toml_key, toml_value

_KEY_PART = re.compile(rf"[\w-]+|{ONE_LINE_STRING}")


class _Section(NamedTuple):
    """A header and the pairs under it. The pairs before the first header have an empty one."""

    path: KeyPath
    header: TomlSpan
    last: TomlSpan


def set_values(text: str, changes: Mapping[KeyPath, Any], places: TomlPlaces | None = None) -> str:
    """`text` with the value at each path set; None removes a key or a table. `places` saves a scan."""
    pending = dict(changes)
    while pending:
        writer = TomlWriter(places if places and places.text == text else TomlPlaces(None, text))
        splices: list[Splice] = []
        busy: set[KeyPath] = set()
        # Removals come last and from the end, so that they do not move the items that are still to come.
        for path in [path for path in pending if pending[path] is not None] or writer.last_first(pending):
            if (shared := writer.shared_line(path)) not in busy:
                splices += writer.set(path, pending.pop(path))
                busy.update([shared] if shared else [])
        text = spliced(text, splices)
        try:
            toml_data(text)
        except tomli.TOMLDecodeError:
            raise _cannot_edit(next(iter(changes))) from None
    return text


def _cannot_edit(path: KeyPath) -> Problem:
    return Problem("cannot-edit", f"'{path[-1]}' cannot be changed in place", "Edit it in the deck file.")


def _dotted(path: KeyPath) -> str:
    return ".".join(map(toml_key, path))


class TomlWriter:
    def __init__(self, places: TomlPlaces) -> None:
        self.text, self.places = places.text, places.places

    def set(self, path: KeyPath, value: Any) -> list[Splice]:
        """An empty dict makes a table that is not there yet."""
        place = self.places.get(path)
        if value is None:
            return self.remove(path) if place else []
        if place is None:
            return [self._added(path, value)]
        if not place.end:
            raise _cannot_edit(path)
        typed = self.text[place.start : place.end]
        is_same = repr(tomli.loads(f"v={typed}")["v"]) == repr(value)
        return [] if is_same else [Splice(place.start, place.end, toml_value(value, like=typed))]

    def remove(self, path: KeyPath) -> list[Splice]:
        if self.places[path].end:
            return [self._removed_pair(path)]
        sections = self._sections_in(path)
        headed = {section.path for section in sections}
        pairs = [
            inner
            for inner, place in (() if path in headed else self.places.items())
            if place.end and inner[: len(path)] == path and len(self._owner(inner)) < len(path)
        ]
        splices = [self._removed_pair(inner) for inner in pairs]
        for section in sections:
            start, end = self._line_start(section.header.key_start), self._end_of(section)
            splices.append(Splice(start - self.text.endswith("\n\n", 0, start), end))
        return splices

    def rename_key(self, path: KeyPath, name: str) -> list[Splice]:
        """Wherever the last key of `path` is typed: in headers, and in dotted keys."""
        splices = set()
        for inner, place in self.places.items():
            if inner[: len(path)] == path and (place.end or self._is_header(place)):
                parts = list(_KEY_PART.finditer(self.text, place.key_start, place.key_end))
                depth = len(path) - 1 - (len(self._owner(inner)) if place.end else 0)
                if 0 <= depth < len(parts):
                    splices.add(Splice(*parts[depth].span(), toml_key(name)))
        return list(splices)

    def append(self, name: str, table: Mapping[KeyPath, Any], after: KeyPath | None = None) -> Splice:
        """A new item of the array of tables `name`: after the given one, or else after the last."""
        array = self.places.get((name,))
        pairs = [f"{_dotted(key)} = {toml_value(value)}" for key, value in table.items()]
        if array and array.end:
            item = self.places[after] if after else None
            at = item.end if item else array.start + len(self.text[array.start : array.end - 1].rstrip())
            return Splice(at, at, ("" if self.text[at - 1] in "[," else ", ") + f"{{ {', '.join(pairs)} }}")
        sections = self._sections_in(after or (name,))
        return self._block_at(
            self._end_of(sections[-1]) if sections else len(self.text), "\n".join([f"[[{name}]]", *pairs])
        )

    def copy(self, path: KeyPath) -> Splice:
        """The item again, right after itself."""
        place = self.places[path]
        if place.end:
            return Splice(place.end, place.end, f", {self.text[place.start : place.end]}")
        end = self._extent(path)[1]
        return self._block_at(end, self.text[self._line_start(place.key_start) : end])

    def reorder(self, paths: Sequence[KeyPath]) -> list[Splice]:
        """These items, in this order, in the places that they have now. Each takes its comment along."""
        extents = [self._extent(path) for path in paths]
        blocks = [self.text[start:end].removesuffix("\n") for start, end in extents]
        return [
            Splice(start, end - self.text.endswith("\n", 0, end), block)
            for (start, end), block in zip(sorted(extents), blocks, strict=True)
        ]

    def shared_line(self, path: KeyPath) -> KeyPath:
        """The table in braces, or the table yet to be made, in which two changes could collide."""
        for length in range(1, len(path)):
            place = self.places.get(path[:length])
            if (place and place.end) or (not place and length <= 2 and not isinstance(path[1], int)):
                return path[:length]
        return ()

    def last_first(self, paths: Mapping[KeyPath, Any]) -> list[KeyPath]:
        return sorted(paths, key=lambda path: -self.places[path].key_start if path in self.places else 0)

    @cached_property
    def _sections(self) -> list[_Section]:
        # A header is also the place of the tables that it implies. Its own path is the longest.
        headers: dict[TomlSpan, KeyPath] = {TomlSpan(0, 0): ()}
        for path, place in self.places.items():
            if self._is_header(place) and len(path) > len(headers.get(place, ())):
                headers[place] = path
        ordered = sorted(headers)
        starts, lasts = [header.key_start for header in ordered], list(ordered)
        for place in self.places.values():
            if place.end and place.end > lasts[index := bisect_right(starts, place.key_start) - 1].end:
                lasts[index] = place
        return [_Section(headers[header], header, last) for header, last in zip(ordered, lasts, strict=True)]

    @cached_property
    def _by_prefix(self) -> dict[KeyPath, list[_Section]]:
        found: dict[KeyPath, list[_Section]] = {(): self._sections[:1]}
        for section in self._sections:
            for length in range(1, len(section.path) + 1):
                found.setdefault(section.path[:length], []).append(section)
        return found

    def _sections_in(self, path: KeyPath) -> list[_Section]:
        return self._by_prefix.get(path, [])

    def _section(self, path: KeyPath) -> _Section | None:
        return next((section for section in self._sections_in(path) if section.path == path), None)

    def _is_header(self, place: TomlSpan) -> bool:
        return not place.end and self.text[place.key_start] == "["

    def _line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def _line_end(self, offset: int) -> int:
        end = self.text.find("\n", offset)
        return len(self.text) if end < 0 else end

    def _end_of(self, section: _Section) -> int:
        return min(self._line_end(section.last.end or section.last.key_end) + 1, len(self.text))

    def _extent(self, path: KeyPath) -> tuple[int, int]:
        if (place := self.places[path]).end:
            return place.start, place.end
        start = self._line_start(place.key_start)
        while start and re.fullmatch(
            r"""[ \t]*#(?!:|.*(?:\"{3}|'{3})).*\n""", self.text[self._line_start(start - 1) : start]
        ):
            start = self._line_start(start - 1)
        return start, self._end_of(self._sections_in(path)[-1])

    def _block_at(self, at: int, block: str) -> Splice:
        lead = "" if not at else "\n" if self.text[at - 1] == "\n" else "\n\n"
        return Splice(at, at, lead + block.removesuffix("\n") + "\n")

    def _owner(self, path: KeyPath) -> KeyPath:
        """The table, under a header or in braces, in which the key at `path` is typed."""
        for length in reversed(range(1, len(path))):
            if (place := self.places.get(path[:length])) and (place.end or self._section(path[:length])):
                return path[:length]
        return ()

    def _added(self, path: KeyPath, value: Any) -> Splice:
        owner = self._owner(path)
        pair = f"{_dotted(path[len(owner) :])} = {toml_value(value)}"
        if owner and (table := self.places[owner]).end:
            inside = self.text[table.start : table.end - 1].rstrip()
            at = table.start + len(inside)
            return Splice(at, at, f"{' ' if inside == '{' else ', '}{pair}")
        top = self.places.get(path[:1])
        if not owner and (path[1:] or value == {}) and (top is None or self._is_header(top)):
            depth = len(path) if value == {} else min(2, len(path) - 1)
            body = "" if value == {} else f"{_dotted(path[depth:])} = {toml_value(value)}"
            return self._block_at(self._place_for_table(path[:1]), f"[{_dotted(path[:depth])}]\n{body}")
        section = self._section(owner)
        assert section
        if not section.last.key_end:
            return Splice(0, 0, f"{pair}\n")
        indent = self.text[self._line_start(section.last.key_start) : section.last.key_start]
        at = self._line_end(section.last.end or section.last.key_end)
        return Splice(at, at, f"\n{indent}{pair}")

    def _place_for_table(self, top: KeyPath) -> int:
        """After the tables of its kind; else after the last before the arrays of tables."""
        before = list(self._sections_in(top))
        for section in () if before else self._sections[1:]:
            if any(isinstance(part, int) for part in section.path):
                break
            before.append(section)
        return self._end_of(before[-1]) if before else len(self.text)

    def _removed_pair(self, path: KeyPath) -> Splice:
        start, end = self.places[path].key_start, self.places[path].end
        if (owner := self._owner(path)) and self.places[owner].end:
            if comma := re.compile(r"\s*, *").match(self.text, end):
                return Splice(start, comma.end())
            return Splice(len(self.text[:start].rstrip(" ").removesuffix(",")), end)
        rest = self.text[end : self._line_end(end)]
        if rest.strip():  # A comment on the line outlives its value.
            return Splice(start, end + len(rest) - len(rest.lstrip(" \t")))
        return Splice(self._line_start(start), min(self._line_end(end) + 1, len(self.text)))
