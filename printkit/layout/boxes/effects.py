"""Shadows, outlines, masks and fades, as a template writes them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from printkit.base.colors import Color, parse_color
from printkit.base.findings import Problem
from printkit.layout.boxes.fills import Blend, parse_fill
from printkit.layout.boxes.outlines import KINDS

_LENGTH = re.compile(r"[-+]?[\d.]+(?:e-\d+)?(?:mm|cm|in|pt)?")
_SHADOW_COLOR = Color(0, 0, 0, 0.5)
_SIDES = ("left", "top", "right", "bottom")


class Shadow(NamedTuple):
    x: float
    y: float
    blur: float
    color: Color
    is_inset: bool = False


class TextOutline(NamedTuple):
    width: float
    color: Color


class Fade(NamedTuple):
    sides: tuple[str, ...]
    length: float | None


def _lengths_and_color(typed: str, length: Callable[[str], float]) -> tuple[list[float], Color | None]:
    words = typed.split()
    count = next((index for index, word in enumerate(words) if not _LENGTH.fullmatch(word)), len(words))
    rest = " ".join(words[count:])
    return [length(word) for word in words[:count]], parse_color(rest) if rest else None


def parse_shadow(typed: str, length: Callable[[str], float]) -> Shadow | None:
    if typed == "none":
        return None
    plain = typed.removeprefix("inset ")
    lengths, color = _lengths_and_color(plain, length)
    if len(lengths) not in (2, 3) or min(lengths[2:], default=0) < 0:
        hint = 'Write how far right, how far down, the blur and the colour, like "0.5 0.5 1 #0008".'
        raise Problem("template-error", f"'{typed}' is not a shadow", hint)
    x, y, blur = [*lengths, 0.0][:3]
    return Shadow(x, y, blur, color or _SHADOW_COLOR, plain != typed)


def parse_text_outline(typed: str, length: Callable[[str], float]) -> TextOutline | None:
    if typed == "none":
        return None
    lengths, color = _lengths_and_color(typed, length)
    if len(lengths) != 1 or color is None:
        hint = 'Write its width and its colour, like "0.3 black".'
        raise Problem("template-error", f"'{typed}' is not an outline", hint)
    return TextOutline(lengths[0], color)


def parse_fade(typed: str, length: Callable[[str], float]) -> Fade:
    words = typed.split()
    reach = length(words.pop()) if _LENGTH.fullmatch(words[-1]) else None
    if not words or not set(words) <= {*_SIDES, "all"}:
        hint = 'Name sides from left, top, right, bottom and all, and perhaps a length, like "bottom 10".'
        raise Problem("template-error", f"'{typed}' is not a fade", hint)
    return Fade(tuple(side for side in _SIDES if side in words or "all" in words), reach)


def parse_mask(typed: str) -> Blend | str:
    """A gradient; or else the name of a shape or a picture."""
    fill = parse_fill(typed) if typed.startswith(("linear", "radial")) and typed.endswith(")") else None
    if not isinstance(fill, Blend) and typed not in KINDS and not re.search(r"[.:/]", typed):
        hint = f"Name a shape ({', '.join(KINDS)}), a gradient, icon:NAME or a picture's file."
        raise Problem("template-error", f"'{typed}' is not a mask", hint)
    return fill if isinstance(fill, Blend) else typed
