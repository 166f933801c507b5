"""Changes the elements of a template. Jinja between and inside the tags stays as it is."""

import re
from typing import NamedTuple

from printkit.base.findings import Problem
from printkit.documents.document import Splice

_JINJA = r"\{\{[\s\S]*?\}\}|\{%[\s\S]*?%\}|\{#[\s\S]*?#\}"
_IN_A_TAG = re.compile(
    rf"""(?P<jinja>{_JINJA})|(?P<end>/?>)"""
    rf"""|(?P<name>[\w-]+)\s*=\s*(?P<value>"(?:{_JINJA}|[^"])*+"|'(?:{_JINJA}|[^'])*+')"""
)
_STATEMENT = re.compile(r"\{%[-+]?\s*(end)?(if|for|block|macro|call|filter|with)\b")
_NAME = re.compile(r"<([\w-]+)")


class Element(NamedTuple):
    """Offsets of the opening tag's <, and after the closing tag, if the source pairs the two."""

    start: int
    end: int | None


def _cannot(what: str) -> Problem:
    return Problem("cannot-edit", what, "Change it in the template's source.")


def escaped(text: str) -> str:
    """Text that neither the box language nor Jinja reads as its own."""
    return re.sub(r"[&<>\"{}]", lambda mark: f"&#{ord(mark[0])};", text)


class TemplateWriter:
    def __init__(self, text: str) -> None:
        self.text = text

    def attributes(self, element: Element) -> dict[str, str]:
        """As typed, with any Jinja."""
        return {part["name"]: part["value"][1:-1] for part in self._parts(element) if part["name"]}

    def content(self, element: Element) -> str | None:
        span = self._inside(element)
        return self.text[span[0] : span[1]] if span else None

    def set_attributes(self, element: Element, values: dict[str, str]) -> list[Splice]:
        """An empty value removes the attribute."""
        parts = self._parts(element)
        at = len(self.text[: parts[-1].start()].rstrip())
        splices = []
        for name, value in values.items():
            quoted = '"' + re.sub(rf'({_JINJA})|"', lambda part: part[1] or "&quot;", value) + '"'
            typed = [part for part in parts if part["name"] == name]
            if value and typed and self._is_unconditional(parts, typed):
                splices.append(Splice(*typed[0].span("value"), quoted))
                continue
            splices += [Splice(len(self.text[: part.start()].rstrip(" ")), part.end()) for part in typed]
            splices += [Splice(at, at, f" {name}={quoted}")] if value else []
        return splices

    def set_content(self, element: Element, content: str) -> Splice:
        if not (span := self._inside(element)):
            raise _cannot("this box has no content that can be replaced here")
        return Splice(*span, content)

    def remove(self, element: Element) -> Splice:
        if element.end is None or not self._is_balanced(self.text[element.start : element.end]):
            raise _cannot("the template builds this box from several parts")
        line_start = self.text.rfind("\n", 0, element.start) + 1
        rest = re.compile(r"[ \t]*\n").match(self.text, element.end)
        is_alone = rest and not self.text[line_start : element.start].strip()
        return Splice(line_start, rest.end()) if rest and is_alone else Splice(element.start, element.end)

    def add_child(self, parent: Element, source: str) -> Splice:
        """As the last child, on a line of its own."""
        if not (span := self._inside(parent)):
            raise _cannot("no box can be added to this one here")
        line_start = self.text.rfind("\n", 0, span[1]) + 1
        indent = self.text[line_start : span[1]]
        if indent.strip():
            return Splice(span[1], span[1], f"\n  {source}\n")
        return Splice(line_start, line_start, f"{indent}  {source}\n")

    def _parts(self, element: Element) -> list[re.Match[str]]:
        """Those of the opening tag, with its end as the last."""
        parts = []
        for part in (
            _IN_A_TAG.finditer(self.text, element.start) if _NAME.match(self.text, element.start) else ()
        ):
            parts.append(part)
            if part["end"]:
                return parts
        raise _cannot("the template builds this box from several parts")

    def _inside(self, element: Element) -> tuple[int, int] | None:
        opening = self._parts(element)[-1]
        if element.end is None or opening["end"] == "/>":
            return None
        return opening.end(), self.text.rindex("</", 0, element.end)

    def _is_unconditional(self, parts: list[re.Match[str]], typed: list[re.Match[str]]) -> bool:
        return len(typed) == 1 and self._is_balanced(self.text[parts[0].start() : typed[0].start()])

    @staticmethod
    def _is_balanced(source: str) -> bool:
        return sum(-1 if end else 1 for end, _ in _STATEMENT.findall(source)) == 0
