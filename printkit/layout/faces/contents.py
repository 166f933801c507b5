"""Draws the text, pictures and icons of one face, and reports at the card's own lines what does not fit."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.base.bundled.resources import TEMPLATES
from printkit.base.findings import Finding, Findings, Problem, Related, Where
from printkit.base.positions import Position
from printkit.deck.model import Card
from printkit.layout.art.library import ArtLibrary
from printkit.layout.art.placing import Art
from printkit.layout.boxes.boxes import Box
from printkit.layout.boxes.spec import BoxSpec
from printkit.layout.boxes.text_fit import LEGIBLE, SMALLEST, FittedText, FlowedText
from printkit.layout.faces.text_effects import with_effects
from printkit.layout.templates.budget import MAX_CHARACTERS
from printkit.layout.text.typesetter import Typesetter
from printkit.scene.geometry import Rect, Sides
from printkit.scene.items import Item, Text

_SHARE_ABOVE = {"top": 0.0, "middle": 0.5, "bottom": 1.0}
_FEWEST_REFUSED = 10_000
_NO_FIT = f"does not fit, even at {SMALLEST:g} pt"
_HINT = "Shorten the text, give it more room in the template, or use a larger card."


class Contents:
    def __init__(
        self,
        card: Card,
        picture: str,
        art_bleed: float,
        typesetter: Typesetter,
        art: ArtLibrary,
        findings: Findings,
    ) -> None:
        self._card, self._picture, self._art_bleed = card, picture, art_bleed
        self._typesetter, self._art, self._findings = typesetter, art, findings
        # Several times what fits at the smallest size. To set more would only delay the error.
        self._characters_left = max(_FEWEST_REFUSED, card.size.width * card.size.height)
        self._too_small: list[tuple[float, Box]] = []
        self._overflowing: list[tuple[Box, str]] = []

    def text_of(self, box: Box) -> FittedText:
        if box.text is None:
            self._characters_left -= sum([len(span.text) for span in box.spans])
            if self._characters_left < 0:
                raise Problem("text-overflow", f"{_quoted(box)} {_NO_FIT}", _HINT, self._where(box))
            paragraph = self._typesetter.shape(
                box.spans, box.spec.style, lambda words: self._where(box, words), self._card.label
            )
            box.text = (FlowedText if box.spec.columns > 1 else FittedText)(paragraph, box.spec)
        return box.text

    def aspect_of(self, box: Box) -> float:
        source = self._source(box)
        return (source and self._art.aspect(source, self._where_art(box), self._card.label)) or 1.0

    def flowed(self, box: Box, area: Rect, obstacles: Sequence[Rect]) -> FlowedText | None:
        """The text as it runs round those of the obstacles that reach into its area, if any do."""
        met = [
            obstacle._replace(x=obstacle.x - area.x, y=obstacle.y - area.y)
            for obstacle in obstacles
            if min(obstacle.within(area)[2:]) > 0
        ]
        is_one_column = box.spec.columns == 1
        return FlowedText(self.text_of(box).paragraph, box.spec, met) if met and is_one_column else None

    def art_for(self, source: str, spec: BoxSpec) -> Art | None:
        """The picture of a texture, a frame or a mask."""
        return self._art.whole(source, spec.style.color, spec.place, self._card.label)

    def text(self, box: Box, area: Rect, zoom: int, visible: Rect, obstacles: Sequence[Rect]) -> list[Item]:
        if not box.spans:
            return []
        x, y, width, height = area
        flowed = self.flowed(box, area, obstacles) if obstacles else None
        block, fits = (flowed or box.text or self.text_of(box)).block(width, height, zoom)
        if flowed and box.spec.valign != "top":
            block, drop = flowed.aligned(block, height, _SHARE_ABOVE[box.spec.valign])
            y += drop
        elif box.spec.valign != "top":
            y += (height - block.height) * _SHARE_ABOVE[box.spec.valign]
        items = block.draw(x, y)
        if not fits:
            self._overflowing.append((box, _NO_FIT))
        elif not _is_inside(area, visible) and not _ink_is_inside(items, visible):
            self._overflowing.append((box, "runs over the edge of the card, or of a box that clips it"))
        elif (size := block.size * min([span.scale for span in box.spans])) < LEGIBLE - 0.01 and items:
            self._too_small.append((size, box))
        return with_effects(items, box.spec) if box.spec.has_text_effects else items

    def picture(self, box: Box, area: Rect, bleed: Sides, covers_card: bool) -> list[Item]:
        spec, card, source = box.spec, self._card, self._source(box)
        if not source:
            return []
        is_own = source == self._picture and source != card.back
        own_bleed = spec.bleed if spec.bleed is not None else card.image_bleed if is_own else None
        is_finished = covers_card and (source == card.back or (is_own and card.template == "image"))
        return self._art.place(
            source,
            area,
            fit="contain" if spec.tag == "icon" else spec.fit,
            focus=(card.focus if is_own else None) or spec.focus,
            color=spec.style.color,
            own_bleed=own_bleed if own_bleed is not None else self._art_bleed if covers_card else 0.0,
            extend=bleed,
            whole_side=("front" if is_own else "back") if is_finished else None,
            where=self._where_art(box),
            card=card.label,
        )

    def report_off_card(self, box: Box) -> None:
        hint = 'Make the boxes smaller, or let their row wrap. To crop them on purpose, use clip="true".'
        message = f"this <{box.spec.tag}> lies off the card, and is not printed"
        self._findings.warning("off-card", message, box.spec.place, hint, self._card.label)

    def report(self) -> None:
        """One finding for the face: its texts shrink together, so the longest is the one to cut."""
        if self._overflowing:
            box, fault = max(self._overflowing, key=lambda entry: len(_plain(entry[0])))
            self._add(Finding("text-overflow", "error", f"{_quoted(box)} {fault}"), box)
        elif self._too_small:
            size, box = max(self._too_small, key=lambda entry: len(_plain(entry[1])))
            message = f"{_quoted(box)} prints at {size:.3g} pt; under {LEGIBLE:g} pt is hard to read"
            self._add(Finding("text-too-small", "warning", message), box)

    def _add(self, finding: Finding, box: Box) -> None:
        place = self._where(box)
        related = () if _is_bundled(box) or place == box.spec.place else (Related("its box", box.spec.place),)
        self._findings.add(
            replace(finding, position=place, card=self._card.label, hint=_HINT, related=related)
        )

    def _source(self, box: Box) -> str:
        source = box.spec.source
        return f"icon:{source.removeprefix('icon:')}" if source and box.spec.tag == "icon" else source

    def _where(self, box: Box, words: str | None = None) -> Position:
        """The card's longest value that the box shows; failing that, the box in its template."""
        card, shown = self._card, " ".join(_plain(box).casefold().split())
        texts = {key: " ".join(str(value).casefold().split()) for key, value in _values(card).items()}
        keys = [
            key for key, text in texts.items() if text and text in shown and (words or "").casefold() in text
        ]
        if keys:
            return card.where(max(keys, key=lambda key: len(texts[key])), words)
        return card.where() if _is_bundled(box) else box.spec.place

    def _where_art(self, box: Box) -> Where:
        card, source = self._card, box.spec.source
        if source == card.back:
            return card.origin_of("back")
        return card.origin_of("image") if source == self._picture else box.spec.place


