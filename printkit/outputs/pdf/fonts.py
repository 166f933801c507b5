"""Embeds fonts, and writes words so that they copy out as they were typed."""

import hashlib
import re
from itertools import groupby

from printkit.outputs.pdf.objects import Objects, text_string
from printkit.scene.glyphs import Font, Glyph, Word

RISE = re.compile(r"@(\S+)")
"""Stands, in a word's code, for a rise in ems. Only the caller knows the size to multiply it by."""
_NO_TEXT = "\u200b"
_MOST_IN_A_CMAP_BLOCK = 100
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
%s
endcmap CMapName currentdict /CMap defineresource pop end end"""


class EmbeddedFont(dict[Word, str]):
    """Maps each word of one font to the inside of a TJ array, and remembers the glyphs that it took."""

    def __init__(self, font: Font, name: str) -> None:
        self.font, self.name = font, name
        self._codes: dict[tuple[int, str], int] = {}
        self._meanings: dict[int, tuple[int, str]] = {}
        self._plain: dict[Glyph, str] = {}

    def __missing__(self, word: Word) -> str:
        try:
            code = "".join(map(self._plain.__getitem__, word.glyphs))
        except KeyError:
            code = "".join(map(self._cluster, word.clusters()))
        self[word] = code = code.replace("><", "")
        return code

    def _cluster(self, glyphs: list[Glyph]) -> str:
        if len(glyphs) == 1 and glyphs[0] in self._plain:
            return self._plain[glyphs[0]]
        code = "".join(map(self._glyph, glyphs))
        first = glyphs[0]
        if len(glyphs) == 1 and self._meanings[self._code(first)][1] == first.text:
            self._plain[first] = code
            return code
        return f"]TJ/Span<</ActualText{text_string(first.text)} >>BDC[{code}]TJ EMC["

    def _glyph(self, glyph: Glyph) -> str:
        after = round((self.font.advance(glyph.id) + glyph.x_offset - glyph.advance) * 1000, 1)
        before = f"{-glyph.x_offset * 1000:.1f}" if glyph.x_offset else ""
        code = f"{before}<{self._code(glyph):04x}>{f'{after:g} ' if after else ''}"
        return f"]TJ @{glyph.y_offset:.4f} Ts[{code}]TJ 0 Ts[" if glyph.y_offset else code

    def _code(self, glyph: Glyph) -> int:
        meaning = glyph.id, glyph.text or _NO_TEXT
        if meaning not in self._codes:
            # TrueType can give one glyph a code for each of its meanings. In CFF the code is the glyph.
            code = self._codes[meaning] = glyph.id if self.font.is_cff else len(self._codes) + 1
            self._meanings.setdefault(code, meaning)
        return self._codes[meaning]

    def embed(self, objects: Objects) -> str:
        meanings = sorted(self._meanings.items())
        glyphs = sorted({glyph for _, (glyph, _) in meanings})
        program = self.font.subset(glyphs)
        digest = hashlib.sha256(f"{self.font.key}{glyphs}".encode()).digest()
        tag = "".join(chr(ord("A") + byte % 26) for byte in digest[:6])
        name = f"/{tag}+{re.sub('[^A-Za-z0-9-]', '', self.font.name) or 'Font'}"
        if program.is_cff:
            file = "/FontFile3 " + objects.add_stream("/Subtype/CIDFontType0C", program.data)
            kind = "/Subtype/CIDFontType0"
        else:
            file = "/FontFile2 " + objects.add_stream(f"/Length1 {len(program.data)}", program.data)
            to_glyph = b"\0\0" + b"".join(glyph.to_bytes(2) for _, (glyph, _) in meanings)
            kind = f"/Subtype/CIDFontType2/CIDToGIDMap {objects.add_stream('', to_glyph)}"
        ascent, descent = round(program.ascent * 1000), -abs(round(program.descent * 1000))
        descriptor = objects.add(
            f"<</Type/FontDescriptor/FontName{name}/Flags 4/FontBBox[-1000 -600 2500 1300]/ItalicAngle 0"
            f"/Ascent {ascent}/Descent {descent}/CapHeight {program.cap_height * 1000:.0f}/StemV 80{file}>>"
        )
        widths = "".join(f"{code}[{self.font.advance(glyph) * 1000:.2f}]" for code, (glyph, _) in meanings)
        descendant = objects.add(
            f"<</Type/Font{kind}/BaseFont{name}/FontDescriptor {descriptor}/W[{widths}]"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>> >>"
        )
        to_unicode = objects.add_stream("", _to_unicode([(code, text) for code, (_, text) in meanings]))
        return objects.add(
            f"<</Type/Font/Subtype/Type0/BaseFont{name}/Encoding/Identity-H"
            f"/DescendantFonts[{descendant}]/ToUnicode {to_unicode}>>"
        )


def _to_unicode(texts: list[tuple[int, str]]) -> bytes:
    blocks = []
    for _, group in groupby(enumerate(texts), key=lambda entry: entry[0] // _MOST_IN_A_CMAP_BLOCK):
        lines = [f"<{code:04x}> <{text.encode('utf-16-be', 'replace').hex()}>" for _, (code, text) in group]
        blocks.append("\n".join([f"{len(lines)} beginbfchar", *lines, "endbfchar"]))
    return (_CMAP % "\n".join(blocks)).encode()
