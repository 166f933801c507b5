"""What a cell's text is: a number, a count, prose or a picture's name."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from printkit.base.sources import IMAGE_SUFFIXES
from printkit.readers.grid import DataCell

_ENOUGH = 1000
_NUMERIC = re.compile(r"[-+−(]?[$€£]?\d[\d.,/ \xa0]*[%)]?")
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}|-?(?:0|[1-9][0-9]{0,5})\.[0-9]{0,3}[1-9]")
_LABEL = re.compile(r"([^\W\d_]+)(?:[ _-][A-Z]|[ _#-]{0,2}\d{1,4}[a-z]?)(?: \(.*\))?")
_TITLE = re.compile(r"[^\W\d_][^\d_:\n]{1,39}")
_CODE = re.compile(r"(?:#|[A-Za-z]{1,5}(?:[._-][A-Za-z]{1,5})?[ ._#/-]?)\d{1,5}[a-z]?")
_COUNT = re.compile(
    r"[x×*+]? ?(?:(\d{1,18})(?:[.,]0{1,2}|\.)?|([1-9]\d{0,2}(?:[, ']\d{3}){1,5}))"
    r" ?(?:[x×枚张張장]|cop(?:y|ies)|cards?|pcs|ex|szt|stk|шт)?\.?"
)


def is_numeric(cell: str) -> bool:
    return _NUMERIC.fullmatch(cell) is not None


def is_image_name(cell: str) -> bool:
    return cell.lower().endswith(IMAGE_SUFFIXES)


def is_address(cell: str) -> bool:
    return cell.lower().startswith(("http://", "https://")) and " " not in cell


def is_nested(cell: str) -> bool:
    return isinstance(cell, DataCell) and cell.is_nested


def are_labels(cells: Sequence[str]) -> bool:
    """Whether the cells are a few words with a letter or a number each, as 'Slot A' and 'card_07' are."""
    stems = [match[1] for cell in cells if (match := _LABEL.fullmatch(cell))]
    return len(stems) * 5 >= len(cells) * 4 and len(set(stems)) * 2 <= len(stems) > 0


def is_prose(cell: str) -> bool:
    """Whether it reads as a sentence more than as a name."""
    return cell.count(" ") >= 4 or any(mark in cell for mark in "。、，") or (" " in cell and cell[-1] == ".")


def is_sentence(cell: str) -> bool:
    """Whether it is more than even a long name, such as 'The Fall of the Old King'."""
    return is_prose(cell) and (cell.rstrip("\"'”’)»")[-1:] in ".!?…。！？" or cell.count(" ") >= 8)


def is_title(cell: str) -> bool:
    """Whether it is a few words, and no code, number, file or sentence."""
    return _TITLE.fullmatch(cell) is not None and not is_sentence(cell) and not is_image_name(cell)


def are_codes(cells: Sequence[str]) -> bool:
    """Whether the cells number the cards, as 'LB-01' and 'R7' do."""
    return share(cells, _CODE.fullmatch) > 0.8


def share(cells: Sequence[str], test: Callable[[str], object]) -> float:
    """The part of `cells` that passes `test`, from a sample if they are many; 0 where there are none."""
    sample = cells[:: len(cells) // _ENOUGH + 1]
    return sum(1 for cell in sample if test(cell)) / len(sample) if sample else 0.0


def mean_length(cells: Sequence[str]) -> float:
    return sum(map(len, cells)) / len(cells) if cells else 0.0


def number_or_text(cell: str) -> str | int | float:
    """A number where that prints just as the cell was typed; so 007, +1, 1/2 and 2.50 stay text."""
    if not _PLAIN_NUMBER.fullmatch(cell):
        return cell
    if "." not in cell:
        return int(cell)
    return float(cell) if f"{float(cell):g}" == cell else cell


def parse_count(cell: str) -> int | None:
    """The copies that '3', '3.0', 'x3' or '1,000' ask for; None for what is not a count."""
    if len(cell) < 10 and cell.isdecimal():
        return int(cell)
    match = _COUNT.fullmatch(unicodedata.normalize("NFKC", cell).lower())
    return int(match[1] or re.sub(r"\D", "", match[2])) if match else None
