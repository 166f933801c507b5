"""Changes of words across the cards and the rules: a fix, a replacement, a new name for a term."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from printkit.app.preview.describe import place_name
from printkit.app.preview.editing import Change
from printkit.base.findings import Problem
from printkit.base.names import counted
from printkit.base.positions import Position
from printkit.documents.rewording import Rewording, Words
from printkit.jobs.editing.deck_draft import rows_of
from printkit.jobs.editing.rename import rename_in
from printkit.jobs.editing.replacing import find_words

_MOST_LISTED = 300
_AROUND = 50


def fix(change: Change) -> None:
    given, rewording = change.given, change.draft.rewording()
    file = {change.studio.name_of(file): file for file in change.draft.text_files}[given["file"]]
    if not (words := rewording.at(Position(file, int(given["line"]), int(given["column"])), given["old"])):
        raise Problem("changed-on-disk", "these words have changed since they were checked", "Look again.")
    change.label = f"Change '{given['old']}' to '{given['new']}'"
    rewording.replace(words, str(given["new"]))
    rewording.finish()


def replace(change: Change) -> None:
    """`skipped` are numbers in the list that `found` gave, which was `total` long."""
    rewording, given = change.draft.rewording(), change.given
    matches, skipped = _matches(change, rewording), set(given.get("skipped", ()))
    if len(matches) != given["total"]:
        raise Problem("changed-on-disk", "the deck has changed since this search", "Look at the list again.")
    chosen = [words for number, words in enumerate(matches) if number not in skipped]
    change.label = f"Replace '{given['find']}' in {counted(len(chosen), 'place')}"
    for words in chosen:
        rewording.replace(words, str(given["with"]))
    rewording.finish()


def rename(change: Change) -> None:
    old, new = str(change.given["old"]), str(change.given["new"])
    change.label = f"Rename {old}"
    uses = rename_in(change.draft, old, new, "all" if change.given.get("all") else "nouns").uses
    change.answer["total"] = len(uses)
    change.answer["uses"] = [
        {
            "place": use.card or place_name(use.position, change.studio.folder),
            "cell": use.position.cell,
            "old": use.old,
            "new": use.new,
            "left": use.left_because,
        }
        for use in sorted(uses, key=lambda use: not use.left_because)[:_MOST_LISTED]
    ]


def found(change: Change) -> dict[str, Any]:
    rewording = change.draft.rewording()
    matches, card_at = _matches(change, rewording), _cards_by_place(change)
    listed = []
    for words in matches[:_MOST_LISTED]:
        text, position = words.string.text, rewording.position(words)
        listed.append(
            {
                "before": text[max(0, words.start - _AROUND) : words.start].rpartition("\n")[2],
                "words": str(words),
                "after": text[words.end : words.end + _AROUND].partition("\n")[0],
                "key": card_at(words),
                "place": place_name(position, change.studio.folder),
                "path": change.studio.name_of(words.file),
                "line": position.line,
            }
        )
    fixed = [file.name for file in change.draft.lists if change.draft.why_fixed(file)]
    return {"matches": listed, "total": len(matches), "unsearched": fixed}


def _matches(change: Change, rewording: Rewording) -> list[Words]:
    given = change.given
    sought = str(given["find"])
    return list(
        find_words(change.draft, rewording, sought, bool(given.get("case")), bool(given.get("whole")))
    )


def _cards_by_place(change: Change) -> Callable[[Words], str | None]:
    cards = change.snapshot.cards
    tables = {card.origin.path: key for key, card in cards.items() if card.made_by == "table"}
    rows: dict[Path, list[tuple[int, str]]] = {}
    for key, card in cards.items():
        for row in rows_of(card):
            rows.setdefault(row.table.grid.file, []).append((row.row.offset, key))

    def card_at(words: Words) -> str | None:
        earlier = (row for row in rows.get(words.file, ()) if row[0] <= words.string.start)
        return tables.get(words.string.path[:2]) or max(earlier, default=(0, None))[1]

    return card_at
