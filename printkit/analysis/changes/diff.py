"""`diff_decks`: the cards added, removed and changed between two versions of a deck."""

from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Any

from printkit.analysis.changes.matching import match_cards
from printkit.analysis.changes.pictures import MOST_PICTURED, CardPicture, SnapshotPictures
from printkit.analysis.changes.recoloring import warn_of_recoloring
from printkit.analysis.changes.reconcile import reconciled
from printkit.analysis.changes.rulebook import RuleChange, rule_changes
from printkit.analysis.changes.snapshot import CardState, DeckSnapshot
from printkit.analysis.changes.versions import Version, is_history, snapshot_of
from printkit.analysis.changes.words import word_changes
from printkit.base.findings import Finding, Findings, Problem
from printkit.base.names import slugify
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import read_deck
from printkit.deck.loading.locate import find_deck
from printkit.deck.markup import printed
from printkit.deck.model import Deck, key_of_field
from printkit.readers.links.sheet_link import is_link

_KEYS = ("name", "count", "type", "text", "flavor", "image", "size", "pile")
WORDED_KEYS = ("text", "flavor")


@dataclass(frozen=True)
class Change:
    """One key, field or value of a card, before and after. None stands for absent."""

    key: str
    old: Any
    new: Any

    def as_json(self) -> dict[str, Any]:
        change = {"key": self.key, "old": self.old, "new": self.new}
        if self.key in WORDED_KEYS:
            change["words"] = [run._asdict() for run in word_changes(self.old, self.new)]
        return change


@dataclass(frozen=True)
class CardDiff:
    """A card that was added, removed or changed; for a changed one, as it is now."""

    name: str
    id: str
    type: str
    count: int
    text: str
    fields: dict[str, Any]
    is_piece: bool
    label: str
    """Its name, with what tells it from any namesake."""
    changes: tuple[Change, ...] = ()
    values: tuple[Change, ...] = ()
    """The changed [values] that the card prints."""
    redrawn: tuple[str, ...] = ()
    """Which of "front" and "back" print differently."""
    before: CardPicture | None = None
    after: CardPicture | None = None
    """Only if pictures were asked for."""
    earlier: CardState | None = field(default=None, compare=False, repr=False)
    """A changed or removed card as it was."""

    def as_json(self) -> dict[str, Any]:
        entry = {key: getattr(self, key) for key in ("name", "id", "type", "count", "text", "fields")}
        entry["piece"] = self.is_piece
        if self.changes or self.redrawn:
            entry["changes"] = [change.as_json() for change in self.changes]
            entry["values"] = [{"name": v.key, "old": v.old, "new": v.new} for v in self.values]
            entry["redrawn"] = list(self.redrawn)
        return entry


@dataclass(frozen=True)
class DeckDiff:
    name: str
    added: tuple[CardDiff, ...]
    removed: tuple[CardDiff, ...]
    changed: tuple[CardDiff, ...]
    copies: tuple[int, int]
    """How many cards the deck had, and has."""
    findings: tuple[Finding, ...]
    rules: tuple[RuleChange, ...] = ()
    """The paragraphs of the rulebook and the glossary that differ."""

    def as_json(self) -> dict[str, list[dict[str, Any]]]:
        groups = {"added": self.added, "removed": self.removed, "changed": self.changed}
        cards = {name: [card.as_json() for card in cards] for name, cards in groups.items()}
        return cards | ({"rules": [change.as_json() for change in self.rules]} if self.rules else {})


def diff_decks(
    old: Deck | str | Path,
    new: Deck | str | Path | None = None,
    *,
    deck: Deck | str | Path | None = None,
    options: ReadOptions | None = None,
    pictures: bool = False,
) -> DeckDiff:
    """Compare two versions, each a deck, "git:REVISION" or "mark:NAME".

    Revisions and marks are those of `deck`: by default the other version, else the deck in this folder.
    `new` defaults to that deck as it is now. `pictures` also draws each card, before and after.
    """
    sheet = options.sheet if options else None
    old = _downloaded(old, sheet)
    new, deck = new and _downloaded(new, sheet), deck and _downloaded(deck, sheet)
    named = deck or next((version for version in (new, old) if version and not is_history(version)), None)
    if new is None:
        new = named = deck or _deck_here()
    path = named.path if isinstance(named, Deck) else find_deck(named) if named else _deck_here()
    findings = Findings()
    with ExitStack() as files:
        keep = files if pictures else None
        if str(new).startswith("mark:") and not is_history(old):
            before = snapshot_of(old, path, options, findings)
            after = snapshot_of(new, path, options, findings, before)
        else:
            after = snapshot_of(new, path, options, findings, None, keep)
            before = snapshot_of(old, path, options, findings, after, keep)
        working, present = before.working_fields | after.working_fields, after.source or before.source
        if not any(map(_is_a_deck_or_revision, (old, new))):
            # Marks do not know which of their fields are working notes; the deck of today does.
            today = read_deck(path, options)
            working = frozenset(map(key_of_field, today.working_fields))
            present = snapshot_of(today, path, options, Findings()).source if pictures else None
        cameras = (SnapshotPictures(before, present), SnapshotPictures(after, present)) if pictures else None
        rules = _rule_changes(before, after, findings)
        before = reconciled(before, after, findings)
        diff = _compared(before.without(working), after.without(working), cameras, findings)
    return replace(diff, rules=rules)


