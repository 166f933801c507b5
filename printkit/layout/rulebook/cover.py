"""The rulebook's front page: the title on the deck's colour, over a fan of its cards."""

from collections.abc import Callable, Sequence

from printkit.base.colors import BLACK, WHITE, Color
from printkit.base.richtext import RichText
from printkit.base.units import MM, Size
from printkit.deck.model import Deck
from printkit.layout.art.cut_outlines import cut_of
from printkit.layout.art.patterns import tiled
from printkit.layout.faces.showcase import fanned, sample_cards
from printkit.layout.rulebook.figures.pictures import card_of, cell_picture, size_of
from printkit.layout.rulebook.flow import Strips, height_of, moved, stacked, with_space_above
from printkit.layout.rulebook.reading.board import BoardCell
from printkit.layout.rulebook.reading.document import Cover, Rulebook
from printkit.layout.rulebook.reading.images import image_source
from printkit.layout.rulebook.setter import Setter
from printkit.layout.rulebook.theme import INK
from printkit.layout.rulebook.wording import before_colon
from printkit.layout.text.style import TextStyle
from printkit.scene.geometry import Rect, rectangle, translation
from printkit.scene.items import Group, Item, Placed, Shape, Stroke

_MARGIN, _SMALL_MARGIN = 7 * MM, 2.5 * MM
_TILE = 14 * MM
_SMALLEST_SCALE = 0.3


def game_name(deck: Deck, book: Rulebook) -> str:
    """A bare list is named after its file, which says less than the rulebook's title."""
    is_bare_list = deck.rules is not None and deck.rules.is_paired and deck.path.suffix.lower() != ".toml"
    if book.title is None or not is_bare_list:
        return deck.name
    return (
        " ".join("".join(span.text for span in book.title.text.spans if not span.icon).split()) or deck.name
    )


def cover_items(setter: Setter, book: Rulebook, bleed: float = 0.0) -> list[Item]:
    """With a `bleed`, the colour runs off the page; without, it keeps clear of a home printer's margin."""
    theme, page = setter.theme, setter.theme.page
    cover = next((part for part in book.walk() if isinstance(part, Cover)), None)
    width = theme.area.width
    head = _fitted(setter, lambda scale: _title_strips(setter, book, width, scale), 0.3 * page.height)
    foot = _fitted(
        setter, lambda scale: _credit_strips(setter, book, cover, width, scale), 0.28 * page.height
    )
    margin = _SMALL_MARGIN if theme.is_card_sized else _MARGIN
    top = margin + 0.07 * page.height
    foot_top = page.height - theme.area.x - height_of(foot)
    picture_top = top + height_of(head) + 0.045 * page.height
    picture_area = Rect(theme.area.x, picture_top, width, foot_top - 0.04 * page.height - picture_top)
    panel = Rect(
        margin, margin, page.width - 2 * margin, picture_area.y + 0.56 * picture_area.height - margin
    )
    keyline = Stroke(theme.color.mix(_on_color(setter), 0.4), 0.6)
    if bleed:
        items: list[Item] = [
            Shape(rectangle(-bleed, -bleed, page.width + 2 * bleed, panel.bottom + bleed), theme.color)
        ]
    else:
        items = [Shape(rectangle(*panel, 0.43 * margin), theme.color)]
        items.append(Shape(rectangle(*panel.grown(-0.31 * margin), 0.21 * margin), stroke=keyline))
    items[1:1] = _texture(setter, items[0])
    items += moved(stacked(head), theme.area.x, top)
    if cover and cover.image:
        src = image_source(setter.deck, cover.image)
        items += setter.renderer.art.place(src, picture_area, fit="contain", where=cover.position)
    else:
        cells = (cover and cover.cells) or [BoardCell(card=card) for card in sample_cards(setter.deck)]
        items += _card_fan(setter, cells, picture_area, cover)
    return items + moved(stacked(foot), theme.area.x, foot_top)


def _texture(setter: Setter, panel: Item) -> list[Item]:
    src = setter.theme.texture
    art = setter.renderer.art.whole(src, _on_color(setter)) if src else None
    if art is None or not isinstance(panel, Shape):
        return []
    area = panel.outline.bounds
    tiles = Placed(tiled(art, _TILE, Size(area.width, area.height)), translation(area.x, area.y))
    return [Group([tiles], clip=panel.outline, opacity=0.13, effect="texture")]


def _on_color(setter: Setter) -> Color:
    return max(WHITE, INK, key=setter.theme.color.contrast)


