"""Breaks a flow of strips into pages."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from printkit.layout.rulebook.flow import Strip, Strips, divided

# In shares of a page: how tall a row must be to be split by choice, and the least room for its first part.
_SPLIT_ABOVE = 0.8
_LEAST_PART = 0.15


def paginate(strips: Iterable[Strip], height: float) -> list[Strips]:
    waiting, pages = deque(strips), []
    while waiting:
        pages.append(_fill(waiting, height))
    return pages


def _fill(waiting: deque[Strip], height: float) -> Strips:
    """Take one page's strips from the front of `waiting`."""
    header = waiting[0].header
    page = [header] if header else []
    used, repeated = sum(strip.height for strip in page), len(page)
    while waiting:
        strip, opens = waiting[0], len(page) == repeated
        if strip.new_page and not opens:
            break
        top = used + (strip.space if page else 0)
        if top + strip.height <= height:
            page.append(waiting.popleft())
            used = top + strip.height
            continue
        worthwhile = strip.height > _SPLIT_ABOVE * height and height - top > _LEAST_PART * height
        forced = all(each.keep for each in page[repeated:])
        if (forced or worthwhile) and (parts := divided(strip, height - top, forced)):
            page.append(parts[0])
            waiting[0] = parts[1]
            return page
        if opens:
            return [*page, waiting.popleft()]
        break
    else:
        return page
    if waiting[0].new_page:
        return page
    end = _last_break(page, repeated)
    waiting.extendleft(reversed(page[end:]))
    return [*page[: end - 1], replace(page[end - 1], keep=False)]


def _last_break(page: Strips, repeated: int) -> int:
    """After the last strip that need not stay with the next; failing that, at least not after a heading."""
    ends = range(len(page), repeated, -1)
    free = (end for end in ends if not page[end - 1].keep)
    return next(free, 0) or next((end for end in ends if not page[end - 1].anchors), len(page))
