"""One font: its coverage, its shaping and its subsets, all by HarfBuzz."""

import struct
import unicodedata
from collections.abc import Collection
from functools import cache, cached_property
from itertools import repeat
from operator import attrgetter
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from printkit.base.bundled.resources import ASSETS
from printkit.base.files.textfile import UNFINISHED_END, read_bytes
from printkit.base.findings import Problem
from printkit.base.limits import MEGABYTE
from printkit.scene.geometry import Contour, Outline, Point, Segment, translation
from printkit.scene.glyphs import FontProgram, Glyph

REGULAR, BOLD = 400, 700
_MAX_FONT_BYTES = 200 * MEGABYTE
_USUAL_CAP_HEIGHT = 0.7
_MEANT_BLANK = "\u115f\u1160\u2800\u3164\uffa0\ufffc"
# Old-style figures would make a 1 read as an I and a 0 as an o.
_FEATURES = {"lnum": True}
_SPACED_FEATURES = {**_FEATURES, "liga": False, "clig": False}
_SMALL_CAPITALS = {**_SPACED_FEATURES, "smcp": True}
_SUBSET_FLAGS = (
    hb.SubsetFlags.RETAIN_GIDS
    | hb.SubsetFlags.NO_HINTING
    | hb.SubsetFlags.NOTDEF_OUTLINE
    | hb.SubsetFlags.NO_LAYOUT_CLOSURE
    | hb.SubsetFlags.CFF_IDENTITY_CHARSET
    | hb.SubsetFlags.DOWNGRADE_CFF2
)
_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"MATH", b"BASE", b"COLR", b"CPAL", b"SVG ", b"sbix", b"CBDT")
_Shaped = tuple[int, str, tuple[int, ...], float]
_cluster, _glyph_id, _position = attrgetter("cluster"), attrgetter("codepoint"), attrgetter("position")


class _Glyphs(dict[_Shaped, Glyph]):
    """Shares one Glyph among all the words that have it."""

    def __init__(self, em: int) -> None:
        self._em = em

    def __missing__(self, shaped: _Shaped) -> Glyph:
        number, text, place, tracking = shaped
        x, y, advance, _ = (measure / self._em for measure in place)
        glyph = self[shaped] = Glyph(number, text, advance + (tracking if advance else 0), x, y)
        return glyph


class _Pen:
    """Collects the contours that HarfBuzz draws, through the methods that it calls."""

    def __init__(self) -> None:
        self.contours: list[Contour] = []
        self._points: list[Segment] = []

    def moveTo(self, point: Point) -> None:
        self._start, self._points = point, []

    def lineTo(self, point: Point) -> None:
        self._points.append(point)

    def curveTo(self, first: Point, second: Point, end: Point) -> None:
        self._points.append((*first, *second, *end))

    def qCurveTo(self, control: Point, end: Point) -> None:
        start = self._points[-1][-2:] if self._points else self._start
        near = [
            (own + 2 * pull) / 3 for point in (start, end) for own, pull in zip(point, control, strict=True)
        ]
        self._points.append((*near, *end))

    def closePath(self) -> None:
        self.contours.append(Contour(self._start, tuple(self._points)))


