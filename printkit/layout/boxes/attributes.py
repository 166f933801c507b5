"""The elements of the box language, and their attributes, read and checked."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from printkit.base.colors import Color, parse_color
from printkit.base.findings import Problem
from printkit.base.names import did_you_mean, listed
from printkit.base.units import LARGEST_SIDE, MM, parse_length
from printkit.layout.boxes.effects import parse_fade, parse_mask, parse_shadow, parse_text_outline
from printkit.layout.boxes.fills import Blend, parse_fill
from printkit.layout.boxes.outlines import KINDS, parse_points
from printkit.layout.boxes.scaling import Scale

Parser = Callable[[str], Any]
PLACES = ("top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right")
# What those who know HTML and CSS are likely to write for an element or an attribute.
FROM_HTML = {
    "div": "column",
    "box": "column",
    "img": "image",
    "p": "text",
    "background": "fill",
    "background-color": "fill",
    "border": "stroke",
    "box-shadow": "shadow",
    "outline": "text-outline",
    "font-variant": "case",
    "border-radius": "radius",
    "font-family": "font",
    "font-size": "size",
    "font-weight": "bold",
    "line-height": "leading",
    "text-align": "align",
}
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Share(NamedTuple):
    """A part of the parent's size."""

    of: float


def _bad(typed: str, what: str, hint: str | None = None) -> Problem:
    return Problem("template-error", f"'{typed}' is not {what}", hint)


def _number(low: float, high: float) -> Parser:
    def parse(typed: str) -> float:
        try:
            number = float(typed)
        except ValueError:
            number = math.nan
        if not low <= number <= high:
            raise _bad(typed, f"a number from {low:g} to {high:g}")
        return number

    return parse


def _whole(typed: str) -> int:
    typed = typed.removesuffix(".0")
    if not (typed.isascii() and typed.isdigit() and len(typed) < 4 and int(typed)):
        raise _bad(typed, "a whole number from 1 to 999")
    return int(typed)


def _offset(typed: str, unit: str = "mm") -> float:
    # Arithmetic in a template can leave a figure such as 1e-15.
    length = parse_length(f"{float(typed):f}" if re.fullmatch(r"-?\d[\d.]*e-\d+", typed) else typed, unit)
    if abs(length) > LARGEST_SIDE:
        raise _bad(typed, "a length that fits on paper")
    return length


def _length(typed: str) -> float:
    if (length := _offset(typed)) < 0:
        raise _bad(typed, "a length of 0 or more")
    return length


def _text_size(typed: str) -> float:
    if (size := _offset(typed, "pt")) < 1:
        raise _bad(typed, "a text size of 1 pt or more")
    return size


def _or_share(parse: Parser, lowest: float = 0) -> Parser:
    return lambda typed: Share(_number(lowest, 1000)(typed[:-1]) / 100) if typed[-1] == "%" else parse(typed)


def _four(parse: Parser) -> Parser:
    def sides(typed: str) -> tuple[float, ...]:
        parts = [parse(part) for part in typed.split()]
        if len(parts) > 4:
            raise _bad(typed, "one to four lengths")
        return tuple(
            parts[index] for index in ((0, 0, 0, 0), (0, 1, 0, 1), (0, 1, 2, 1), range(4))[len(parts) - 1]
        )

    return sides


def _choice(*choices: str) -> Parser:
    def parse(typed: str) -> str:
        if typed not in choices:
            raise _bad(typed, f"one of {listed(choices, most=12, last='or')}", did_you_mean(typed, choices))
        return typed

    return parse


def _flag(typed: str) -> bool:
    if typed.lower() not in _FLAGS:
        raise _bad(typed, "true or false")
    return _FLAGS[typed.lower()]


def _pair(parse: Parser, example: str) -> Parser:
    def pair(typed: str) -> tuple[float, float]:
        parts = typed.replace(",", " ").split()
        if len(parts) != 2:
            raise _bad(typed, "two numbers", f'Write it like "{example}".')
        return parse(parts[0]), parse(parts[1])

    return pair


def _focus(typed: str) -> float:
    return float(_number(0, 100)(typed[:-1]) / 100 if typed[-1] == "%" else _number(0, 1)(typed))


def _aspect(typed: str) -> float:
    width, _, height = typed.replace(":", "/").partition("/")
    side = _number(0.001, 10_000)
    return float(side(width) / side(height or "1"))


def _path(typed: str) -> Any:
    from printkit.layout.art.paths import parse_path

    return parse_path(typed)


def _ink(typed: str) -> Color | Blend:
    return parse_fill(typed) or parse_color(typed)


def _slice(typed: str) -> float:
    return float(_number(0, 100)(typed.removesuffix("%")) / 100)


def _slices(typed: str) -> tuple[float, ...]:
    top, right, bottom, left = shares = _four(_slice)(typed)
    if max(top + bottom, left + right) >= 1:
        raise _bad(
            typed, "a way to cut a frame", "Two opposite sides must leave some of the picture between them."
        )
    return tuple(shares)


def _tile(typed: str) -> float:
    if (length := _length(typed)) < 1:
        raise _bad(typed, "a size of 1 pt or more")
    return length


def _scale(typed: str) -> Scale:
    factors = [_number(0.01, 100)(part) for part in typed.split()]
    if len(factors) > 2:
        raise _bad(typed, "one number, or one for lengths and one for text")
    return Scale(factors[0], factors[-1])


