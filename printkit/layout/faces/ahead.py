"""Has a second core draw the later fronts of a large deck, while this one draws the earlier.

The worker finishes each front, and sends back only the result. It sends none for a front that gave a finding
or needed a file: that one is drawn here in its turn, so the findings are the same with one core or two.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from printkit.base.findings import Findings
from printkit.base.worker import GiveUp, Worker
from printkit.deck.model import Card
from printkit.layout.faces.renderer import FaceRenderer, FaceSettings

FEWEST_FRONTS = 100
FEWEST_TO_SPAWN = 1000
_BATCH = 16
_MOST_WASTED_BATCHES = 2
Result = TypeVar("Result")
Front = tuple[Card, float]
"""A card, and its bleed."""
Finish = Callable[[Card, float], Result | None]
"""Draws a front with its bleed, and does with it whatever the command needs."""


@dataclass
class _Batches(Generic[Result]):
    settings: FaceSettings
    fronts: Sequence[Front]
    make_finish: Callable[[FaceRenderer], Finish[Result]]
    wasted: int = 0

    @cached_property
    def _tools(self) -> tuple[FaceRenderer, Finish[Result]]:
        renderer = self.settings.renderer(Findings())
        return renderer, self.make_finish(renderer)

    def __call__(self, number: int) -> list[Result | None]:
        if self.wasted >= _MOST_WASTED_BATCHES:
            raise GiveUp  # as in a deck where each card has a picture of its own
        renderer, finish = self._tools
        results = []
        for card, bleed in self.fronts[number * _BATCH : (number + 1) * _BATCH]:
            before = renderer.side_effects
            result = finish(card, bleed)
            results.append(result if renderer.side_effects == before else None)
        self.wasted = 0 if any(results) else self.wasted + 1
        return results


class FrontsAhead(Generic[Result]):
    """`make_finish` is called in the worker, with its own renderer, and must be something that pickles."""

    def __init__(
        self,
        renderer: FaceRenderer,
        fronts: Sequence[Front],
        make_finish: Callable[[FaceRenderer], Finish[Result]],
    ) -> None:
        batches = -(-len(fronts) // _BATCH) if len(fronts) >= FEWEST_FRONTS else 0
        task = _Batches(renderer.settings, fronts, make_finish)
        self._worker = Worker(task, batches, is_worth_spawning=len(fronts) >= FEWEST_TO_SPAWN)
        self._number = -1
        self._batch: list[Result | None] | None = None

    def take(self, index: int) -> Result | None:
        """The worker's result for the front at this index, if it has one. Ask in rising order."""
        number, place = divmod(index, _BATCH)
        if number != self._number or self._batch is None:
            self._number, self._batch = number, self._worker.take(number)
        return self._batch[place] if self._batch else None

    def stop(self) -> None:
        self._worker.stop()
