"""The box's printed panels, and the cover picture. One template draws them all."""

from typing import Any

from printkit.base.richtext import RichText
from printkit.base.units import Size
from printkit.deck.looks import look_if_sound
from printkit.deck.model import Card, Deck
from printkit.layout.art.library import BUNDLED_PREFIX, ICON_PREFIX
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.faces.showcase import cut_out, fan_of, sample_cards
from printkit.layout.rulebook.wording import before_colon, wording
from printkit.layout.templates.record import Record
from printkit.scene.items import Drawing

DEFAULT_TEMPLATE = "box/panels"


class Panels:
    def __init__(self, deck: Deck, renderer: FaceRenderer) -> None:
        self._deck, self._renderer = deck, renderer
        look, words = look_if_sound(deck), wording(deck)
        cards = sample_cards(deck)
        fronts = [cut_out(renderer, card) for card in cards]
        backed = next((card for card in cards if card.has_back), None)
        emblems = [card.back for card in cards if card.back.startswith(ICON_PREFIX)]
        emblem = next(iter(emblems), look.values(deck).get("emblem") or "")
        counts = (words.cards, deck.cards), (words.pieces, deck.pieces)
        supply = renderer.art.supply
        self._names: dict[str, Any] = {
            "fan": supply("fan", fan_of(fronts)),
            "cards": [supply(f"card-{number}", front) for number, front in enumerate(fronts)],
            "back": supply("back", cut_out(renderer, backed, back=True)) if backed else "",
            "image": deck.box.image,
            "emblem": emblem.removeprefix(ICON_PREFIX),
            "texture": str(look.rulebook.get("texture", "")),
            "case": str(look.rulebook.get("case", "")),
            "facts": [(BUNDLED_PREFIX + fact.icon, RichText.plain(fact.value)) for fact in deck.facts],
            "contents": [
                (RichText.plain(before_colon(word, deck)), n)
                for word, some in counts
                if (n := sum(card.count for card in some))
            ],
        }

    def draw(self, name: str, size: Size, bleed: float = 0.0) -> Drawing:
        deck = self._deck
        key = "box" if deck.box.template else "deck"
        panel = Card(
            id=f"box-{name}",
            name=f"the box's {name}" if name != "cover" else "the cover picture",
            size=size,
            template=deck.box.template or DEFAULT_TEMPLATE,
            is_piece=True,
            origin=deck.origin / key,
        )
        return self._renderer.panel(panel, {"box": Record("box", {"panel": name, **self._names})}, bleed)
