"""Turns entries into cards, with the defaults of their type, their fields and their deck."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from printkit.base.positions import Origin
from printkit.base.sources import GIVEN_PILE
from printkit.base.units import CARD_SIZES
from printkit.deck.loading.assets import existing
from printkit.deck.loading.fields import applies, convert
from printkit.deck.loading.layers import KeyOrigins, Layer, LayeredCard, merged
from printkit.deck.model import DRAW_PILE, Card, Deck, Waiver

_NOT_DEFAULTS = ("color", "icon", "given_only")


def waivers(tables: Iterable[dict[str, Any] | None], origin: Origin) -> list[Waiver]:
    return [
        Waiver(table["code"], table["reason"], table.get("words"), origin / index)
        for index, table in enumerate(tables)
        if table and "code" in table and "reason" in table
    ]


class CardMaker:
    """Makes cards whose text and fields are still as typed: references need all the cards first."""

    def __init__(self, deck: Deck, about: Mapping[str, Any], types: Mapping[str, Layer]) -> None:
        self.deck, self.about, self.types = deck, about, types
        self._defaults: dict[tuple[str, bool], list[Layer]] = {}
        self._outlines: dict[str, Path | None] = {}

    def make(self, entry: LayeredCard, is_piece: bool = False) -> Card:
        card_type = entry.get("type", "")
        layers = (*entry.layers, *self.defaults_for(card_type, is_piece))
        settings, fields = merged(layers)
        given_only = card_type in self.types and self.types[card_type].table.get("given_only", False)
        card = Card(
            id=settings.get("id", ""),
            name=settings.get("name", ""),
            type=card_type,
            count=settings.get("count", 1),
            text=settings.get("text", ""),
            flavor=settings.get("flavor", ""),
            image=settings.get("image", ""),
            template=settings.get("template", ""),
            back=settings.get("back", ""),
            size=settings.get("size", CARD_SIZES["poker"]),
            pile=settings.get("pile") or (GIVEN_PILE if given_only else DRAW_PILE),
            fields=fields,
            is_piece=is_piece,
            given_only=given_only,
            shape=settings.get("shape", "rectangle"),
            corner_radius=settings.get("corner_radius", 0.0),
            focus=settings.get("focus"),
            image_bleed=settings.get("image_bleed"),
            reminders=settings.get("reminders", True),
            made_by=entry.made_by,
            origin=entry.origin,
            key_origins=KeyOrigins(layers),
        )
        if card.shape.lower().endswith(".svg"):
            card.shape_file = self._outline(card)
        if "waive" in settings:
            card.waivers = tuple(
                waiver
                for table, origin, _ in layers
                for waiver in waivers(
                    table.get("printkit", {}).get("waive", ()), origin / "printkit" / "waive"
                )
            )
        if given_only and card.pile == DRAW_PILE:
            message = f"'{card_type}' cards are given_only, so they go in the pile '{GIVEN_PILE}'"
            hint = "Name another pile, or take given_only off the type."
            self.deck.findings.warning("given-in-draw-pile", message, card.origin_of("pile"), hint)
            card.pile = GIVEN_PILE
        for spec in self.deck.fields.values():
            convert(card, spec, self.deck)
        return card

    def _outline(self, card: Card) -> Path | None:
        if card.shape not in self._outlines:
            origin = card.origin_of("printkit.shape")
            path = self._outlines[card.shape] = existing(self.deck, card.shape, origin, "outline")
            self.deck.files += [path] if path else []
        return self._outlines[card.shape]

    def defaults_for(self, card_type: str, is_piece: bool) -> list[Layer]:
        if (card_type, is_piece) not in self._defaults:
            layers = self._defaults[card_type, is_piece] = []
            if card_type in self.types:
                table, origin, _ = self.types[card_type]
                layers.append(Layer({k: v for k, v in table.items() if k not in _NOT_DEFAULTS}, origin))
            for name, spec in self.deck.fields.items():
                if spec.default is not None and applies(spec, card_type, is_piece):
                    layers.append(Layer({"fields": {name: spec.default}}, spec.origin / "default", True))
            keys = ("size",) if is_piece else ("size", "template", "back")
            origin = self.deck.origin / "deck"
            layers.append(Layer({k: self.about[k] for k in keys if k in self.about}, origin))
            for key in () if is_piece else sorted(self.about.keys() & {"shape", "corner_radius"}):
                layers.append(Layer({"printkit": {key: self.about[key]}}, origin / key, True))
        return self._defaults[card_type, is_piece]
