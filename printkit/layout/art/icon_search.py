"""Finds bundled icons by the words in their names."""

from printkit.base.bundled.icon_set import icon_names
from printkit.base.names import slugify


def find_icons(*words: str) -> list[str]:
    """The bundled icons whose names hold every word, the closest first. With no words, all of them."""
    wanted = [part for word in words for part in (slugify(word) or word).split("-")]
    if not wanted:
        return list(icon_names())
    stems = [word.removesuffix("s") if len(word) > 3 else word for word in wanted]

    def distance(name: str) -> tuple[bool, int, int, int]:
        parts = name.split("-")
        inexact = sum(
            not {word, stem, stem + "s"} & {*parts} for word, stem in zip(wanted, stems, strict=True)
        )
        buried = sum(not any(part.startswith(stem) for part in parts) for stem in stems)
        return parts != wanted, inexact, buried, len(parts)

    return sorted((name for name in icon_names() if all(stem in name for stem in stems)), key=distance)
