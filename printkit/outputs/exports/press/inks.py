"""Turns screen colours into the four inks of a press, within a limit on their total."""

import io
import itertools
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageFilter

from printkit.base.files.textfile import read_bytes
from printkit.base.findings import Findings, Problem
from printkit.base.positions import Position

USUAL_INK_LIMIT = 240
_LARGEST_PROFILE = 20_000_000
_ROUNDING = 0.012  # each of four inks may be rounded up to the next 255th
_PLAIN_STEPS, _PROFILE_STEPS = 18, 52  # both put each step on a whole level
# How solid inks and their overprints look on coated paper, in sRGB. Bit 1 is cyan, 2 magenta and 4 yellow.
_SOLIDS = [
    [level / 255 for level in bytes.fromhex(code)]
    for code in ("ffffff", "00aeef", "ec008c", "2e3192", "fff200", "00a651", "ed1c24", "363639")
]
_SOLID_BLACK = 0.13
_SWEEPS = 6
Inks = tuple[float, ...]
"""Cyan, magenta, yellow and black, each from 0 to 1."""


class Profile(NamedTuple):
    data: bytes
    name: str


class Separation(NamedTuple):
    """A table of colours. What lies between its entries is blended, and so is within the limit too."""

    table: ImageFilter.Color3DLUT
    limit: int
    profile: Profile | None

    def of(self, picture: Image.Image) -> Image.Image:
        return picture.filter(self.table)


def separation(path: Path | None, limit: int, findings: Findings) -> Separation:
    most = limit / 100 - _ROUNDING
    if path is None:
        return Separation(_plain_table(most), limit, None)
    from PIL import ImageCms

    data = read_bytes(path, limit=_LARGEST_PROFILE)
    levels = bytes(level * 255 // (_PROFILE_STEPS - 1) for color in _grid(_PROFILE_STEPS) for level in color)
    try:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(data))
        transform = ImageCms.buildTransform(
            ImageCms.createProfile("sRGB"),
            profile,
            "RGB",
            "CMYK",
            ImageCms.Intent.RELATIVE_COLORIMETRIC,
            ImageCms.Flags.BLACKPOINTCOMPENSATION,
        )
    except (OSError, ImageCms.PyCMSError):
        hint = "Ask the printer for the CMYK output profile of their press, an .icc or .icm file."
        message = f"{path.name} is not a profile that converts to CMYK"
        raise Problem("bad-profile", message, hint, Position(path)) from None
    inks = transform.apply(Image.frombytes("RGB", (_PROFILE_STEPS**3, 1), levels)).tobytes()
    entries = [tuple(level / 255 for level in inks[at : at + 4]) for at in range(0, len(inks), 4)]
    if (highest := max(map(sum, entries))) > limit / 100:
        message = f"{path.name} uses up to {highest:.0%} ink, so its darkest colours are held to {limit}%"
        findings.notice("ink-limit", message, hint="If the printer allows more, say so with --ink-limit.")
    if profile.profile.version >= 3:
        message = f"{path.name} is a version 4 profile, and PDF/X-1a is only sure to take version 2"
        findings.warning(
            "profile-version", message, Position(path), "Ask the printer for a version 2 profile."
        )
    name = profile.profile.profile_description or path.stem
    return Separation(
        _table(_PROFILE_STEPS, (_limited(e, most) for e in entries)), limit, Profile(data, name)
    )


@cache
def _plain_table(most: float) -> ImageFilter.Color3DLUT:
    colors = ([level / (_PLAIN_STEPS - 1) for level in color] for color in _grid(_PLAIN_STEPS))
    return _table(_PLAIN_STEPS, (_plain_inks(color, most) for color in colors))


def _plain_inks(color: Sequence[float], most: float) -> Inks:
    """Greys take black alone. A strong colour takes black only as far as the limit asks."""
    darkness = (1 - max(color)) / (1 - _SOLID_BLACK)
    black = min(1, max(0, darkness - 0.9 * (max(color) - min(color))))
    while True:
        shade = 1 - black * (1 - _SOLID_BLACK)
        inks = (*_three_inks([level / shade for level in color]), black)
        if sum(inks) <= most or black >= min(1, darkness):
            return _limited(inks, most)
        black = min(1, black + 0.04)


def _three_inks(color: Sequence[float]) -> list[float]:
    """The dots of three inks overlap at random. Each in turn is set to come nearest to the colour."""
    inks = [min(1, max(0, 1 - level)) for level in color]
    for ink in (0, 1, 2) * _SWEEPS:
        first, second = (other for other in range(3) if other != ink)
        a, b, bit = inks[first], inks[second], 1 << ink
        shares = (1 - a) * (1 - b), a * (1 - b), (1 - a) * b, a * b
        under = 0, 1 << first, 1 << second, 1 << first | 1 << second
        gain = reach = 0.0
        for channel, wanted in enumerate(color):
            bare = inked = 0.0
            for share, index in zip(shares, under, strict=True):
                bare += share * _SOLIDS[index][channel]
                inked += share * _SOLIDS[index | bit][channel]
            gain, reach = gain + (wanted - bare) * (inked - bare), reach + (inked - bare) ** 2
        inks[ink] = min(1, max(0, gain / reach))
    return inks


def _limited(inks: Inks, most: float) -> Inks:
    *colored, black = inks
    share = min(1, (most - black) / (sum(colored) or 1))
    return (*(ink * share for ink in colored), black)


def _grid(steps: int) -> Iterable[tuple[int, ...]]:
    """Red changes fastest, as Pillow's tables want."""
    return (color[::-1] for color in itertools.product(range(steps), repeat=3))


def _table(steps: int, entries: Iterable[Inks]) -> ImageFilter.Color3DLUT:
    return ImageFilter.Color3DLUT(steps, [ink for entry in entries for ink in entry], 4, "CMYK")
