"""Turns flat SVG art into display-list items: shapes, strokes, gradients, clips and reused parts."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple, cast
from xml.etree.ElementTree import Element

from printkit.base.colors import Color
from printkit.base.units import Size
from printkit.layout.art.paths import FARTHEST, parse_path
from printkit.layout.art.svg import values
from printkit.layout.art.svg.values import NeedsPixels, Style, StyleSheet, by_id, length
from printkit.scene.geometry import IDENTITY, Outline, Rect, Transform, ellipse, polygon, rectangle
from printkit.scene.hits import on_curve
from printkit.scene.items import Group, Item, Shape, Stroke
from printkit.scene.paint import Gradient

_SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_DRAWN = (*_SHAPES, "svg", "g", "a", "use")
_BEYOND_TAGS = {"text": "text", "image": "a bitmap", "switch": "alternatives"}
_BEYOND_PROPERTIES = (
    *("filter", "mask", "marker", "marker-start", "marker-mid", "marker-end", "mix-blend-mode"),
    *("vector-effect", "transform-origin", "systemLanguage", "requiredExtensions"),
)
_INHERITED = re.compile(r"fill.*|stroke.*|color|visibility|paint-order|clip-rule")
_REFERENCE = re.compile(r"""url\(\s*['"]?#([^'")\s]+)['"]?\s*\)""")


class _Context(NamedTuple):
    style: Style
    space: Transform
    """From the element's coordinates to the drawing's."""
    port: Size
    """What percentages refer to."""

    def measure(self, style: Style, name: str, default: str = "0") -> float:
        typed = style.get(name, default)
        if "%" not in typed:
            return length(typed)
        across, down = name in ("width", "rx") or "x" in name, name == "height" or "y" in name
        whole = self.port.width if across else self.port.height if down else math.hypot(*self.port) / 2**0.5
        return length(typed, whole)


def vector_items(tree: Element, size: Size, scale: float, colors: Style) -> list[Item]:
    """The picture of this `size`, enlarged by `scale`. Raises NeedsPixels, or Problem for a bad value."""
    return _Converter(tree, size).items(tree, _Context(colors, Transform(scale, 0, 0, scale), size))


def element_bounds(element: Element, tree: Element) -> Rect:
    """The box around an element's shapes, before its own transform."""
    context = _Context({}, IDENTITY, Size(*(values.view_box(tree) or (0, 0, 1, 1))[2:]))

    def outlines(part: Element, space: Transform) -> Iterator[Outline]:
        if part.tag in _SHAPES:
            yield _outline(part.tag, part.attrib, context).transformed(space)
        elif part.tag in ("use", *_BEYOND_TAGS):
            raise NeedsPixels("a box of unknown size")
        for child in part if part.tag in ("g", "a") else ():
            yield from outlines(child, values.transform(child.get("transform", "")).then(space))

    contours = [contour for outline in outlines(element, IDENTITY) for contour in outline.contours]
    return _tight_bounds(Outline(contours)) if contours else Rect(0, 0, 0, 0)