def _clearance(typed: str) -> float | None:
    is_word = typed.isalpha()
    return (MM if _flag(typed) else None) if is_word else _length(typed)


_ACROSS = _choice("stretch", "start", "center", "end")
SPAN: dict[str, Parser] = {
    "font": str,
    "size": _text_size,
    "color": parse_color,
    "bold": _flag,
    "italic": _flag,
}
INHERITED: dict[str, Parser] = {
    **SPAN,
    "color": _ink,
    "leading": _number(0.5, 10),
    "spacing": _number(0, 10),
    "tracking": _number(-0.2, 5),
    "case": _choice("upper", "lower", "small-caps", "none"),
    "hyphenate": _flag,
}
TEXT_EFFECTS: dict[str, Parser] = {
    "text-outline": lambda typed: parse_text_outline(typed, _length),
    "text-shadow": lambda typed: parse_shadow(typed, _offset),
}
_EVERY_BOX: dict[str, Parser] = {
    **INHERITED,
    **TEXT_EFFECTS,
    **dict.fromkeys(("width", "min-width", "max-width"), _or_share(_length)),
    **dict.fromkeys(("height", "min-height", "max-height"), _or_share(_length)),
    **dict.fromkeys(("x", "y"), _or_share(_offset, -1000)),
    "aspect": _aspect,
    "grow": _number(0, 1000),
    "padding": _four(_length),
    "margin": _four(_offset),
    "self": _ACROSS,
    "at": _choice(*PLACES),
    "front": _flag,
    "fill": parse_fill,
    "stroke": parse_fill,
    "stroke-width": _length,
    "dash": lambda typed: tuple(map(_length, typed.split())),
    "radius": _four(_length),
    "clip": _flag,
    "opacity": _number(0, 1),
    "rotate": _number(-3600, 3600),
    "part": str,
    "float": _clearance,
    "shadow": lambda typed: parse_shadow(typed, _offset),
    "mask": parse_mask,
    "fade": lambda typed: parse_fade(typed, _length),
    "texture": str,
    "texture-size": _tile,
    "texture-opacity": _number(0, 1),
    "frame": str,
    "frame-slice": _slices,
    "frame-width": _four(_length),
}
_FLOW = {
    **_EVERY_BOX,
    "gap": _length,
    "align": _ACROSS,
    "justify": _choice("start", "center", "end", "between", "around"),
}
ELEMENTS: dict[str, dict[str, Parser]] = {
    "card": {**_FLOW, "scale": _scale},
    "column": _FLOW,
    "row": {**_FLOW, "wrap": _flag},
    "grid": {**_EVERY_BOX, "gap": _length, "align": _ACROSS, "columns": _whole},
    "table": {
        **_EVERY_BOX,
        "gap": _length,
        "align": _ACROSS,
        "columns": _whole,
        "rule": parse_color,
        "stripe": parse_color,
    },
    "stack": {**_EVERY_BOX, "align": _ACROSS},
    "text": {
        **_EVERY_BOX,
        "align": _choice("start", "end", "left", "center", "right", "justify"),
        "valign": _choice("top", "middle", "bottom"),
        "lines": _whole,
        "min-size": _text_size,
        "columns": _whole,
        "gap": _length,
    },
    "image": {
        **_EVERY_BOX,
        "src": str,
        "fit": _choice("cover", "contain", "stretch"),
        "focus": _pair(_focus, "50% 20%"),
        "bleed": _length,
        "tint": parse_color,
    },
    "icon": {**_EVERY_BOX, "name": str},
    "shape": {
        **_FLOW,
        "kind": _choice(*KINDS),
        "points": parse_points,
        "path": _path,
        "view": _pair(_number(0.001, 1e6), "100 100"),
    },
    "space": _EVERY_BOX,
}
INLINE: dict[str, dict[str, Parser]] = {
    "b": {},
    "i": {},
    "br": {},
    "hr": {},
    "li": {"marker": str},
    "td": {},
    "span": SPAN,
    "icon": {"name": str, "color": parse_color, "size": _text_size},
}


@lru_cache(maxsize=4096)
def _parsed(parse: Parser, typed: str) -> Any:
    return parse(typed)


def read_attributes(
    tag: str, typed: Mapping[str, str], known: Mapping[str, Parser], fonts: Collection[str]
) -> tuple[dict[str, Any], dict[str, Problem]]:
    """The values, and the mistakes, by attribute. An empty one counts as absent, as a blank field should."""
    values, mistakes = {}, {}
    for name, text in typed.items():
        if name not in known:
            hint = did_you_mean(FROM_HTML.get(name, name), known)
            hint = hint or f"It takes {listed(list(known), most=60) or 'none'}."
            mistakes[name] = Problem("template-error", f"<{tag}> has no attribute '{name}'", hint)
        elif text := text.strip():
            try:
                values[name] = _parsed(known[name], text)
            except Problem as problem:
                mistakes[name] = Problem("template-error", f"<{tag} {name}>: {problem.message}", problem.hint)
    if "font" in values and values["font"] not in fonts:
        font, choices = values.pop("font"), listed(list(fonts), 12, "or")
        hint = did_you_mean(font, fonts) or f"Add it under [fonts], or use {choices}."
        mistakes["font"] = Problem("missing-font", f"there is no font '{font}'", hint)
    return values, mistakes
