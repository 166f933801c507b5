"""Cut lines as DXF and SVG files. Both are in millimetres, on a page of the sheet's size."""

import math
from collections.abc import Iterable, Iterator

from printkit.base.units import MM, Size
from printkit.scene import polygons
from printkit.scene.geometry import Contour, Outline, Point, translation

_QUARTER_CIRCLE = math.tan(math.pi / 8)


def svg_file(outlines: Iterable[Outline], page: Size) -> bytes:
    width, height = (f"{side / MM:.3f}" for side in page)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" version="1.1" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">',
    ]
    for outline in outlines:
        data = "".join(map(_path_data, outline.transformed(translation(0, 0, 1 / MM)).contours))
        lines.append(f'<path d="{data}" fill="none" stroke="#f00" stroke-width="0.1"/>')
    return "\n".join([*lines, "</svg>\n"]).encode()


def dxf_file(outlines: Iterable[Outline], page: Size) -> bytes:
    """Release 12, with a closed polyline for each edge: a machine lifts its blade between separate lines."""
    pairs: list[tuple[int, object]] = [(0, "SECTION"), (2, "HEADER"), (9, "$ACADVER"), (1, "AC1009")]
    pairs += [(9, "$INSUNITS"), (70, 4), (0, "ENDSEC"), (0, "SECTION"), (2, "ENTITIES")]
    for contour in (contour for outline in outlines for contour in outline.contours):
        pairs += [(0, "POLYLINE"), (8, 0), (66, 1), (10, 0.0), (20, 0.0), (30, 0.0), (70, 1)]
        for (x, y), bulge in _vertices(contour):
            pairs += [(0, "VERTEX"), (8, 0), (10, f"{x / MM:.4f}"), (20, f"{(page.height - y) / MM:.4f}")]
            pairs += [(42, f"{bulge:.6f}")] if bulge else []
        pairs += [(0, "SEQEND"), (8, 0)]
    pairs += [(0, "ENDSEC"), (0, "EOF")]
    return "".join(f"{code:>3}\r\n{value}\r\n" for code, value in pairs).encode()


def _path_data(contour: Contour) -> str:
    steps = [("M", contour.start), *(("L" if len(part) == 2 else "C", part) for part in contour.segments)]
    return "".join(letter + " ".join(f"{n:.3f}" for n in numbers) for letter, numbers in steps) + "Z"


def _vertices(contour: Contour) -> Iterator[tuple[Point, float]]:
    """Each corner, with the bulge of the edge that leaves it. A cut shape's curves are quarter ellipses."""
    at = contour.start
    for segment in contour.segments:
        end = segment[-2], segment[-1]
        across, down = end[0] - at[0], end[1] - at[1]
        if len(segment) == 2:
            yield from [(at, 0.0)] if math.dist(at, end) > 1e-6 else []
        elif math.isclose(abs(across), abs(down), abs_tol=1e-6):
            side = (segment[1] - at[1]) * across - (segment[0] - at[0]) * down
            yield at, math.copysign(_QUARTER_CIRCLE, side)
        else:
            (points,) = polygons.rings_of(Outline([Contour(at, (segment,))]))
            yield from ((point, 0.0) for point in points[:-1])
        at = end
    if math.dist(at, contour.start) > 1e-6:
        yield at, 0.0
