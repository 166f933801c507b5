"""Finds the dates that a spreadsheet has made of numbers, as it writes them in a text file."""

import re

from printkit.readers.grid import MADE_A_DATE, Grid
from printkit.readers.values import is_numeric

# Short names in English, German, French, Spanish, Italian, Portuguese, Dutch and Polish.
_MONTH = (
    "(?:jan|janv|jän|ene|gen|sty|feb|févr|fev|lut|mar|mars|mär|mrz|mrt|apr|avr|abr|kwi|may|mai|mag|mei|maj"
    "|jun|juin|giu|cze|jul|juil|lug|lip|aug|août|ago|sie|sep|sept|set|wrz|oct|okt|ott|out|paź|nov|lis"
    r"|dec|dez|déc|dic|gru)\.?"
)
_DATE = re.compile(
    rf"\d\d?(?:\. ?|[-/ ]){_MONTH}(?:[- ]\d\d(?:\d\d)?)?|{_MONTH}[- ]\d\d|\d\d?月\d\d?日"
    r"|\d\d?([./-])\d\d?\1(?:19|20)\d\d|(?:19|20)\d\d([./-])\d\d?\2\d\d?",
    re.IGNORECASE,
)
_LONGEST_DATE = 14


def note_dates_among_numbers(grid: Grid) -> None:
    dates: dict[int, set[int]] = {}
    for row in grid.rows:
        for column, cell in enumerate(row.cells):
            if 3 < len(cell) <= _LONGEST_DATE and _DATE.fullmatch(cell):
                dates.setdefault(column, set()).add(row.number)
    for column, numbers in dates.items():
        others = [cell for row in grid.rows if row.number not in numbers and (cell := row.cell(column))]
        numeric = sum(map(is_numeric, others))
        if numeric and numeric * 2 >= len(others):  # the heading is among the others
            grid.doubts |= {(number, column): MADE_A_DATE for number in sorted(numbers)}
