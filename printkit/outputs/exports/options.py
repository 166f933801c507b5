"""The options that only some targets take, checked."""

import datetime
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from printkit.base.findings import Problem
from printkit.base.names import choice_hint, listed
from printkit.base.units import MM, PAPERS, Size, parse_length, parse_size
from printkit.outputs.exports.presets import PRESET_DPI, PRESETS
from printkit.outputs.exports.targets import TARGETS

BAD_OPTION = "bad-option"
"""The code of the error for options that are wrong whatever the deck."""
_LOWEST_DPI, _HIGHEST_DPI = 10, 2400
_LOWEST_INK_LIMIT, _HIGHEST_INK_LIMIT = 200, 400
_MOST_BLEED = 25 * MM
_Read = TypeVar("_Read")


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    """None leaves a setting to the target."""

    base_url: str | None = None
    """Ends in a slash."""
    date: datetime.date | None = None
    dpi: int | None = None
    bleed: float | None = None
    preset: str | None = None
    clear_corners: bool = False
    profile: Path | None = None
    ink_limit: int | None = None
    paper: Size | None = None
    round_corners: bool = False
    action_types: tuple[str, ...] = ()
    fields_in_text: bool = False

    def check_for(self, target: str) -> None:
        _must_be_among(target, list(TARGETS), "target")
        for option in fields(self):
            if getattr(self, option.name) != option.default and option.name not in TARGETS[target].options:
                flag = "--" + option.name.replace("_types", "_type").replace("_", "-")
                takers = listed([name for name, other in TARGETS.items() if option.name in other.options])
                raise Problem(
                    BAD_OPTION, f"{flag} means nothing to the target {target}", f"It is for {takers}."
                )
        if self.date and not self.base_url and "base_url" in TARGETS[target].options:
            raise Problem(
                BAD_OPTION, "--date goes into the files that --base-url adds", "Give both, or neither."
            )
        if self.preset is not None:
            _must_be_among(self.preset, list(PRESETS), "preset")
            if self.bleed is not None:
                raise Problem(BAD_OPTION, "a preset has its own bleed", "Leave out --bleed.")
        if self.clear_corners and (self.preset or self.bleed):
            raise Problem(
                BAD_OPTION, "a picture with bleed has no corners to clear", "Leave out one of the flags."
            )
        lowest = PRESET_DPI if self.preset else _LOWEST_DPI
        if self.dpi is not None and not lowest <= self.dpi <= _HIGHEST_DPI:
            with_preset = " with a preset" * bool(self.preset)
            raise Problem(BAD_OPTION, f"--dpi must be from {lowest} to {_HIGHEST_DPI}{with_preset}")
        if self.ink_limit is not None and not _LOWEST_INK_LIMIT <= self.ink_limit <= _HIGHEST_INK_LIMIT:
            raise Problem(BAD_OPTION, f"--ink-limit must be from {_LOWEST_INK_LIMIT} to {_HIGHEST_INK_LIMIT}")


def read_bleed(typed: str | float | None) -> float | None:
    bleed = None if typed is None else _as_option(lambda: parse_length(typed))
    if bleed is not None and not 0 <= bleed <= _MOST_BLEED:
        raise Problem(BAD_OPTION, "--bleed must be from 0 to 25 mm")
    return bleed


def read_paper(typed: str | None) -> Size | None:
    return None if typed is None else _as_option(lambda: parse_size(typed, PAPERS))


def read_address(typed: str | None) -> str | None:
    if typed is None:
        return None
    if not re.fullmatch(r"https?://[^\s/?#]+(/[^?#\x00-\x1f]*)?", typed.strip(), re.IGNORECASE):
        hint = "Write it like https://example.org/my-game/, without ? or #."
        raise Problem(BAD_OPTION, f"'{typed}' is not the web address of a folder", hint)
    return quote(typed.strip(), safe="%/:@+,=[]").rstrip("/") + "/"


def _as_option(read: Callable[[], _Read]) -> _Read:
    try:
        return read()
    except Problem as problem:
        raise Problem(BAD_OPTION, problem.message, problem.hint) from None


def _must_be_among(name: str, choices: Sequence[str], what: str) -> None:
    if name not in choices:
        raise Problem(BAD_OPTION, f"there is no {what} '{name}'", choice_hint(name, choices))
