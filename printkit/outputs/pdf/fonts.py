"""Embeds the used part of a font, with the text that each of its codes stands for."""

import hashlib
import re
from itertools import groupby

from printkit.outputs.pdf.glyph_codes import WordCodes
from printkit.outputs.pdf.objects import Objects

_MOST_IN_A_CMAP_BLOCK = 100
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
%s
endcmap CMapName currentdict /CMap defineresource pop end end"""


def embed_font(objects: Objects, codes: WordCodes) -> str:
    font, meanings = codes.font, sorted(codes.meanings.items())
    glyphs = sorted({glyph for _, (glyph, _) in meanings})
    program = font.subset(glyphs)
    digest = hashlib.sha256(f"{font.key}{glyphs}".encode()).digest()
    tag = "".join(chr(ord("A") + byte % 26) for byte in digest[:6])
    name = f"/{tag}+{re.sub('[^A-Za-z0-9-]', '', font.name) or 'Font'}"
    if program.is_cff:
        file = "/FontFile3 " + objects.add_stream("/Subtype/CIDFontType0C", program.data)
        kind = "/Subtype/CIDFontType0"
    else:
        file = "/FontFile2 " + objects.add_stream(f"/Length1 {len(program.data)}", program.data)
        to_glyph = bytearray(2 * max(codes.meanings, default=0) + 2)
        for code, (glyph, _) in meanings:
            to_glyph[2 * code : 2 * code + 2] = glyph.to_bytes(2)
        kind = f"/Subtype/CIDFontType2/CIDToGIDMap {objects.add_stream('', bytes(to_glyph))}"
    ascent, descent = round(program.ascent * 1000), -abs(round(program.descent * 1000))
    descriptor = objects.add(
        f"<</Type/FontDescriptor/FontName{name}/Flags 4/FontBBox[-1000 -600 2500 1300]/ItalicAngle 0"
        f"/Ascent {ascent}/Descent {descent}/CapHeight {program.cap_height * 1000:.0f}/StemV 80{file}>>"
    )
    widths = "".join(f"{code}[{font.advance(glyph) * 1000:.2f}]" for code, (glyph, _) in meanings)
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
