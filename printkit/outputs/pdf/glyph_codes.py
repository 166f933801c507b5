"""Gives each glyph a code for each text that it stands for, so that words copy out as they were typed.

A code follows from the glyph and its text alone, unless two of them want the same one. So streams that
another process wrote can nearly always be taken as they are.
"""

import re
from collections.abc import Mapping
from itertools import count

from printkit.outputs.pdf.syntax import name_for, text_string
from printkit.scene.glyphs import Font, Glyph, Word

RISE = re.compile(r"@(\S+)")
"""Stands, in a word's code, for a rise in ems. Only the caller knows the size to multiply it by."""
_NO_TEXT = "\u200b"
_BY_GLYPH = 0x400
"""Below this, a character's usual glyph has the character's own number. Other glyphs are counted from it."""
_CODES = 0x10000
Meaning = tuple[int, str]
"""A glyph, and its text."""
CodeTable = dict[Meaning, tuple[int, bool]]
"""Each meaning's code, and whether it was the first to want it."""


class WordCodes(dict[Word, str]):
    """Maps each word of one font to the inside of a TJ array."""

    def __init__(self, font: Font) -> None:
        self.font, self.name = font, name_for(font.key.encode(), 8)
        self.table: CodeTable = {}
        self.meanings: dict[int, Meaning] = {}
        self._plain: dict[Glyph, str] = {}

    def __missing__(self, word: Word) -> str:
        try:
            code = "".join(map(self._plain.__getitem__, word.glyphs))
        except KeyError:
            code = "".join(map(self._cluster, word.clusters()))
        self[word] = code = code.replace("><", "")
        return code

    def agrees_with(self, table: CodeTable) -> bool:
        return all(
            self.table[meaning] == given
            if meaning in self.table
            else given[1] and given[0] not in self.meanings
            for meaning, given in table.items()
        )

    def adopt(self, table: CodeTable) -> None:
        for meaning in table.keys() - self.table.keys():
            self.table[meaning] = table[meaning]
            self.meanings[table[meaning][0]] = meaning

    def _cluster(self, glyphs: list[Glyph]) -> str:
        if len(glyphs) == 1 and glyphs[0] in self._plain:
            return self._plain[glyphs[0]]
        code = "".join(map(self._glyph, glyphs))
        first = glyphs[0]
        if len(glyphs) == 1 and self.meanings[self._code(first)][1] == first.text:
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
        if meaning not in self.table:
            code = self._wanted(*meaning)
            is_first = code not in self.meanings
            # TrueType can give one glyph several codes. In CFF the code is the glyph.
            if not is_first and not self.font.is_cff:
                code = next(n % _CODES for n in count(code) if n % _CODES not in self.meanings and n % _CODES)
            self.table[meaning] = code, is_first
            self.meanings.setdefault(code, meaning)
        return self.table[meaning][0]

    def _wanted(self, glyph: int, text: str) -> int:
        if self.font.is_cff:
            return glyph
        is_usual = len(text) == 1 and 0 < ord(text) < _BY_GLYPH and self.font.glyph_of(text) == glyph != 0
        return ord(text) if is_usual else _BY_GLYPH + glyph % (_CODES - _BY_GLYPH)


class FontCodes(dict[str, WordCodes]):
    """The codes of all the fonts of one PDF, by the fonts' names in it."""

    def of(self, font: Font) -> WordCodes:
        codes = WordCodes(font)
        return self.setdefault(codes.name, codes)

    def adopt(self, tables: Mapping[str, CodeTable]) -> set[str]:
        """Take over another process's codes where they agree with these. Gives the names of those fonts."""
        agreed = {name for name, table in tables.items() if name in self and self[name].agrees_with(table)}
        for name in agreed:
            self[name].adopt(tables[name])
        return agreed
