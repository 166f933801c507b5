"""The card's cut shape, as a template sees it in the variable `cut`."""

from functools import lru_cache

from printkit.base.findings import Problem
from printkit.base.units import MM
from printkit.layout.templates.record import Record
from printkit.scene.cut_shape import CutShape


class CutRecord(Record):
    """Cards that are cut alike share one, so it compares by identity."""

    __slots__ = ("_shape",)
    __hash__ = object.__hash__

    def __init__(self, shape: CutShape, safe: float) -> None:
        area = shape.text_area(safe)
        sides = {
            "top": area.y,
            "right": shape.size.width - area.right,
            "bottom": shape.size.height - area.bottom,
            "left": area.x,
        }
        lengths = {
            name: round(n / MM, 3) for name, n in (sides | {"safe": safe, "radius": shape.radius}).items()
        }
        padding = " ".join(f"{lengths[side]:g}" for side in sides)
        super().__init__("cut", {"shape": shape.kind, "padding": padding, **lengths})
        self._shape = shape

    def __eq__(self, other: object) -> bool:
        return self is other


cut_record = lru_cache(maxsize=256)(CutRecord)


def outline(cut: object, inset: float = 0) -> str:
    """The filter that gives the cut line, `inset` millimetres in, as path data in millimetres."""
    if not isinstance(cut, CutRecord):
        raise Problem("template-error", "the filter 'outline' is only for `cut`", "Write cut | outline(2).")
    reach = min(cut._shape.size) / 2
    words = []
    for start, segments, _ in cut._shape.inset(max(-reach, min(float(inset) * MM, reach))).contours:
        steps = [("M", start), *(("L" if len(part) == 2 else "C", part) for part in segments)]
        words += [letter + " ".join(f"{n / MM:.3f}" for n in numbers) for letter, numbers in steps] + ["Z"]
    return "".join(words) or "M0 0"