class _Converter:
    def __init__(self, tree: Element, size: Size) -> None:
        self._tree, self._size = tree, size
        self._sheet, self._named = StyleSheet(tree), by_id(tree)

    def items(self, element: Element, outer: _Context, user: Style | None = None) -> list[Item]:
        if element.tag not in (*_DRAWN, *_BEYOND_TAGS) and (element.tag != "symbol" or user is None):
            return []
        own = self._sheet.of(element)
        if own.get("display") == "none":
            return []
        if element.tag in _BEYOND_TAGS:
            raise NeedsPixels(_BEYOND_TAGS[element.tag])
        for name in _BEYOND_PROPERTIES:
            if name in own and own[name] not in ("none", "normal"):
                raise NeedsPixels(f"a {name}")
        if element is self._tree and own.keys() & {"transform", "background", "background-color"}:
            raise NeedsPixels("a setting for the whole page")
        inherited = {name: value for name, value in own.items() if _INHERITED.fullmatch(name)}
        space = values.transform(own["transform"]).then(outer.space) if "transform" in own else outer.space
        if element.tag == "use":
            space = Transform(e=outer.measure(own, "x"), f=outer.measure(own, "y")).then(space)
        if not _scale_of(space):
            return []
        context = _Context({**outer.style, **inherited}, space, outer.port)
        if element.tag in _SHAPES:
            items = self._shape(_outline(element.tag, own, context), context)
        elif element.tag == "use":
            used = self._named.get(own.get("href", "")[1:])
            items = [] if used is None else self.items(used, context, own)
        elif element.tag in ("svg", "symbol"):
            sized = {name: value for name, value in (user or {}).items() if name in ("width", "height")}
            items = self._viewport(element, own | sized, context)
        else:
            items = [item for child in element for item in self.items(child, context)]
        clip, opacity = (
            self._clip(own.get("clip-path", "none"), context),
            values.share(own.get("opacity", "1")),
        )
        return [Group(items, clip=clip, opacity=opacity)] if items and (clip or opacity < 1) else items

    def _viewport(self, element: Element, own: Style, outer: _Context) -> list[Item]:
        if element is self._tree:
            port = Rect(0, 0, *self._size)
        else:
            corner = outer.measure(own, "x"), outer.measure(own, "y")
            port = Rect(*corner, outer.measure(own, "width", "100%"), outer.measure(own, "height", "100%"))
        if min(port[2:]) <= 0:
            return []
        inside = Size(*(values.view_box(element) or port)[2:])
        context = _Context(outer.style, values.viewport_transform(element, port).then(outer.space), inside)
        items = [item for child in element for item in self.items(child, context)]
        if element is self._tree or own.get("overflow") in ("visible", "auto"):
            return items
        return [Group(items, clip=rectangle(*port).transformed(outer.space))]

    def _target(self, reference: str, *tags: str) -> Element:
        match = _REFERENCE.match(reference)
        target = self._named.get(match[1]) if match else None
        if target is None or target.tag not in tags:
            raise NeedsPixels("a link to nothing" if target is None else f"a {target.tag}")
        return target

    def _clip(self, reference: str, context: _Context) -> Outline | None:
        if reference == "none":
            return None
        element = self._target(reference, "clipPath")
        parts = [child for child in element if child.tag in (*_DRAWN, *_BEYOND_TAGS)]
        if len(parts) != 1 or parts[0].tag not in _SHAPES:
            raise NeedsPixels("a clip of several shapes")
        whole, own = self._sheet.of(element), self._sheet.of(parts[0])
        both = whole | own
        outline = _outline(parts[0].tag, own, context)
        has_holes = both.get("clip-rule") == "evenodd" and len(outline.contours) > 1
        if has_holes or "clip-path" in both or whole.get("clipPathUnits") == "objectBoundingBox":
            raise NeedsPixels("a complex clip")
        space = values.transform(f"{whole.get('transform', '')} {own.get('transform', '')}")
        return outline.transformed(space.then(context.space))

    def _shape(self, outline: Outline, context: _Context) -> list[Item]:
        style = context.style
        if not outline.contours or style.get("visibility") in ("hidden", "collapse"):
            return []
        drawn = outline.transformed(context.space)
        fill, stroke = self._fill(outline, drawn, context), _stroke(drawn, context)
        order = style.get("paint-order", "").replace("markers", "").split()
        return stroke + fill if order[:1] == ["stroke"] else fill + stroke

    def _fill(self, outline: Outline, drawn: Outline, context: _Context) -> list[Item]:
        style = context.style
        paint, even_odd = style["fill"], style.get("fill-rule") == "evenodd"
        if paint == "none":
            return []
        if not paint.startswith("url("):
            return [Shape(drawn, values.color(paint, style, "fill-opacity"), even_odd=even_odd)]
        element = self._target(paint, "linearGradient", "radialGradient")
        own, stops = self._gradient(element, style)
        space = values.transform(own.get("gradientTransform", ""))
        if own.get("gradientUnits") != "userSpaceOnUse":
            box, context = _tight_bounds(outline), context._replace(port=Size(1, 1))
            space = space.then(Transform(box.width, 0, 0, box.height, box.x, box.y))
        space = space.then(context.space)
        if not stops or not _scale_of(space):
            return []
        radial = element.tag == "radialGradient"
        if radial:
            start = context.measure(own, "cx", "50%"), context.measure(own, "cy", "50%")
            end = start[0] + context.measure(own, "r", "50%"), start[1]
            focus = context.measure(own, "fx", str(start[0])), context.measure(own, "fy", str(start[1]))
            if math.dist(focus, start) > (end[0] - start[0]) / 100 or context.measure(own, "fr"):
                raise NeedsPixels("an off-centre gradient")
        else:
            start = context.measure(own, "x1"), context.measure(own, "y1")
            end = context.measure(own, "x2", "100%"), context.measure(own, "y2")
        if start == end:
            return [Shape(drawn, stops[-1][1], even_odd=even_odd)]
        inner = space.then(_distortion(space)[1])
        gradient = Gradient(inner.apply(*start), inner.apply(*end), stops, radial)
        return _under(space, Shape(drawn, gradient, even_odd=even_odd))

    def _gradient(self, element: Element, style: Style) -> tuple[Style, tuple[tuple[float, Color], ...]]:
        """A gradient's attributes and stops, with those of the gradients that it builds on."""
        chain = [element]
        while (base := self._named.get(chain[-1].get("href", "")[1:])) is not None and base not in chain:
            chain.append(base)
        own = {name: value for link in reversed(chain) for name, value in link.attrib.items()}
        if own.get("spreadMethod", "pad") != "pad":
            raise NeedsPixels("a repeating gradient")
        stops: list[tuple[float, Color]] = []
        for stop in next(filter(None, (link.findall("stop") for link in chain)), []):
            look = {"color": style["color"], **self._sheet.of(stop)}
            color = values.color(look.get("stop-color", "black"), look, "stop-opacity")
            color = color._replace(alpha=color.alpha * values.share(style.get("fill-opacity", "1")))
            stops.append((max(values.share(look.get("offset", "0")), stops[-1][0] if stops else 0), color))
        return own, tuple(stops)


