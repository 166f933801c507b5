"""Breaks a flow of strips into pages."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from printkit.layout.rulebook.flow import Strip, Strips, height_of, split_strip

# In shares of a page: how tall a row must be to be split by choice, and the least room for its first part.
_SPLIT_ABOVE = 0.8
_LEAST_PART = 0.15
_GAP_WORTH_FILLING = 0.12


def paginate(strips: Iterable[Strip], height: float) -> list[Strips]:
    waiting, pages = deque(strips), []
    floated: Strip | None = None
    while waiting or floated:
        page, floated = _fill(waiting, height, floated)
        pages.append(page)
    return pages


def _fill(waiting: deque[Strip], height: float, figure: Strip | None) -> tuple[Strips, Strip | None]:
    """Take one page's strips from the front of `waiting`, below a figure that floated from the last page.

    Also gives the figure, if any, that is left for the top of the next page.
    """
    page = [figure] if figure else []
    if waiting and (header := waiting[0].header):
        page.append(replace(header, space=figure.space, keep=True) if figure else header)
    elif figure and waiting:
        waiting[0] = replace(waiting[0], space=max(waiting[0].space, figure.space))
    used, repeated = height_of(page), 0 if figure else len(page)
    fixed = len(page)
    floated: Strip | None = None
    while waiting:
        strip, opens = waiting[0], len(page) == repeated
        if (strip.new_page and not opens) or (floated and _stops_float(strip, floated)):
            break
        top = used + (strip.space if page else 0)
        if top + strip.height <= height:
            page.append(waiting.popleft())
            used = top + strip.height
            continue
        if strip.shrunk and (smaller := strip.shrunk(height - top)):
            page.append(replace(smaller, space=waiting.popleft().space))
            return page, None
        if not opens and height - used > _GAP_WORTH_FILLING * height and _may_float(waiting, page):
            floated = waiting.popleft()
            continue
        worthwhile = strip.height > _SPLIT_ABOVE * height and height - top > _LEAST_PART * height
        forced = all(each.keep for each in page[repeated:])
        if (forced or worthwhile) and (parts := split_strip(strip, height - top, forced)):
            page.append(parts[0])
            waiting[0] = parts[1]
            return page, floated
        if opens:
            return [*page, waiting.popleft()], floated
        break
    if not waiting or waiting[0].new_page:
        return page[:1] if figure and len(page) == fixed else page, floated
    end = _last_break(page, repeated)
    waiting.extendleft(reversed(page[max(end, fixed) :]))
    return [*page[: end - 1], replace(page[end - 1], keep=False)], floated


def _may_float(waiting: deque[Strip], page: Strips) -> bool:
    """A figure stays with a heading or a line that introduces it."""
    figure, after = waiting[0], waiting[1] if len(waiting) > 1 else None
    if not figure.floats or after is None or _stops_float(after, figure):
        return False
    return not page[-1].keep


def _stops_float(strip: Strip, figure: Strip) -> bool:
    """Figures keep their order, and none passes a page break."""
    return bool(strip.floats or strip.new_page or (strip.anchors and figure.floats == "in section"))


def _last_break(page: Strips, repeated: int) -> int:
    """After the last strip that need not stay with the next; failing that, at least not after a heading."""
    ends = range(len(page), repeated, -1)
    free = (end for end in ends if not page[end - 1].keep)
    return next(free, 0) or next((end for end in ends if not page[end - 1].anchors), len(page))