def _fitted(setter: Setter, set_text: Callable[[float], Strips], room: float) -> Strips:
    scale = 1.0
    while height_of(strips := set_text(scale)) > room:
        scale *= 0.92
        if scale < _SMALLEST_SCALE:
            hint = "Shorten the title, the credits or the cover's text."
            where = setter.deck.origin / "deck"
            setter.findings.error("text-overflow", "the rulebook's cover cannot hold its text", where, hint)
            break
    return strips


def _title_strips(setter: Setter, book: Rulebook, width: float, scale: float) -> Strips:
    deck, color, where = setter.deck, _on_color(setter), setter.deck.origin / "deck"
    size = (2.6 if setter.theme.is_card_sized else 3.7) * setter.theme.size * scale
    style = setter.theme.title._replace(size=size, color=color, leading=1.05, align="center")
    name = game_name(deck, book)
    title: str = book.title.text if book.title else name
    if book.title and book.title.pictures:
        title = RichText(setter.spans(book.title))
    widest = max((setter.measure(word, style, where) for word in title.split()), default=1) or 1
    style = style._replace(size=size * max(0.4, min(1, 0.92 * width / widest)))
    at_colon = (
        ": " in title
        and not (book.title and book.title.pictures)
        and setter.measure(title, style, where) > width
    )
    strips = setter.balanced(
        title.replace(": ", ":\n", 1) if at_colon else title,
        style,
        width,
        book.title.where() if book.title else where,
    )
    # A title such as "How to play" does not say which game.
    subtitle = deck.subtitle or book.about.get("subtitle") or book.about.get("tagline", "")
    below = [name if name.casefold() not in " ".join(title.split()).casefold() else "", subtitle]
    below += [RichText(setter.spans(book.subtitle))] if book.subtitle else []
    plain = TextStyle(size=max(6, 1.3 * setter.theme.size * scale), color=color, italic=True, align="center")
    for words in filter(None, below):
        strips += with_space_above(setter.balanced(words, plain, width, where), 0.25 * size)
    return strips


def _credit_strips(setter: Setter, book: Rulebook, cover: Cover | None, width: float, scale: float) -> Strips:
    deck, theme, where = setter.deck, setter.theme, setter.deck.origin / "deck"

    def centred(style: TextStyle, factor: float = 1) -> TextStyle:
        return style._replace(size=max(6, style.size * factor * scale), align="center")

    strips = setter.lines(setter.words.rules, centred(theme.label, 1.5)._replace(tracking=0.2), width)
    if cover and cover.text:
        strips += with_space_above(
            setter.balanced(setter.spans(cover.text), centred(theme.body, 1.08), width, cover.position),
            0.6 * theme.size,
        )
    about = book.about.get
    designer, players = (
        deck.designer or about("designer") or about("author"),
        deck.players or about("players"),
    )
    players = f"{before_colon(setter.words.players, deck)}: {players}" if players else ""
    others = [fact.value for fact in deck.facts if fact.label != "Players"]
    facts = "  ·  ".join(filter(None, (designer, players, *others, deck.version or about("version"))))
    strips += with_space_above(
        setter.lines(facts, centred(theme.body)._replace(bold=True), width, where), 0.7 * theme.size
    )
    return strips + with_space_above(
        setter.balanced(deck.credits, centred(theme.small, 0.9), width, where), 0.4 * theme.size
    )


def _card_fan(
    setter: Setter, cells: Sequence[BoardCell], picture_area: Rect, cover: Cover | None
) -> list[Item]:
    """The cards as held in a hand, the last on top, as large as the area allows."""
    if not cells:
        return []
    sizes = [size_of(setter, cell) for cell in cells]
    places, whole = fanned(sizes)
    scale = min(picture_area.width / whole.width, picture_area.height / whole.height, max(map(max, sizes)))
    x, y = (
        picture_area.x + picture_area.width / 2 - scale * (whole.x + whole.width / 2),
        picture_area.y + (picture_area.height - scale * whole.height) / 2 - scale * whole.y,
    )
    items: list[Item] = []
    for cell, (unit, turn) in zip(cells, places, strict=True):
        box = Rect(x + scale * unit.x, y, scale * unit.width, scale * unit.height)
        is_card = (card := card_of(setter, cell)) and cut_of(card).has_straight_cuts
        shadow = (
            [Shape(rectangle(*box.grown(1.3), 0.04 * scale), BLACK._replace(alpha=0.16))] if is_card else []
        )
        picture = cell_picture(setter, cell, box, cover.position if cover else None)
        items.append(
            Group(
                [*shadow, *picture],
                translation(-x / scale, -y / scale, 1 / scale).then(turn).then(translation(x, y, scale)),
            )
        )
    return items
