"""The `tts` target: a saved object for Tabletop Simulator, with its pictures."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from printkit.base.names import listed
from printkit.base.units import CARD_SIZES, Size
from printkit.deck.model import DRAW_PILE, Card
from printkit.layout.art.cut_outlines import cut_of
from printkit.outputs.exports.job import Bundle, Job, copies
from printkit.outputs.exports.names import pile_title, plain_stem
from printkit.outputs.exports.pictures import Pixels, Sides, centred, draw_sides, encoded
from printkit.outputs.exports.tts_sheets import DPI, TtsSheet, pack, single
from printkit.scene.items import Drawing

Json = dict[str, Any]
_THUMBNAIL = Pixels(256, 256)
# At scale 1 a card is about 3.06 table units high, whatever its picture, and a tile's shorter side is 2.
_POKER_HEIGHT = CARD_SIZES["poker"].height
_UNIT = _POKER_HEIGHT / 3.06
_TILE_TYPES = {"hexagon": 1, "round": 2}
_CARD_TYPES = {"hexagon": 3, "round": 4}
_ROW_WIDTH, _GAP = 24, 0.6
_TAG = re.compile(
    r"\[(?=/?(?:[bisuc-]|su[bp]|url(?:=[^]]*)?|[\da-f]{2}|[\da-f]{6}|[\da-f]{8})\])", re.IGNORECASE
)


def export_tts(job: Job) -> Bundle:
    sides = {side.card: side for side in draw_sides(job, job.cards + job.pieces)}
    stacks: dict[tuple[str, Size], list[Card]] = {}
    for pile, cards in job.piles.items():
        for card in cards:
            # With its base, each set lies apart, for the players to shuffle in.
            own = card.card_set.name if job.deck.alone and card.card_set else ""
            label = f"{own}: {pile}" if own and pile != DRAW_PILE else own or pile
            stacks.setdefault((label, card.size), []).append(card)
    sheets = [sheet for cards in stacks.values() for sheet in pack([sides[card] for card in cards])]
    _report(job, list(stacks))
    name = f"{job.deck.slug}.json"
    instructions = (
        f"Copy {name} and {job.deck.slug}.png into Tabletop Simulator's Saves/Saved Objects folder; "
        "in a game, choose Objects, then Saved Objects."
    )
    if job.options.base_url:
        instructions = (
            f"Upload the folder images, so that it is at {job.options.base_url}images/\n{instructions}"
        )
    return Bundle(_files(job, name, stacks, sheets, sides), instructions)


def _files(
    job: Job,
    name: str,
    stacks: dict[tuple[str, Size], list[Card]],
    sheets: Sequence[TtsSheet],
    sides: dict[Card, Sides],
) -> Iterator[tuple[str, bytes]]:
    # What each picture shows, with its file's stem and the drawing to make it from.
    pictures: dict[Drawing, tuple[str, Drawing]] = {}
    for number, sheet in enumerate(sheets, 1):
        pictures[sheet.faces] = f"faces-{number}", sheet.faces
        pictures.setdefault(_back_of(sheet), (f"back-{number}", sheet.back))
    for piece, front, back in map(sides.__getitem__, job.pieces):
        pictures.setdefault(front, (plain_stem(piece.id, "piece"), single(front)))
        pictures.setdefault(back, (plain_stem(piece.id, "piece") + "-back", single(back)))
    base = job.options.base_url or f"file:///{job.folder.resolve().as_posix().lstrip('/')}/"
    urls: dict[Drawing, str] = {}
    made = encoded(job, [drawing for _, drawing in pictures.values()], DPI, "jpeg")
    for (shown, (stem, _)), data in zip(pictures.items(), made, strict=True):
        # The game keeps a picture by its address for good, so a changed picture needs a new one.
        path = f"images/{stem}-{hashlib.sha256(data).hexdigest()[:10]}.jpg"
        if base + path not in urls.values():
            yield path, data
        urls[shown] = base + path

    cards = _card_objects(job, sheets, urls)
    heaps = [(size, [_stack(job, pile, stack, cards)]) for (pile, size), stack in stacks.items()]
    heaps += [(piece.size, [_tile(job, sides[piece], urls)] * piece.count) for piece in job.pieces]
    saved = {"SaveName": job.deck.name, "ObjectStates": list(_laid_out(heaps))}
    yield name, json.dumps(saved, indent=1, ensure_ascii=False).encode()
    face = next(iter(sides.values())).front
    thumbnail = centred(face, _THUMBNAIL, DPI, scale=_THUMBNAIL.size(DPI).height / max(face.size))
    yield f"{job.deck.slug}.png", next(encoded(job, [thumbnail], DPI, "png"))


def _back_of(sheet: TtsSheet) -> Drawing:
    return sheet.back if sheet.unique_backs else sheet.cards[0].back


def _card_objects(job: Job, sheets: Sequence[TtsSheet], urls: dict[Drawing, str]) -> dict[Card, Json]:
    objects = {}
    for key, sheet in enumerate(sheets, 1):
        custom = {
            "FaceURL": urls[sheet.faces],
            "BackURL": urls[_back_of(sheet)],
            "NumWidth": sheet.columns,
            "NumHeight": sheet.rows,
            "BackIsHidden": True,
            "UniqueBack": sheet.unique_backs,
        }
        if kind := _CARD_TYPES.get(cut_of(sheet.cards[0].card).kind):
            custom["Type"] = kind
        for cell, (card, _, _) in enumerate(sheet.cards):
            objects[card] = _object(job, "Card", card, card.size.height / _POKER_HEIGHT, face_down=True) | {
                "Hands": True,
                "HideWhenFaceDown": True,
                "SidewaysCard": False,
                "CardID": 100 * key + cell,
                "CustomDeck": {str(key): custom},
            }
    return objects


def _stack(job: Job, pile: str, cards: Sequence[Card], objects: dict[Card, Json]) -> Json:
    contained = [objects[card] for card in copies(cards)]
    if len(contained) == 1:
        return contained[0] | {"Name": "CardCustom"}
    name = job.deck.name if pile == DRAW_PILE else pile_title(pile)
    return {
        "Name": "DeckCustom",
        "Nickname": _literal(name),
        "Transform": contained[0]["Transform"],
        "ColorDiffuse": contained[0]["ColorDiffuse"],
        "Tooltip": True,
        "HideWhenFaceDown": True,
        "SidewaysCard": False,
        "DeckIDs": [card["CardID"] for card in contained],
        "CustomDeck": {key: sheet for card in contained for key, sheet in card["CustomDeck"].items()},
        "ContainedObjects": contained,
    }


def _tile(job: Job, sides: Sides, urls: dict[Drawing, str]) -> Json:
    piece, front, back = sides
    shape = {
        "Type": _TILE_TYPES.get(cut_of(piece).kind, 0),
        "Thickness": 0.1,
        "Stackable": False,
        "Stretch": True,
    }
    image = {"ImageURL": urls[front], "ImageSecondaryURL": urls[back], "ImageScalar": 1, "WidthScale": 0}
    tile = _object(job, "Custom_Tile", piece, min(piece.size) / _UNIT / 2, face_down=False)
    return tile | {"CustomImage": image | {"CustomTile": shape}}


def _object(job: Job, kind: str, card: Card, scale: float, *, face_down: bool) -> Json:
    position = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180 if face_down else 0}
    return {
        "Name": kind,
        "Nickname": _literal(card.name),
        "Description": _literal(
            "\n".join(filter(None, [card.type, job.fields_line(card), card.text, card.flavor]))
        ),
        "Transform": position | {"scaleX": round(scale, 3), "scaleY": 1, "scaleZ": round(scale, 3)},
        "ColorDiffuse": {"r": 1, "g": 1, "b": 1},
        "Tooltip": True,
    }


def _laid_out(heaps: Sequence[tuple[Size, Sequence[Json]]]) -> Iterator[Json]:
    """The heaps side by side in rows, each object of a heap above the one before."""
    left = top = depth = 0.0
    for size, objects in heaps:
        width, height = size.width / _UNIT + _GAP, size.height / _UNIT + _GAP
        if left and left + width > _ROW_WIDTH:
            left, top, depth = 0, top + depth, 0
        place = {"posX": round(left + width / 2, 3), "posZ": round(-top - height / 2, 3)}
        for level, thing in enumerate(objects):
            yield thing | {"Transform": thing["Transform"] | place | {"posY": round(1 + 0.15 * level, 3)}}
        left, depth = left + width, max(depth, height)


def _literal(text: str) -> str:
    """Text in which the game finds no tag such as [b] or [ff0000], which it would obey and hide."""
    return _TAG.sub("[ ", text)


def _report(job: Job, stacks: Sequence[tuple[str, Size]]) -> None:
    for pile in job.piles:
        if sum(name == pile for name, _ in stacks) > 1:
            message = f"the pile '{pile}' has cards of several sizes, and gets a stack for each"
            job.findings.notice("tts-sizes", message)
    if traced := [card.label for card in (*job.cards, *job.pieces) if cut_of(card).traced]:
        message = f"the game has no outlines of your own, so these lie on white rectangles: {listed(traced)}"
        job.findings.notice("tts-shapes", message)
    if not job.options.base_url:
        report = job.findings.warning if job.zipped else job.findings.notice
        message = "the saved object points at pictures on this computer, which other players cannot see"
        report(
            "tts-local-pictures", message, None, "To play online, say where you will host them: --base-url."
        )
