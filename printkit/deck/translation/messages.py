"""What there is to translate in a deck, and what a translator has made of it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from printkit.base.findings import Finding, Where, position_of
from printkit.base.positions import Origin

Key = tuple[str, str]
"""A message's context and its source text."""
State = Literal["translated", "missing", "fuzzy"]
_ALIKE, _MOST_COMPARED = 65, 1000
_LETTER = re.compile(r"[^\W\d_]")
_NOT_WORDS = re.compile(r"\{[^{}]*\}|\[\[[^\[\]|]*\]\]|</?\w+/?>|!\[\]\([^()]*\)")


class PoEntry(NamedTuple):
    """A translation as it stands in a .po file."""

    text: str
    is_fuzzy: bool
    origin: Origin
    notes: frozenset[str]
    """The comments that say where its source was."""
    earlier_source: str = ""
    is_obsolete: bool = False


class MessageUse(NamedTuple):
    """One place at which a message prints."""

    note: str
    """For the translator, such as "text of the card 'Crate'"."""
    where: Where
    card_id: str | None = None
    card: str | None = None


@dataclass(eq=False)
class Message:
    context: str
    """What kind of text it is: name, type, text, flavor, field, label, rules, template and so on."""
    source: str
    translation: str = ""
    state: State = "missing"
    """Only a translated one prints. A fuzzy one needs review, most often since its source has changed."""
    earlier_source: str = ""
    """The source that a fuzzy translation was made from."""
    origin: Origin | None = None
    """Where the translation was typed."""
    is_in_column: bool = False
    """Whether the translation is a spreadsheet's cell, and not in the .po file."""
    is_inherited: bool = False
    """Whether it belongs to the deck that this one extends, and is translated there."""
    uses: dict[str, MessageUse] = field(default_factory=dict)
    """By their notes."""

    @property
    def key(self) -> Key:
        return self.context, self.source

    @property
    def first_use(self) -> MessageUse:
        return next(iter(self.uses.values()))

    @property
    def printed(self) -> str:
        return self.translation if self.state == "translated" else self.source

    def warning(self, language: str) -> Finding:
        """Says that it prints in the source language."""
        use, words = self.first_use, " ".join(self.source.split())
        quoted = f"'{words if len(words) <= 43 else words[:40].rstrip() + '...'}'"
        if self.state == "missing":
            hint = f"`printkit translate --to {language}` lists every text in a file, for you to fill in."
            message = f"{quoted} has no translation to {language}, and prints as it is"
            return Finding("untranslated", "warning", message, position_of(use.where), use.card, hint)
        cause = "has changed since it was translated" if self.earlier_source else "has a fuzzy translation"
        hint = (
            f"Run `printkit translate --to {language}`, correct the translation, and remove its fuzzy mark."
        )
        message = f"{quoted} {cause}, and prints untranslated"
        return Finding("stale-translation", "warning", message, position_of(self.origin), use.card, hint)


def has_words(text: str) -> bool:
    return bool(_LETTER.search(_NOT_WORDS.sub("", text)))


class Translation:
    """Gives the translation of each text that it is asked for, and keeps a list of what was asked."""

    def __init__(
        self,
        language: str,
        path: Path,
        entries: Mapping[Key, PoEntry],
        text: str = "",
        base: "Translation | None" = None,
    ) -> None:
        self.language, self.path, self.entries = language, path, entries
        self.text = text
        """Of the .po file; empty if there is none."""
        self.base = base
        """That of the deck which this one extends."""
        self.messages: dict[object, Message] = {}
        self._by_note: dict[tuple[str, str], Key] = {
            (key[0], note): key
            for key, entry in entries.items()
            for note in entry.notes
            if entry.text and not entry.is_obsolete and key[0] not in ("rules", "template", "printkit")
        }

    def message(self, context: str, source: str, use: MessageUse) -> Message:
        message = self.messages.get((context, source))
        if message is None:
            message = self.messages[context, source] = Message(context, source)
            # A file that was written by hand may give no contexts.
            entry = self.entries.get((context, source)) or self.entries.get(("", source))
            if (
                self.base
                and not (entry and entry.text and not entry.is_obsolete)
                and self.base.has(context, source)
            ):
                theirs = self.base.message(context, source, use)
                message = self.messages[context, source] = replace(theirs, is_inherited=True, uses={})
            elif entry and entry.text.strip():
                message.translation, message.origin = entry.text, entry.origin
                message.state = "fuzzy" if entry.is_fuzzy else "translated"
                message.earlier_source = entry.earlier_source if entry.is_fuzzy else ""
            elif not entry and (earlier := self._by_note.get((context, use.note))):
                self.mark_changed(message, earlier)
        message.uses.setdefault(use.note, use)
        return message

    def has(self, context: str, source: str) -> bool:
        entry = self.entries.get((context, source))
        return (context, source) in self.messages or bool(entry and not entry.is_obsolete)

    def match_changed(self, messages: Iterable[Message]) -> None:
        """Pair the messages that have no entry with the most alike of the entries that have no message."""
        new = [
            m for m in messages if m.state == "missing" and not m.is_inherited and m.key not in self.entries
        ]
        for context in {message.context for message in new}:
            from rapidfuzz import fuzz, process

            left = [
                source
                for (kind, source), entry in self.entries.items()
                if kind == context and entry.text and (kind, source) not in self.messages
            ][:_MOST_COMPARED]
            for message in [message for message in new if message.context == context][:_MOST_COMPARED]:
                if best := process.extractOne(message.source, left, scorer=fuzz.ratio, score_cutoff=_ALIKE):
                    self.mark_changed(message, (context, best[0]))

    def mark_changed(self, message: Message, earlier: Key) -> None:
        """Offer the translation of an earlier source for review."""
        entry = self.entries[earlier]
        message.translation, message.origin, message.state = entry.text, entry.origin, "fuzzy"
        message.earlier_source = (entry.is_fuzzy and entry.earlier_source) or earlier[1]

    def from_column(self, context: str, source: str, use: MessageUse, cell: str, origin: Origin) -> Message:
        new = Message(context, source, cell, "translated", origin=origin, is_in_column=True)
        message = self.messages.setdefault((context, source, cell), new)
        message.uses.setdefault(use.note, use)
        return message
