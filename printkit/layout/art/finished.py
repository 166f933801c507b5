"""Finished pictures, which are a whole front or back: any change to one is reported."""

from typing import NamedTuple

from printkit.base.findings import Findings, Where
from printkit.base.names import listed
from printkit.base.pictures.picture_shapes import (
    SLIVER,
    bleed_as_typed,
    bleed_in,
    card_shape,
    share_lost,
    size_as_typed,
)
from printkit.base.units import Size, millimetres
from printkit.layout.art.bitmaps import SourceBitmap
from printkit.layout.art.placing import Art


class _Case(NamedTuple):
    detail: str
    hint: str
    where: Where
    card: str | None


class FinishedPictures:
    def __init__(self) -> None:
        self._cropped: dict[str, _Case] = {}
        self._with_bleed: dict[str, _Case] = {}
        self._turned: dict[str, None] = {}
        """How many pictures have been looked at."""

    def turns(self, name: str, art: Art, size: Size) -> bool:
        """Whether this back lies the other way from its card, and so fits better turned."""
        if turn := share_lost(art.size, size) > share_lost(art.size, size.turned()) + SLIVER:
            self._turned[name] = None
        return turn

    def check(self, name: str, art: Art, size: Size, bleed: float, where: Where, card: str | None) -> None:
        """Note what is lost when the picture, with `bleed` of its own, covers a card of `size`."""
        box = size.width + 2 * bleed, size.height + 2 * bleed
        pixels = art.size[0], art.size[1]
        found = bleed_in(pixels, size) if isinstance(art, SourceBitmap) else None
        if found and not bleed:
            detail = f"{pixels[0]} x {pixels[1]} pixels is this card with {millimetres(found)} mm of bleed"
            hint = f'To cut it away, write art_bleed = "{bleed_as_typed(found)}" under [print].'
            self._with_bleed.setdefault(name, _Case(detail, hint, where, card))
        elif found == 0 and bleed:
            detail = f"{millimetres(bleed)} mm is cut away as bleed, and its pixels show none"
            hint = "Give the picture its bleed, or, for a front, set printkit.image_bleed = 0."
            self._cropped.setdefault(name, _Case(detail, hint, where, card))
        elif (lost := share_lost(pixels, box)) > SLIVER:
            side = "width" if pixels[0] * box[1] > pixels[1] * box[0] else "height"
            own = size_as_typed(card_shape(pixels).size)
            hint = f'Give the picture the shape of the card, or the card that of the picture: size = "{own}".'
            detail = f"{lost:.0%} of its {side} is lost on a card of {size}"
            self._cropped.setdefault(name, _Case(detail, hint, where, card))

    def report(self, findings: Findings) -> None:
        for code, cases, one, several in (
            ("picture-cropped", self._cropped, "is cropped", "are cropped"),
            (
                "picture-bleed",
                self._with_bleed,
                "has its bleed inside the cut",
                "have their bleed inside the cut",
            ),
        ):
            if cases:
                detail, hint, where, card = next(iter(cases.values()))
                what = f"{one}:" if len(cases) == 1 else f"{several}. For the first,"
                findings.warning(code, f"{_names(list(cases))} {what} {detail}", where, hint, card)
        if self._turned:
            message = f"turned {_names(list(self._turned))} on its side, for the cards that lie the other way"
            findings.notice("back-turned", message)


def _names(names: list[str]) -> str:
    return listed([f"'{name}'" for name in names], most=4)
