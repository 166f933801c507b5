"""The values of SVG attributes, and the simple style sheets that drawing programs write."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from xml.etree.ElementTree import Element

from printkit.base.colors import Color, parse_color
from printkit.layout.art.paths import FARTHEST, NUMBER
from printkit.scene.geometry import IDENTITY, Rect, Transform, rotation

Style = Mapping[str, str]
_PIXELS = {"": 1.0, "px": 1.0, "pt": 96 / 72, "pc": 16.0, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}
_LENGTH = re.compile(rf"\s*({NUMBER})\s*(px|pt|pc|mm|cm|in|%|)\s*")
_SELECTOR = re.compile(r"([a-zA-Z]*)((?:[.#][\w-]+)?)")


class NeedsPixels(Exception):
    """The picture holds something that the display list cannot carry. The argument says what."""


@lru_cache(maxsize=4096)
def length(typed: str, whole: float = 1.0) -> float:
    """In user units; a percentage is of `whole`."""
    match = _LENGTH.fullmatch(typed)
    if not match or abs(float(match[1])) > FARTHEST:
        raise NeedsPixels(f"the length '{typed[:20]}'")
    return float(match[1]) * (whole / 100 if match[2] == "%" else _PIXELS[match[2]])


def share(typed: str) -> float:
    return min(1.0, max(0.0, length(typed)))


def numbers(typed: str) -> list[float]:
    return [length(word) for word in re.findall(NUMBER, typed)]


def color(typed: str, style: Style, opacity: str) -> Color:
    """The colour `typed`, faded by the property named `opacity`."""
    if typed.lower() == "currentcolor":
        typed = style["color"]
    # Unlike a deck's, an SVG's rgb() may hold fractions, and its opacity is a part of 1.
    parts = re.findall(rf"{NUMBER}%?", typed) if typed.startswith("rgb") else []
    if len(parts) in (3, 4):
        channels = (min(1.0, max(0.0, length(part, 255) / 255)) for part in parts[:3])
        found = Color(*channels, *map(share, parts[3:]))
    else:
        found = parse_color(typed)
    return found._replace(alpha=found.alpha * share(style.get(opacity, "1")))


def transform(typed: str) -> Transform:
    result = IDENTITY
    for step in typed.split(")"):
        name, _, arguments = step.strip(", \t\r\n").partition("(")
        match name.strip(), numbers(arguments) if not re.search("[a-df-z%]", arguments) else None:
            case "" | "none", []:
                continue
            case "matrix", [a, b, c, d, e, f]:
                inner = Transform(a, b, c, d, e, f)
            case "translate", [x, *y]:
                inner = Transform(e=x, f=y[0] if y else 0)
            case "scale", [x, *y]:
                inner = Transform(a=x, d=y[0] if y else x)
            case "rotate", [degrees, *centre] if len(centre) in (0, 2):
                inner = rotation(degrees, *centre)
            case "skewX", [degrees]:
                inner = Transform(c=math.tan(math.radians(degrees)))
            case "skewY", [degrees]:
                inner = Transform(b=math.tan(math.radians(degrees)))
            case _:
                raise NeedsPixels(f"the transform '{typed[:30]}'")
        result = inner.then(result)
    return result


def by_id(tree: Element) -> dict[str, Element]:
    return {element.attrib["id"]: element for element in reversed([*tree.iter()]) if "id" in element.attrib}


def view_box(element: Element) -> Rect | None:
    box = numbers(element.get("viewBox", ""))
    return Rect(*box) if len(box) == 4 and min(box[2:]) > 0 else None


def viewport_transform(element: Element, port: Rect) -> Transform:
    """From the coordinates inside an <svg> or a <symbol> to those of `port`, which shows it."""
    box = view_box(element) or Rect(0, 0, port.width, port.height)
    across, down = port.width / box.width, port.height / box.height
    rule = element.get("preserveAspectRatio", "")
    if "none" not in rule:
        across = down = (max if "slice" in rule else min)(across, down)
    x, y = (0.0 if f"{axis}Min" in rule else 1.0 if f"{axis}Max" in rule else 0.5 for axis in "xY")
    left = port.x + (port.width - box.width * across) * x
    top = port.y + (port.height - box.height * down) * y
    return Transform(across, 0, 0, down, left - box.x * across, top - box.y * down)


def _declarations(text: str) -> dict[str, str]:
    if "!" in text or "/*" in text:
        raise NeedsPixels("a complex style")
    pairs = (part.partition(":") for part in text.split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value.strip()}


class StyleSheet:
    """Rules that pick by one tag, class or id."""

    def __init__(self, tree: Element) -> None:
        self._rules: dict[str, list[tuple[tuple[bool, bool, bool, int], dict[str, str]]]] = {}
        text = "".join(element.text or "" for element in tree.iter("style"))
        for order, rule in enumerate(re.sub(r"/\*.*?(\*/|$)", "", text, flags=re.DOTALL).split("}")):
            selectors, _, body = rule.partition("{")
            for selector in selectors.split(",") if body else ():
                if not (match := _SELECTOR.fullmatch(selector.strip())):
                    raise NeedsPixels("a complex style")
                rank = ("#" in match[2], "." in match[2], bool(match[1]), order)
                self._rules.setdefault(match[0], []).append((rank, _declarations(body)))

    def of(self, element: Element) -> dict[str, str]:
        """The element's attributes and properties, without what it inherits."""
        style = {name: value.strip() for name, value in element.attrib.items()}
        if self._rules:
            own = ["", f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())]
            found = [
                rule for tag in ("", element.tag) for end in own for rule in self._rules.get(tag + end, ())
            ]
            for _, declarations in sorted(found, key=lambda rule: rule[0]):
                style |= declarations
        if "style" in style:
            style |= _declarations(style["style"])
        return {name: value for name, value in style.items() if value not in ("", "inherit")}
