"""Strips, the unit of a page's flow: a line of text, a table's row, a figure."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from printkit.scene.geometry import Rect, translation
from printkit.scene.items import Group, Item


class Anchor(NamedTuple):
    """A heading, as the contents and the bookmarks know it."""

    name: str
    title: str
    level: int


class Background(NamedTuple):
    """A background behind a run of strips. It is painted anew on each page that the run reaches."""

    paint: Callable[[float, float], list[Item]]
    """Given a top and a height."""
    x: float = 0.0


@dataclass(frozen=True, slots=True)
class Strip:
    height: float
    items: Sequence[Item] = ()
    space: float = 0.0
    """Room above, except at the top of a page."""
    keep: bool = False
    """Whether the next strip belongs on the same page."""
    new_page: bool = False
    backgrounds: tuple[Background, ...] = ()
    header: "Strip | None" = None
    """Repeated above this strip when it opens a page."""
    anchors: tuple[Anchor, ...] = ()
    links: tuple[tuple[Rect, str], ...] = ()
    baseline: float | None = None
    split: "Callable[[float, bool], tuple[Strip, Strip] | None] | None" = None
    """Splits the strip so that the first part has at most that height. If forced, it ignores `keep`."""
    floats: Literal["", "in section", "anywhere"] = ""
    """Whether it is a figure that may move to the next page, while the text after it fills this one."""
    shrunk: "Callable[[float], Strip | None] | None" = None
    """The strip at a lesser height, if its picture bears that."""


Strips = list[Strip]


def moved(items: Sequence[Item], x: float, y: float) -> list[Item]:
    return [Group(items, translation(x, y))] if items and (x or y) else list(items)


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips) + sum(strip.space for strip in strips[1:])


def tops_of(strips: Sequence[Strip]) -> list[float]:
    tops, y = [], -strips[0].space if strips else 0.0
    for strip in strips:
        tops.append(y + strip.space)
        y += strip.space + strip.height
    return tops


def stacked(strips: Sequence[Strip]) -> list[Item]:
    """The strips drawn from the top down, over their backgrounds."""
    placed = list(zip(strips, tops_of(strips), strict=True))
    items: list[Item] = []
    for depth in range(max((len(strip.backgrounds) for strip in strips), default=0)):
        for backgrounds, run in groupby(placed, key=lambda pair: pair[0].backgrounds[depth : depth + 1]):
            inside = list(run)
            top, bottom = inside[0][1], inside[-1][1] + inside[-1][0].height
            items += [
                item
                for background in backgrounds
                for item in moved(background.paint(top, bottom - top), background.x, 0)
            ]
    return items + [item for strip, top in placed for item in moved(strip.items, 0, top)]


def with_space_above(strips: Strips, space: float) -> Strips:
    """With at least that much room above."""
    return [replace(strips[0], space=max(space, strips[0].space)), *strips[1:]] if strips else []


def keep_with_next(strips: Iterable[Strip]) -> Strips:
    """On one page with each other and with what follows."""
    return [replace(strip, keep=True) for strip in strips]


def keep_together(strips: Strips) -> Strips:
    return [*keep_with_next(strips[:-1]), *strips[-1:]]


def indented(strips: Iterable[Strip], x: float, background: Background | None = None) -> Strips:
    """Moved right, and in front of `background`."""

    def indent(strip: Strip) -> Strip:
        def split(room: float, forced: bool) -> tuple[Strip, Strip] | None:
            parts = strip.split(room, forced) if strip.split else None
            return parts and (indent(parts[0]), indent(parts[1]))

        inner = tuple(each._replace(x=each.x + x) for each in strip.backgrounds)
        return replace(
            strip,
            items=moved(strip.items, x, 0),
            backgrounds=(background, *inner) if background else inner,
            header=strip.header and indent(strip.header),
            split=strip.split and split,
            floats="",
            shrunk=None,
        )

    return [indent(strip) for strip in strips]


def overlaid(strip: Strip, items: Sequence[Item]) -> Strip:
    """With more items at its top, which stay with the first part if it is split."""

    def split(room: float, forced: bool) -> tuple[Strip, Strip] | None:
        parts = strip.split(room, forced) if strip.split else None
        return parts and (overlaid(parts[0], items), parts[1])

    return replace(strip, items=[*items, *strip.items], split=strip.split and split, shrunk=None)


def split_strips(strips: Sequence[Strip], room: float, forced: bool) -> tuple[Strips, Strips]:
    """As much as fits in `room`, and the rest."""
    for index, (strip, top) in enumerate(zip(strips, tops_of(strips), strict=True)):
        if top + strip.height > room:
            if parts := split_strip(strip, room - top, forced):
                return [*strips[:index], parts[0]], [parts[1], *strips[index + 1 :]]
            free = (end for end in range(index, 0, -1) if not strips[end - 1].keep)
            end = next(free, index if forced else 0)
            return list(strips[:end]), list(strips[end:])
    return list(strips), []


def split_strip(strip: Strip, room: float, forced: bool) -> tuple[Strip, Strip] | None:
    parts = strip.split(room, forced) if strip.split else None
    return parts and (
        replace(parts[0], space=strip.space, new_page=strip.new_page, header=strip.header, keep=False),
        replace(parts[1], header=strip.header, keep=strip.keep),
    )


def side_by_side(
    columns: Sequence[tuple[float, Sequence[Strip]]],
    padding: float = 0.0,
    background: Callable[[float], list[Item]] | None = None,
    centred: bool = False,
) -> Strip:
    """Columns, each at its x, as one strip that can be split. `background` paints a given height."""
    inner = max((height_of(strips) for _, strips in columns), default=0.0)
    items = background(inner + 2 * padding) if background else []
    for x, strips in columns:
        items += moved(stacked(strips), x, padding + ((inner - height_of(strips)) / 2 if centred else 0))

    def split(room: float, forced: bool) -> tuple[Strip, Strip] | None:
        parts = [(x, *split_strips(strips, room - 2 * padding, forced)) for x, strips in columns]
        begun = [bool(first) for _, first, rest in parts if first or rest]
        if not any(begun) or not (forced or all(begun)):
            return None
        return (
            side_by_side([(x, first) for x, first, _ in parts], padding, background),
            side_by_side([(x, rest) for x, _, rest in parts], padding, background),
        )

    anchors = tuple(anchor for _, strips in columns for strip in strips for anchor in strip.anchors)
    return Strip(inner + 2 * padding, items, anchors=anchors, split=split)
