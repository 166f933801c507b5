"""How faces are to be put on paper. Lengths are in points."""

from dataclasses import dataclass
from typing import Literal, Protocol

from printkit.base.units import MM, PAPERS, Size
from printkit.deck.model import Card
from printkit.deck.settings import Marks, RulesFold
from printkit.scene.geometry import Point
from printkit.scene.items import Drawing

Layout = Literal["grid", "duplex", "fold", "single"]
Flip = Literal["long", "short"]

# Most home printers leave up to a sixth of an inch blank; nine poker cards still fit on Letter.
HOME_MARGIN = 4.3 * MM
BACK_BLEED = 2 * MM
SHOP_BLEED = 3 * MM


class FaceSource(Protocol):
    """Whatever draws a card's two sides."""

    def front(self, card: Card, bleed: float = 0) -> Drawing: ...

    def back(self, card: Card, bleed: float = 0) -> Drawing: ...


@dataclass(frozen=True, kw_only=True)
class SheetOptions:
    """None leaves a setting to the layout."""

    paper: Size = PAPERS["a4"]
    layout: Layout = "grid"
    flip: Flip = "long"
    bleed: float | None = None
    gap: float | None = None
    margin: float = HOME_MARGIN
    """The strip along the paper's edge that holds no face, mark or footer."""
    marks: Marks | None = None
    back_marks: bool = False
    guides: bool = False
    back_offset: Point = (0.0, 0.0)
    measured_on: Size | None = None
    """The paper as it lay when the offset was measured, if known. Two-sided pages then lie the same way."""
    rules_size: Size | str | None = None
    rules_fold: RulesFold | None = None


def paper_name(paper: Size) -> str:
    for name, size in PAPERS.items():
        if paper in (size, size.turned()):
            return name.capitalize()
    return str(paper)
