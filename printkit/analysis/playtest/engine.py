"""What a rule engine gives the playtest frame."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from random import Random
from types import MappingProxyType
from typing import ClassVar, NamedTuple

from printkit.base.findings import Findings, Where
from printkit.deck.model import Deck

Tell = Callable[[str], None]
"""Takes one line of a game's story."""


class Outcome(NamedTuple):
    """How one game went. Cards go by their names."""

    won: bool
    turns: int
    score: int
    cards: Collection[str] = ()
    """The cards that had the engine's `card_role`. Games with a card are compared with games without it."""
    chosen: Collection[str] = ()
    """A card for each time that the player picked it over another."""
    declined: Collection[str] = ()
    """A card for each time that the player could have picked it, and picked another."""
    milestones: Collection[str] = ()
    """What happened on the way, such as 'cleared zone 1'. Each is reported as a share of all games."""


class Engine(ABC):
    """The rules of one game, set up from a deck for one variant."""

    variants: ClassVar[Mapping[str, str]]
    """Each variant's name and a few words on it. The first is the default."""
    strategies: ClassVar[tuple[str, ...]] = ("random", "sensible")
    turn_unit: ClassVar[str] = "turns"
    """What `Outcome.turns` counts."""
    win_label: ClassVar[str] = "Wins"
    """The heading over the share of `Outcome.won`. A game for several players says whose wins they are."""
    score_label: ClassVar[str] = "Score"
    """The heading over `Outcome.score`, for a game that counts something else there."""
    card_role: ClassVar[str]
    """Ends the phrase 'games with the card ...', such as 'in the opening hand'."""

    alike: Mapping[str, str] = MappingProxyType({})
    """For cards that play exactly alike, each name and what its group is called. A group is judged as one."""

    @abstractmethod
    def __init__(self, deck: Deck, variant: str, findings: Findings) -> None:
        """Read the deck. What cannot be played is an error in `findings`, and then `play` is never called."""

    @abstractmethod
    def play(self, strategy: str, rng: Random, tell: Tell | None = None) -> Outcome:
        """Play one game, with all its luck from `rng`. Telling it must not change it."""


def whole_number(
    value: object, name: str, findings: Findings, where: Where, least: int, most: int, card: str | None = None
) -> int:
    """`value`, if it is a whole number in range; else an error, and `least` to carry on with."""
    if isinstance(value, int) and not isinstance(value, bool) and least <= value <= most:
        return value
    message = f"the playtest needs '{name}' to be a whole number from {least} to {most}"
    message += ", and it is not set" if value is None else f", not '{value}'"
    findings.error("playtest-value", message, where, None, card)
    return least


def deck_number(deck: Deck, name: str, findings: Findings, least: int = 0, most: int = 999) -> int:
    """A whole number from the deck's [values]."""
    where = deck.origin / "values" / name
    return whole_number(deck.values.get(name), f"values.{name}", findings, where, least, most)
