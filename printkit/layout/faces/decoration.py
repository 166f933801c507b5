"""The textures, frames, masks and fades of boxes, and the tints and shadows of pictures."""

from collections.abc import Callable

from printkit.base.colors import BLACK, WHITE, Color
from printkit.base.findings import Problem
from printkit.base.units import Size
from printkit.layout.art.patterns import nine_sliced, tiled
from printkit.layout.art.placing import Art, aspect_of, fitted, placed
from printkit.layout.art.recoloring import silhouette, tinted
from printkit.layout.boxes.effects import Fade
from printkit.layout.boxes.fills import Blend
from printkit.layout.boxes.outlines import KINDS, VIEW, stretched
from printkit.layout.boxes.spec import BoxSpec
from printkit.layout.faces.placement import Placement
from printkit.scene.geometry import Rect, rectangle, translation
from printkit.scene.items import Group, Item, Placed, Shape
from printkit.scene.paint import Gradient, recolored

_FADE_SHARE = 0.3
_EASING = tuple((step / 8, BLACK.mix(WHITE, (step / 8) ** 2 * (3 - step / 4))) for step in range(9))
_BEYOND = 200
FindArt = Callable[[str, BoxSpec], Art | None]


def decorated(spec: BoxSpec, placement: Placement, inside: list[Item], find: FindArt) -> list[Item]:
    """All of a box but its outer shadow, given what is inside it."""
    rect = placement.rect
    if spec.tint:
        inside = tinted(inside, spec.tint)
    if spec.shadow and spec.casts_silhouette:
        shadow = spec.shadow
        shape = silhouette(inside, shadow.color._replace(alpha=1.0))
        inside = [
            Group(shape, translation(shadow.x, shadow.y), None, shadow.color.alpha, effect="shadow"),
            *inside,
        ]
    items = [*placement.under, *_patterns(spec, placement, find), *inside, *placement.over]
    if spec.mask:
        items = _masked(items, spec.mask, spec, rect, find)
    for mask in _fades(spec.fade, rect) if spec.fade else ():
        items = [Group(items, mask=[Shape(rectangle(*rect.grown(_BEYOND)), mask)])]
    return items


def _patterns(spec: BoxSpec, placement: Placement, find: FindArt) -> list[Item]:
    rect, painted = placement.rect, placement.rect.widened(placement.bleed)
    items: list[Item] = []
    if min(rect.width, rect.height) <= 0:
        return items
    if spec.texture and (art := find(spec.texture, spec)):
        # As large on each side as the widest bleed, so that the tiles lie the same with bleed and without.
        area = rect.grown(max(placement.bleed))
        try:
            tiles = Placed(tiled(art, spec.texture_size, Size(*area[2:])), translation(area.x, area.y))
        except Problem as problem:
            raise Problem(problem.code, problem.message, problem.hint, spec.place) from None
        items.append(Group([tiles], clip=placement.outline(), opacity=spec.texture_opacity, effect="texture"))
    if spec.frame and (art := find(spec.frame, spec)):
        frame = nine_sliced(art, spec.frame_slice, spec.frame_width, Size(*rect[2:]))
        items += (
            placed(frame, rect, rect, placement.bleed)
            if painted != rect
            else [Placed(frame, translation(rect.x, rect.y))]
        )
    return items


def _masked(items: list[Item], mask: Blend | str, spec: BoxSpec, rect: Rect, find: FindArt) -> list[Item]:
    if isinstance(mask, Blend):
        paint = recolored(mask.over(rect), lambda color: Color(*[color.alpha] * 3))
        return [Group(items, mask=[Shape(rectangle(*rect.grown(_BEYOND)), paint)])]
    if mask in KINDS:
        outline = KINDS[mask]
        return [Group(items, clip=stretched(outline, VIEW, rect) if outline else rectangle(*rect))]
    art = find(mask, spec)
    if art is None or min(rect.width, rect.height) <= 0:
        return items
    whole = fitted(aspect_of(art), rect, "contain" if mask.startswith("icon:") else "stretch")
    return [Group(items, mask=silhouette(placed(art, whole, rect), WHITE, keep_opaque=True))]


def _fades(fade: Fade, rect: Rect) -> list[Gradient]:
    across, down = (fade.length or _FADE_SHARE * side or 1 for side in rect[2:])
    x, y, right, bottom = rect.x, rect.y, rect.right, rect.bottom
    ends = {
        "left": ((x, y), (x + across, y)),
        "top": ((x, y), (x, y + down)),
        "right": ((right, y), (right - across, y)),
        "bottom": ((x, bottom), (x, bottom - down)),
    }
    return [Gradient(*ends[side], _EASING) for side in fade.sides]
