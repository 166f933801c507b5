"""Sums up many games."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from math import hypot, sqrt
from statistics import NormalDist
from typing import Any

from printkit.analysis.playtest.engine import Outcome

_Z_95 = 1.959964
_FEWEST_TO_COMPARE = 20
_FEWEST_EXPECTED = 5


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
class Effect:
    """How the win rate differs with a card, or with any of a group of cards that play alike."""

    name: str
    games: int
    swing: float
    interval: tuple[float, float]
    """Widened for the number of effects (Bonferroni), so that all hold together 95 times in 100."""
    stands_out: bool
    """Whether the interval leaves out 0, with enough wins and losses to trust it."""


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
    effects: tuple[Effect, ...]
    """One for each comparison that had enough games, the surest first."""

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def wilson_interval(wins: int, games: int, z: float = _Z_95) -> tuple[float, float]:
    """Unlike the usual two standard errors, this stays sound at 0% and 100%."""
    square = z * z
    centre = (wins + square / 2) / (games + square)
    half = z * sqrt(wins * (games - wins) / games + square / 4) / (games + square)
    return (centre - half if wins else 0.0), (centre + half if wins < games else 1.0)


def difference_interval(
    wins: int, games: int, other_wins: int, other_games: int, z: float
) -> tuple[float, float]:
    """Newcombe's interval for one win rate less another, made from their Wilson intervals."""
    rate, other = wins / games, other_wins / other_games
    (low, high), (other_low, other_high) = (
        wilson_interval(wins, games, z),
        wilson_interval(other_wins, other_games, z),
    )
    swing = rate - other
    return swing - hypot(rate - low, other_high - other), swing + hypot(high - rate, other - other_low)


class Tally:
    """Counts outcomes as they come, so that memory does not grow with the games."""

    def __init__(self, alike: Mapping[str, str] | None = None) -> None:
        self._alike = alike or {}
        self._group_games: Counter[str] = Counter()
        self._group_wins: Counter[str] = Counter()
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
        groups = {self._alike.get(name, name) for name in outcome.cards}
        self._group_games.update(groups)
        if outcome.won:
            self._group_wins.update(groups)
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
            effects=self._effects(),
        )

    def _effects(self) -> tuple[Effect, ...]:
        compared = {
            name: games
            for name, games in sorted(self._group_games.items())
            if min(games, self._games - games) >= _FEWEST_TO_COMPARE
        }
        effects = []
        z = NormalDist().inv_cdf(1 - 0.025 / max(1, len(compared)))
        for name, games in compared.items():
            wins = self._group_wins[name]
            other_wins, other_games = self._wins - wins, self._games - games
            swing = wins / games - other_wins / other_games
            low, high = difference_interval(wins, games, other_wins, other_games, z)
            # Where nearly every game ends the same way, one odd game can move the interval off 0.
            rarer = min(self._wins, self._games - self._wins) * min(games, other_games) / self._games
            sure = (low > 0 or high < 0) and rarer >= _FEWEST_EXPECTED
            effects.append(Effect(name, games, swing, (low, high), sure))
        return tuple(sorted(effects, key=lambda effect: min(-effect.interval[0], effect.interval[1])))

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
