"""The state of the deck, and the ways to try, make and take back a change."""

from pathlib import Path

from printkit.app.preview.actions import translation, words
from printkit.app.preview.actions.cards import values_for
from printkit.app.preview.actions.files import opened
from printkit.app.preview.actions.table import ACTIONS, DRAFTABLE
from printkit.app.preview.checking import checked_draft
from printkit.app.preview.editing import Change, commit, drafted, take_back
from printkit.app.preview.routes.faces import Faces
from printkit.app.preview.routes.page import Given
from printkit.app.preview.sketch import Sketchbook, is_worth_sketching
from printkit.app.preview.studio import Studio
from printkit.app.preview.unsaved import Unsaved
from printkit.base.files.textfile import unsaved
from printkit.base.findings import errors_in

_STATE = ("game", "cards", "order", "findings", "checking", "broken", "stale", "history", "changes")


class Edits:
    def __init__(self, studio: Studio, faces: Faces) -> None:
        self._studio, self._faces = studio, faces
        self._sketchbook: Sketchbook | None = None

    def state(self, given: Given) -> Given:
        return self._studio.news.since(int(given["since"]), _STATE)

    def edit(self, given: Given) -> Given:
        given.pop("isDraft", None)
        return self._with_state(commit(self._studio, ACTIONS[given["action"]], given), given)

    def undo(self, given: Given) -> Given:
        return self._with_state(take_back(self._studio, bool(given.get("redo"))), given)

    def attempt(self, given: Given) -> Given:
        """The picture of the card `show` as an action would leave it. Nothing is written."""
        if given["action"] == "set-cards" and (key := self._sketch(given)):
            return {"face": key}
        change = self.draft(given)
        if not given.get("show") or not change.is_checked:
            return change.answer
        with unsaved(change.draft.contents):
            after = drafted(change)
            after = after.in_language(given["language"]) if given.get("language") else after
            card = after.cards.get(given["show"])
            face = card and self._faces.key(after, card, given)
            return {"face": face, "findings": self._studio.describe(errors_in(after.renderer.findings))}

    def check(self, given: Given) -> Given:
        """What `check` would find after an action; with `show`, on that card."""
        studio = self._studio
        with studio.lock:
            contents = self.contents_after(given)
            keys = list(studio.snapshot.cards if studio.snapshot else ())
        index = keys.index(given["show"]) if given.get("show") in keys else None
        return {
            "findings": studio.helpers["draft"].call(
                checked_draft, *studio.source, studio.folder, contents, index
            )
        }

    def draft(self, given: Given) -> Change:
        if given["action"] not in DRAFTABLE:
            raise LookupError(given["action"])
        with self._studio.lock:
            ACTIONS[given["action"]](change := Change(self._studio, given | {"isDraft": True}))
        return change

    def contents_after(self, given: Given) -> dict[Path, bytes]:
        change = self.draft(given)
        return (change.draft if change.is_checked else change.files).contents

    def find(self, given: Given) -> Given:
        with self._studio.lock:
            return words.found(Change(self._studio, given))

    def messages(self, given: Given) -> Given:
        """The texts to translate: those of the card `key`, or else those that are on no card."""
        snapshot, language = self._faces.snapshot, str(given["language"])
        if given.get("key"):
            return translation.of_card(snapshot, language, given["key"], self._studio.folder)
        return self._studio.helpers["draft"].call(translation.of_the_rest, *self._studio.source, language)

    def text(self, given: Given) -> Given:
        with self._studio.lock:
            return {"text": opened(self._studio, Change(self._studio, given).files, given["file"]).text}

    def unsaved(self, given: Given) -> Given:
        return {"home": str(self._home.resolve()), "entries": self._unsaved.entries()}

    def keep(self, given: Given) -> Given:
        with self._studio.lock:
            self._unsaved.update(dict(given["entries"]))
        return {}

    def all_rules(self, given: Given) -> Given:
        if self._studio.all_rules != bool(given["on"]):
            self._studio.all_rules = bool(given["on"])
            self._studio.news.publish(checking=True)
            self._studio.check_soon()
        return {}

    @property
    def _home(self) -> Path:
        return self._studio.source[0] or self._studio.folder / "deck.toml"

    @property
    def _unsaved(self) -> Unsaved:
        return Unsaved(self._studio.folder, self._home.name)

    def _with_state(self, answer: Given, given: Given) -> Given:
        return answer | {"state": self._studio.news.since(int(given.get("since", -1)), _STATE, wait=False)}

    def _sketch(self, given: Given) -> str | None:
        snapshot, change = self._faces.snapshot, Change(self._studio, given | {"isDraft": True})
        inputs = given["cards"].get(given.get("show"))
        if not inputs or not is_worth_sketching(snapshot, inputs):
            return None
        change.snapshot = snapshot
        card = change.card(given["show"])
        if not (book := self._sketchbook) or book.of is not snapshot:
            book = self._sketchbook = Sketchbook(snapshot)
        sketch = book.card(card, values_for(change, card, inputs), bool(given.get("markup", True)))
        return self._faces.key(book.pages, sketch, given)