def _rule_changes(before: DeckSnapshot, after: DeckSnapshot, findings: Findings) -> tuple[RuleChange, ...]:
    if before.rules is not None and after.rules is not None:
        return tuple(rule_changes(before.rules, after.rules))
    if before.rules or after.rules:
        findings.notice("rules-not-compared", "the mark holds no rulebook, so only the cards are compared")
    return ()


def _compared(
    before: DeckSnapshot,
    after: DeckSnapshot,
    cameras: tuple[SnapshotPictures, SnapshotPictures] | None,
    findings: Findings,
) -> DeckDiff:
    warn_of_recoloring(before, after, findings)
    past = match_cards(before.cards, after.cards)
    kept, old_labels, labels = set(past.values()), before.labels(), after.labels()
    added = {card: _entry(card, labels[card]) for card in after.cards if card not in past}
    removed = {
        card: replace(_entry(card, old_labels[card]), earlier=card)
        for card in before.cards
        if card not in kept
    }
    compared = {card: _entry(card, labels[card], past[card]) for card in after.cards if card in past}
    changed = {
        card: replace(entry, earlier=past[card])
        for card, entry in compared.items()
        if entry.changes or entry.redrawn
    }
    if cameras:
        # If there are too many, those whose words have changed come first.
        entries = [(group, card) for group in (added, changed, removed) for card in group]
        entries.sort(key=lambda pair: pair[0] is changed and not changed[pair[1]].changes)
        for group, card in entries[:MOST_PICTURED]:
            old, new = (card, None) if group is removed else (past.get(card), card)
            group[card] = _pictured(group[card], old, new, *cameras)
        if entries[MOST_PICTURED:]:
            findings.notice(
                "pictures-left-out", f"only {MOST_PICTURED} cards are pictured; the rest are listed"
            )
    old_copies, copies = (sum(c.count for c in side.cards if not c.is_piece) for side in (before, after))
    return DeckDiff(
        after.name,
        added=tuple(added.values()),
        removed=tuple(removed.values()),
        changed=tuple(changed.values()),
        copies=(old_copies, copies),
        findings=tuple(findings),
    )


def _pictured(
    entry: CardDiff,
    old: CardState | None,
    new: CardState | None,
    then: SnapshotPictures,
    now: SnapshotPictures,
) -> CardDiff:
    back = entry.redrawn == ("back",)
    before = then.picture(old, back, new) if old and (entry.redrawn or not new) else None
    after = now.picture(new, back, new) if new else None
    is_alike = before and after and before.jpeg == after.jpeg
    return replace(entry, before=None if is_alike else before, after=after)


def _is_a_deck_or_revision(version: Deck | str | Path) -> bool:
    return not (isinstance(version, str) and version.startswith("mark:"))


def _downloaded(version: Version, sheet: str | None) -> Version:
    """A link's file, so that it is downloaded only once."""
    return find_deck(str(version), sheet) if is_link(version) else version


def _deck_here() -> Path:
    try:
        return find_deck(None)
    except Problem as problem:
        hint = "Run this in the deck's folder, or name the deck: as NEW, or with --deck."
        raise Problem(problem.code, problem.message, hint) from None


def _is_same_picture(old: CardState, new: CardState) -> bool:
    """Whether one file is named in two ways: with other slashes, or with and without its folders."""
    before, after = (PureWindowsPath(card.image) for card in (old, new))
    is_spelt_alike = before.as_posix() == after.as_posix()
    return is_spelt_alike or (old.front == new.front and slugify(before.stem) == slugify(after.stem) != "")


def _entry(card: CardState, label: str, old: CardState | None = None) -> CardDiff:
    about = card.name, card.id, card.type, card.count, card.text, card.fields, card.is_piece, label
    if old is None:
        return CardDiff(*about)
    pairs = [Change(key, getattr(old, key), getattr(card, key)) for key in _KEYS]
    pairs = [pair for pair in pairs if pair.key != "image" or not _is_same_picture(old, card)]
    pairs += [Change(key, old.fields.get(key), card.fields.get(key)) for key in card.fields | old.fields]
    values = [Change(name, old.values[name], now) for name, now in card.values.items() if name in old.values]
    return CardDiff(
        *about,
        # A cell's "3" and a deck file's 3 print alike.
        changes=tuple(pair for pair in pairs if printed(pair.old) != printed(pair.new)),
        values=tuple(value for value in values if value.old != value.new),
        redrawn=tuple(side for side in ("front", "back") if getattr(old, side) != getattr(card, side)),
    )
