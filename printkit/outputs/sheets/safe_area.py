"""The part of a face that survives a slightly crooked cut."""

from printkit.base.colors import Color
from printkit.base.findings import Findings
from printkit.base.units import MM, millimetres
from printkit.deck.model import Card, Deck
from printkit.layout.art.cut_outlines import cut_of
from printkit.scene.cut_shape import CutShape
from printkit.scene.geometry import IDENTITY
from printkit.scene.items import Drawing, Item, Shape, Stroke, Text
from printkit.scene.walk import walk

_SLACK = 0.15 * MM  # a text's bounds are an estimate
_TRIM = Stroke(Color(0.9, 0.0, 0.55), 0.4)
_SAFE = Stroke(Color(0.0, 0.65, 0.9), 0.4, dash=(2, 1.5))


def guides(deck: Deck, card: Card, side: str = "front") -> list[Item]:
    """The trim line and the safe line, to draw over a face."""
    cut = _cut(card, side)
    return [Shape(cut.outline, stroke=_TRIM), Shape(cut.inset(deck.safe_inset(card)), stroke=_SAFE)]


def check_safe_area(deck: Deck, card: Card, face: Drawing, findings: Findings, side: str = "front") -> None:
    """Warn of the text on `face` that comes nearest to the cut, if it is outside the safe area."""
    inset, cut = deck.safe_inset(card), _cut(card, side)
    width, height = face.size
    least, nearest = inset - _SLACK, None
    for text, around in walk(
        face.items, enter=lambda placed, _: placed.drawing.role == "face", effects=False
    ):
        if type(text) is not Text:
            continue
        (x, y, size, _, _, across, _), transform = text, around.transform
        is_well_inside = x > inset and x + across < width - inset and inset + size < y < height - inset - size
        if is_well_inside and transform is IDENTITY and cut.is_plain:
            continue
        box = text.bounds if transform is IDENTITY else transform.bounds_of(text.bounds)
        # Letters seldom fill the corners of their box.
        clearance = cut.clearance(box if cut.is_plain else box.grown(-0.12 * min(box.width, box.height)))
        if clearance < least and text.plain.strip():
            least, nearest = clearance, text
    if nearest is not None:
        place = f"is {millimetres(least)} mm from the cut" if least >= 0 else "runs over the cut"
        words = nearest.plain.strip()
        findings.warning(
            "outside-safe-area",
            f"'{words}' on the {side} {place}; the safe area starts {millimetres(inset)} mm in",
            card.where("template" if side == "front" else "back"),
            "Give the template more padding, or set `safe` in [print]. `build --guides` draws the line.",
            card.label,
        )


def _cut(card: Card, side: str) -> CutShape:
    return cut_of(card) if side == "front" else cut_of(card).mirrored()
