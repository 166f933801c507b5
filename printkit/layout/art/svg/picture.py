"""An SVG file as art: vectors where the display list can carry it, and otherwise pixels from resvg."""

import contextlib
from pathlib import Path

from printkit.base.bundled.font_names import BUNDLED_FONTS
from printkit.base.bundled.icon_set import ICON_SIDE
from printkit.base.bundled.resources import ASSETS
from printkit.base.colors import Color
from printkit.base.findings import Findings, Problem
from printkit.base.names import listed
from printkit.base.positions import Position
from printkit.base.units import Size
from printkit.deck.model import Deck
from printkit.layout.art.bitmaps import Decoder, SourceBitmap, picture_digest
from printkit.layout.art.placing import Art
from printkit.layout.art.svg.source import SvgSource, serialized
from printkit.layout.art.svg.values import NeedsPixels, length, view_box
from printkit.layout.art.svg.vectors import vector_items
from printkit.scene.items import Drawing

_MOST_PIXELS_A_SIDE = 5000
_MOST_ELONGATED = 10_000
_GENERIC_FAMILIES = {
    "font_family": "Source Sans 3",
    "sans_serif_family": "Source Sans 3",
    "serif_family": "Alegreya",
    "cursive_family": "Lilita One",
    "fantasy_family": "Lilita One",
    "monospace_family": "Source Code Pro",
}


class Svg:
    def __init__(self, path: Path, name: str, deck: Deck, decoder: Decoder, findings: Findings) -> None:
        source = SvgSource(path, name, deck.root, findings)
        self.name, self.linked_files = name, source.linked_files
        self.pixels_because = ""
        """What the picture holds that vectors cannot carry, once it has been drawn."""
        self._tree, self._deck, self._decoder, self._findings = source.tree, deck, decoder, findings
        self._place = Position(path)
        self._size = self._natural_size()
        self._has_current_color = any(
            "currentcolor" in text.lower()
            for part in self._tree.iter()
            for text in (*part.attrib.values(), part.text or "")
        )
        self.has_text = self._tree.find(".//text") is not None
        self._drawn: dict[tuple[str, str], Art] = {}
        if any(part.tag in ("flowRoot", "foreignObject") for part in self._tree.iter()):
            message = f"'{name}' has flowed text or HTML, which is not printed"
            findings.warning("svg-text", message, self._place, "Convert the text to paths where you drew it.")

    def art(self, color: Color, tinted: bool) -> Art:
        """`color` is the picture's currentColor and, if `tinted`, the fill of shapes that name none."""
        key = color.hex if self._has_current_color else "#000", color.hex if tinted else "#000"
        if key not in self._drawn:
            colors = dict(zip(("color", "fill"), key, strict=True))
            scale = ICON_SIDE / self._size.height
            try:
                items = vector_items(self._tree, self._size, scale, colors)
                self._drawn[key] = Drawing(Size(self._size.width * scale, ICON_SIDE), items, role="art")
            except (NeedsPixels, Problem) as reason:
                self.pixels_because = str(reason) if isinstance(reason, NeedsPixels) else "an unusual value"
                self._drawn[key] = self._bitmap(colors)
        return self._drawn[key]

    def _natural_size(self) -> Size:
        with contextlib.suppress(NeedsPixels):
            width, height = (length(self._tree.get(side, "0"), whole=0) for side in ("width", "height"))
            if min(width, height) > 0:
                return self._sensible(Size(width, height))
        with contextlib.suppress(NeedsPixels):
            if box := view_box(self._tree):
                return self._sensible(Size(box.width, box.height))
        hint = 'Give its <svg> a viewBox, such as viewBox="0 0 100 100".'
        raise Problem("bad-image", f"the picture '{self.name}' does not say its size", hint, self._place)

    def _sensible(self, size: Size) -> Size:
        if max(size) > _MOST_ELONGATED * min(size):
            raise NeedsPixels("no area")
        return size

    def _bitmap(self, colors: dict[str, str]) -> SourceBitmap:
        import resvg_py

        from printkit.layout.art.svg import worker

        width, height = self._size
        scale = _MOST_PIXELS_A_SIDE / max(self._size)
        size = max(1, round(width * scale)), max(1, round(height * scale))
        attributes = {"viewBox": f"0 0 {width} {height}", **colors, **self._tree.attrib}
        text = serialized(self._tree, **attributes | {"width": str(width), "height": str(height)})
        fonts = self._fonts()

        def render(across: int, down: int) -> bytes:
            return worker.render(
                self.name,
                svg_string=text,
                width=max(across, round(down * width / height)),
                dpi=96,
                skip_system_fonts=True,
                font_files=[str(path) for path in fonts],
                **_GENERIC_FAMILIES,
            )

        parts = [resvg_py.__version__, text, *(picture_digest(path.read_bytes()) for path in fonts)]
        digest = picture_digest("".join(parts).encode())
        return SourceBitmap(self.name, digest, size, render, self._decoder, self._place)

    def _fonts(self) -> list[Path]:
        """The fonts for the picture's text: the deck's and the bundled ones, never the machine's."""
        characters = {c for element in self._tree.iter("text") for c in "".join(element.itertext())}
        if not characters:
            return []
        import uharfbuzz

        families = [*self._deck.fonts.values(), *self._deck.fallback_fonts]
        own = [path for f in families for path in (f.regular, f.bold, f.italic, f.bold_italic) if path]
        bundled = [ASSETS / "fonts" / name for names in BUNDLED_FONTS.values() for name in names if name]
        fonts = [path for path in dict.fromkeys([*own, *bundled]) if path.is_file()]
        for path in fonts:
            characters -= set(map(chr, uharfbuzz.Face(path.read_bytes()).unicodes))
        if lacking := [f"'{c}'" for c in sorted(characters) if c.isprintable() and not c.isspace()]:
            hint = "Convert the text to paths where you drew it, or add a font to [fonts] fallback."
            message = f"no font has {listed(lacking)}, in the text of '{self.name}'"
            self._findings.warning("missing-glyph", message, self._place, hint)
        return fonts
