"""Finds the font for a family's name, and the fonts to try when it lacks a character."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from printkit.base.bundled.font_names import BUNDLED_FONTS, HEAVY_FONTS
from printkit.base.findings import Findings, Problem
from printkit.base.names import listed
from printkit.deck.model import Deck, FontSpec
from printkit.layout.text.font_file import BOLD, REGULAR, FontFile, bundled_font, own_font
from printkit.layout.text.system_fonts import SystemFonts

_DEFAULTS = {"body": "sans", "title": "serif"}
_HEAVY = 600


class StyledFont(NamedTuple):
    """A font, and what must be imitated for it to pass as the style asked for."""

    font: FontFile
    emboldened: bool = False
    slanted: bool = False


class Families:
    def __init__(self, deck: Deck | None, findings: Findings) -> None:
        self._findings = findings
        self._specs = {name: FontSpec(bundled=name) for name in BUNDLED_FONTS}
        self._specs |= {name: FontSpec(bundled=family) for name, family in _DEFAULTS.items()}
        self._specs |= deck.fonts if deck else {}
        self._fallbacks = deck.fallback_fonts if deck else []
        self.language = deck.language if deck else ""
        self._system = SystemFonts(self.language)
        self._own: dict[tuple[Path, int], FontFile | None] = {}

    @property
    def names(self) -> list[str]:
        return list(self._specs)

    @property
    def files(self) -> list[Path]:
        return list(dict.fromkeys(path for path, _ in self._own))

    def main(self, family: str, bold: bool, italic: bool) -> StyledFont:
        return self._styled_font(self._specs.get(family) or self._specs["body"], bold, italic)

    def fallbacks(self, family: str, bold: bool, italic: bool, emoji: bool) -> Iterator[StyledFont]:
        """The deck's fallbacks and then the bundled fonts, each opened only when it is reached."""
        bold = bold or self._specs.get(family, FontSpec()).bundled in HEAVY_FONTS
        for spec in self._fallbacks:
            yield self._styled_font(spec, bold, italic)
        for name in ("emoji", "sans", "symbols") if emoji else ("sans", "symbols", "emoji"):
            yield self._styled_font(FontSpec(bundled=name), bold, italic)

    def from_system(self, text: str, bold: bool, italic: bool) -> StyledFont | None:
        found = self._system.find(text, bold)
        if found is None:
            return None
        font, path = found
        self._findings.notice(
            "system-font",
            f"using this computer's font {font.name} ({path}) for characters that the deck's fonts lack",
            hint="To print the same everywhere, put a font in the deck's folder and list it under "
            "[fonts] fallback.",
        )
        return StyledFont(font, bold and font.weight < _HEAVY, italic)

    def report_blank(self, font: FontFile) -> None:
        path = next((path for (path, _), own in self._own.items() if own is font), None)
        if path is None:
            return
        specs = (*self._specs.values(), *self._fallbacks)
        origin = next((s.origin for s in specs if path in (s.regular, s.bold, s.italic, s.bold_italic)), None)
        blanks = [f"'{char}'" for char in map(chr, range(0x21, 0x250)) if font.is_blank(char)]
        self._findings.warning(
            "missing-glyph",
            f"{path.name} draws nothing for {listed(blanks) or 'some characters'}, so another font is used",
            origin,
            "Trial versions of fonts often leave characters blank. Use the full version, or another font.",
        )

    def _styled_font(self, spec: FontSpec, bold: bool, italic: bool) -> StyledFont:
        own = spec.regular, spec.bold, spec.italic, spec.bold_italic
        files = BUNDLED_FONTS[spec.bundled] if spec.bundled else own
        for is_bold, is_italic in ((bold, italic), (False, italic), (bold, False), (False, False)):
            file = files[is_bold + 2 * is_italic]
            if file is None:
                continue
            font = bundled_font(file) if isinstance(file, str) else self._open(file, bold, spec)
            if font is not None:
                emboldened = bold and not is_bold and font.weight < _HEAVY
                return StyledFont(font, emboldened, italic and not is_italic and not font.is_italic)
        return self._styled_font(FontSpec(bundled="sans"), bold, italic)

    def _open(self, path: Path, bold: bool, spec: FontSpec) -> FontFile | None:
        key = path, BOLD if bold else REGULAR
        if key not in self._own:
            try:
                self._own[key] = own_font(*key)
            except Problem as problem:
                self._own[key] = None
                self._findings.problem(problem, spec.origin)
        return self._own[key]
