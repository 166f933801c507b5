"""Runs one action of the page: as a draft to look at, or checked and written as one step of the history."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from printkit.app.preview.history import Step
from printkit.app.preview.snapshot import Snapshot
from printkit.app.preview.studio import Studio, readable
from printkit.base.files.root import Root
from printkit.base.files.textfile import unsaved
from printkit.base.findings import Finding, PrintkitError, Problem, errors_in
from printkit.deck.model import Card
from printkit.documents.edit import Draft, Edit
from printkit.jobs.editing.deck_draft import DeckDraft

_MOST_DRAWN = 30


class Refused(PrintkitError):
    """The edit would bring these errors. If `can_force`, the cards could still be drawn and edited."""

    def __init__(self, findings: Iterable[Finding], can_force: bool) -> None:
        super().__init__(findings)
        self.can_force = can_force


@dataclass
class Change:
    """What an action is given, and what it fills in."""

    studio: Studio
    given: dict[str, Any]
    label: str = ""
    """For the Undo button, such as "Delete Stowaway"."""
    in_place: bool = True
    """Whether every card stays where it stands."""
    answer: dict[str, Any] = field(default_factory=dict)
    _after: Snapshot | None = field(default=None, init=False)

    @cached_property
    def snapshot(self) -> Snapshot:
        return self.studio.current()

    @cached_property
    def draft(self) -> DeckDraft:
        """The deck's files. What is done to them is refused if it would break the deck."""
        return DeckDraft(self.snapshot.deck)

    @cached_property
    def files(self) -> Draft:
        """In place of `draft`, for what must work whether or not there is a deck that can be read."""
        snapshot, options = self.studio.snapshot, self.studio.source[1]
        return Draft(snapshot.deck.root if snapshot else Root(self.studio.folder, options.root))

    @property
    def is_checked(self) -> bool:
        return "files" not in vars(self)

    def after(self) -> Snapshot:
        """The deck with the draft's changes so far."""
        deck = self.draft.read()
        if self._after is None or self._after.deck is not deck:
            self._after = Snapshot(deck)
        return self._after

    def card(self, key: str) -> Card:
        if key not in self.snapshot.cards:
            raise Problem("no-card", "this card is no longer in the deck", "What you typed is kept.")
        return self.snapshot.cards[key]


Action = Callable[[Change], None]


def drafted(change: Change) -> Snapshot:
    """The deck as it would be. Draw it under `unsaved`."""
    snapshot = readable(change.after())
    change.studio.keys.give(snapshot, change.snapshot, change.in_place)
    return snapshot


def commit(studio: Studio, action: Action, given: dict[str, Any]) -> dict[str, Any]:
    with studio.lock:
        action(change := Change(studio, given))
        before = set(studio.snapshot.cards if studio.snapshot else ())
        edit = (change.draft if change.is_checked else change.files).edit
        if edit.files and change.is_checked:
            _write_checked(change, edit)
        elif edit.files:
            studio.history.add(Step(change.label, edit.apply()))
            studio.reload()
        added = [key for key in (studio.snapshot.cards if studio.snapshot else ()) if key not in before]
        return {"label": change.label if edit.files else None, "added": added, **change.answer}


def take_back(studio: Studio, redo: bool) -> dict[str, Any]:
    with studio.lock:
        try:
            step = studio.history.take_back(redo)
        finally:
            studio.reload()
        return {"label": step and step.label}


def _write_checked(change: Change, edit: Edit) -> None:
    studio, draft = change.studio, change.draft
    # A picture or a template can be drawn only once its file is there. No other file names it yet.
    made = Edit({path: file for path, file in edit.files.items() if file.before is None}).apply()
    try:
        with unsaved(draft.contents):
            try:
                after = readable(change.after())
            except PrintkitError as error:
                raise Refused(errors_in(error.findings), can_force=False) from None
            studio.keys.give(after, change.snapshot, change.in_place)
            _refuse_new_errors(change, after)
        rest = Edit({path: file for path, file in edit.files.items() if path not in made.files}).apply()
    except BaseException:
        made.inverse().apply()
        raise
    studio.history.add(Step(change.label, Edit({**made.files, **rest.files})))
    was_merged = any(file.after != edit.files[path].after for path, file in rest.files.items())
    if was_merged or any(file.after is None for file in edit.files.values()):
        studio.reload()
    else:
        studio.adopt(after, {path: file.after for path, file in edit.files.items()})


def _refuse_new_errors(change: Change, after: Snapshot) -> None:
    """Errors that were there before do not stand in the way, so a broken deck can be mended bit by bit."""
    before, force = change.snapshot, change.given.get("force")
    known_signs = set(before.signs.values())
    keys = [key for key, card in after.cards.items() if after.signs[card] not in known_signs][:_MOST_DRAWN]
    keys += [key for key in [change.given.get("key")] if key in after.cards]
    if not (errors := _errors(after, keys)):
        return
    earlier = _errors(before, [key for key in keys if key in before.cards])
    grown = Counter(error.code for error in errors) - Counter(error.code for error in earlier)
    known = {(error.code, error.message) for error in earlier}
    if new := [error for error in errors if error.code in grown and (error.code, error.message) not in known]:
        rules = after.deck.rules and after.deck.rules.file
        can_force = all(error.position.file == rules or error.code.endswith("-reference") for error in new)
        if not (force and can_force):
            raise Refused(new, can_force)


def _errors(snapshot: Snapshot, keys: list[str]) -> list[Finding]:
    """Text that does not fit is no reason to refuse: it is saved, and shortened later."""
    faults = snapshot.faults
    for key in keys:
        snapshot.face(snapshot.cards[key])
        snapshot.face(snapshot.cards[key], back=True)
    labels = {snapshot.cards[key].label for key in keys}
    drawn = [
        f for f in errors_in(snapshot.renderer.findings) if f.code != "text-overflow" and f.card in labels
    ]
    return list(dict.fromkeys([*faults, *drawn]))
