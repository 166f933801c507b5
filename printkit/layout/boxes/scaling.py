"""A card's `scale`, which lets one template serve every size of card."""

from typing import Any, NamedTuple

from printkit.layout.boxes.effects import Fade, Shadow, TextOutline

_LENGTHS = frozenset(
    "width min-width max-width height min-height max-height x y padding margin gap radius stroke-width dash "
    "float texture-size frame-width shadow text-shadow text-outline fade".split()
)
_LEGIBLE = 6.0


class Scale(NamedTuple):
    lengths: float = 1.0
    text: float = 1.0

    def applied(self, given: dict[str, Any]) -> dict[str, Any]:
        scaled = dict(given)
        for name, value in given.items():
            if name in _LENGTHS:
                scaled[name] = self._length(value)
            elif name in ("size", "min-size"):
                scaled[name] = max(value * self.text, min(value, _LEGIBLE))
        return scaled

    def _length(self, value: Any) -> Any:
        by = self.lengths
        if isinstance(value, Shadow):
            return value._replace(x=value.x * by, y=value.y * by, blur=value.blur * by)
        if isinstance(value, TextOutline):
            return value._replace(width=value.width * by)
        if isinstance(value, Fade):
            return value._replace(length=value.length and value.length * by)
        if type(value) is tuple:
            return tuple([side * by for side in value])
        return value * by if isinstance(value, float | int) else value  # A share of the parent stays.