def _stroke(drawn: Outline, context: _Context) -> list[Item]:
    style = context.style
    paint = style.get("stroke", "none")
    if paint == "none":
        return []
    if paint.startswith("url("):
        raise NeedsPixels("a stroke with a gradient")
    scale = _scale_of(context.space)
    dash = tuple(abs(part) * scale for part in values.numbers(style.get("stroke-dasharray", "")))
    if dash and (length(style.get("stroke-dashoffset", "0")) or "%" in style["stroke-dasharray"]):
        raise NeedsPixels("shifted dashes")
    cap, join = style.get("stroke-linecap"), style.get("stroke-linejoin")
    stroke = Stroke(
        values.color(paint, style, "stroke-opacity"),
        context.measure(style, "stroke-width", "1") * scale,
        dash,
        cast(Any, cap) if cap in ("round", "square") else "butt",
        cast(Any, join) if join in ("round", "bevel") else "miter",
        max(1, length(style.get("stroke-miterlimit", "4"))),
    )
    return _under(context.space, Shape(drawn, stroke=stroke))


def _outline(tag: str, own: Style, context: _Context) -> Outline:
    def measured(*names: str) -> list[float]:
        return [context.measure(own, name) for name in names]

    if tag == "path":
        return parse_path(own.get("d", ""))
    if tag in ("line", "polyline", "polygon"):
        flat = measured("x1", "y1", "x2", "y2") if tag == "line" else values.numbers(own.get("points", ""))
        points = list(zip(flat[::2], flat[1::2], strict=False))
        return polygon(points, tag == "polygon") if len(points) > 1 else Outline([])
    rx, ry = measured("r", "r") if tag == "circle" else measured("rx", "ry")
    rx, ry = rx if "rx" in own else rx or ry, ry if "ry" in own else ry or rx
    if tag != "rect":
        x, y = measured("cx", "cy")
        if min(rx, ry) <= 0:
            return Outline([])
        # Dashes start where SVG starts an ellipse: at its right, a quarter turn from the top.
        return ellipse(-1, -1, 2, 2).transformed(Transform(0, ry, -rx, 0, x, y))
    x, y, width, height = measured("x", "y", "width", "height")
    if min(width, height) <= 0:
        return Outline([])
    if min(rx, ry) <= 0:
        return rectangle(x, y, width, height)
    rx, ry = min(rx, width / 2), min(ry, height / 2)
    return rectangle(0, 0, width / rx, height / ry, 1).transformed(Transform(rx, 0, 0, ry, x, y))


def _tight_bounds(outline: Outline) -> Rect:
    """The box around the path itself, which control points may overshoot."""
    points = []
    for start, segments, _ in outline.contours:
        points.append(start)
        for segment in segments:
            xs, ys = (points[-1][0], *segment[::2]), (points[-1][1], *segment[1::2])
            for t in (step / 16 for step in range(1, 16)) if len(segment) == 6 else ():
                points.append((on_curve(xs, t), on_curve(ys, t)))
            points.append((xs[-1], ys[-1]))
    return Rect.around(points)


@lru_cache(maxsize=256)
def _scale_of(space: Transform) -> float:
    if not all(abs(part) < FARTHEST for part in space):
        raise NeedsPixels("an extreme scale")
    return space.scale if space.scale > 1e-12 else 0.0


@lru_cache(maxsize=256)
def _distortion(space: Transform) -> tuple[Transform, Transform]:
    """The part of `space` that would bend a circle, and its inverse.

    All else is worked into the coordinates, which the PDF then holds at a known precision.
    """
    a, b, c, d = (part / _scale_of(space) for part in space[:4])
    if abs(a * a + b * b - 1) + abs(c * c + d * d - 1) < 1e-6:
        return IDENTITY, IDENTITY
    sign = a * d - b * c
    return Transform(a, b, c, d), Transform(d / sign, -b / sign, -c / sign, a / sign)


def _under(space: Transform, shape: Shape) -> list[Item]:
    """The shape where it lies, with its stroke or gradient distorted as `space` would."""
    distortion, undo = _distortion(space)
    if distortion == IDENTITY:
        return [shape]
    return [Group([shape._replace(outline=shape.outline.transformed(undo))], distortion)]
