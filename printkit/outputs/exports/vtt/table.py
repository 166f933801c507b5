"""Lays the game out as VirtualTabletop.io's widgets: piles on the left, pieces on the right, a hand below."""

import math
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from printkit.base.names import listed
from printkit.base.units import MM, Size
from printkit.deck.model import Card
from printkit.outputs.exports.job import Job, copies
from printkit.outputs.exports.names import pile_title
from printkit.scene.geometry import Point, Rect

Widget = dict[str, Any]
_PLAY_AREA = Rect(20, 16, 1560, 790)
_HAND = Rect(20, 816, 1300, 174)
_RULEBOOK = Rect(1460, 818, 120, 170)
_DICE, _DIE, _MOST_DICE = (1335, 818), 50, 6
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_DICE_IN_WORDS = re.compile(
    r"(?:an? |(?P<count>\w+) )?(?:(?P<sides>\w+)-sided )?(?:die|dice)|(?:an? )?(?P<n>\d*) ?d(?P<d>\d+)"
)
_CARD_HEIGHT, _RIM, _GAP = 160, 4, 12
_LABEL, _BUTTON = 22, 34
_PILES_IN_A_COLUMN, _ROOM_FOR_CARDS = 3, 240
_SMALLEST_BOARD = 150 * MM
_LARGEST_SCALE = 3.2 / MM


class PictureAddresses(NamedTuple):
    """The addresses of a card's pictures."""

    front: str
    back: str


def lay_table(
    job: Job, pictures: Mapping[Card, PictureAddresses], rulebook: Sequence[str]
) -> Iterator[Widget]:
    """`rulebook` has the address of each page's picture."""
    piles = job.piles
    right, scale = _PLAY_AREA.x, _LARGEST_SCALE
    if piles:
        largest = Size(*(max(card.size[side] for card in job.cards) for side in (0, 1)))
        scale = _CARD_HEIGHT / max(largest)
        # Many piles take more rows, of smaller cards, so that they leave half of the table free.
        rows = _PILES_IN_A_COLUMN
        while math.ceil(len(piles) / rows) * 2 * (largest.width * scale + 2 * _GAP) > _PLAY_AREA.width / 2:
            rows += 1
            scale = min(
                scale, max(10, _PLAY_AREA.height / rows - _LABEL - _BUTTON - 2 * _GAP) / largest.height
            )
        slot = Size(largest.width * scale + 2 * _RIM, largest.height * scale + 2 * _RIM)
        step = (
            2 * (slot.width + _GAP),
            min(_PLAY_AREA.height / rows, slot.height + _LABEL + _BUTTON + 3 * _GAP),
        )
        for number, (name, cards) in enumerate(piles.items()):
            column, row = divmod(number, rows)
            corner = _PLAY_AREA.x + column * step[0], _PLAY_AREA.y + row * step[1]
            yield from _pile(f"pile-{number + 1}", name, cards, Rect(*corner, *slot), scale, pictures)
            right = corner[0] + step[0] + _GAP
        yield _hand(largest.width * scale)
    if rulebook:
        yield _rulebook(rulebook)
    yield from _dice(job)
    # A board is as large as it can be, with some room left for playing cards.
    has_board = any(max(piece.size) >= _SMALLEST_BOARD for piece in job.pieces)
    area = _PLAY_AREA.widened((_PLAY_AREA.x - right - _ROOM_FOR_CARDS * bool(piles), 0, 0, 0))
    yield from _pieces(job.pieces, area, _LARGEST_SCALE if has_board else scale, pictures)


def _hand(card_width: float) -> Widget:
    """Each player sees only their own cards in it."""
    return _widget("hand", "holder", _HAND) | {
        "childrenPerOwner": True,
        "inheritChildZ": True,
        "dropOffsetX": 7,
        "dropOffsetY": 7,
        "stackOffsetX": round(0.8 * card_width),
        "onEnter": {"activeFace": 1},
        "onLeave": {"activeFace": 0},
    }


def _rulebook(pages: Sequence[str]) -> Widget:
    """Pointing at it shows the page large, and a click turns the page."""
    faces = [{"image": page} for page in pages]
    return _widget("rulebook", None, _RULEBOOK) | {"image": pages[0], "faces": faces, "enlarge": 5.6}


def _dice(job: Job) -> Iterator[Widget]:
    """Those that the deck's components name, such as "a six-sided die" or "2d6"."""
    dice: list[int] = []
    others = []
    for component in job.deck.components:
        found = _DICE_IN_WORDS.fullmatch(component.strip().lower())
        count = found and _number(found["count"] or found["n"] or "1")
        sides = found and _number(found["sides"] or found["d"] or "6")
        if count and sides and sides <= 100 and len(dice) + count <= _MOST_DICE:
            dice += [sides] * count
        else:
            others.append(component)
    if others:
        message = f"play also needs {listed(others)}, which is not on the table"
        job.findings.notice("components-left-out", message, hint="Add it in the room's editor.")
    for number, sides in enumerate(dice):
        row, column = divmod(number, 2)
        box = Rect(_DICE[0] + column * (_DIE + 8), _DICE[1] + row * (_DIE + 8), _DIE, _DIE)
        yield _widget(f"die-{number + 1}", "dice", box) | {
            "faces": list(range(1, sides + 1)),
            "pipSymbols": sides == 6,
        }


def _number(word: str) -> int:
    return int(word[:4]) if word.isdecimal() else _NUMBERS.index(word) if word in _NUMBERS else 0


