"""Shares one length out among several boxes."""

from collections.abc import Sequence

SHARE_BEFORE = {"stretch": 0.0, "start": 0.0, "between": 0.0, "center": 0.5, "end": 1.0}


def flex_grow(
    sizes: Sequence[float], weights: Sequence[float], most: Sequence[float], room: float
) -> list[float]:
    """Sizes in proportion to their weights, none below its own size or above its `most`."""
    result = list(sizes)
    free = [index for index, weight in enumerate(weights) if weight]
    room -= sum([size for size, weight in zip(sizes, weights, strict=True) if not weight])
    if len(free) == 1:
        result[free[0]] = max(sizes[free[0]], min(room, most[free[0]]))
        return result
    while free:
        unit = room / sum([weights[index] for index in free])
        excess = 0.0
        for index in free:
            share = unit * weights[index]
            result[index] = max(sizes[index], min(share, most[index]))
            excess += result[index] - share
        if abs(excess) < 1e-9:
            break
        settled = {index for index in free if (result[index] - unit * weights[index]) * excess > 0}
        room -= sum([result[index] for index in settled])
        free = [index for index in free if index not in settled]
    return result


def flex_shrink(wanted: Sequence[float], least: Sequence[float], room: float) -> list[float]:
    """Sizes that add up to `room`, each the same part of the way from `wanted` to `least`."""
    give = sum(wanted) - sum(least)
    share = min(1.0, max(0.0, (sum(wanted) - room) / give)) if give > 0 else 0.0
    return [high - (high - low) * share for high, low in zip(wanted, least, strict=True)]


def shrink_largest_first(wanted: Sequence[float], least: Sequence[float], room: float) -> list[float]:
    """Sizes that add up to `room`, taken from the largest first."""
    return flex_grow(least, [1.0] * len(wanted), wanted, room)


def spacing(justify: str, spare: float, count: int) -> tuple[float, float]:
    """The room before the first box, and added between each two."""
    if justify == "between" and count > 1 and spare > 0:
        return 0.0, spare / (count - 1)
    if justify == "around":
        return (spare / count / 2, spare / count) if spare > 0 else (spare / 2, 0.0)
    return spare * SHARE_BEFORE[justify], 0.0
