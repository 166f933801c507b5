"""Paints a tree of boxes as a scene, and works out again only what differs from earlier cards."""

from printkit.base.units import MM, Size
from printkit.layout.boxes.arrange import Slot, arrange, positioned_slot, table_rows
from printkit.layout.boxes.boxes import Box, LaidOutBox
from printkit.layout.boxes.measure import Ruler
from printkit.layout.boxes.spec import BoxSpec
from printkit.layout.boxes.text_fit import FULL
from printkit.layout.faces.contents import Contents
from printkit.layout.faces.decoration import decorated
from printkit.layout.faces.placement import CardSpace, Placement, card_space
from printkit.scene.geometry import Rect, rectangle
from printkit.scene.items import Group, Item, Shape

_MOST_PLACEMENTS = 200
_RULE_WEIGHT = 0.15 * MM
_Obstacles = tuple[Rect, ...]
"""The floating boxes that text must keep clear of."""


class Painter:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._ruler = Ruler(contents.text_of, contents.aspect_of)
        self.boxes: list[LaidOutBox] = []
        """In the order in which they were painted."""
        self._in_front: list[Item] = []

    def paint(self, card: Box, size: Size, bleed: float) -> list[Item]:
        items: list[Item] = []
        self._box(card, (0, 0, *size, FULL), card_space(size, bleed), items)
        self._contents.report()
        return items + self._in_front

    def _box(
        self, box: Box, slot: Slot, space: CardSpace, items: list[Item], obstacles: _Obstacles = ()
    ) -> None:
        placements = box.node.placements
        placement = placements.get((slot, space))
        if placement is None:
            if len(placements) > _MOST_PLACEMENTS:
                placements.clear()
            placement = placements[slot, space] = Placement(box.spec, slot, space)
        if box.painted is not None and box.painted[0] == (placement, obstacles):
            self.boxes += box.painted[2]
            self._in_front += box.painted[3]
        else:
            first, first_in_front = len(self.boxes), len(self._in_front)
            drawn = self._drawn(box, placement, () if box.spec.rotate else obstacles)
            if box.spec.is_in_front:
                self._in_front.insert(first_in_front, Group(drawn, space.to_card))
                drawn = []
            box.painted = (placement, obstacles), drawn, self.boxes[first:], self._in_front[first_in_front:]
        items += box.painted[1]

    def _drawn(self, box: Box, placement: Placement, obstacles: _Obstacles) -> list[Item]:
        spec, inner = box.spec, placement.inner
        self.boxes.append(placement.laid_out)
        if placement.is_off_card:
            self._contents.report_off_card(box)
        inside: list[Item] = []
        if spec.tag == "text":
            inside = self._contents.text(box, inner, placement.zoom, placement.space.visible, obstacles)
        elif box.children:
            slots = placement.slots or self._slots(box, placement)
            around = obstacles
            if obstacles or box.node.has_floats:
                around += _floats(box, slots)
                slots = self._with_room_to_flow(box, placement, slots, around)
            if spec.tag == "table":
                inside = _stripes_and_rules(
                    box.spec, table_rows(self._ruler, box, *inner, placement.zoom)[0], inner
                )
            for child, slot in zip(box.children, slots, strict=True):
                self._box(child, slot, placement.space, inside, around if child.spec.at is None else ())
        elif spec.tag in ("image", "icon"):
            inside = self._contents.picture(box, inner, placement.picture_bleed, placement.covers_card)
        if placement.clip is not None:
            inside = [Group(inside, clip=placement.clip)]
        if spec.is_decorated:
            items = placement.shadow + decorated(spec, placement, inside, self._contents.art_for)
        else:
            items = placement.shadow + placement.under + inside + placement.over
        return [Group(items, placement.turn, None, spec.opacity)] if spec.needs_group else items

    def _with_room_to_flow(
        self, box: Box, placement: Placement, slots: list[Slot], obstacles: _Obstacles
    ) -> list[Slot]:
        """The slots again, with more height for each text that has to run round an obstacle."""
        taller = {}
        for child, (x, y, width, height, zoom) in zip(box.children, slots, strict=True):
            own = child.spec
            if (
                own.tag == "text"
                and child.spans
                and own.at is None
                and own.has_free_height
                and not own.rotate
            ):
                area = Rect(
                    x + own.padding[3], y + own.padding[0], width - own.padding_x, placement.rect.bottom - y
                )
                if flowed := self._contents.flowed(child, area, obstacles):
                    needed = flowed.height(area.width, zoom) + own.padding_y
                    taller.update({child: needed} if needed > height else {})
        if not taller:
            return slots
        self._ruler.flowed_heights = taller
        slots = self._slots(box, placement, keep=False)
        self._ruler.flowed_heights = {}
        return slots

    def _slots(self, box: Box, placement: Placement, keep: bool = True) -> list[Slot]:
        ruler = self._ruler
        ruler.has_measured = False
        slots = arrange(ruler, box, *placement.inner, placement.zoom) if box.flow else []
        if len(slots) < len(box.children):
            in_flow = iter(slots)
            slots = [
                next(in_flow) if child.spec.at is None else positioned_slot(ruler, child, *placement.rect)
                for child in box.children
            ]
        if keep and not ruler.has_measured:
            placement.slots = slots
        return slots


def _floats(box: Box, slots: list[Slot]) -> _Obstacles:
    return tuple(
        Rect(*slot[:4]).grown(child.spec.clearance)
        for child, slot in zip(box.children, slots, strict=True)
        if child.spec.clearance is not None
    )


def _stripes_and_rules(spec: BoxSpec, rows: list[tuple[float, float]], area: Rect) -> list[Item]:
    """What a table draws behind its rows, given the top and the height of each."""
    items: list[Item] = []
    for index, (top, height) in enumerate(rows):
        if spec.stripe and index % 2:
            items.append(
                Shape(rectangle(area.x, top - spec.gap / 2, area.width, height + spec.gap), spec.stripe)
            )
        if spec.rule and index:
            middle = top - (spec.gap + _RULE_WEIGHT) / 2
            items.append(Shape(rectangle(area.x, middle, area.width, _RULE_WEIGHT), spec.rule))
    return items
