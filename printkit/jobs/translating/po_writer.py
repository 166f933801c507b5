"""Writes a .po file, keeping all that a translator has put in it."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import polib

from printkit.base.findings import position_of
from printkit.deck.model import Deck
from printkit.deck.translation.messages import Message, Translation
from printkit.deck.translation.po_file import OWNER, parse_po

_MOST_PLACES = 20
_ADVICE = """\
Leave what stands in {braces} as it is: printkit fills it in.
[[Crate]] prints that card's translated name, and [[Crate|other words]] prints the words after the bar.
**Bold** and *italics* go round the words that match.
An entry that is empty or marked fuzzy prints in the source language."""


def updated_text(edition: Deck, translation: Translation, messages: Iterable[Message]) -> str:
    """An entry for each message, in their order. Other translations are kept at the end, as obsolete."""
    po = _opened(edition, translation)
    old = {(item.msgctxt or "", item.msgid): item for item in sorted(po, key=lambda item: bool(item.msgstr))}
    po.clear()
    for message in messages:
        if not (message.is_in_column or message.is_inherited):
            item = old.pop(message.key, None) or old.pop(("", message.source), None)
            po.append(_entry(message, item, edition.root.folder))
    carried = {(item.msgctxt, item.previous_msgid) for item in po}
    for key, item in old.items():
        if (item.msgstr or item.tcomment) and key not in carried:
            item.obsolete, item.previous_msgid, item.previous_msgctxt = True, None, None
            po.append(item)
    return str(po)


def text_with(edition: Deck, translation: Translation, message: Message) -> str:
    """The file as it is, but for this one message."""
    po = _opened(edition, translation)
    found = [item for item in po if item.msgid == message.source and item.msgctxt in (message.context, None)]
    item = _entry(
        message, min(found, key=lambda item: item.msgctxt is None, default=None), edition.root.folder
    )
    if not found:
        po.append(item)
    return str(po)


def _opened(edition: Deck, translation: Translation) -> Any:
    po = parse_po(translation.text, translation.path) if translation.text else polib.POFile()
    source = edition.original or edition
    if not translation.text:
        po.header = _ADVICE
    po.metadata = {
        "Project-Id-Version": " ".join(source.name.split()),
        "Language": translation.language.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Transfer-Encoding": "8bit",
        **po.metadata,
        "Content-Type": "text/plain; charset=UTF-8",
        OWNER: source.path.name,
    }
    return po


def _entry(message: Message, item: Any, folder: Path) -> Any:
    item = item if item is not None else polib.POEntry(msgid=message.source)
    uses = list(message.uses.values())[:_MOST_PLACES]
    item.msgctxt, item.msgstr, item.obsolete = message.context, message.translation, False
    item.comment = "\n".join(f"{' '.join(use.note.split())}." for use in uses)
    places = (position_of(use.where) for use in uses)
    item.occurrences = list(
        dict.fromkeys((_name(at.file, folder), str(at.line or "")) for at in places if at.file is not None)
    )
    item.flags = [flag for flag in item.flags if flag != "fuzzy"] + ["fuzzy"] * (message.state == "fuzzy")
    item.previous_msgid, item.previous_msgctxt = message.earlier_source or None, None
    return item


def _name(file: Path, folder: Path) -> str:
    """A file outside the deck's folder goes by its name alone, so that no private path is written."""
    whole, top = Path(os.path.abspath(file)), Path(os.path.abspath(folder))
    return "_".join((whole.relative_to(top).as_posix() if whole.is_relative_to(top) else file.name).split())
