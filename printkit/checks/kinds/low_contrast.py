from collections import defaultdict
from collections.abc import Iterable, Iterator

from printkit.base.colors import Color
from printkit.base.findings import Finding
from printkit.base.names import counted
from printkit.checks.grounds import texts_on_grounds
from printkit.checks.page import Page
from printkit.deck.model import Card
from printkit.drawing.items import Drawing

PAGE = Page(
    "low-contrast",
    "text that is too close in colour to what lies behind it",
    """
    The limit is a WCAG contrast ratio of 3 to 1. Fills, gradients and see-through layers are judged; text
    straight on a photograph is not. Each pair of colours is reported once. In a template, `color | readable`
    and `color | ink(...)` choose a colour that reads.
    """,
)
_LEAST_CONTRAST = 3.0
_LONGEST_QUOTE = 30


def check_faces(faces: Iterable[tuple[Card, Drawing]]) -> Iterator[Finding]:
    faint: dict[tuple[str, str], dict[Card, tuple[str, Color, Color]]] = defaultdict(dict)
    for card, face in faces:
        # Words drawn twice, as a shadow or an outline, read as well as their better layer.
        layers: dict[tuple[str, int], list[tuple[Color, Color]]] = defaultdict(list)
        for text, ink, ground in texts_on_grounds(face):
            layers[text.plain.strip(), round(text.size)].append((ink, ground))
        for (words, _), pairs in layers.items():
            ink, ground = max(pairs, key=lambda pair: pair[0].contrast(pair[1]))
            if ink.contrast(ground) < _LEAST_CONTRAST and any(map(str.isalnum, words)):
                faint[ink.hex, ground.hex].setdefault(card, (words, ink, ground))
    for cards in faint.values():
        card, (words, ink, ground) = next(iter(cards.items()))
        others = f", on {counted(len(cards), 'card')}" if len(cards) > 1 else ""
        ratio = int(ink.contrast(ground) * 10) / 10
        message = (
            f"'{words[:_LONGEST_QUOTE]}' is {ink.hex} on {ground.hex}, a contrast of {ratio} to 1{others}"
        )
        hint = f"Darken one colour or lighten the other, to at least {_LEAST_CONTRAST:g} to 1."
        yield Finding(PAGE.code, "warning", message, card.where(), card.label, hint)
