"""SVG path data, as an outline."""

import math
import re
from collections.abc import Iterator

from printkit.base.findings import Problem
from printkit.scene.geometry import Contour, Outline, Point, Segment

NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
FARTHEST = 1e9
"""PDF readers cannot hold much larger coordinates."""
_NUMBERS = re.compile(NUMBER)
_COMMANDS = re.compile(r"([MmLlHhVvCcSsQqTtAaZz])")
# An arc's two flags are one digit each, and need nothing after them.
_ARC = re.compile(
    "".join(rf"[\s,]*+((?>{part}))" for part in (NUMBER,) * 3 + ("[01]",) * 2 + (NUMBER,) * 2),
)
_ARGUMENTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7}
_SEPARATORS = " ,\t\r\n"


def parse_path(data: str) -> Outline:
    """The outline that SVG path data describes. Raises Problem where the data is not well formed."""
    contours: list[Contour] = []
    segments: list[Segment] = []
    x = y = 0.0
    start: Point = (x, y)
    control_x = control_y = 0.0
    previous = ""
    for kind, relative, numbers in _steps(data):
        dx, dy = (x, y) if relative else (0.0, 0.0)
        if kind in "mz":
            if segments:
                contours.append(Contour(start, tuple(segments), kind == "z"))
                segments = []
            if kind == "m":
                start = (numbers[0] + dx, numbers[1] + dy)
            x, y = start
        elif kind in "lhv":
            if kind != "v":
                x = numbers[0] + dx
            if kind != "h":
                y = numbers[-1] + dy
            segments.append((x, y))
        else:
            end_x, end_y = numbers[-2] + dx, numbers[-1] + dy
            if kind == "a":
                segments += _arc((x, y), (end_x, end_y), *numbers[:5])
            else:
                if kind in "cq":
                    first_x, first_y = numbers[0] + dx, numbers[1] + dy
                elif previous in ("cs" if kind == "s" else "qt"):
                    first_x, first_y = 2 * x - control_x, 2 * y - control_y
                else:
                    first_x, first_y = x, y
                if kind in "cs":
                    control_x, control_y = numbers[-4] + dx, numbers[-3] + dy
                    segments.append((first_x, first_y, control_x, control_y, end_x, end_y))
                else:
                    control_x, control_y = first_x, first_y
                    a, b = 2 * first_x, 2 * first_y
                    segments.append(
                        ((x + a) / 3, (y + b) / 3, (end_x + a) / 3, (end_y + b) / 3, end_x, end_y)
                    )
            x, y = end_x, end_y
        previous = kind
    if segments:
        contours.append(Contour(start, tuple(segments), False))
    return Outline(contours)


def _steps(data: str) -> Iterator[tuple[str, bool, list[float]]]:
    """Each command in lower case, whether it is relative, and one set of its numbers."""
    parts = _COMMANDS.split(data)
    if parts[0].strip() or parts[1:2] not in ([], ["M"], ["m"]):
        raise _bad_path(data)
    for command, text in zip(parts[1::2], parts[2::2], strict=True):
        kind = command.lower()
        if kind == "z":
            if text.strip(_SEPARATORS):
                raise _bad_path(command + text)
            yield kind, False, []
            continue
        words, rest = _arc_words(text) if kind == "a" else (_NUMBERS.findall(text), _NUMBERS.sub("", text))
        numbers = list(map(float, words))
        size, relative = _ARGUMENTS[kind], command == kind
        if not numbers or len(numbers) % size or rest.strip(_SEPARATORS) or max(map(abs, numbers)) > FARTHEST:
            raise _bad_path(command + text)
        for index in range(0, len(numbers), size):
            yield "l" if index and kind == "m" else kind, relative, numbers[index : index + size]


def _arc_words(text: str) -> tuple[list[str], str]:
    words: list[str] = []
    end = 0
    while match := _ARC.match(text, end):
        words += match.groups()
        end = match.end()
    return words, text[end:]


def _bad_path(part: str) -> Problem:
    hint = "Write SVG path data, such as 'M0 0 L100 0 L50 100 Z'."
    return Problem("bad-value", f"the path cannot be read at '{part.strip()[:30]}'", hint)


def _arc(
    start: Point, end: Point, rx: float, ry: float, degrees: float, large: float, sweep: float
) -> list[Segment]:
    """An elliptical arc as curves of at most a quarter turn, by the SVG specification's appendix B."""
    rx, ry = abs(rx), abs(ry)
    if min(rx, ry, math.dist(start, end)) < 1e-9:
        return [end]
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    half_x, half_y = (start[0] - end[0]) / 2, (start[1] - end[1]) / 2
    # From here on, the ellipse is a circle of radius 1 and the chord's middle is the origin.
    u, v = (cos * half_x + sin * half_y) / rx, (cos * half_y - sin * half_x) / ry
    reach = math.hypot(u, v)
    if reach > 1:
        rx, ry, u, v, reach = rx * reach, ry * reach, u / reach, v / reach, 1.0
    offset = math.sqrt(1 - reach * reach) / reach * (1 if large != sweep else -1)
    centre_u, centre_v = offset * v, -offset * u
    angle = math.atan2(v - centre_v, u - centre_u)
    turn = 2 * math.asin(reach)
    turn = (math.tau - turn if large else turn) * (1 if sweep else -1)
    pieces = max(1, math.ceil(abs(turn) / (math.pi / 2) - 1e-6))
    handle = 4 / 3 * math.tan(turn / pieces / 4)

    def point(at: float, along: float) -> Point:
        p = (centre_u + math.cos(at) - along * math.sin(at)) * rx
        q = (centre_v + math.sin(at) + along * math.cos(at)) * ry
        return start[0] - half_x + cos * p - sin * q, start[1] - half_y + sin * p + cos * q

    curves: list[Segment] = []
    for piece in range(1, pieces + 1):
        before, angle = angle, angle + turn / pieces
        target = end if piece == pieces else point(angle, 0)
        curves.append((*point(before, handle), *point(angle, -handle), *target))
    return curves
