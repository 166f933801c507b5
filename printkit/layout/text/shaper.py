"""Shapes words in one style, each once, with another font for whatever the first lacks."""

import unicodedata
from functools import cached_property
from itertools import chain, groupby
from typing import NamedTuple

from printkit.base.colors import Color
from printkit.layout.text.chunks import Atom, Chunk, Run, word_atom
from printkit.layout.text.families import Families, StyledFont
from printkit.layout.text.segments import INVISIBLE, characters
from printkit.scene.glyphs import Word

_FIRST_EMOJI = "\U0001f300"
_SMALL_CAPITAL = 0.78
_SOFT_HYPHEN = "\xad"
# Greek capitals carry no accent.
_GREEK_CAPITALS = str.maketrans("ΆΈΉΊΌΎΏ", "ΑΕΗΙΟΥΩ")
_AS_EMOJI = "\ufe0f"
# HarfBuzz makes these from the font's own space and hyphen.
_IMITATED = dict.fromkeys([*range(0x2000, 0x200B), 0xA0, 0x202F, 0x205F, 0x3000], " ")


class SpanStyle(NamedTuple):
    family: str
    bold: bool
    italic: bool
    tracking: float
    case: str
    color: Color | None
    scale: float
    rise: float
    line: str


class Shaper(dict[str, Chunk]):
    """Maps each left-to-right word to its chunk."""

    def __init__(self, families: Families, look: SpanStyle) -> None:
        self._families, self._look = families, look
        self.main = families.main(look.family, look.bold, look.italic)
        self._run = self._new_run()
        self._runs = {self.main: self._run}
        self._chosen_fonts: dict[str, StyledFont | None] = {}

    def _new_run(self) -> Run:
        look = self._look
        return Run(look.color, look.scale, look.rise, look.line, None if look.family == "mono" else self)

    def __missing__(self, typed: str) -> Chunk:
        font, emboldened, slanted = self.main
        if typed.isascii() and not self._look.case and font.has(typed):
            glyphs = font.shape(typed, typed, False, self._look.tracking, self._families.language)
            chunk = Chunk((word_atom(Word(font, typed, glyphs, False, emboldened, slanted), self._run),))
        else:
            chunk = self.shape(typed)
            if typed.endswith(_SOFT_HYPHEN):
                chunk = Chunk(chunk.atoms, chunk.missing, self["-"].atoms[0])
        self[typed] = chunk
        return chunk

    def shape(self, typed: str, level: int = 0) -> Chunk:
        if self._look.case == "small-caps":
            return self._small_capitals(typed, level)
        shown = self._in_case(typed) if self._look.case else typed
        if _AS_EMOJI not in shown and self.main.font.has(shown):
            return Chunk((self._atom(self.main, shown, typed, level),))
        atoms: list[Atom] = []
        missing: list[str] = []
        start = 0
        for styled, group in groupby(self._choose_fonts(characters(shown)), key=lambda pair: pair[1]):
            letters = [letter for letter, _ in group]
            end = start + sum(map(len, letters))
            atoms.append(self._atom(styled or self.main, shown[start:end], typed[start:end], level))
            missing += letters if styled is None else ()
            start = end
        return Chunk(tuple(atoms), tuple(missing))

    def _small_capitals(self, typed: str, level: int) -> Chunk:
        """The font's own if it has them, and else its capitals at a smaller size."""
        font = self.main.font
        if font.has(typed) and all(map(font.has_small_capital, typed)):
            return Chunk((self._atom(self.main, typed, typed, level),))
        chunk = Chunk(())
        for is_small, letters in groupby(characters(typed), lambda letter: letter[0].islower()):
            chunk += self._imitating[is_small].shape("".join(letters), level)
        return chunk

    @cached_property
    def _imitating(self) -> tuple["Shaper", "Shaper"]:
        look = self._look
        small = look._replace(case="upper", scale=look.scale * _SMALL_CAPITAL)
        return Shaper(self._families, look._replace(case="")), Shaper(self._families, small)

    @cached_property
    def _space(self) -> float:
        font = self.main.font
        return font.shape(" ", " ", False, self._look.tracking, "")[0].advance if font.has(" ") else 0.0

    def _in_case(self, typed: str) -> str:
        change = _in_capitals if self._look.case == "upper" else str.lower
        if len(shown := change(typed)) == len(typed):
            return shown
        return "".join(change(char) if len(change(char)) == 1 else char for char in typed)

    def _choose_fonts(self, letters: list[str]) -> list[tuple[str, StyledFont | None]]:
        choices = [self._font_for(letter) for letter in letters]
        # A word in two typefaces looks like a misprint, so a fallback font takes all its letters if it can.
        word = "".join(letter for letter in letters if letter[0].isalpha())
        others = (styled for letter, styled in zip(letters, choices, strict=True) if letter[0].isalpha())
        whole = next(
            (styled for styled in others if styled and styled != self.main and _can_draw(styled, word)), None
        )
        if whole and all(unicodedata.east_asian_width(char) != "W" for char in word):
            choices = [
                whole if letter[0].isalpha() else styled
                for letter, styled in zip(letters, choices, strict=True)
            ]
        # PDF readers overlook a space that stands alone in its font.
        for index, letter in enumerate(letters[1:], 1):
            if letter == " " and (before := choices[index - 1]) and before.font.has(" "):
                choices[index] = before
        return list(zip(letters, choices, strict=True))

    def _font_for(self, letter: str) -> StyledFont | None:
        if letter not in self._chosen_fonts:
            family, bold, italic = self._look[:3]
            is_emoji = _AS_EMOJI in letter or _FIRST_EMOJI <= letter[0] < "\U00020000"
            fallbacks = self._families.fallbacks(family, bold, italic, is_emoji)
            choices = chain(fallbacks, [self.main]) if _AS_EMOJI in letter else chain([self.main], fallbacks)
            styled = next((styled for styled in choices if _can_draw(styled, letter)), None)
            if self.main.font.is_blank(letter):
                self._families.report_blank(self.main.font)
            styled = styled or self._families.from_system(INVISIBLE.sub("", letter), bold, italic)
            if styled and styled.slanted and unicodedata.category(letter[0])[0] == "S":
                styled = styled._replace(slanted=False)
            self._chosen_fonts[letter] = styled
        return self._chosen_fonts[letter]

    def _atom(self, styled: StyledFont, shown: str, typed: str, level: int) -> Atom:
        look, right_to_left = self._look, level % 2 == 1
        font, emboldened, slanted = styled
        glyphs = font.shape(
            shown, typed, right_to_left, look.tracking, self._families.language, look.case == "small-caps"
        )
        if styled is not self.main and " " in typed and (space := self._space):
            glyphs = tuple(glyph._replace(advance=space) if glyph.text == " " else glyph for glyph in glyphs)
        run = self._runs.get(styled) or self._runs.setdefault(styled, self._new_run())
        return word_atom(Word(font, typed, glyphs, right_to_left, emboldened, slanted), run, level)


def _in_capitals(text: str) -> str:
    return text.upper().translate(_GREEK_CAPITALS)


def _can_draw(styled: StyledFont, text: str) -> bool:
    visible = INVISIBLE.sub("", text).translate(_IMITATED)
    return styled.font.has(visible) or styled.font.has(unicodedata.normalize("NFC", visible))
