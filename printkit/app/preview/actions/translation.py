"""Adding a language, and translating one text at a time."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from printkit.analysis.translations.same_facts import SameFacts
from printkit.app.preview.describe import findings_json
from printkit.app.preview.editing import Change
from printkit.app.preview.snapshot import Snapshot
from printkit.base.findings import Findings, Problem
from printkit.base.languages import language_tag
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import read_deck
from printkit.jobs.editing.deck_draft import rows_of
from printkit.jobs.translating.editor import Message, all_messages, card_messages, load_edition, po_text_with
from printkit.jobs.translating.po_writer import updated_text


def add_language(change: Change) -> None:
    language = change.answer["language"] = language_tag(str(change.given["language"]))
    edition = load_edition(change.snapshot.deck, language)
    if edition.translation is None:
        raise Problem("bad-language", f"the deck is written in {language}", "Name another language.")
    change.label = f"Add the language {language}"
    text = updated_text(edition, edition.translation, all_messages(edition, Findings()))
    _write(change, edition.translation.path, text)


def translate(change: Change) -> None:
    """The message is named by its `context` and `source`, and by the `key` of its card."""
    given, text = change.given, str(change.given["to"]).encode().decode()
    shown = change.snapshot.in_language(given["language"])
    edition, named = shown.deck, (given["context"], given["source"])
    card = shown.cards.get(given.get("key", ""))
    messages = card_messages(edition, card) if card else all_messages(edition, Findings())
    if not (message := next((message for message in messages if message.key == named), None)):
        raise Problem("no-card", "this text is no longer in the deck", "What you typed is kept.")
    if not given.get("isDraft") and message.translation not in (given["from"], text):
        raise Problem(
            "conflict", "this translation has also been changed in the file", "Choose which to keep."
        )
    change.label = f"Translate {message.first_use.card or 'a text'}"
    for row in rows_of(change.card(given["key"])) if card and message.is_in_column and message.origin else ():
        for column in row.columns.translations:
            if message.origin and row.table.position(row.row, column).cell == message.origin.position().cell:
                change.draft.splice(
                    row.table.grid.file, change.draft.table(row).set_cells(row.row.offset, {column: text})
                )
                return
    _write(change, *po_text_with(edition, message, text))


def of_card(snapshot: Snapshot, language: str, key: str, folder: Path) -> dict[str, Any]:
    shown = snapshot.in_language(language)
    edition, card = shown.deck, shown.cards[key]
    shown.face(card)
    known = edition.translation.messages.values() if edition.translation else ()
    unfinished = {use.card_id for m in known if m.state != "translated" for use in m.uses.values()}
    messages = card_messages(edition, card)
    findings = [f for f in shown.findings_of(card) if f.code not in ("untranslated", "stale-translation")]
    findings += SameFacts(edition).check(messages)
    return {
        "messages": list(map(_message_json, messages)),
        "unfinished": [key for key, card in shown.cards.items() if card.id in unfinished],
        "findings": findings_json(findings, folder),
    }


def of_the_rest(path: Path | None, options: ReadOptions, language: str) -> dict[str, Any]:
    """Run in a helper, since a template's own words are found by drawing every card."""
    assert path
    edition = read_deck(path, replace(options, language=language))
    messages = all_messages(edition, Findings())
    rest = [
        m for m in messages if m.context not in ("name", "text", "flavor", "field") or not m.first_use.card_id
    ]
    return {
        "messages": list(map(_message_json, rest)),
        "states": Counter(m.state for m in messages),
        "findings": findings_json(SameFacts(edition).check(rest), path.parent),
    }


def _message_json(message: Message) -> dict[str, Any]:
    about = {"context": message.context, "source": message.source, "note": message.first_use.note}
    return about | {"text": message.translation, "state": message.state, "earlier": message.earlier_source}


def _write(change: Change, path: Path, text: str) -> None:
    if path.exists():
        change.draft.rewrite(path, text)
    else:
        change.draft.put(path, text.encode("utf-8", "replace"))
