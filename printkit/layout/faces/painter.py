"""Paints a tree of boxes as a scene, and works out again only what differs from earlier cards."""

from printkit.base.units import Size
from printkit.layout.boxes.arrange import Slot, arrange, lifted
from printkit.layout.boxes.boxes import Box, LaidOutBox
from printkit.layout.boxes.measure import Ruler
from printkit.layout.boxes.text_fit import FULL
from printkit.layout.faces.contents import Contents
from printkit.layout.faces.placement import Frame, Placement, card_frame
from printkit.scene.items import Group, Item

_MOST_PLACEMENTS = 200


class Painter:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._ruler = Ruler(contents.text_of, contents.aspect_of)
        self.boxes: list[LaidOutBox] = []
        """In the order in which they were painted."""

    def paint(self, card: Box, size: Size, bleed: float) -> list[Item]:
        items: list[Item] = []
        self._box(card, (0, 0, *size, FULL), card_frame(size, bleed), items)
        self._contents.report()
        return items

    def _box(self, box: Box, slot: Slot, frame: Frame, items: list[Item]) -> None:
        placements = box.node.placements
        placement = placements.get((slot, frame))
        if placement is None:
            if len(placements) > _MOST_PLACEMENTS:
                placements.clear()
            placement = placements[slot, frame] = Placement(box.spec, slot, frame)
        if box.painted is not None and box.painted[0] is placement:
            self.boxes += box.painted[2]
        else:
            first = len(self.boxes)
            drawn = self._drawn(box, placement)
            box.painted = placement, drawn, self.boxes[first:]
        items += box.painted[1]

    def _drawn(self, box: Box, placement: Placement) -> list[Item]:
        spec, inner = box.spec, placement.inner
        self.boxes.append(placement.laid_out)
        if placement.is_off_card:
            self._contents.report_off_card(box)
        inside: list[Item] = []
        if spec.tag == "text":
            inside = self._contents.text(box, inner, placement.zoom, placement.frame.visible)
        elif box.children:
            for child, slot in zip(box.children, placement.slots or self._slots(box, placement), strict=True):
                self._box(child, slot, placement.frame, inside)
        elif spec.tag in ("image", "icon"):
            inside = self._contents.picture(box, inner, placement.picture_bleed, placement.covers_card)
        if placement.clip is not None:
            inside = [Group(inside, clip=placement.clip)]
        items = placement.under + inside + placement.over
        return [Group(items, placement.turn, None, spec.opacity)] if spec.needs_group else items

    def _slots(self, box: Box, placement: Placement) -> list[Slot]:
        ruler = self._ruler
        ruler.has_measured = False
        slots = arrange(ruler, box, *placement.inner, placement.zoom) if box.flow else []
        if len(slots) < len(box.children):
            in_flow = iter(slots)
            slots = [
                next(in_flow) if child.spec.at is None else lifted(ruler, child, *placement.rect)
                for child in box.children
            ]
        if not ruler.has_measured:
            placement.slots = slots
        return slots
