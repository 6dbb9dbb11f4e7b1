"""Numbers as people and spreadsheets write them: $1,234.50 and 1.234,50 € and (12) and 5%."""

import re
from math import isfinite
from typing import NamedTuple

import pandas as pd

from treelib.errors import quote
from treelib.files.sheets import Cell, refusal, tidy

_PLAIN = re.compile(r"-?(0\.\d+|\d+(\.(\d\d?|\d{4,}))?)")  # neither thousands nor a unit
_DRESSED = re.compile(
    r"(?P<sign>[+-]?) ?(?P<before>[A-Z]{0,2}[$€£¥₹]|USD|EUR|GBP|CHF)? ?(?P<open>\()?(?P<inner_sign>-?)"
    r"(?P<digits>[.,]?\d([\d.,'’ ]*[\d.])?)(?P<exponent>[eE][+-]?\d{1,3})?(?(open)\))(?P<last_sign>-?)"
    r"(?P<after> ?[$€£¥₹%]| (?:[^\W\d]|[°/])+|(?!st|nd|rd|th)[a-z]{2,4}|[mg])?"
)
# For each decimal mark, the digits that it allows. Groups are thousands, or India's lakhs.
_DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([,'’ ]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.'’ ]\d{3})+)(,\d+)?"),
}
_UNGROUP = {".": str.maketrans("", "", ",'’ "), ",": str.maketrans(",", ".", ".'’ ")}
_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?")


class Written(NamedTuple):
    """What a cell means if the decimal mark is a point, and if it is a comma. One may be impossible."""

    with_point: float | None
    with_comma: float | None
    unit: str = ""

    @property
    def mark(self) -> str | None:
        """The decimal mark that this number cannot be read without."""
        return "." if self.with_comma is None else "," if self.with_point is None else None


def parse_number(cell: Cell) -> Written | None:
    """The possible meanings of a cell, or None if it is no number.

    >>> parse_number("$1,234.50"), parse_number("1,234")[:2]
    (Written(with_point=1234.5, with_comma=None, unit='$'), (1234.0, 1.234))
    """
    if not isinstance(cell, str):
        return Written(cell, cell) if isfinite(cell) else None
    if len(cell) > 100:
        return None
    if _PLAIN.fullmatch(cell):
        return Written(float(cell), None if "." in cell else float(cell))
    text = tidy(cell).replace("−", "-")
    if clock := _CLOCK.fullmatch(text):
        hours = sum(int(part) / 60**place for place, part in enumerate(clock.groups("0")))
        return Written(hours, hours, "hours")
    in_brackets = text.startswith("(") and text.endswith(")")
    match = _DRESSED.fullmatch(text[1:-1] if in_brackets else text)
    if not match:
        return None
    minuses = in_brackets + bool(match["open"]) + [*match.group("sign", "inner_sign", "last_sign")].count("-")
    unit = f"{match['before'] or ''}{match['after'] or ''}".strip()
    if minuses > 1:
        return None
    factor = (-1 if minuses else 1) / (100 if unit == "%" else 1)
    point, comma = (_value(match["digits"], match["exponent"] or "", mark, factor) for mark in ".,")
    return None if point is None and comma is None else Written(point, comma, unit)


def settle_numbers(cells: pd.Series, numbers: dict[Cell, Written], mark: str | None) -> dict[Cell, float]:
    """The value of each number in a column, given the decimal mark if anything has shown it."""
    _check_units(cells, numbers)
    values = {}
    for cell, (point, comma, _) in numbers.items():
        if mark is None and point != comma:
            advice = "give the decimal mark with --decimal point or --decimal comma"
            raise refusal(cells, cell, f"could be {point:.15g} or {comma:.15g}; {advice}")
        value = comma if mark == "," else point
        if value is None:
            name = "comma" if mark == "," else "point"
            raise refusal(
                cells, cell, f"is no number if the decimal mark is a {name}; use one mark throughout"
            )
        values[cell] = value
    return values


def _value(digits: str, exponent: str, mark: str, factor: float) -> float | None:
    if not _DIGITS[mark].fullmatch(digits):
        return None
    value = float(digits.translate(_UNGROUP[mark]) + exponent) * factor
    return value if isfinite(value) else None


def _check_units(cells: pd.Series, numbers: dict[Cell, Written]) -> None:
    """One unit a column. A currency sign may be left off, but 5 is not 5%, nor 5 million."""
    first_with: dict[str, Cell] = {}
    for cell, number in numbers.items():
        if number.unit or number.with_point != 0:
            first_with.setdefault(number.unit, cell)
    units = list(first_with)
    if len(units) > 1 and not (len(units) == 2 and "" in units and "".join(units)[-1] in "$€£¥₹"):
        usual, odd = first_with[units[0]], first_with[units[-1]]
        advice = "use one unit throughout, or mark a predictor with --categories"
        raise refusal(cells, odd, f"is not in the same unit as {quote(tidy(usual))}; {advice}")