class FontFile:
    """A face of a font file; for a variable font, at one weight."""

    def __init__(self, face: Any, weight: int = REGULAR) -> None:
        self._face = face
        self._font = hb.Font(face)
        self._em = face.upem
        axes = [axis for axis in face.axis_infos if axis.tag == "wght"]
        self._axes = {axis.tag: min(max(weight, axis.min_value), axis.max_value) for axis in axes}
        if self._axes:
            self._font.set_variations(self._axes)
        self._glyphs = _Glyphs(self._em)
        self._present: set[str] = set()
        tables = set(face.table_tags)
        self.is_cff = not tables.isdisjoint({"CFF ", "CFF2"})
        self.has_outlines = self.is_cff or "glyf" in tables
        self.weight: float = self._font.get_style_value(hb.StyleTag.WEIGHT)
        self.is_italic = bool(self._font.get_style_value(hb.StyleTag.ITALIC))

    @cached_property
    def name(self) -> str:
        return str(self._face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or "Font")

    @property
    def credit(self) -> tuple[str, str]:
        """Its family's name, and what it says of its copyright and licence."""
        ids, read = hb.OTNameIdPredefined, self._face.get_name
        notice = (read(ids.COPYRIGHT), read(ids.LICENSE_URL) and f"Licence: {read(ids.LICENSE_URL)}")
        family = read(ids.TYPOGRAPHIC_FAMILY) or read(ids.FONT_FAMILY) or self.name
        return str(family), " ".join(" ".join(filter(None, notice)).split())

    @cached_property
    def key(self) -> str:
        # The head table holds a checksum of the whole font.
        return f"{self.name}{self._axes}{self._face.reference_table('head').data.hex()}"

    @cached_property
    def cap_height(self) -> float:
        glyph = self._font.get_nominal_glyph(ord("H"))
        extents = self._font.get_glyph_extents(glyph) if glyph else None
        return extents.y_bearing / self._em if extents and extents.y_bearing > 0 else _USUAL_CAP_HEIGHT

    @property
    def may_be_embedded(self) -> bool:
        permissions = self._face.reference_table("OS/2").data[8:10]
        return int.from_bytes(permissions) & 0xF != 2

    def has(self, text: str) -> bool:
        if not self._present.issuperset(text):
            self._present.update(
                char
                for char in set(text) - self._present
                if self._font.get_nominal_glyph(ord(char)) and not self.is_blank(char)
            )
        return self._present.issuperset(text)

    def is_blank(self, letter: str) -> bool:
        """Whether the font lists a visible character and draws nothing for it, as trial fonts do."""
        char = letter[0]
        glyph = self._font.get_nominal_glyph(ord(char))
        if not glyph or unicodedata.category(char)[0] not in "LNPS" or char in _MEANT_BLANK:
            return False
        extents = self._font.get_glyph_extents(glyph)
        return not extents or not (extents.width or extents.height)

    def glyph_of(self, character: str) -> int:
        return int(self._font.get_nominal_glyph(ord(character)) or 0)

    def advance(self, glyph: int) -> float:
        return float(self._font.get_glyph_h_advance(glyph) / self._em)

    def shape(
        self,
        shown: str,
        typed: str,
        right_to_left: bool,
        tracking: float,
        language: str,
        small_capitals: bool = False,
    ) -> tuple[Glyph, ...]:
        """The glyphs of `shown`, left to right, each carrying its characters of the equally long `typed`."""
        buffer = hb.Buffer()
        if shown.isascii():
            buffer.add_str(shown)
        else:
            buffer.add_codepoints(list(map(ord, shown)))
        buffer.direction = "rtl" if right_to_left else "ltr"
        # Left unset, the language would come from the machine's locale.
        buffer.language = language or "und"
        buffer.guess_segment_properties()
        tracking = 0 if right_to_left else tracking
        hb.shape(
            self._font,
            buffer,
            _SMALL_CAPITALS if small_capitals else _SPACED_FEATURES if tracking else _FEATURES,
        )
        infos = buffer.glyph_infos
        starts = list(map(_cluster, infos))
        texts: Collection[str] = typed
        if starts != list(range(len(typed))):
            ordered = sorted(set(starts))
            unclaimed = {a: typed[a:b] for a, b in zip(ordered, [*ordered[1:], None], strict=False)}
            texts = [unclaimed.pop(start, "") for start in starts]
        places = map(_position, buffer.glyph_positions or ())
        return tuple(
            map(self._glyphs.__getitem__, zip(map(_glyph_id, infos), texts, places, repeat(tracking)))
        )

    def has_small_capital(self, character: str) -> bool:
        """True also for what is not a small letter, and so needs none."""
        if not character.islower():
            return True
        return self.shape(character, character, False, 0, "", True)[0].id != self.glyph_of(character)

    def outline(self, glyph: int) -> Outline:
        pen = _Pen()
        self._font.draw_glyph_with_pen(glyph, pen)
        return Outline(pen.contours).transformed(translation(0, 0, 1 / self._em))

    def subset(self, glyphs: Collection[int]) -> FontProgram:
        wanted = hb.SubsetInput()
        wanted.glyph_set.update({0, *glyphs})
        wanted.flags = _SUBSET_FLAGS
        wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in _UNUSED_TABLES})
        if self._face.has_var_data:
            wanted.pin_all_axes_to_default(self._face)
            for tag, value in self._axes.items():
                wanted.pin_axis_location(self._face, tag, value)
        try:
            face = hb.subset(self._face, wanted)
            data = face.reference_table("CFF ").data if self.is_cff else face.blob.data
        except (RuntimeError, MemoryError):
            data = b""
        if not data:
            raise Problem("bad-font", f"the font {self.name} is damaged", "Download or install it again.")
        extents = self._font.get_font_extents("ltr")
        return FontProgram(
            data, self.is_cff, extents.ascender / self._em, extents.descender / self._em, self.cap_height
        )


def installed_faces(path: Path) -> list[Any]:
    """The faces of a file that is not the deck's. It is mapped, not read."""
    blob = hb.Blob.from_file_path(str(path))
    return [hb.Face(blob, index) for index in range(hb.Face(blob).count)]


@cache
def bundled_font(file_name: str) -> FontFile:
    return FontFile(installed_faces(ASSETS / "fonts" / file_name)[0])


def own_font(path: Path, weight: int) -> FontFile:
    """A font of the deck's, or a Problem that says what is wrong with it."""
    data = read_bytes(path, _MAX_FONT_BYTES)
    if data.startswith((b"wOFF", b"wOF2")):
        raise Problem("bad-font", f"{path.name} is a web font", "Use the .ttf or .otf file of the font.")
    face = hb.Face(hb.Blob(data))
    hint = "Use a whole .ttf or .otf file; download it again if need be."
    damaged = Problem("bad-font", f"{path.name} is damaged, or is not a font", hint)
    if not face.glyph_count or _is_cut_off(data) or not len(face.unicodes):
        raise damaged
    try:
        font = FontFile(face, weight)
    except UnicodeDecodeError:
        raise damaged from None
    if not font.has_outlines:
        raise Problem("bad-font", f"{path.name} holds pictures, not outlines", "Use another font.")
    return font


def _is_cut_off(data: bytes) -> bool:
    """HarfBuzz reads a missing table as an empty one, which would print blanks."""
    try:
        start = struct.unpack_from(">I", data, 12)[0] if data.startswith(b"ttcf") else 0
        (tables,) = struct.unpack_from(">H", data, start + 4)
        records = [struct.unpack_from(">III", data, start + 16 + 16 * index) for index in range(tables)]
        checksum, offset, length = max(records, key=lambda record: record[1] + record[2])
        if offset + length > len(data):
            return True
        # Many working fonts have a wrong checksum, so it counts only beside a run of zeros.
        if not data.endswith(UNFINISHED_END):
            return False
        words = struct.iter_unpack(">I", data[offset : offset + length] + bytes(-length % 4))
        return bool(sum(word for (word,) in words) % 2**32 != checksum)
    except (struct.error, ValueError):
        return True
