"""The part of a face that survives a slightly crooked cut."""

from printkit.base.colors import Color
from printkit.base.findings import Findings
from printkit.base.units import MM, millimetres
from printkit.deck.model import Card, Deck
from printkit.scene.geometry import IDENTITY, Outline, Rect, ellipse, rectangle
from printkit.scene.items import Drawing, Item, Shape, Stroke, Text
from printkit.scene.walk import walk

_USUAL_INSET = 2.5 * MM
_SHARE_OF_SMALL_SIDES = 0.04
_SLACK = 0.15 * MM  # a text's bounds are an estimate
_TRIM = Stroke(Color(0.9, 0.0, 0.55), 0.4)
_SAFE = Stroke(Color(0.0, 0.65, 0.9), 0.4, dash=(2, 1.5))


def safe_inset(deck: Deck, card: Card) -> float:
    """How far inside the trim text must stay. The deck's figure is for its cards, not its tokens."""
    usual = min(_USUAL_INSET, _SHARE_OF_SMALL_SIDES * min(card.size))
    if deck.print.safe is None:
        return usual
    is_token = card.is_piece and usual < _USUAL_INSET
    return min(usual, deck.print.safe) if is_token else deck.print.safe


def outline_of(card: Card, rect: Rect) -> Outline:
    return ellipse(*rect) if card.shape == "round" else rectangle(*rect)


def guides(deck: Deck, card: Card) -> list[Item]:
    """The trim line and the safe line, to draw over a face."""
    trim = Rect(0, 0, *card.size)
    safe = trim.grown(-safe_inset(deck, card))
    return [Shape(outline_of(card, trim), stroke=_TRIM), Shape(outline_of(card, safe), stroke=_SAFE)]


def check_safe_area(deck: Deck, card: Card, face: Drawing, findings: Findings, side: str = "front") -> None:
    """Warn of the text on `face` that comes nearest to the cut, if it is outside the safe area."""
    inset = safe_inset(deck, card)
    width, height = face.size
    least, nearest = inset - _SLACK, None
    for text, around in walk(
        face.items, enter=lambda placed, _: placed.drawing.role == "face", effects=False
    ):
        if type(text) is not Text:
            continue
        (x, y, size, _, _, across, _), transform = text, around.transform
        is_well_inside = x > inset and x + across < width - inset and inset + size < y < height - inset - size
        if is_well_inside and transform is IDENTITY and card.shape != "round":
            continue
        box = text.bounds if transform is IDENTITY else transform.bounds_of(text.bounds)
        x, y, across, down = box
        clearance = min(x, y, width - x - across, height - y - down)
        if card.shape == "round":
            # Letters seldom fill the corners of their box.
            clearance = _inside_ellipse(box.grown(-0.12 * min(across, down)), width, height)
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


def _inside_ellipse(box: Rect, width: float, height: float) -> float:
    across = max(abs(2 * x / width - 1) for x in (box.x, box.right))
    down = max(abs(2 * y / height - 1) for y in (box.y, box.bottom))
    return float((1 - (across**2 + down**2) ** 0.5) * min(width, height) / 2)
