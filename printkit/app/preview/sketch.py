"""Draws a card as it is being typed, without the wait for a large deck to be read again."""

import threading
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from printkit.app.preview.snapshot import Snapshot
from printkit.base.findings import Findings
from printkit.base.units import parse_place
from printkit.deck.loading.layers import as_typed
from printkit.deck.markup import Resolver
from printkit.deck.model import RESERVED_KEYS, Card
from printkit.deck.notation.reader import notation_of
from printkit.deck.references import References
from printkit.jobs.editing.following import as_source

_FEWEST_CARDS = 150
_KEYS = ("name", "text", "flavor", "printkit.focus")


def is_worth_sketching(snapshot: Snapshot, values: Mapping[str, Any]) -> bool:
    """The other keys can bring defaults with them, which only reading the deck applies."""
    others = (key for key in values if key not in _KEYS)
    return len(snapshot.cards) >= _FEWEST_CARDS and not any(
        key in RESERVED_KEYS or key.startswith("printkit.") for key in others
    )


class Sketchbook:
    def __init__(self, of: Snapshot) -> None:
        self.of = of
        self.pages = Snapshot(of.deck)
        """It draws the sketches, so that their findings stay apart from the deck's."""
        self._deck = replace(of.deck, values=of.data.get("values", {}))
        self._references, self._notation = References(of.deck, Findings()), notation_of(of.deck)
        self._lock = threading.Lock()

    def card(self, card: Card, values: Mapping[str, Any], has_markup: bool) -> Card:
        typed = {"text": as_source(card.text), "flavor": as_source(card.flavor)}
        typed |= {key: values[key] or "" for key in typed if key in values}
        fields = {name: as_source(value) for name, value in card.fields.items()}
        fields |= {key.removeprefix("fields."): value for key, value in values.items() if key not in _KEYS}
        sketch = replace(card, name=values.get("name", card.name), **typed)
        sketch.fields = {name: value for name, value in fields.items() if value is not None}
        if "printkit.focus" in values:
            sketch.focus = parse_place(values["printkit.focus"] or "")
        texts = [sketch.text, sketch.flavor, sketch.fields]
        with self._lock:
            resolver = Resolver(self._deck, Findings())
            resolver.references = self._references
            resolved = resolver.data(texts, card.origin, sketch) if has_markup else as_typed(texts)
            sketch.text, sketch.flavor, sketch.fields = resolved
            if self._notation:
                self._notation.apply(sketch)
        return sketch
