"""The ways in which a sheet of paper can be used: upright or turned, with its footer below or beside."""

from typing import NamedTuple

from printkit.base.units import MM, Size
from printkit.scene.geometry import Rect

FOOTER_HEIGHT = 3.4 * MM


class PaperUse(NamedTuple):
    size: Size
    margin: float
    footer_beside: bool

    @property
    def printable(self) -> Rect:
        return Rect(0, 0, *self.size).grown(-self.margin)

    @property
    def area(self) -> Rect:
        """What is left for faces and their marks."""
        x, y, width, height = self.printable
        if self.footer_beside:
            return Rect(x, y, width - FOOTER_HEIGHT, height)
        return Rect(x, y, width, height - FOOTER_HEIGHT)

    def centred(self, size: Size) -> Rect:
        """A box in the middle of the paper, or as near to it as the footer allows."""
        area = self.area
        x = min((self.size.width - size.width) / 2, area.right - size.width)
        y = min((self.size.height - size.height) / 2, area.bottom - size.height)
        return Rect(x, y, *size)


def paper_uses(paper: Size, margin: float) -> list[PaperUse]:
    """Every way to use the paper, the most natural first."""
    return [PaperUse(size, margin, beside) for size in (paper, paper.turned()) for beside in (False, True)]
