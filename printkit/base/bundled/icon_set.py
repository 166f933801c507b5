"""The bundled icons: each is one SVG path on a square of 512."""

import mmap
from collections.abc import Iterable
from functools import cache

from printkit.base.bundled.resources import ASSETS
from printkit.base.names import did_you_mean, slugify

ICON_SIDE = 512
_FOLDER = ASSETS / "icons"


def icon_path_data(name: str) -> str | None:
    """The path of the bundled icon `name`, or None. Basic icons win over game-icons of the same name."""
    if not name or "\t" in name or "\n" in name:
        return None
    key = name.encode("utf-8", "replace")
    return _look_up(_table("basic.tsv"), key) or _look_up(_table("game-icons.tsv"), key)


def is_game_icon(name: str) -> bool:
    """Whether it is from game-icons.net, whose licence asks for credit."""
    return bool(icon_path_data(name)) and not _look_up(_table("basic.tsv"), name.encode())


def icon_named(cell: str) -> str | None:
    """The bundled icon that a cell names, as 'wood-pile', 'Wood pile' or 'delapouite/wood-pile' do."""
    name = slugify(cell.removeprefix("icon:").rpartition("/")[2])
    return name if icon_path_data(name) else None


@cache
def icon_names() -> list[str]:
    tables = (_table("basic.tsv"), _table("game-icons.tsv"))
    return sorted({line.partition(b"\t")[0].decode() for table in tables for line in table[:].splitlines()})


def icon_hint(unknown: str, own: Iterable[str] = ()) -> str:
    return did_you_mean(unknown, [*own, *icon_names()]) or "Find one with `printkit icons WORD`."


@cache
def _table(file_name: str) -> mmap.mmap:
    with (_FOLDER / file_name).open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _look_up(table: mmap.mmap, key: bytes) -> str | None:
    """Bisect the sorted lines, so that a build reads a few pages of the 6 MB table."""
    low, high = 0, len(table)
    while low < high:
        start = table.rfind(b"\n", 0, (low + high) // 2) + 1
        end = table.find(b"\n", start)
        name, _, data = table[start:end].partition(b"\t")
        if name == key:
            return data.decode().strip()
        low, high = (end + 1, high) if name < key else (low, start)
    return None
