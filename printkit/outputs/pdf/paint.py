"""The operators for outlines, colours and gradients."""

import math
from functools import lru_cache
from itertools import pairwise

from printkit.base.colors import Color
from printkit.outputs.pdf.resources import Form, PaintResource, Resource, Stream, paint_resource
from printkit.outputs.pdf.syntax import EVERYWHERE
from printkit.scene.geometry import Outline
from printkit.scene.items import Shape, Stroke
from printkit.scene.paint import Gradient, strongest

Operators = tuple[str, tuple[Resource, ...]]
"""Code, and the resources that it names."""
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}
_SEGMENTS = {2: "%.3f %.3f l", 6: "%.3f %.3f %.3f %.3f %.3f %.3f c"}


def rgb(color: Color) -> str:
    return f"{color.red:.4f} {color.green:.4f} {color.blue:.4f}"


@lru_cache(maxsize=2048)
def path(outline: Outline) -> str:
    parts = []
    for (x, y), segments, closed in outline.contours:
        parts.append(f"{x:.3f} {y:.3f} m")
        parts += [_SEGMENTS[len(segment)] % segment for segment in segments]
        if closed:
            parts.append("h")
    return " ".join(parts).replace(".000 ", " ") or "0 0 m"


@lru_cache(maxsize=256)
def opacity(alpha: float) -> PaintResource:
    return paint_resource("ExtGState", f"<</ca {alpha:.4f}/CA {alpha:.4f}>>")


def fill(color: Color) -> Operators:
    return _faded(f"{rgb(color)} rg", color.alpha)


@lru_cache(maxsize=2048)
def shape(item: Shape) -> Operators:
    outline, paint, stroke, even_odd = item
    rule = "*" if even_odd else ""
    code, settings = _NOTHING
    if isinstance(paint, Gradient):
        code, settings = gradient(paint)
        code = f"q {path(outline)} W{rule} n {code} Q\n"
    elif paint is not None and paint.alpha > 0:
        code, settings = fill(paint)
        code = f"q {code} {path(outline)} f{rule} Q\n"
    if stroke is not None and stroke.width > 0 and strongest(stroke.color).alpha > 0:
        line, more = _line(outline, stroke)
        code, settings = f"{code}q {line} Q\n", settings + more
    return code, settings


def gradient(paint: Gradient) -> Operators:
    """Paints all that the clip lets through."""
    colors = _shading(paint, "RGB", [(at, rgb(color)) for at, color in paint.stops])
    code, settings = _alpha_of(paint)
    return f"{code} {colors.name} sh", (*settings, colors)


def _alpha_of(paint: Gradient) -> Operators:
    """PDF gradients have no alpha, so a second, grey one masks the first."""
    if all(color.alpha == 1 for _, color in paint.stops):
        return _NOTHING
    greys = _shading(paint, "Gray", [(at, f"{color.alpha:.4f}") for at, color in paint.stops])
    stream = Stream([f"{greys.name} sh"], {greys.name: greys})
    mask = soft_mask(stream.as_form(f"/BBox{EVERYWHERE}/Group<</S/Transparency/CS/DeviceGray>>"))
    return f"{mask.name} gs", (mask,)


def soft_mask(form: Form) -> PaintResource:
    return paint_resource("ExtGState", "<</SMask<</S/Luminosity/G %s>> >>", form)


_NOTHING: Operators = "", ()


def _faded(code: str, alpha: float) -> Operators:
    return (code, ()) if alpha >= 1 else (f"{code} {opacity(alpha).name} gs", (opacity(alpha),))


def _line(outline: Outline, stroke: Stroke) -> Operators:
    pen = f"{stroke.width:.4f} w {_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j {stroke.miter_limit:.2f} M"
    if sum(stroke.dash) > 0.001:
        pen += f" [{' '.join(f'{length:.4f}' for length in stroke.dash)}] 0 d"
    if isinstance(stroke.color, Color):
        code, settings = _faded(f"{rgb(stroke.color)} RG {pen}", stroke.color.alpha)
        return f"{code} {path(outline)} S", settings
    # A pattern is fixed to the form that it is used in, so the line gets a form of its own.
    paint = stroke.color
    colors = _shading(paint, "RGB", [(at, rgb(color)) for at, color in paint.stops])
    pattern = paint_resource("Pattern", f"<</PatternType 2/Shading{colors.body}>>")
    stream = Stream([f"/Pattern CS {pattern.name} SCN {pen} {path(outline)} S"], {pattern.name: pattern})
    form, (code, settings) = stream.as_form(f"/BBox{EVERYWHERE}"), _alpha_of(paint)
    return f"{code} {form.name} Do", (*settings, form)


def _shading(paint: Gradient, space: str, stops: list[tuple[float, str]]) -> PaintResource:
    stops = [(0.0, stops[0][1]), *stops, (1.0, stops[-1][1])]
    steps = [(end, first, second) for (start, first), (end, second) in pairwise(stops) if end > start]
    blends = "".join(f"<</FunctionType 2/Domain[0 1]/N 1/C0[{a}]/C1[{b}]>>" for _, a, b in steps)
    bounds = " ".join(f"{end:.5f}" for end, _, _ in steps[:-1])
    (x, y), (end_x, end_y) = paint.start, paint.end
    if paint.radial:
        kind = f"3/Coords[{x:.3f} {y:.3f} 0 {x:.3f} {y:.3f} {math.dist(paint.start, paint.end):.3f}]"
    else:
        kind = f"2/Coords[{x:.3f} {y:.3f} {end_x:.3f} {end_y:.3f}]"
    return paint_resource(
        "Shading",
        f"<</ShadingType {kind}/ColorSpace/Device{space}/Extend[true true]/Function<</FunctionType 3"
        f"/Domain[0 1]/Functions[{blends}]/Bounds[{bounds}]/Encode[{'0 1 ' * len(steps)}]>> >>",
    )
