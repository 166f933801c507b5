from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from printkit.analysis.checks.backgrounds import texts_on_backgrounds
from printkit.analysis.checks.page import FindingPage
from printkit.base.colors import Color
from printkit.base.findings import Finding
from printkit.base.names import counted
from printkit.deck.model import Card
from printkit.scene.items import Drawing, Text

PAGE = FindingPage(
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


@lru_cache(maxsize=1024)
def _reads(ink: Color, ground: Color) -> bool:
    return ink.contrast(ground) >= _LEAST_CONTRAST


def _is_near(one: Text, other: Text) -> bool:
    return abs(one.x - other.x) + abs(one.y - other.y) < one.size / 2


def check_faces(faces: Iterable[tuple[Card, Drawing]]) -> Iterator[Finding]:
    faint: dict[tuple[str, str], dict[Card, tuple[str, Color, Color]]] = defaultdict(dict)
    for card, face in faces:
        texts = list(texts_on_backgrounds(face))
        for text, ink, ground in texts:
            if not _reads(ink, ground) and any(map(str.isalnum, text.plain)):
                # Words drawn twice, as a shadow or an outline, read as well as their better layer.
                layers = [
                    pair for other, *pair in texts if other.words == text.words and _is_near(other, text)
                ]
                if not any(_reads(*pair) for pair in layers):
                    faint[ink.hex, ground.hex].setdefault(card, (text.plain.strip(), ink, ground))
    for cards in faint.values():
        card, (words, ink, ground) = next(iter(cards.items()))
        others = f", on {counted(len(cards), 'card')}" if len(cards) > 1 else ""
        ratio = int(ink.contrast(ground) * 10) / 10
        message = (
            f"'{words[:_LONGEST_QUOTE]}' is {ink.hex} on {ground.hex}, a contrast of {ratio} to 1{others}"
        )
        hint = f"Darken one colour or lighten the other, to at least {_LEAST_CONTRAST:g} to 1."
        yield Finding(PAGE.code, "warning", message, card.where(), card.label, hint)
