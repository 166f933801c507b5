"""The lists that the deck writes itself: its components, its glossary and its cards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from printkit.base.richtext import RichText, Span
from printkit.deck.filters import field_value
from printkit.deck.model import Card
from printkit.deck.notation.reader import glossary
from printkit.layout.rulebook.decorations import with_markers
from printkit.layout.rulebook.figures.pictures import cell_picture
from printkit.layout.rulebook.flow import (
    Strip,
    Strips,
    keep_together,
    keep_with_next,
    side_by_side,
    with_space_above,
)
from printkit.layout.rulebook.reading.board import BoardCell
from printkit.layout.rulebook.reading.deck_names import value_spans
from printkit.layout.rulebook.reading.document import CardReferenceList, Components
from printkit.layout.rulebook.setter import Setter
from printkit.layout.rulebook.tables import row_background
from printkit.layout.rulebook.theme import GREY
from printkit.layout.rulebook.wording import before_colon
from printkit.layout.text.style import TextStyle
from printkit.scene.geometry import Rect


def _copies(cards: Iterable[Card]) -> int:
    return sum(card.count for card in cards)


def _label(setter: Setter, words: str, width: float) -> Strips:
    return with_space_above(
        keep_with_next(setter.lines(words, setter.theme.label, width)), 0.9 * setter.theme.size
    )


def _entry(setter: Setter, card: Card, picture_height: float, text: Strips, x: float, width: float) -> Strip:
    """A row: the card's picture, if it is given any height, and text from `x` on."""
    size, columns = setter.theme.size, [(x, text)]
    if picture_height:
        side = x - 0.7 * size
        box = Rect(0, 0, side, min(picture_height, side * card.size.height / card.size.width))
        columns.insert(
            0, (0, [Strip(box.height, cell_picture(setter, BoardCell(card=card), box, card.origin))])
        )
    return side_by_side(columns, 0.3 * size, row_background(width), centred=True)


def components_strips(setter: Setter, block: Components, style: TextStyle, width: float) -> Strips:
    deck, words, strips = setter.deck, setter.words, []
    for title, by, parts in ((words.cards, block.by, deck.cards), (words.pieces, "type", deck.pieces)):
        printed = [card for card in parts if card.count]
        if printed:
            strips += _label(setter, f"{before_colon(title, deck)}: {_copies(printed):,}", width)
        for name, cards in _groups(setter, printed, by):
            strips.append(
                _group_entry(setter, block.titles.get(name, name), cards, block.names, style, width)
            )
    if deck.components:
        items = [("•", lambda inner, text=text: setter.lines(text, style, inner)) for text in deck.components]
        strips += _label(setter, words.also_needed, width) + with_markers(setter, items, style, width)
    return strips


def _groups(setter: Setter, cards: Sequence[Card], by: str) -> list[tuple[str, list[Card]]]:
    """The cards by their value of a field. Those without one come last; such pieces each stand alone."""
    groups: dict[str, list[Card]] = {}
    for card in cards:
        value = field_value(card, by)
        name = str(RichText(value_spans(value)))
        groups.setdefault(
            f"{setter.deck.label_of(by)} {name}" if isinstance(value, int | float) else name, []
        ).append(card)
    rest = groups.pop("", [])
    alone = len(rest) == 1 or any(card.is_piece for card in rest)
    others = [(card.label, [card]) for card in rest] if alone else [("", rest)]
    return [(name, members) for name, members in (*groups.items(), *others) if members]


def _group_entry(
    setter: Setter, name: str, cards: list[Card], names: bool, style: TextStyle, width: float
) -> Strip:
    x = 2.9 * style.size
    count = Span(
        f"{_copies(cards):,} × " if name else f"{_copies(cards):,}", bold=True, color=setter.theme.accent
    )
    text = setter.lines([count, Span(name, bold=True)], style, width - x, cards[0].origin)
    if (names or not name) and [card.label for card in cards] != [name]:
        listed = ", ".join(card.label + (f"\u00a0×{card.count}" if card.count > 1 else "") for card in cards)
        text += setter.lines(listed, setter.theme.small, width - x, cards[0].origin)
    return _entry(setter, cards[0], 2.7 * style.size, text, x, width)


def glossary_strips(setter: Setter, style: TextStyle, width: float) -> Strips:
    strips: Strips = []
    for term in glossary(setter.deck):
        indent = 0.26 * width
        bold = style._replace(bold=True, color=setter.theme.accent)
        name = setter.lines(term.name, bold, indent - 0.6 * style.size, term.origin)
        means = setter.lines(term.means, style, width - indent, term.origin / "means")
        strips.append(side_by_side([(0, name), (indent, means)], 0.25 * style.size, row_background(width)))
    return [replace(strips[0], keep=len(strips) > 1), *strips[1:]] if strips else []


def reference_strips(setter: Setter, block: CardReferenceList, style: TextStyle, width: float) -> Strips:
    style = style._replace(size=0.95 * style.size, leading=1.22)
    x = 4.1 * style.size if block.pictures else 0
    strips = []
    for card in block.cards:
        facts = [[Span(f"×{card.count}")], [Span(card.type)] if card.type else []]
        for name in block.fields:
            if value := value_spans(field_value(card, name)):
                facts.append([Span(f"{setter.deck.label_of(name)} "), *value])
        head = [Span(card.label, bold=True, color=setter.theme.accent), Span(" ")]
        for index, fact in enumerate(filter(None, facts)):
            head += [span._replace(color=GREY, scale=0.9) for span in (Span(" · " if index else " "), *fact)]
        text = keep_together(setter.lines(head, style, width - x, card.origin))
        text += setter.lines(card.text, style, width - x, card.origin_of("text"))
        strips.append(_entry(setter, card, 4.7 * style.size if block.pictures else 0, text, x, width))
    return strips