def overlong_value(card: Card) -> Problem | None:
    """The error for a card with so long a value that a valid template runs out of budget on it."""
    for key, value in _values(card).items():
        if (length := len(str(value))) > MAX_CHARACTERS // 10:
            message = f"the {key} has {length:,} characters, and {_NO_FIT}"
            return Problem("text-overflow", message, _HINT, card.where(key))
    return None


def _values(card: Card) -> dict[str, object]:
    return {**card.fields, "name": card.name, "type": card.type, "text": card.text, "flavor": card.flavor}


def _is_bundled(box: Box) -> bool:
    return box.spec.place.file is None or box.spec.place.file.is_relative_to(TEMPLATES)


def _plain(box: Box) -> str:
    return "".join(span.text for span in box.spans)


def _quoted(box: Box) -> str:
    words = " ".join(_plain(box).split())
    return f"the text '{words if len(words) <= 33 else words[:30].rstrip() + '...'}'"


def _is_inside(inner: Rect, outer: Rect, slack: float = 0.05) -> bool:
    return (
        inner[0] >= outer[0] - slack
        and inner[1] >= outer[1] - slack
        and inner[0] + inner[2] <= outer[0] + outer[2] + slack
        and inner[1] + inner[3] <= outer[1] + outer[3] + slack
    )


def _ink_is_inside(items: list[Item], visible: Rect) -> bool:
    return all(_is_inside(item.bounds, visible, 0.1 * item.size) for item in items if isinstance(item, Text))
