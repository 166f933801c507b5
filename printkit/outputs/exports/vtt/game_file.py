"""The `vtt` target: a zip of the table, as JSON, and of the pictures that it shows."""

import html
import io
import json
import zlib
from collections.abc import Iterator
from typing import Any

from printkit.base.files.archive import Archive
from printkit.base.findings import Findings
from printkit.base.limits import over_limit
from printkit.base.units import INCH, MM, PAPERS
from printkit.layout.art.cut_outlines import cut_of
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.faces.showcase import cut_out, fan_of, sample_cards
from printkit.layout.rulebook.book_format import BookFormat
from printkit.layout.rulebook.pages import lay_out_book
from printkit.outputs.exports.job import Bundle, Job
from printkit.outputs.exports.pictures import (
    ClearEdged,
    clear_edged,
    draw_sides,
    web_picture,
    with_clear_edges,
)
from printkit.outputs.exports.vtt.table import PictureAddresses, lay_table
from printkit.outputs.pdf.raster import rasterize, rasterize_many
from printkit.scene.items import Drawing

_VERSION = 16  # A server upgrades older files and refuses newer ones.
_DPI, _MOST_PIXELS = 200, 2400
_LARGEST_PICTURE, _LARGEST_TABLE = 10 * 2**20, 20 * 2**20
_BLEED = 0.5 * MM  # so that the pixels along a curved edge are not pale
_COVER_PIXELS, _RULEBOOK_DPI = 600, 150


def export_vtt(job: Job) -> Bundle:
    deck, assets = job.deck, dict[str, bytes]()
    sides = draw_sides(job, job.cards + job.pieces, _BLEED)
    by_dpi: dict[float, dict[Drawing, ClearEdged]] = {}
    for card, front, back in sides:
        dpi = min(job.options.dpi or _DPI, _MOST_PIXELS * INCH / max(card.size))
        cut = cut_of(card) if card.is_piece else cut_of(card).as_bought()
        for face, shape in ((back, cut.mirrored()), (front, cut)):
            by_dpi.setdefault(dpi, {})[face] = clear_edged(face, shape, dpi)
    addresses = {
        face: _stored(data, assets)
        for dpi, pictures in by_dpi.items()
        for face, data in zip(
            pictures, with_clear_edges(job, list(pictures.values()), dpi, "webp"), strict=True
        )
    }
    pictured = {card: PictureAddresses(addresses[front], addresses[back]) for card, front, back in sides}
    pages = [_stored(page, assets) for page in _rulebook(job)]
    table: dict[str, Any] = {widget["id"]: widget for widget in lay_table(job, pictured, pages)}
    table["_meta"] = {"version": _VERSION, "info": _about(job, assets)}
    text = json.dumps(table, separators=(",", ":")).encode()
    if len(text) >= _LARGEST_TABLE:
        raise over_limit("the table has too many cards for VirtualTabletop.io", "20 MiB of JSON", None)
    file = io.BytesIO()
    with Archive(file) as archive:
        for name, data in {"0.json": text, **assets}.items():
            archive.add(name, data)
    return Bundle(
        [(f"{deck.slug}.vtt", file.getvalue())],
        "At https://virtualtabletop.io, open a room, choose Game Shelf, Add game and Upload, and play it.\n"
        "Then send the room's address to the other players.",
    )


def _rulebook(job: Job) -> Iterator[bytes]:
    form = BookFormat(PAPERS["a5"], "booklet", is_cut_out=False)
    book = lay_out_book(job.deck, FaceRenderer(job.deck, Findings()), form, job.findings)
    pages = book.in_reading_order if book else []
    return rasterize_many(pages, _RULEBOOK_DPI, web_picture)


def _stored(data: bytes, assets: dict[str, bytes]) -> str:
    """The server names each picture by its signed checksum and its length."""
    if len(data) >= _LARGEST_PICTURE:
        raise over_limit("a picture is too large for VirtualTabletop.io", "10 MiB", "Lower --dpi.")
    name = f"assets/{int.from_bytes(zlib.crc32(data).to_bytes(4), signed=True)}_{len(data)}"
    assets[name] = data
    return f"/{name}"


def _about(job: Job, assets: dict[str, bytes]) -> dict[str, Any]:
    deck = job.deck
    credits = " ".join(filter(None, (deck.designer and f"By {deck.designer}.", deck.credits)))
    about = {
        "name": deck.name,
        "description": deck.description or deck.subtitle,
        "players": deck.players,
        "time": deck.playing_time.removesuffix("min").strip(),
        "language": deck.language,
        "attribution": html.escape(credits),
    }
    renderer = FaceRenderer(deck, Findings())
    if cards := [cut_out(renderer, card) for card in sample_cards(deck)]:
        fan = fan_of(cards)
        picture = rasterize(fan, _COVER_PIXELS * INCH / max(fan.size))
        about["image"] = _stored(web_picture(picture), assets)
    return {key: value for key, value in about.items() if value}
