"""The deck file's tables of settings for one job: [print], [box], [release] and [draw]."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from printkit.base.units import Size

RulesFold = Literal["booklet", "leaflet"]
Marks = Literal["margin", "crosses", "lines", "none"]
ReleasePart = Literal["cards", "backs", "pieces", "rules", "box", "cover"]
ReleaseBacks = Literal["duplex", "fold", "separate"]


@dataclass(frozen=True, kw_only=True)
class PrintSettings:
    """The [print] table. None leaves a setting to the layout; a flag beats the table."""

    bleed: float | None = None
    gap: float | None = None
    margin: float | None = None
    marks: Marks | None = None
    back_marks: bool = False
    safe: float | None = None
    """How far inside the trim text must stay."""
    stamp: str = ""
    """A small version mark for every card."""
    art_bleed: float = 0.0
    """The bleed that full-card images, backs among them, have around their trim."""
    rules_size: Size | str | None = None
    """Of the rulebook's pages; "cards" for that of the cards, and None for a part of the paper."""
    rules_fold: RulesFold = "booklet"


@dataclass(frozen=True, kw_only=True)
class BoxSettings:
    """The [box] table."""

    stock: float | None = None
    """The thickness of one card."""
    sleeved: bool = False
    stack: float | None = None
    """The thickness of all the cards, as measured."""
    template: str = ""
    image: str = ""


@dataclass(frozen=True, kw_only=True)
class ReleaseSettings:
    """The [release] table."""

    parts: Sequence[ReleasePart] = get_args(ReleasePart)
    papers: Sequence[str] = ("a4", "letter")
    languages: Sequence[str] | None = None
    """The translations to add; None for all."""
    low_ink: bool = True
    backs: ReleaseBacks = "duplex"
    dpi: int = 300
    files: Sequence[str] = ()


@dataclass(frozen=True)
class DrawSettings:
    """The [draw] table. None stands for a number that the deck leaves unsaid."""

    cards: str = ""
    hand: int | None = None
    per_turn: int | None = None
    first_turn: int | None = None
    refill: bool = False
