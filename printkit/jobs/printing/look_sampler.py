"""One sheet that shows a deck's own cards in every look."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from printkit.base.colors import Color
from printkit.base.findings import Finding, Findings, Problem
from printkit.base.positions import Position
from printkit.base.richtext import Span
from printkit.base.units import MM, Size
from printkit.deck.looks import bundled_looks, with_template
from printkit.deck.model import Card, Deck
from printkit.jobs.printing.folder import write_together
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.pdf.writer import write_pdf
from printkit.scene.geometry import rectangle, translation
from printkit.scene.items import Drawing, Group, Item, Page, Placed, Shape, Stroke

_FRONTS, _COLUMNS = 3, 2
_MARGIN, _GAP, _CAPTION, _TITLE = 8 * MM, 1.2 * MM, 6.5 * MM, 7 * MM
_EDGE = Stroke(Color(0.7, 0.7, 0.7), 0.25)


class Sampler(NamedTuple):
    path: Path
    findings: tuple[Finding, ...]


def write_sampler(deck: Deck, out: Path, paper: Size, *, force: bool = False) -> Sampler:
    cards = _unlike_cards([card for card in deck.cards if card.count] or deck.cards)
    if not cards:
        raise Problem("no-cards", f"'{deck.name}' has no cards to show", None, Position(deck.path))
    findings, looks = Findings(deck.findings), [look for look in bundled_looks() if look.kind == "card"]
    typesetter, rows = Typesetter(deck, findings), -(-len(looks) // _COLUMNS)
    cell = Size((paper.width - _MARGIN) / _COLUMNS, (paper.height - 2 * _MARGIN - _TITLE) / rows)
    title = [Span(deck.name, bold=True), Span(" in each look. Choose one with --template NAME.")]
    items = typesetter.paragraph(title, TextStyle(font="sans"), paper.width - 2 * _MARGIN).draw(
        _MARGIN, _MARGIN
    )
    for number, look in enumerate(looks):
        styled, found = with_template(deck, look.name), Findings()
        renderer = FaceRenderer(styled, found)
        shown = [styled.cards[deck.cards.index(card)] for card in cards]
        faces = [*map(renderer.front, shown), renderer.back(shown[0])]
        # A card that is too full for one look is no reason to show none.
        for finding in found:
            if finding.severity == "error":
                message = f"in the look {look.name}, {finding.message}"
                findings.warning(finding.code, message, finding.position, finding.hint, finding.card)
        row, column = divmod(number, _COLUMNS)
        x, y = _MARGIN + column * cell.width, _MARGIN + _TITLE + row * cell.height
        label = typesetter.paragraph([Span(look.name)], TextStyle(font="sans", size=8, bold=True))
        items += label.draw(x, y + 2 * MM)
        items += _in_a_row(
            faces, x, y + _CAPTION - MM, Size(cell.width - _MARGIN, cell.height - _CAPTION + MM)
        )
    path = out / deck.slug / f"{deck.slug}-templates.pdf"
    write_together(
        {path: write_pdf([Page(paper, items)], title=f"{deck.name}: looks", dpi=600)}, {}, force, findings
    )
    return Sampler(path, tuple(findings))


def _unlike_cards(cards: Sequence[Card]) -> list[Card]:
    """A short, a middling and a long one, of different types where the deck has them."""
    ordered = sorted(cards, key=lambda card: len(card.text) + len(card.flavor) + 10 * len(card.fields))
    chosen: list[Card] = []
    for part in range(_FRONTS):
        some = ordered[part * len(ordered) // _FRONTS : (part + 1) * len(ordered) // _FRONTS]
        some = some[len(some) // 2 :] + some[: len(some) // 2]
        chosen += [card for card in some if card.type not in {c.type for c in chosen}][:1] or some[:1]
    return chosen


def _in_a_row(faces: Sequence[Drawing], x: float, y: float, room: Size) -> list[Item]:
    across = (room.width - _GAP * (len(faces) - 1)) / sum(face.size.width for face in faces)
    scale = min(across, room.height / max(face.size.height for face in faces))
    items: list[Item] = []
    for face in faces:
        edge = rectangle(0, 0, *face.size, 0.04 * min(face.size))
        line = Shape(edge, None, _EDGE._replace(width=_EDGE.width / scale))
        items.append(Group([Group([Placed(face)], clip=edge), line], translation(x, y, scale)))
        x += face.size.width * scale + _GAP
    return items
