"""What has changed since a marked printing, with each card as it was and as it is."""

from typing import Any

from printkit.analysis.changes.diff import diff_decks
from printkit.analysis.changes.pictures import MarkedCards
from printkit.app.preview.routes.faces import Faces
from printkit.app.preview.routes.page import Given
from printkit.app.preview.snapshot import Snapshot
from printkit.app.preview.studio import Studio
from printkit.base.sources import ReadOptions
from printkit.deck.markup import printed

_MOST_DRAWN = 300


class Changes:
    def __init__(self, studio: Studio, faces: Faces) -> None:
        self._studio, self._faces = studio, faces

    def since(self, given: Given) -> Given:
        studio, snapshot = self._studio, self._faces.snapshot
        path, options = studio.source
        diff = studio.helpers["pages"].call(_diff, f"mark:{given['mark']}", path, options)
        earlier = Snapshot(snapshot.deck)
        marked = MarkedCards(snapshot.deck, earlier.renderer.art)
        cards = {(card.id, card.is_piece): card for card in snapshot.every_card}
        listed: list[Given] = []
        for state, group in (("changed", diff.changed), ("added", diff.added), ("removed", diff.removed)):
            for entry in group:
                card = None if state == "removed" else cards.get((entry.id, entry.is_piece))
                old = entry.earlier and marked.card(entry.earlier, card, snapshot.every_card[0])
                is_drawn = len(listed) < _MOST_DRAWN and old
                listed.append(
                    {
                        "state": state,
                        "name": entry.label,
                        "count": entry.count,
                        "key": card and snapshot.keys[card],
                        "before": self._faces.key(earlier, old, {}) if old and is_drawn else None,
                        "shape": (shown := card or old) and shown.size.width / shown.size.height,
                        "redrawn": entry.redrawn,
                        "changes": [_shown(change.as_json()) for change in (*entry.changes, *entry.values)],
                    }
                )
        return {"cards": listed, "findings": studio.describe(diff.findings)}


def _diff(mark: str, path: Any, options: ReadOptions) -> Any:
    return diff_decks(mark, path, options=options)


def _shown(change: dict[str, Any]) -> Given:
    return change | {side: printed(change[side]) for side in ("old", "new")}
