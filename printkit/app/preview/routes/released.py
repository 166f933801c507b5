"""The addresses of the first release. They name a card by its id, and edit only the deck file."""

from typing import Any
from urllib.parse import quote

from starlette.responses import Response

from printkit.app.preview.describe import place_name
from printkit.app.preview.editing import Change, commit, drafted
from printkit.app.preview.routes.faces import Faces, picture_of, png
from printkit.app.preview.routes.page import Given
from printkit.app.preview.routes.released_documents import Order, documents
from printkit.app.preview.snapshot import Snapshot, handle
from printkit.app.preview.studio import Studio
from printkit.app.preview.typed import card_value, values_of
from printkit.base.bundled.resources import is_installed
from printkit.base.findings import Problem, errors_in
from printkit.base.positions import Position
from printkit.deck.markup import printed
from printkit.deck.model import Card, key_of_field
from printkit.documents.toml_text import toml_value
from printkit.jobs.editing.cards import set_cards
from printkit.jobs.printing.documents import Document
from printkit.outputs.pdf.writer import write_pdf

_NEWS = ("deck", "broken", "stale", "checking", "findings")


class Released:
    def __init__(self, studio: Studio, faces: Faces) -> None:
        self._studio, self._faces = studio, faces

    def news(self, given: Given) -> Given:
        return self._studio.news.since(int(given["since"]), _NEWS)

    def form(self, given: Given) -> Given:
        snapshot = self._faces.snapshot
        card = snapshot.by_handle[given["id"]]
        if reason := _why_not_here(snapshot, card):
            return {"elsewhere": reason, "stamp": snapshot.stamp}
        typed = snapshot.typed.table(card.origin) | ({"count": card.count} if card.repeats else {})
        inputs = {key: value if isinstance(value, str) else toml_value(value) for key, value in typed.items()}
        fields = [
            {"key": key, "value": inputs.get(key, ""), "inherited": "" if key in typed else printed(value)}
            for key, value in _values(snapshot, card).items()
        ]
        return {"fields": fields, "stamp": snapshot.stamp}

    def draft(self, given: Given) -> Given:
        with self._studio.lock:
            _set(change := Change(self._studio, given))
            edited = drafted(change)
        card = edited.cards.get(change.answer["key"])
        key = card and self._faces.key(edited, card, given)
        findings = dict.fromkeys(
            [*errors_in(edited.deck.findings), *(edited.findings_of(card) if card else ())]
        )
        return {"key": key, "findings": self._studio.describe(findings)}

    def save(self, given: Given) -> Given:
        with self._studio.lock:
            snapshot = self._studio.current()
            if given["id"] not in snapshot.by_handle or given["stamp"] != snapshot.stamp:
                path = snapshot.deck.path
                message = f"{path.name} has changed on disk since you began this edit, so nothing was saved"
                raise Problem("changed-on-disk", message, "Load the card again.", Position(path))
            key = commit(self._studio, _set, given)["key"]
            card = self._faces.snapshot.cards.get(key)
            return {"id": card and handle(card)}

    def documents(self, given: Given) -> list[Given]:
        return [
            {"name": name, "pages": [page.size.width / page.size.height for page in document.pages]}
            for name, document in self._documents(given).items()
        ]

    def document_page(self, given: Given) -> Response:
        page = self._documents(given)[given["name"]].pages[given["page"]]
        return png(picture_of(page, int(given["width"])), lasts=False)

    def document_pdf(self, given: Given) -> Response:
        deck, document = self._faces.snapshot.deck, self._documents(given)[given["name"]]
        name = quote(f"{deck.slug}-{document.name}.pdf", safe="")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        pdf = write_pdf(document.pages, **document.about(deck)._asdict())
        return Response(pdf, media_type="application/pdf", headers=headers)

    def _documents(self, given: Given) -> dict[str, Document]:
        return documents(self._faces.snapshot, Order(given["part"], given["paper"], given["layout"]))


def _set(change: Change) -> None:
    snapshot = change.snapshot
    card = snapshot.by_handle[change.given["id"]]
    inputs = {str(key): str(text).encode().decode() for key, text in dict(change.given["changes"]).items()}
    if reason := _why_not_here(snapshot, card):
        raise Problem("cannot-edit", reason)
    if unknown := [key for key in inputs if key not in _values(snapshot, card)]:
        raise Problem("cannot-edit", f"the card no longer has '{unknown[0]}'", "Open the card again.")
    change.label, change.answer["key"] = f"Edit {card.label}", snapshot.keys[card]
    set_cards(
        change.draft,
        {card: {key: card_value(snapshot.deck, card, key, text) for key, text in inputs.items()}},
    )


def _why_not_here(snapshot: Snapshot, card: Card) -> str | None:
    deck = snapshot.deck
    if is_installed(deck.path):
        return f"This game ships with printkit. To edit a copy, run: printkit new my-game --from {deck.slug}"
    if card.made_by == "table" and card.origin.locator is deck.origin.locator:
        return None
    maker = "a combination" if card.made_by == "combination" else "a card list"
    return f"This card comes from {maker}. Edit it in {place_name(card.origin.position(), deck.root.folder)}."


def _values(snapshot: Snapshot, card: Card) -> dict[str, Any]:
    """Each key that the form offers, with its value: the card's fields, and those of its kind."""
    kin = (c for c in snapshot.every_card if (c.type, c.is_piece) == (card.type, card.is_piece))
    declared = [
        name for name, spec in snapshot.deck.fields.items() if card.type in (spec.types or [card.type])
    ]
    names = [*declared, *(name for other in kin for name in other.fields)]
    return values_of(card) | {key_of_field(name): card.fields.get(name) for name in names}
