"""Tells a column of printkit's own settings, such as sizes, from a field with the same heading."""

from printkit.base.bundled.resources import BACK_TEMPLATES
from printkit.base.findings import Problem
from printkit.base.names import slugify
from printkit.base.units import parse_size
from printkit.readers.values import is_image_name, is_numeric, share


def are_settings(key: str, cells: list[str]) -> bool:
    if key == "id":
        # A bare number is the card's number in its set, which its designer wants to see printed.
        is_slugs = all(slugify(cell) == cell for cell in cells) and share(cells, is_numeric) < 1
        return is_slugs and len(set(cells)) == len(cells)
    if key == "size":
        try:
            return all(map(parse_size, set(cells)))
        except Problem:
            return False
    if key == "pile":
        return True
    # Not the later looks: a column with "spell" and "tarot" in it is the game's own.
    bundled = (*BACK_TEMPLATES, "back")
    return all(c.endswith(".j2") or c in bundled or (key == "back" and is_image_name(c)) for c in set(cells))
