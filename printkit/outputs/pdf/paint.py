"""The operators for outlines, colours and gradients."""

import math
from itertools import pairwise

from printkit.base.colors import Color
from printkit.outputs.pdf.objects import Objects
from printkit.scene.geometry import Outline, Transform
from printkit.scene.items import Gradient, Shape, Stroke

EVERYWHERE = "[-15000 -15000 15000 15000]"
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}
_SEGMENTS = {2: "%.3f %.3f l", 6: "%.3f %.3f %.3f %.3f %.3f %.3f c"}


def matrix(transform: Transform) -> str:
    return "{:.6f} {:.6f} {:.6f} {:.6f} {:.3f} {:.3f} cm".format(*transform).replace(".000000", "")


def rgb(color: Color) -> str:
    return f"{color.red:.4f} {color.green:.4f} {color.blue:.4f}"


class Paint:
    """Writes each distinct outline, colour and shape once, and names the resources that they need."""

    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._paths: dict[Outline, str] = {}
        self._shapes: dict[Shape, str] = {}
        self._fills: dict[Color, str] = {}
        self._states: dict[str, str] = {}
        self._shadings: dict[str, str] = {}

    def resources(self) -> tuple[str, str]:
        """The ExtGState and the Shading dictionary."""
        states, shadings = (
            "".join(f"{name}{body}" for body, name in named.items())
            for named in (self._states, self._shadings)
        )
        return f"<<{states}>>", f"<<{shadings}>>"

    def path(self, outline: Outline) -> str:
        code = self._paths.get(outline)
        if code is None:
            parts = []
            for (x, y), segments, closed in outline.contours:
                parts.append(f"{x:.3f} {y:.3f} m")
                parts += [_SEGMENTS[len(segment)] % segment for segment in segments]
                if closed:
                    parts.append("h")
            code = self._paths[outline] = " ".join(parts).replace(".000 ", " ") or "0 0 m"
        return code

    def fill(self, color: Color) -> str:
        code = self._fills.get(color)
        if code is None:
            fade = f" {self.opacity(color.alpha)}" if color.alpha < 1 else ""
            code = self._fills[color] = f"{rgb(color)} rg{fade}"
        return code

    def opacity(self, alpha: float) -> str:
        return self._state(f"<</ca {alpha:.4f}/CA {alpha:.4f}>>")

    def shape(self, shape: Shape) -> str:
        code = self._shapes.get(shape)
        if code is None:
            outline, fill, stroke, even_odd = shape
            path, rule = self.path(outline), "*" if even_odd else ""
            code = ""
            if isinstance(fill, Gradient):
                code = f"q {path} W{rule} n {self._gradient(fill)} Q\n"
            elif fill is not None and fill.alpha > 0:
                code = f"q {self.fill(fill)} {path} f{rule} Q\n"
            if stroke is not None and stroke.width > 0 and stroke.color.alpha > 0:
                code += f"q {self._stroke(stroke)} {path} S Q\n"
            self._shapes[shape] = code
        return code

    def _state(self, body: str) -> str:
        return self._states.setdefault(body, f"/G{len(self._states)}") + " gs"

    def _stroke(self, stroke: Stroke) -> str:
        code = f"{rgb(stroke.color)} RG {stroke.width:.4f} w {_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j"
        code += f" {stroke.miter_limit:.2f} M"
        if sum(stroke.dash) > 0.001:
            code += f" [{' '.join(f'{length:.4f}' for length in stroke.dash)}] 0 d"
        return f"{code} {self.opacity(stroke.color.alpha)}" if stroke.color.alpha < 1 else code

    def _gradient(self, gradient: Gradient) -> str:
        colors = _shading(gradient, "RGB", [(at, rgb(color)) for at, color in gradient.stops])
        code = self._shadings.setdefault(colors, f"/S{len(self._shadings)}") + " sh"
        if all(color.alpha == 1 for _, color in gradient.stops):
            return code
        # PDF gradients have no alpha, so a second, grey one masks the first.
        greys = _shading(gradient, "Gray", [(at, f"{color.alpha:.4f}") for at, color in gradient.stops])
        mask = self._objects.add_stream(
            f"/Type/XObject/Subtype/Form/BBox{EVERYWHERE}/Group<</S/Transparency/CS/DeviceGray>>"
            f"/Resources<</Shading<</S{greys}>> >>",
            b"/S sh",
        )
        return f"{self._state(f'<</SMask<</S/Luminosity/G {mask}>> >>')} {code}"


def _shading(gradient: Gradient, space: str, stops: list[tuple[float, str]]) -> str:
    stops = [(0.0, stops[0][1]), *stops, (1.0, stops[-1][1])]
    steps = [(end, first, second) for (start, first), (end, second) in pairwise(stops) if end > start]
    blends = "".join(f"<</FunctionType 2/Domain[0 1]/N 1/C0[{a}]/C1[{b}]>>" for _, a, b in steps)
    bounds = " ".join(f"{end:.5f}" for end, _, _ in steps[:-1])
    (x, y), (end_x, end_y) = gradient.start, gradient.end
    if gradient.radial:
        kind = f"3/Coords[{x:.3f} {y:.3f} 0 {x:.3f} {y:.3f} {math.dist(gradient.start, gradient.end):.3f}]"
    else:
        kind = f"2/Coords[{x:.3f} {y:.3f} {end_x:.3f} {end_y:.3f}]"
    return (
        f"<</ShadingType {kind}/ColorSpace/Device{space}/Extend[true true]/Function<</FunctionType 3"
        f"/Domain[0 1]/Functions[{blends}]/Bounds[{bounds}]/Encode[{'0 1 ' * len(steps)}]>> >>"
    )
