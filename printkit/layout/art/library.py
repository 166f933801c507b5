"""The pictures and icons of one deck."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from printkit.base.bundled.icon_set import ICON_SIDE, icon_hint, icon_path_data
from printkit.base.bundled.resources import BUNDLED_ART, bundled_art
from printkit.base.colors import BLACK, Color
from printkit.base.findings import Findings, Problem, Where
from printkit.base.names import counted, did_you_mean, listed, slugify
from printkit.base.pictures.pdf_pages import PdfPages, split_page
from printkit.base.units import INCH, Size
from printkit.deck.model import Card, Deck
from printkit.deck.notation.symbols import SYMBOL_PREFIX
from printkit.deck.translation.po_file import FOLDER
from printkit.layout.art.bitmaps import Decoder, SourceBitmap, open_bitmap, open_page
from printkit.layout.art.finder import ArtFinder, is_absolute, is_web_address
from printkit.layout.art.finished import FinishedPictures
from printkit.layout.art.paths import parse_path
from printkit.layout.art.placing import Art, aspect_of, fitted, placed, placeholder
from printkit.layout.art.unused import warn_of_unused_art
from printkit.scene.geometry import NO_SIDES, Outline, Rect, Sides, Transform
from printkit.scene.items import Drawing, Group, Item, Shape

if TYPE_CHECKING:
    from printkit.layout.art.svg.picture import Svg

ICON_PREFIX = "icon:"
LOWEST_DPI = 150
BUNDLED_PREFIX = "printkit:"
_ROOM_AROUND_AN_ICON = 0.1


class _Use(NamedTuple):
    """Who asked for a picture."""

    where: Where
    card: str | None


class ArtLibrary:
    """Reads each picture once. What is wrong goes to `findings`, and a placeholder is drawn."""

    def __init__(self, deck: Deck, findings: Findings) -> None:
        self._deck, self._findings = deck, findings
        images = [card.image for card in (*deck.cards, *deck.pieces)]
        self._finders: dict[Path, ArtFinder] = {}
        """By the file of each deck that this one extends."""
        inherited = None
        for base in reversed(deck.bases):
            named = [card.image for card in (*base.cards, *base.pieces)]
            inherited = self._finders[base.path] = ArtFinder(base.root, base.art, named, inherited)
        try:
            self._finder = ArtFinder(deck.root, deck.art, images, inherited)
        except Problem as problem:
            findings.problem(problem, deck.origin / "deck" / "art")
            self._finder = ArtFinder(deck.root, "", images)
        self._decoder: Decoder | None = None
        self._paths: dict[str, Path | None] = {}
        self._pictures: dict[Path, SourceBitmap | Svg | None] = {}
        self._outlines: dict[str, Outline | None] = {}
        self._icons: dict[tuple[str, Color], Drawing | None] = {}
        self._missing: dict[str, _Use] = {}
        self._moved: dict[str, tuple[Path, _Use]] = {}
        self._coarse: set[str] = set()
        self._linked: list[Path] = []
        self._finished = FinishedPictures()
        self.draw_symbol: Callable[[str, Color], Drawing | None] = lambda name, color: None
        """Set by the typesetter, since a symbol can hold text."""
        self._pdfs: dict[Path, PdfPages] = {}
        self._supplied: dict[str, Drawing] = {}
        self.lookups = 0
        """How often a file was asked for, repeats included."""

    @property
    def files(self) -> list[Path]:
        """The files that were read, for a watcher."""
        return list(dict.fromkeys([*self._pictures, *self._linked]))

    @property
    def icons_used(self) -> list[str]:
        """The names of the bundled icons that were drawn."""
        return [name for name, outline in self._outlines.items() if outline]

    def supply(self, name: str, drawing: Drawing) -> str:
        """Keep a picture that printkit has drawn, and give the `src` by which a template shows it."""
        self._supplied[BUNDLED_PREFIX + name] = drawing
        return BUNDLED_PREFIX + name

    def for_card(self, card: Card) -> str:
        """The card's `image`, else the file that has its name or id, else the icon that it names, else ""."""
        if card.image and not (self._deck.owns(card) or card.image.startswith(ICON_PREFIX)):
            # The expansion may have a file of the same name.
            with suppress(Problem, IndexError):
                return self._name(self._finder_of(card).by_path(card.image)[0])
        if card.image:
            return card.image
        if not (found := self._named_like(card)):
            return self._deck.icon_art_of(card)
        path = self._chosen(found, card.label, _Use(card.origin, card.label))
        self._paths[self._name(path)] = path
        self.lookups += 1
        return self._name(path)

    def _named_like(self, card: Card) -> list[Path]:
        card = card.original or card
        # Cards that share a name have ids of their own, and may have pictures of their own.
        names = (card.name, card.id) if card.id == slugify(card.name) else (card.id, card.name)
        return self._finder_of(card).by_name(*names)

    def _finder_of(self, card: Card) -> ArtFinder:
        return self._finders.get(card.card_set.path, self._finder) if card.card_set else self._finder

    def file_of(self, src: str) -> Path | None:
        """The file that `src` names, if it is there and inside the deck's folder."""
        path = self._find(src, _Use(None, None))
        return path if path and self._deck.root.holds(path) else None

    def aspect(self, src: str, where: Where = None, card: str | None = None) -> float | None:
        """Width over height; None for a picture that is missing or damaged."""
        art = self._art(src, BLACK, _Use(where, card))
        return aspect_of(art) if art else None

    def whole(self, src: str, color: Color, where: Where = None, card: str | None = None) -> Art | None:
        """The picture itself, for a caller that places it; None for one that is missing or damaged."""
        return self._art(src, color, _Use(where, card))

    def icon(self, name: str, color: Color, where: Where = None, card: str | None = None) -> Drawing | None:
        """The deck's icon of this name, else the bundled one, else None. It is 512 high."""
        if (name, color) not in self._icons:
            self._icons[name, color] = self._draw_icon(name, color, _Use(where, card))
        return self._icons[name, color]

    def place(
        self,
        src: str,
        rect: Rect,
        *,
        fit: str = "cover",
        focus: tuple[float, float] | None = None,
        color: Color = BLACK,
        own_bleed: float = 0.0,
        extend: Sides = NO_SIDES,
        whole_side: Literal["front", "back"] | None = None,
        where: Where = None,
        card: str | None = None,
    ) -> list[Item]:
        """The picture in `rect`, painted `extend` past its edges. `own_bleed` of the file lies outside it.

        `whole_side` says that it is a finished picture, which is all of that side of the card.
        """
        use = _Use(where, card)
        art = self._art(src, color, use)
        if rect.width <= 0 or rect.height <= 0:
            return []
        if art is None:
            return placeholder(rect, color, extend)
        if src.startswith(ICON_PREFIX):
            # An icon is never cropped: asked to cover its box, it stands in the middle.
            room = _ROOM_AROUND_AN_ICON * min(rect.width, rect.height) if fit == "cover" else 0
            whole = fitted(aspect_of(art), rect.grown(-room), "stretch" if fit == "stretch" else "contain")
            return placed(art, whole, rect)
        if isinstance(art, SourceBitmap) and art.bleed_share and not own_bleed:
            share = art.bleed_share / (1 - 2 * art.bleed_share)
            is_crossed = (aspect_of(art) > 1) != (rect.width > rect.height) and whole_side == "back"
            own_bleed = share * (rect.height if is_crossed else rect.width)
        turn = None
        if whole_side and fit == "cover":
            if whole_side == "back" and self._finished.turns(src, art, Size(*rect[2:])):
                turn = Transform(0, -1, 1, 0, rect.x, rect.bottom)
                left, top, right, bottom = extend
                rect, extend = Rect(0, 0, rect.height, rect.width), (bottom, left, top, right)
            self._finished.check(src, art, Size(*rect[2:]), own_bleed, *use)
        whole = fitted(aspect_of(art), rect.grown(own_bleed), fit, focus)
        if isinstance(art, SourceBitmap):
            self._check_resolution(art, whole, use)
        items = placed(art, whole, rect, extend)
        return [Group(items, turn)] if turn else items

    def finish(self) -> None:
        """Report, in one warning, all the art that was asked for and is not there."""
        self._report_pixelled()
        self._report_moved()
        self._finished.report(self._findings)
        self._report_unused()
        if self._missing:
            names = list(self._missing)
            where, card = self._missing[names[0]]
            shown = listed([f"'{name}'" for name in names], most=4)
            message = f"{counted(len(names), 'picture is', 'pictures are')} not there yet: {shown}"
            self._findings.warning("missing-art", message, where, self._missing_hint(names), card)
        elif self._deck.art and not self._finder.art_folders:
            message = f"the art folder '{self._deck.art}' is not there yet"
            hint = "Make the folder, or correct its name."
            self._findings.warning("missing-art", message, self._deck.origin / "deck" / "art", hint)

    def _report_unused(self) -> None:
        if not self._finder.pictures() or self._deck.base:
            return
        cards = (*self._deck.cards, *self._deck.pieces)
        used = set(self.files)
        icons = (*self._deck.icons.values(), *(s.icon for s in self._deck.symbols.values() if "." in s.icon))
        for typed in {*icons, *(name for c in cards for name in (c.image, c.back))}:
            with suppress(Problem):
                used.update(
                    self._finder.by_path(typed) if typed and not typed.startswith(ICON_PREFIX) else ()
                )
        by_name = {card.original or card: self._named_like(card) for card in cards if not card.image}
        warn_of_unused_art(self._deck.original or self._deck, self._finder, by_name, used, self._findings)

    def _report_moved(self) -> None:
        if self._moved:
            src, (path, use) = next(iter(self._moved.items()))
            more = f", like {counted(len(self._moved) - 1, 'other path')}," if len(self._moved) > 1 else ""
            message = f"'{src}'{more} leads outside the deck's folder, so '{self._name(path)}' is printed"
            hint = f"If that is the picture, write {self._name(path)}."
            self._findings.warning("moved-art", message, use.where, hint, use.card)

    def _report_pixelled(self) -> None:
        svgs = [svg for svg in self._pictures.values() if svg and not isinstance(svg, SourceBitmap)]
        if names := [f"'{svg.name}' ({svg.pixels_because})" for svg in svgs if svg.pixels_because]:
            message = f"printed as pixels, not as vectors: {listed(names, most=4)}"
            has_text = any(svg.has_text for svg in svgs)
            hint = "Text in an SVG is set in the deck's or the bundled fonts." if has_text else None
            self._findings.notice("svg-as-pixels", message, hint=hint)

    def _missing_hint(self, names: list[str]) -> str:
        folders = self._finder.art_folders
        folder = self._name(folders[0]) if folders else self._deck.art or "art"
        place = "beside the deck" if folder == "." else f"in the folder '{folder}'"
        if any(map(is_web_address, names)):
            return f"Nothing is downloaded: save each picture {place}, under its own name."
        guess = did_you_mean(names[0].replace("\\", "/").rpartition("/")[2], self._finder.file_names())
        return guess or f"A placeholder is printed until the file is {place}."

    def _art(self, src: str, color: Color, use: _Use) -> Art | None:
        if not src.startswith(ICON_PREFIX):
            return self._supplied.get(src) or self._file_art(src, color, use)
        name = src.removeprefix(ICON_PREFIX).strip()
        if (drawing := self.icon(name, color, *use)) is None:
            self._unknown_icon(name, use)
        return drawing

    def _unknown_icon(self, name: str, use: _Use) -> None:
        hint = icon_hint(name, self._deck.icons)
        self._findings.warning("unknown-icon", f"there is no icon '{name}'", use.where, hint, use.card)

    def _draw_icon(self, name: str, color: Color, use: _Use) -> Drawing | None:
        name = name.removeprefix(ICON_PREFIX).strip()
        if name.startswith(SYMBOL_PREFIX):
            return self.draw_symbol(name.removeprefix(SYMBOL_PREFIX), color)
        if name in self._deck.icons:
            source, use = self._deck.icons[name], _Use(self._deck.origin / "icons" / name, None)
        else:
            source = name if "." in name else ICON_PREFIX + name
        if source.startswith(ICON_PREFIX):
            outline = self._outline(source.removeprefix(ICON_PREFIX).strip())
            if outline is None:
                return None
            return Drawing(Size(ICON_SIDE, ICON_SIDE), [Shape(outline, color)], role="icon")
        art = self._file_art(source, color, use, tinted=True)
        box = Rect(0, 0, ICON_SIDE * (aspect_of(art) if art else 1), ICON_SIDE)
        items = placed(art, box, box) if art else placeholder(box, color)
        return Drawing(Size(box.width, box.height), items, role="icon")

    def _outline(self, name: str) -> Outline | None:
        if name not in self._outlines:
            data = icon_path_data(name)
            self._outlines[name] = parse_path(data) if data else None
        return self._outlines[name]

    def _file_art(self, src: str, color: Color, use: _Use, tinted: bool = False) -> Art | None:
        if src.startswith(BUNDLED_PREFIX) and (name := src.removeprefix(BUNDLED_PREFIX)) in bundled_art():
            path: Path | None = BUNDLED_ART / name
        else:
            self.lookups += 1
            path = self._find(src, use) if src.strip() else None
        if path is None:
            return None
        try:
            if path.suffix.lower() == ".pdf":
                return self._page(path, split_page(src)[1], use)
            if path not in self._pictures:
                self._pictures[path] = None
                self._pictures[path] = self._open(path, use)
            picture = self._pictures[path]
            if picture is None or isinstance(picture, SourceBitmap):
                return picture
            return picture.art(color, tinted)
        except Problem as problem:
            self._pictures[path] = None
            self._findings.problem(problem, use.where, use.card)
            return None

    def _page(self, path: Path, number: int | None, use: _Use) -> SourceBitmap | None:
        if path not in self._pictures:
            self._pictures[path] = None
            self._pdfs[path] = PdfPages(self._deck.root.resolve(self._name(path)))
        if path not in self._pdfs:
            return None
        self._decoder = self._decoder or Decoder()
        return open_page(
            self._pdfs[path], 1 if number is None else number, self._name(path), self._decoder, use.where
        )

    def _find(self, src: str, use: _Use) -> Path | None:
        if src not in self._paths:
            self._paths[src] = None
            try:
                if found := self._finder.by_path(src):
                    self._paths[src] = self._chosen(found, src, use)
                    if is_absolute(src) and found[0] != Path(src.strip()):
                        self._moved[src] = found[0], use
                else:
                    self._missing[src] = use
            except Problem as problem:
                self._findings.problem(problem, use.where, use.card)
        return self._paths[src]

    def _chosen(self, found: list[Path], wanted: str, use: _Use) -> Path:
        if len(found) > 1:
            names = [f"'{self._name(path)}'" for path in found]
            message = f"'{wanted}' fits {listed(names)}; the first is printed"
            hint = "Give the file's whole name as the card's image."
            self._findings.warning("ambiguous-art", message, use.where, hint, use.card)
        return found[0]

    def _name(self, path: Path) -> str:
        return Path(os.path.relpath(path, self._deck.root.folder)).as_posix()

    def _open(self, path: Path, use: _Use) -> "SourceBitmap | Svg":
        name = BUNDLED_PREFIX + path.name if path.parent == BUNDLED_ART else self._name(path)
        if path.parent != BUNDLED_ART:
            self._deck.root.resolve(name)  # What a search found may be a link that leads outside.
        self._decoder = self._decoder or Decoder()
        translated = self._translated(path)
        if translated:
            path, name = translated, self._name(translated)
            self._linked.append(path)
        if path.suffix.lower() != ".svg":
            return open_bitmap(path, name, self._decoder, use.where)
        from printkit.layout.art.svg.picture import Svg

        svg = Svg(path, name, self._deck, self._decoder, self._findings)
        self._linked += svg.linked_files
        if svg.has_text and self._deck.edition and not translated and not name.startswith(BUNDLED_PREFIX):
            hint = f"Put a translated copy at {FOLDER}/{self._deck.edition}/{path.name}."
            self._findings.warning(
                "untranslated",
                f"the words in the picture '{name}' are not translated",
                use.where,
                hint,
                use.card,
            )
        return svg

    def _translated(self, path: Path) -> Path | None:
        """A translation's own version of a picture, which has the same name."""
        is_wanted = self._deck.edition and path.parent != BUNDLED_ART
        for deck in (self._deck, *self._deck.bases) if is_wanted else ():
            folder = f"{FOLDER}/{self._deck.edition}"
            for name in (os.path.relpath(path, deck.root.folder), path.name):
                with suppress(Problem):
                    if not name.startswith("..") and os.path.isfile(
                        own := deck.root.resolve(f"{folder}/{name}")
                    ):
                        return own
        return None

    def _check_resolution(self, bitmap: SourceBitmap, whole: Rect, use: _Use) -> None:
        width, height = bitmap.size
        dpi = round(min(width / whole.width, height / whole.height) * INCH)
        if dpi < LOWEST_DPI and bitmap.name not in self._coarse:
            self._coarse.add(bitmap.name)
            message = f"the picture '{bitmap.name}' prints at {dpi} dpi, and under {LOWEST_DPI} looks blurred"
            sharp = " x ".join(f"{side / INCH * 2 * LOWEST_DPI:,.0f}" for side in whole[2:])
            hint = f"It has {width:,} x {height:,} pixels; {sharp} would print sharply at this size."
            self._findings.warning("low-resolution", message, use.where, hint, use.card)
