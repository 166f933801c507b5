"""Plays a deck many times with the rule engine that it names."""

import importlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from printkit.analysis.playtest.engine import Engine
from printkit.analysis.playtest.statistics import StrategyResult, Tally
from printkit.base.findings import Finding, Findings, Problem, Progress
from printkit.base.names import choice_hint, did_you_mean, listed
from printkit.base.positions import Position
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import load_deck
from printkit.deck.model import Deck

# The name under [playtest], and the engine's module and class.
ENGINES = {
    "4-walls": ("printkit.analysis.playtest.walls.engine", "WallsEngine"),
    "falling-tower": ("printkit.analysis.playtest.tower.engine", "TowerEngine"),
    "solitaire": ("printkit.analysis.playtest.solitaire.engine", "SolitaireEngine"),
}
DEFAULT_GAMES = 1000
DEFAULT_STRATEGIES = ("random", "sensible")


@dataclass(frozen=True)
class Playtest:
    """The results of a simulation."""

    deck: str
    variant: str
    about: str
    """A few words on the variant."""
    seed: int
    turn_unit: str
    card_role: str
    results: tuple[StrategyResult, ...]
    story: tuple[str, ...]
    """The last strategy's first game, move by move."""
    findings: tuple[Finding, ...]
    win_label: str = Engine.win_label
    score_label: str = Engine.score_label


def playtest_deck(
    deck: Deck | str | Path,
    *,
    variant: str | None = None,
    games: int = DEFAULT_GAMES,
    seed: int = 0,
    strategies: Sequence[str] = DEFAULT_STRATEGIES,
    options: ReadOptions | None = None,
    progress: Progress | None = None,
) -> Playtest:
    """Simulate `games` games for each strategy. The same deck and seed give the same results."""
    if games < 1 or not strategies:
        raise Problem("bad-value", "a playtest needs at least one game and one strategy")
    deck = load_deck(deck, options)
    kind = engine_for(deck)
    variant = next(iter(kind.variants)) if variant is None else variant
    _must_be_among(kind.variants, variant, "variant", deck)
    strategies = list(dict.fromkeys(strategies))
    for strategy in strategies:
        _must_be_among(kind.strategies, strategy, "strategy", deck)
    findings = Findings(deck.findings)
    engine = kind(deck, variant, findings)
    findings.raise_errors()

    results = []
    for strategy in strategies:
        tally = Tally(engine.alike)
        for game in range(games):
            tally.add(engine.play(strategy, _luck(seed, game)))
            if progress and (game + 1) % 100 == 0:
                progress(f"Playing ({strategy})", game + 1, games)
        results.append(tally.result(strategy))
    story: list[str] = []
    engine.play(strategies[-1], _luck(seed, 0), story.append)
    return Playtest(
        deck=deck.name,
        variant=variant,
        about=kind.variants[variant],
        seed=seed,
        turn_unit=kind.turn_unit,
        card_role=kind.card_role,
        results=tuple(results),
        story=tuple(story),
        findings=tuple(findings),
        win_label=kind.win_label,
        score_label=kind.score_label,
    )


def engine_for(deck: Deck) -> type[Engine]:
    choices = f"The engines are {listed(list(ENGINES))}."
    if not deck.engine:
        hint = f'Name one, as engine = "..." under [playtest]. {choices} `printkit odds` works for any deck.'
        raise Problem("no-engine", f"'{deck.name}' names no rule engine", hint, Position(deck.path))
    if deck.engine not in ENGINES:
        hint = did_you_mean(deck.engine, ENGINES) or choices
        where = deck.origin / "playtest" / "engine"
        raise Problem("no-engine", f"there is no rule engine '{deck.engine}'", hint, where)
    module, name = ENGINES[deck.engine]
    kind: type[Engine] = getattr(importlib.import_module(module), name)
    return kind


def _luck(seed: int, game: int) -> Random:
    """A generator for each game, so that every strategy starts from the same shuffles."""
    return Random(f"{seed}/{game}")


def _must_be_among(choices: Collection[str], name: str, what: str, deck: Deck) -> None:
    if name not in choices:
        raise Problem(f"unknown-{what}", f"'{deck.name}' has no {what} '{name}'", choice_hint(name, choices))
