"""One element's settings, with its defaults and what it inherits. Cards that agree in them share one."""

from typing import Any

from printkit.base.colors import Color
from printkit.base.positions import Position
from printkit.base.units import MM
from printkit.layout.boxes.attributes import INHERITED, Share
from printkit.layout.boxes.effects import Fade, Shadow, TextOutline
from printkit.layout.boxes.fills import Blend
from printkit.layout.boxes.outlines import KINDS, VIEW
from printkit.layout.boxes.scaling import Scale
from printkit.layout.templates.spans import SourceSpan
from printkit.layout.text.style import TextStyle
from printkit.scene.geometry import NO_SIDES, Outline, Rect
from printkit.scene.paint import color_at

Length = float | Share | None
_SMALLEST_PICTURE = 8 * MM
_COLUMN_GAP = 3 * MM


class BoxSpec:
    def __init__(
        self,
        tag: str,
        given: dict[str, Any],
        parent: "BoxSpec | None",
        place: Position,
        source_span: SourceSpan | None = None,
    ) -> None:
        self.scale: Scale | None = parent.scale if parent else given.get("scale")
        given = (
            self.scale.applied(given if parent else {"size": TextStyle().size, **given})
            if self.scale
            else given
        )
        get = given.get
        self.tag, self.place, self.source_span = tag, place, source_span
        self.depth: int = parent.depth + 1 if parent else 1

        inherited = {name: given[name] for name in INHERITED if name in given}
        self.text_gradient: Blend | None = parent.text_gradient if parent and "color" not in given else None
        if isinstance(gradient := get("color"), Blend):
            # Icons, and whatever else takes one colour, get that of the gradient's middle.
            self.text_gradient, inherited["color"] = (
                gradient,
                color_at(gradient.over(Rect(0, 0, 1, 1)), (0.5, 0.5)),
            )
        self.text_outline: TextOutline | None = get("text-outline", parent and parent.text_outline)
        self.text_shadow: Shadow | None = get("text-shadow", parent and parent.text_shadow)
        self.has_text_effects = bool(self.text_gradient or self.text_outline or self.text_shadow)
        if inherited.get("case") == "none":
            inherited["case"] = ""
        if tag == "shape" or (tag == "text" and "align" in given):
            inherited["align"] = "center" if tag == "shape" else given["align"]
        self.style: TextStyle = (parent.style if parent else TextStyle())._replace(**inherited)

        self.width: Length = get("width")
        self.height: Length = get("height")
        self.min_width: Length = get("min-width")
        self.max_width: Length = get("max-width")
        self.min_height: Length = get("min-height")
        self.max_height: Length = get("max-height")
        if tag == "image" and self.height is None and self.min_height is None:
            self.min_height = _SMALLEST_PICTURE  # or a long text would squeeze it out unnoticed
        self.aspect: float | None = get("aspect")
        is_elastic = tag in ("space", "image") and self.aspect is None
        self.grow_down: float = get("grow", float(is_elastic and self.height is None))
        has_width = self.width is not None or (tag == "image" and self.height is not None)
        self.grow_across: float = get("grow", float(is_elastic and not has_width))
        self.grows = bool(get("grow"))
        self.has_free_width = (self.width, self.min_width, self.max_width, self.aspect) == (None,) * 4
        self.has_free_height = (self.height, self.min_height, self.max_height, self.aspect) == (None,) * 4
        self.needs_row_height = bool(self.aspect) or isinstance(self.height, Share)
        self.is_rigid = self.height is not None and self.min_height is None and not self.grow_down
        self.only_grows = bool(self.grow_down) and self.has_free_height
        self.padding: tuple[float, ...] = get("padding", NO_SIDES)
        self.margin: tuple[float, ...] = get("margin", NO_SIDES)
        self.padding_x: float = self.padding[1] + self.padding[3]
        self.padding_y: float = self.padding[0] + self.padding[2]
        self.margin_x: float = self.margin[1] + self.margin[3]
        self.margin_y: float = self.margin[0] + self.margin[2]
        self.own_align: str | None = get("self")
        self.at: str | None = get(
            "at", "top-left" if "x" in given or "y" in given or get("float") is not None else None
        )
        self.clearance: float | None = get("float")
        """How far text keeps from a box that floats."""
        self.is_in_front: bool = parent is not None and get("front", False)
        self.may_overlap = self.at is not None or self.is_in_front or tag == "stack" or min(self.margin) < 0
        self.x: Length = get("x")
        self.y: Length = get("y")

        self.gap: float = get("gap", _COLUMN_GAP if tag == "text" else 0.0)
        self.align: str = get("align", "center" if tag == "shape" else "stretch")
        self.justify: str = get("justify", "center" if tag == "shape" else "start")
        self.wrap: bool = get("wrap", False)
        self.columns: int = get("columns", 1 if tag == "text" else 2)
        self.rule: Color | None = get("rule")
        self.stripe: Color | None = get("stripe")

        self.fill: Color | Blend | None = get("fill")
        self.stroke: Color | Blend | None = get("stroke")
        self.stroke_width: float = get("stroke-width", 0.3 * MM)
        self.dash: tuple[float, ...] = get("dash", ())
        self.radius: tuple[float, ...] = get("radius", NO_SIDES)
        self.outline: Outline | None = get("path") or get("points") or KINDS[get("kind", "rectangle")]
        self.view: tuple[float, float] = get("view", VIEW) if "path" in given or "points" in given else VIEW
        self.clip: bool = get("clip", tag == "image" and any(self.radius))
        self.opacity: float = get("opacity", 1.0)
        self.rotate: float = get("rotate", 0.0) % 360
        self.is_sideways = self.rotate in (90, 270)
        self.part: str | None = get("part")
        self.needs_group = bool(self.rotate or self.opacity < 1)

        self.valign: str = get("valign", "top")
        self.lines: int | None = get("lines")
        self.min_size: float | None = get("min-size")
        self.source: str = get("src") or get("name", "")
        self.fit: str = get("fit", "cover")
        self.focus: tuple[float, float] | None = get("focus")
        self.bleed: float | None = get("bleed")

        self.shadow: Shadow | None = get("shadow")
        is_cut_out = tag == "icon" or (
            tag == "image" and (self.fit == "contain" or self.source.startswith("icon:"))
        )
        self.casts_silhouette = is_cut_out and self.fill is None
        self.tint: Color | None = get("tint")
        self.mask: Blend | str | None = get("mask")
        self.fade: Fade | None = get("fade")
        self.texture: str = get("texture", "")
        self.texture_size: float = get("texture-size", 20 * MM)
        self.texture_opacity: float = get("texture-opacity", 1.0)
        self.frame: str = get("frame", "")
        self.frame_slice: tuple[float, ...] = get("frame-slice", (1 / 3,) * 4)
        self.frame_width: tuple[float, ...] = get("frame-width", (4 * MM,) * 4)
        self.is_decorated = bool(
            self.tint
            or self.mask
            or self.fade
            or self.texture
            or self.frame
            or (self.shadow and self.casts_silhouette)
        )
