"""Gives the rulebook's reader the translation of each paragraph."""

import re
from functools import cached_property

from markdown_it.token import Token

from printkit.base.findings import Findings
from printkit.base.positions import Position
from printkit.base.sources import Rules
from printkit.deck.translation.edition import report_untranslated
from printkit.deck.translation.messages import Message, MessageUse, Translation, has_words
from printkit.deck.translation.po_file import PoPlaces
from printkit.layout.rulebook.reading.line_ends import mark_meant_breaks
from printkit.layout.rulebook.reading.markdown import show_bars
from printkit.layout.rulebook.reading.passage import Extent, RulesFile

_KINDS = {"item": "list item", "cell": "table cell"}
_LINE_END = re.compile(r"(?:[ \t]*|\\)\n[ \t]*")


class RulesTranslator:
    def __init__(self, translation: Translation) -> None:
        self._translation = translation
        self._messages: dict[Message, None] = {}
        self.section = ""

    @cached_property
    def _po(self) -> RulesFile:
        return RulesFile(Rules(self._translation.text, self._translation.path))

    def paragraph(self, typed: str, extent: Extent, kind: str) -> tuple[str, Extent] | None:
        """The translation and where it stands; None if the source is to be printed."""
        message = self._message(typed.strip(), extent, _KINDS.get(kind, kind))
        if message is None or message.origin is None or message.state != "translated":
            return None
        markdown = _LINE_END.sub("  \n", message.translation.strip())
        places = message.origin.locator
        if not isinstance(places, PoPlaces) or places.file != self._translation.path:
            return markdown, extent
        first, last = (places.lines.place(end)[0] for end in places.stretch(int(message.origin.path[0])))
        return markdown, Extent(self._po, first, last)

    def words(self, typed: str, extent: Extent | Position, kind: str) -> str:
        message = self._message(typed, extent, kind)
        return message.printed if message else typed

    def report(self, findings: Findings) -> None:
        self._translation.match_changed(self._messages)
        report_untranslated(list(self._messages), self._translation.language, findings)

    def _message(self, source: str, extent: Extent | Position, kind: str) -> Message | None:
        if not has_words(source):
            return None
        note = f"{kind} of the rulebook" + (f", under '{self.section}'" if self.section else "")
        where = extent.where() if isinstance(extent, Extent) else extent
        message = self._translation.message("rules", source, MessageUse(note, where))
        self._messages[message] = None
        return message


def unwrapped(inline: Token) -> str:
    """A paragraph's Markdown, with a line end only where it prints one."""
    mark_meant_breaks(tokens := inline.children or [])
    ends = (token.type == "hardbreak" for token in tokens if token.type in ("softbreak", "hardbreak"))
    return _LINE_END.sub(lambda _: "\n" if next(ends, False) else " ", show_bars(inline.content))
