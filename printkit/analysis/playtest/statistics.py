"""Sums up many games."""

from collections import Counter
from dataclasses import asdict, dataclass
from math import sqrt
from typing import Any

from printkit.analysis.playtest.engine import Outcome

_Z_95 = 1.959964
_FEWEST_TO_COMPARE = 20


@dataclass(frozen=True)
class Spread:
    """How a number varied from game to game."""

    mean: float
    least: int
    median: int
    most: int
    counts: dict[int, int]
    """Games for each value, from the least to the most."""


@dataclass(frozen=True)
class CardFigures:
    """One card's part in the games."""

    name: str
    games: int
    """The games in which it had the engine's role for cards."""
    swing: float | None
    """The win rate of those games less that of the others; None where either are too few."""
    margin: float | None
    """Half the width of the swing's 95% interval."""
    chosen: float | None
    """The share of its chances at which the player picked it; None if it never was a choice."""


@dataclass(frozen=True)
class StrategyResult:
    """All the games of one strategy. Rates run from 0 to 1."""

    strategy: str
    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    """The win rate's 95% Wilson interval."""
    turns: Spread
    score: Spread
    milestones: dict[str, float]
    cards: tuple[CardFigures, ...]
    """Those that most surely decide a game come first."""

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Unlike the usual two standard errors, this stays sound at 0% and 100%."""
    square = _Z_95 * _Z_95
    centre = (wins + square / 2) / (games + square)
    half = _Z_95 * sqrt(wins * (games - wins) / games + square / 4) / (games + square)
    return (centre - half if wins else 0.0), (centre + half if wins < games else 1.0)


class Tally:
    """Counts outcomes as they come, so that memory does not grow with the games."""

    def __init__(self) -> None:
        self._games = self._wins = 0
        self._turns: Counter[int] = Counter()
        self._scores: Counter[int] = Counter()
        self._in_wins: Counter[str] = Counter()
        self._in_losses: Counter[str] = Counter()
        self._chosen: Counter[str] = Counter()
        self._declined: Counter[str] = Counter()
        self._milestones: Counter[str] = Counter()

    def add(self, outcome: Outcome) -> None:
        self._games += 1
        self._wins += outcome.won
        self._turns[outcome.turns] += 1
        self._scores[outcome.score] += 1
        (self._in_wins if outcome.won else self._in_losses).update(set(outcome.cards))
        self._chosen.update(outcome.chosen)
        self._declined.update(outcome.declined)
        self._milestones.update(set(outcome.milestones))

    def result(self, strategy: str) -> StrategyResult:
        names = sorted({*self._in_wins, *self._in_losses, *self._chosen, *self._declined})
        return StrategyResult(
            strategy=strategy,
            games=self._games,
            wins=self._wins,
            win_rate=self._wins / self._games,
            interval=wilson_interval(self._wins, self._games),
            turns=_spread(self._turns),
            score=_spread(self._scores),
            milestones={name: count / self._games for name, count in sorted(self._milestones.items())},
            cards=tuple(sorted(map(self._figures, names), key=_sure_swing, reverse=True)),
        )

    def _figures(self, name: str) -> CardFigures:
        wins, games = self._in_wins[name], self._in_wins[name] + self._in_losses[name]
        other_wins, other_games = self._wins - wins, self._games - games
        chances = self._chosen[name] + self._declined[name]
        chosen = self._chosen[name] / chances if chances else None
        if min(games, other_games) < _FEWEST_TO_COMPARE:
            return CardFigures(name, games, None, None, chosen)
        margin = _Z_95 * sqrt(_variance(wins, games) + _variance(other_wins, other_games))
        return CardFigures(name, games, wins / games - other_wins / other_games, margin, chosen)


def _variance(wins: int, games: int) -> float:
    """Of a win rate, with one win and one loss added (Agresti and Caffo), so that it is never 0."""
    rate = (wins + 1) / (games + 2)
    return rate * (1 - rate) / (games + 2)


def _sure_swing(card: CardFigures) -> float:
    return -2.0 if card.swing is None or card.margin is None else abs(card.swing) - card.margin


def _spread(counts: Counter[int]) -> Spread:
    ordered = dict(sorted(counts.items()))
    games = counts.total()
    seen = 0
    median = next(value for value, count in ordered.items() if (seen := seen + count) * 2 >= games)
    mean = sum(value * count for value, count in ordered.items()) / games
    return Spread(mean, min(ordered), median, max(ordered), ordered)