def _pile(
    key: str,
    name: str,
    cards: Sequence[Card],
    slot: Rect,
    scale: float,
    pictures: Mapping[Card, PictureAddresses],
) -> Iterator[Widget]:
    """Cards that are only ever given lie face up, in order. Others are shuffled, and get a discard pile."""
    is_open, slot = all(card.given_only for card in cards), slot._replace(y=slot.y + _LABEL)
    face, order = int(is_open), copies(cards)[::-1]
    reset: list[Widget] = [{"func": "RECALL", "holder": key}, {"func": "FLIP", "holder": key, "face": face}]
    shuffle: list[Widget] = [] if is_open else [{"func": "SHUFFLE", "holder": key}]
    if shuffle:
        random.Random(name).shuffle(order)  # for a server that starts a game without running its routines
    yield _label(f"{key}-label", pile_title(name), slot)
    yield _widget(key, "holder", slot) | {"onEnter": {"activeFace": face}, "gameStartRoutine": shuffle}
    if not is_open:
        discard = slot._replace(x=slot.right + _GAP)
        yield _label(f"{key}-discard-label", "Discard", discard)
        yield _widget(f"{key}-discard", "holder", discard) | {"onEnter": {"activeFace": 1}}
        move = {"func": "MOVE", "from": f"{key}-discard", "to": key, "count": len(order), "face": 0}
        yield _button(f"{key}-reshuffle", "Shuffle in", discard, [move, *shuffle])
    question = {
        "func": "INPUT",
        "header": "Take back all of this pile's cards, also from the hands?",
        "fields": [],
    }
    yield _button(f"{key}-reset", "Reset", slot, [question, *reset, *shuffle])
    yield _deck(key, cards, scale, pictures)
    stack = f"{key}-stack"
    if len(order) > 1:
        yield _widget(stack, "pile", Rect(_RIM, _RIM, *_scaled(order[-1].size, scale))) | {"parent": key}
    for number, card in enumerate(order, 1):
        place = {"parent": stack} if len(order) > 1 else {"parent": key, "x": _RIM, "y": _RIM}
        about = {"id": f"{key}-card-{number}", "type": "card", "deck": f"{key}-deck", "cardType": card.id}
        yield about | place | {"activeFace": face, "z": number}


def _deck(key: str, cards: Sequence[Card], scale: float, pictures: Mapping[Card, PictureAddresses]) -> Widget:
    def side(name: str) -> Widget:
        taken = {"value": name, "width": "width", "height": "height"}
        picture = {"type": "image", "x": 0, "y": 0, "color": "transparent", "dynamicProperties": taken}
        return {"objects": [picture], "border": False, "radius": 0}

    types = {
        card.id: {"label": card.label, **pictures[card]._asdict()}
        | dict(zip(("width", "height"), _scaled(card.size, scale), strict=True))
        for card in cards
    }
    width, height = _scaled(cards[0].size, scale)
    return {
        "id": f"{key}-deck",
        "type": "deck",
        "parent": key,
        "cardDefaults": {"width": width, "height": height, "enlarge": round(520 / max(width, height), 1)},
        "cardTypes": types,
        "faceTemplates": [side("back"), side("front")],
    }


def _pieces(
    pieces: Sequence[Card], area: Rect, scale: float, pictures: Mapping[Card, PictureAddresses]
) -> Iterator[Widget]:
    """All at one scale, so that tokens fit their board. Copies lie on each other."""
    pieces = sorted(pieces, key=lambda piece: -piece.size.height)
    while (corners := _packed([_scaled(piece.size, scale) for piece in pieces], area)) is None:
        scale *= 0.95
    for number, (piece, corner) in enumerate(zip(pieces, corners, strict=True), 1):
        front, back = pictures[piece]
        is_board = max(piece.size) >= _SMALLEST_BOARD
        looks: Widget = {"faces": [{"image": front}, {"image": back}]} if piece.has_back else {}
        looks |= {"image": front, "movable": not is_board, "layer": -4 if is_board else 1}
        if not is_board and max(piece.size) * scale > 60:
            looks["enlarge"] = round(400 / (max(piece.size) * scale), 1)
        for copy in range(piece.count):
            shift = 2 * min(copy, 3)
            box = Rect(corner[0] + shift, corner[1] + shift, *_scaled(piece.size, scale))
            yield _widget(f"piece-{number}-{copy + 1}", None, box) | looks | {"z": copy + 1}


def _packed(sizes: Sequence[Size], area: Rect) -> list[Point] | None:
    """In columns, which end at the right of the area. None if they do not fit."""
    corners, x, y, widest = [], area.x, area.y, 0.0
    gap = min(_GAP, 4000 / max(1, len(sizes)))
    for width, height in sizes:
        if y + height > area.bottom:
            x, y, widest = x + widest + gap, area.y, 0
        if x + width > area.right or height > area.height:
            return None
        corners.append((x, y))
        y, widest = y + height + gap, max(widest, width)
    return [(left + area.right - x - widest, top) for left, top in corners]


def _label(key: str, text: str, over: Rect) -> Widget:
    box = Rect(over.x, over.y - _LABEL, over.width, _LABEL)
    return _widget(key, "label", box) | {"text": text, "css": "font-size: 16px; font-weight: bold"}


def _button(key: str, text: str, under: Rect, routine: list[Widget]) -> Widget:
    box = Rect(under.x, under.bottom + _GAP / 2, under.width, _BUTTON)
    return _widget(key, "button", box) | {"text": text, "clickRoutine": routine}


def _widget(key: str, kind: str | None, box: Rect) -> Widget:
    return {
        "id": key,
        **({"type": kind} if kind else {}),
        **{k: round(n, 1) for k, n in box._asdict().items()},
    }


def _scaled(size: Size, scale: float) -> Size:
    return Size(round(size.width * scale, 1), round(size.height * scale, 1))
