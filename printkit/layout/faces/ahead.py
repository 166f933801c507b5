"""Has another core draw the later fronts of a large deck, while this one draws the earlier.

Only a front that needs nothing new comes back: no finding, and no font, icon or file that was not in use
before. Every other is drawn here in its turn, so the result is the same with one core or two.
"""

import io
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from printkit.base.aside import Aside, start_aside
from printkit.deck.model import Card
from printkit.scene.geometry import Rect
from printkit.scene.glyphs import Word
from printkit.scene.items import Drawing, Group, Item, Picture, Placed, Text

FEWEST_FRONTS = 200
_SAMPLE = 25
_SHARE_ASIDE = 0.46  # The other core also has to pack what it draws.

Front = tuple[Card, float]
"""A card, and its bleed."""


class Face(NamedTuple):
    drawing: Drawing
    parts: list[tuple[str, Rect]]
    identity: tuple[object, ...] = ()
    """Equal for equal faces."""


class DrawnAhead:
    def __init__(self, fronts: Iterable[Front]) -> None:
        self._fronts = list(dict.fromkeys(fronts))
        self._sample: list[Face] | None = [] if len(self._fronts) >= FEWEST_FRONTS else None
        self._aside: Aside | None = None
        self._later: dict[Front, Face | None] = {}
        self._shared: list[object] = []

    def take(self, front: Front) -> Face | None:
        if self._aside and front in self._later:
            packed, self._aside = self._aside.result(), None
            if packed:
                self._later = dict(zip(self._later, _Unpacker(packed, self._shared).load(), strict=False))
        return self._later.pop(front, None)

    def note(self, face: Face, draw_quietly: Callable[[Front], Face | None]) -> None:
        """Learn of a front drawn here. The first few show what the rest will need."""
        if self._sample is None:
            return
        self._sample.append(face)
        if len(self._sample) < _SAMPLE:
            return
        sample, self._sample = self._sample, None
        shared = {id(need): need for face in sample for need in _needs(face.drawing.items)}
        # With a picture of its own on most cards, hardly a front would come back.
        if len(shared) < _SAMPLE:
            self._shared = list(shared.values())
            self._later = dict.fromkeys(self._fronts[-int(len(self._fronts) * _SHARE_ASIDE) :])
            self._aside = start_aside(lambda: _packed(map(draw_quietly, self._later), self._shared))


def _needs(items: Iterable[Item]) -> Iterator[object]:
    for item in items:
        if type(item) is Text:
            yield item.words[0].font
        elif type(item) is Group:
            yield from _needs(item.items)
        elif type(item) is Placed:
            yield item.drawing
        elif type(item) is Picture:
            yield item.bitmap


def _packed(faces: Iterable[Face | None], shared: Sequence[object]) -> bytes:
    numbers = {id(thing): number for number, thing in enumerate(shared)}
    kept = [
        face if face and numbers.keys() >= set(map(id, _needs(face.drawing.items))) else None
        for face in faces
    ]

    class Packer(pickle.Pickler):
        def reducer_override(self, thing: Any) -> Any:
            if type(thing) is Word:
                looks = thing.right_to_left, thing.emboldened, thing.slanted
                return Word, (thing.font, thing.text, thing.glyphs, *looks)
            return (_shared_thing, (numbers[id(thing)],)) if id(thing) in numbers else NotImplemented

    file = io.BytesIO()
    Packer(file, pickle.HIGHEST_PROTOCOL).dump(kept)
    return file.getvalue()


def _shared_thing(number: int) -> object:
    """Only its name is used: the unpacker puts its own list in its place."""
    raise LookupError(number)


class _Unpacker(pickle.Unpickler):
    def __init__(self, packed: bytes, shared: Sequence[object]) -> None:
        super().__init__(io.BytesIO(packed))
        self._shared = shared

    def find_class(self, module: str, name: str) -> Any:
        return (
            self._shared.__getitem__ if name == _shared_thing.__name__ else super().find_class(module, name)
        )
