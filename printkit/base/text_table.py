"""Figures in columns, for a terminal."""

from fractions import Fraction

BAR_WIDTH = 30


def chart_table(rows: list[list[str]]) -> list[str]:
    """Names to the left, figures to the right, and the last column, a chart, as it is."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), chart]).rstrip()
        for name, *figures, chart in rows
    ]


def bar(share: float | Fraction, width: int = BAR_WIDTH) -> str:
    return "#" * round(share * width)
