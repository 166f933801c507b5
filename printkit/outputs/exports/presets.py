"""The picture sizes that print-on-demand services ask for."""

from collections.abc import Mapping
from typing import NamedTuple

from printkit.base.units import INCH, MM, Size

PRESET_DPI = 300


class Preset(NamedTuple):
    service: str
    bleed: float
    uploads: Mapping[Size, tuple[int, int]]
    """The upright cards that the service is known to make, each with its picture's pixels at 300 dpi."""

    def upload_pixels(self, upright: Size) -> tuple[int, int] | None:
        for size, pixels in self.uploads.items():
            if all(abs(a - b) < 0.2 * MM for a, b in zip(size, upright, strict=True)):
                return pixels
        return None


def _inches(width: float, height: float) -> Size:
    return Size(width * INCH, height * INCH)


PRESETS = {
    "game-crafter": Preset(
        "The Game Crafter",
        37.5 * INCH / PRESET_DPI,
        {
            _inches(2.5, 3.5): (825, 1125),
            _inches(2.25, 3.5): (750, 1125),
            _inches(2.75, 4.75): (900, 1500),
            _inches(1.75, 2.5): (600, 825),
            _inches(3.5, 3.5): (1125, 1125),
            _inches(2.5, 2.5): (825, 825),
            _inches(3.5, 5.5): (1125, 1725),
            _inches(2, 3.5): (675, 1125),
            _inches(3.25, 3.75): (1200, 1050),  # a hexagon, with its points at the sides
            Size(63 * MM, 88 * MM): (825, 1125),
            Size(70 * MM, 70 * MM): (900, 900),
            Size(56 * MM, 87 * MM): (750, 1125),
        },
    ),
    "makeplayingcards": Preset(
        "MakePlayingCards",
        36 * INCH / PRESET_DPI,
        {
            _inches(2.5, 3.5): (822, 1122),
            _inches(2.25, 3.5): (747, 1122),
            _inches(2.75, 4.75): (897, 1497),
            _inches(1.75, 2.5): (597, 822),
            _inches(3.5, 3.5): (1122, 1122),
            _inches(3.5, 5): (1122, 1572),
            _inches(2, 3.5): (672, 1122),
        },
    ),
}
