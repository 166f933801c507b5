"""Shows a workbook's number as its cell's format code does, in the manner of an English spreadsheet."""

import math
import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_TIME_PART = re.compile(r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]", re.IGNORECASE)
_FRACTION = re.compile(r"(?:(?P<whole>[#0?,]+) +)?[#0?]+/(?P<under>[1-9]\d{0,5}|[#0?]{1,6})")
_DIGITS = ("0", "#", "?")
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_LONGEST_CODE = 255


class _Section(NamedTuple):
    tokens: tuple[str, ...]
    condition: tuple[str, float] | None


def general(number: float) -> str:
    """3.0 gives 3, and 0.1 + 0.2 gives 0.3."""
    if number.is_integer() and abs(number) < 1e15:
        return str(int(number))
    text = f"{number:.10g}"
    return format(Decimal(text), "f") if 1e-9 <= abs(number) < 1e15 else text.upper()


def shown(number: float, code: str, from_1904: bool = False) -> str:
    if not math.isfinite(number) or code in ("General", "", "@") or len(code) > _LONGEST_CODE:
        return general(number)
    tokens, has_sign = _section_for(number, _sections(code))
    if any(map(_TIME_PART.fullmatch, tokens)):
        try:
            return _moment(number, tokens, from_1904)
        except OverflowError:
            return general(number)
    text = _digits(abs(number), list(tokens)).strip()
    return "-" + text if number < 0 and not has_sign and re.search("[1-9]", text) else text


@lru_cache(maxsize=256)
def _sections(code: str) -> tuple[_Section, ...]:
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            groups.append([])
        else:
            groups[-1].append(token)
    sections: list[_Section] = []
    for tokens in groups[:3]:
        match = next(filter(None, map(_CONDITION.fullmatch, tokens)), None)
        if "@" not in tokens or not sections:
            sections.append(_Section(tuple(tokens), (match[1], float(match[2])) if match else None))
    return tuple(sections)


def _section_for(number: float, sections: tuple[_Section, ...]) -> tuple[tuple[str, ...], bool]:
    """The tokens for this number, and whether they show its sign themselves."""
    if any(section.condition for section in sections):
        for tokens, condition in sections:
            if condition is None or _COMPARE[condition[0]](number, condition[1]):
                return tokens, bool(condition and condition[0] in ("<", "<=") and condition[1] <= 0)
        return ("General",), False
    index = 1 if number < 0 and len(sections) > 1 else 2 if number == 0 and len(sections) > 2 else 0
    return sections[index].tokens, index == 1


def _literal(token: str) -> str:
    if token[0] == "[" and len(token) > 1:
        return token[2:-1].partition("-")[0] if token[1] == "$" else ""  # a currency, or a colour
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": ""}.get(token[0], token)


def _digits(number: float, tokens: list[str]) -> str:
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        return "".join(general(number) if t.lower() in ("general", "@") else _literal(t) for t in tokens)
    shape = "".join(token if len(token) == 1 else token[1] if token[0] == "\\" else "x" for token in tokens)
    if fraction := _FRACTION.search(shape):
        before, after = tokens[: fraction.start()], tokens[fraction.end() :]
        return "".join([*map(_literal, before), _fraction(number, fraction), *map(_literal, after)])
    value = Decimal(f"{number:.15g}") * 100 ** tokens.count("%")
    exponent = next((index for index, token in enumerate(tokens) if token.lower() in ("e+", "e-")), None)
    if exponent is not None:
        decimals = sum(map(shape[:exponent].partition(".")[2].count, _DIGITS))
        digits, _, power = f"{number:.{decimals}E}".partition("E")
        return f"{digits}E{int(power):+0{1 + shape[exponent:].count('0')}}"
    end = places[-1] + 1
    while tokens[end : end + 1] == [","]:
        value /= 1000
        del tokens[end]
    point = tokens.index(".") if "." in tokens else len(tokens)
    left, right = tokens[:point], tokens[point + 1 :]
    step = Decimal(1).scaleb(-sum(token in _DIGITS for token in right))
    whole, _, part = format(value.quantize(step, ROUND_HALF_UP, Context(prec=999)), "f").partition(".")
    return _whole_part(whole.lstrip("0"), left) + ("." + _decimals(part, right) if "." in tokens else "")


def _whole_part(digits: str, tokens: list[str]) -> str:
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        return "".join(map(_literal, tokens)) + digits
    first, last = places[0], places[-1]
    if "," in tokens[first:last]:
        digits = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", digits.zfill(tokens.count("0")))
        return "".join([*map(_literal, tokens[:first]), digits, *map(_literal, tokens[last + 1 :])])
    out = []
    for index in reversed(range(len(tokens))):
        if tokens[index] in _DIGITS:
            out.append((digits if index == first else digits[-1:]) or ("0" if tokens[index] == "0" else ""))
            digits = digits[:-1]
        else:
            out.append(_literal(tokens[index]))
    return "".join(reversed(out))


def _decimals(digits: str, tokens: list[str]) -> str:
    left = list(digits.rstrip("0"))
    return "".join(
        _literal(token) if token not in _DIGITS else left.pop(0) if left else "0" if token == "0" else ""
        for token in tokens
    )


def _fraction(number: float, form: re.Match[str]) -> str:
    if form["under"][0] in _DIGITS:
        over, under = Fraction(number).limit_denominator(10 ** len(form["under"]) - 1).as_integer_ratio()
    else:
        under = int(form["under"])
        over = round(Fraction(number) * under)
    if not form["whole"]:
        return f"{over}/{under}"
    whole, over = divmod(over, under)
    return f"{whole or ''} {over}/{under}".strip() if over else str(whole)


def _moment(days: float, tokens: tuple[str, ...], from_1904: bool) -> str:
    # Excel counts a 29 February 1900, which never was.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 if days > 60 else 31)
    seconds = round(days * 86400)
    moment = start + timedelta(seconds=seconds)
    parts = [token.lower() for token in tokens]
    is_twelve = "am/pm" in parts or "a/p" in parts
    units = {index: part.strip("[]")[0] for index, part in enumerate(parts) if _TIME_PART.fullmatch(part)}
    order = ["", *units.values(), ""]
    out = [
        ("AM", "PM")[moment.hour > 11][: len(part) // 2] if part in ("am/pm", "a/p") else _literal(token)
        for token, part in zip(tokens, parts, strict=True)
    ]
    for rank, (index, unit) in enumerate(units.items(), 1):
        width = len(parts[index].strip("[]"))
        if parts[index][0] == "[":
            out[index] = f"{seconds // {'h': 3600, 'm': 60, 's': 1}[unit]:0{width}}"
        elif unit == "y":
            out[index] = f"{moment.year:04}"[0 if width > 2 else 2 :]
        elif unit in "md" and width > 2:
            name = _MONTHS.split()[moment.month - 1] if unit == "m" else _DAYS.split()[moment.weekday()]
            out[index] = name if width == 4 else name[: 3 if width == 3 else 1]
        else:
            is_minute = order[rank - 1] == "h" or order[rank + 1] == "s"
            hour = (moment.hour % 12 or 12) if is_twelve else moment.hour
            month_or_minute = moment.minute if is_minute else moment.month
            value = {"d": moment.day, "h": hour, "s": moment.second, "m": month_or_minute}[unit]
            out[index] = f"{value:0{min(width, 2)}}"
    return "".join(out)
