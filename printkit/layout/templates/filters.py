"""The filters that printkit adds to Jinja's, or mends."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from jinja2.filters import do_trim

from printkit.base.colors import BLACK, WHITE, Color, parse_color
from printkit.base.findings import Problem
from printkit.base.richtext import RichText
from printkit.layout.templates.cut_record import outline
from printkit.layout.templates.twins import Twin

_NEAR_BLACK = parse_color("#1c1a19")
_READABLE = 4.6
_cached = lru_cache(maxsize=1024)


def _share(share: float) -> float:
    return min(max(float(share), 0.0), 1.0)


@_cached
def mix(color: str, other: str, share: float = 0.5) -> str:
    return parse_color(str(color)).mix(parse_color(str(other)), _share(share)).hex


def lighten(color: str, share: float = 0.5) -> str:
    return mix(color, "white", share)


def darken(color: str, share: float = 0.3) -> str:
    return mix(color, "black", share)


@_cached
def alpha(color: str, opacity: float = 0.5) -> str:
    return parse_color(str(color))._replace(alpha=_share(opacity)).hex


@_cached
def readable(color: str) -> str:
    return max(WHITE, _NEAR_BLACK, key=parse_color(str(color)).contrast).hex


@_cached
def ink(color: str, ground: str = "white") -> str:
    start, behind = parse_color(str(color)), parse_color(str(ground))
    extreme: Color = max(BLACK, WHITE, key=behind.contrast)
    steps = (start.mix(extreme, step / 20) for step in range(20))
    return next((step for step in steps if step.contrast(behind) >= _READABLE), extreme).hex


def is_color(value: object) -> bool:
    try:
        return isinstance(value, str) and parse_color(str(value)).alpha == 1
    except Problem:
        return False


def restyled(text: Any, change: Callable[[str], str]) -> str:
    """Change the words of a text, and keep its bold, italics and icons."""
    if isinstance(text, Twin):
        changed: str = text.both(lambda each: restyled(each, change))
        return changed
    if not isinstance(text, RichText):
        return change(text if isinstance(text, str) else "" if text is None else str(text))
    return RichText(
        span if span.icon or span.mark else span._replace(text=change(span.text)) for span in text.spans
    )


def _trim(text: Any, characters: str | None = None) -> Any:
    trimmed = do_trim("" if text is None else text, characters)
    return text if trimmed == text else trimmed


FILTERS: dict[str, Callable[..., Any]] = {
    "mix": mix,
    "outline": outline,
    "lighten": lighten,
    "darken": darken,
    "alpha": alpha,
    "readable": readable,
    "ink": ink,
    "upper": lambda text: restyled(text, lambda words: words.upper()),
    "lower": lambda text: restyled(text, lambda words: words.lower()),
    "trim": _trim,
}
