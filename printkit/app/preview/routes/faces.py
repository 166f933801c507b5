"""Pictures of cards, and where things are on them."""

import threading
from collections import OrderedDict

from PIL.Image import Image
from starlette.responses import Response

from printkit.app.preview.boxes import box_json, source_boxes
from printkit.app.preview.describe import place_name
from printkit.app.preview.routes.page import FOR_GOOD, Given
from printkit.app.preview.snapshot import Snapshot
from printkit.app.preview.studio import Studio
from printkit.app.preview.typed import values_of
from printkit.base.bundled.resources import TEMPLATES
from printkit.base.units import INCH
from printkit.deck.model import Card
from printkit.layout.art.placing import fitted
from printkit.outputs.pdf.raster import image_file, rasterize
from printkit.scene.items import Drawing, Page

MOST_PIXELS = 2400
_MOST_FACES_KEPT = 2000


class Faces:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._faces: OrderedDict[str, Drawing] = OrderedDict()
        self._lock = threading.Lock()

    @property
    def snapshot(self) -> Snapshot:
        if self._studio.snapshot is None:
            raise LookupError("there is no deck yet")
        return self._studio.snapshot

    def keys(self, given: Given) -> Given:
        """For each card, by its key or else its id, the key of its picture."""
        snapshot = self.snapshot.in_look(given["look"]) if given.get("look") else self.snapshot
        snapshot = snapshot.in_language(given["language"]) if given.get("language") else snapshot
        cards = snapshot.cards if "keys" in given else snapshot.by_handle
        wanted = (name for name in given["keys" if "keys" in given else "ids"] if name in cards)
        return {name: self.key(snapshot, cards[name], given) for name in wanted}

    def key(self, snapshot: Snapshot, card: Card, given: Given) -> str | None:
        if (face := snapshot.face(card, bool(given.get("back")), bool(given.get("guides")))) is None:
            return None
        with self._lock:
            key, self._faces[face[0]] = face
            self._faces.move_to_end(key)
            if len(self._faces) > _MOST_FACES_KEPT:
                self._faces.popitem(last=False)
        return key

    def picture(self, given: Given) -> Response:
        return png(picture_of(self._faces[given["key"]], int(given["width"])))

    def card(self, given: Given) -> Given:
        """Where its values are typed, and how its picture is framed."""
        snapshot, folder = self.snapshot, self._studio.folder
        card = snapshot.cards[given["key"]]
        self._studio.helpers["draft"].get_ready()  # A card is open, so typing may follow.
        at = card.origin.position()
        cells = {key: card.where(key).cell for key in values_of(card)} if at.cell else {}
        about = {
            "place": place_name(at, folder),
            "path": at.file and self._studio.name_of(at.file),
            "line": at.line,
        }
        return about | {"cells": cells, "art": _art(snapshot, card)}

    def boxes(self, given: Given) -> Given:
        snapshot = self.snapshot
        card = snapshot.cards[given["key"]]
        boxes = source_boxes(snapshot, card, bool(given.get("back")))
        names = {
            b.file: "" if b.file.is_relative_to(TEMPLATES) else self._studio.name_of(b.file) for b in boxes
        }
        return {"boxes": [box_json(box, card, names[box.file]) for box in boxes]}


def _art(snapshot: Snapshot, card: Card) -> Given | None:
    source, aspect = snapshot.art_of(card)
    box = next(
        (b for b in snapshot.boxes(card, False) if b.spec.tag == "image" and b.spec.source == source), None
    )
    if not (box and aspect and box.bounds.width and box.bounds.height):
        return {"source": source} if source else None
    window, (width, height) = box.bounds, card.size
    whole = fitted(
        aspect,
        window,
        "contain" if source.startswith("icon:") else box.spec.fit,
        card.focus or box.spec.focus,
    )
    shares = ([r.x / width, r.y / height, r.width / width, r.height / height] for r in (window, whole))
    return {"source": source, **dict(zip(("window", "whole"), shares, strict=True))}


def picture_of(drawing: Drawing | Page, pixels_across: int) -> Image:
    bleed = drawing.bleed if isinstance(drawing, Drawing) else 0
    width, height = (side + 2 * bleed for side in drawing.size)
    return rasterize(drawing, INCH * min(max(pixels_across, 16) / width, MOST_PIXELS / max(width, height)))


def png(image: Image, lasts: bool = True) -> Response:
    return Response(image_file(image), media_type="image/png", headers=FOR_GOOD if lasts else None)
