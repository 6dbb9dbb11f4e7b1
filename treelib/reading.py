"""Reading what a person types as exact numbers: 7.2 is 36/5, not the float nearest to it."""

import math
import re
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import islice
from numbers import Integral, Rational, Real
from typing import Any

import numpy as np

from treelib.errors import InputError, quote

MOST_VALUES = 100_000
MOST_DIGITS = 100

_TOO_LONG = 10**MOST_DIGITS
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?(?P<exponent>\d+))?", re.ASCII)
# 1,000 and 1,5 and 1.234,5 are each one number in some country, and two in a list.
_ONE_NUMBER_WITH_COMMAS = re.compile(r"[+-]?(\d{1,3}(,\d{3})+(\.\d+)?|\d+,\d+|\d{1,3}(\.\d{3})+,\d+)")
_ONE_NUMBER_WITH_SPACES = re.compile(r"[+-]?(\d{1,3}( \d{3})+(\.\d+)?|\d+ \d+/\d+)")
_THOUSANDS_GROUP = re.compile(r"0\d\d(\.\d+)?")


def is_missing(value: object) -> bool:
    """Whether a cell is empty: None, NaN, or the missing value of pandas."""
    if isinstance(value, float | np.floating):
        return bool(np.isnan(value))
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def read_number(value: Any, where: str) -> Fraction:
    """One number, exactly as it is written. `where` names it in a refusal.

    >>> read_number(7.2, "The weight"), read_number("-1/3", "The shift")
    (Fraction(36, 5), Fraction(-1, 3))
    """
    if is_missing(value):
        raise InputError(f"{where} is missing ({value}); fill it in or leave its row out.")
    if isinstance(value, np.bool_):
        value = bool(value)
    if isinstance(value, Rational):
        number = Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, str | Real | Decimal):
        number = _parse(value, where)
    else:
        raise _not_a_number(value, where)
    if max(abs(number.numerator), number.denominator) > _TOO_LONG:
        raise _too_long(where)
    return number


def read_whole(value: Any, name: str, least: int, most: float = math.inf, also: str = "") -> int:
    """An option that counts something, such as a depth. `also` names its other forms in a refusal."""
    if not isinstance(value, Integral) or isinstance(value, bool) or not least <= int(value) <= most:
        allowed = f"of {least} or more" if most == math.inf else f"from {least} to {most:,}"
        raise InputError(f"{name} is {quote(value)}, but it must be a whole number {allowed}{also}.")
    return int(value)


def read_numbers(values: Any, noun: str) -> tuple[Fraction, ...]:
    """A list of numbers, or one pasted as text. `noun` is what each is called in a refusal.

    >>> [str(y) for y in read_numbers("1, 2.5, -1/3", "response")]
    ['1', '5/2', '-1/3']
    """
    items = read_list(values, noun)
    return tuple(read_number(item, f"{noun.capitalize()} {i}") for i, item in enumerate(items, 1))


def read_list(values: Any, noun: str) -> list[Any]:
    """The items of a list, array, Series or pasted text, if there are some and not too many."""
    if isinstance(values, str):
        values = split_text(values)
    if isinstance(values, Mapping | Set | bytes) or not isinstance(values, Iterable):
        raise InputError(f"The {noun}s must be a list in row order, such as [3, 5, 9], not {quote(values)}.")
    if len(shape := getattr(values, "shape", (0,))) != 1:
        raise InputError(f"The {noun}s must be one column, but their shape is {shape}.")
    if getattr(values, "dtype", None) == "float32":  # pandas would widen 7.2 to 7.199999809
        values = np.asarray(values)
    items = list(islice(values, MOST_VALUES + 1))
    if not items:
        raise InputError(f"The list of {noun}s is empty; give at least one.")
    if len(items) > MOST_VALUES:
        raise InputError(f"Exact work takes at most {MOST_VALUES:,} {noun}s; use TreeRegressor for more.")
    return items


def split_text(text: str) -> list[str]:
    """Split a pasted list at its spaces, commas and semicolons, unless it could mean two things."""
    text = re.sub(r"\s*/\s*", "/", " ".join(text.split())).strip("[](){} ").rstrip(",; ")
    parts = re.split(r" ?[,;] ?", text)
    for position, part in enumerate(parts if len(parts) > 1 else [], 1):
        if _ONE_NUMBER_WITH_SPACES.fullmatch(part):
            raise InputError(
                f"{quote(part)} at position {position} could be read in two ways; write each number with no "
                "space inside it (1200, 3/2), and separate them all in the same way."
            )
    items: list[str] = []
    for word in re.split(r" ?; ?| ?, | ,| ", text) if text else []:
        pieces = word.split(",")
        if _ONE_NUMBER_WITH_COMMAS.fullmatch(word) or any(map(_THOUSANDS_GROUP.fullmatch, pieces)):
            raise InputError(
                f"{quote(word)} at position {len(items) + 1} could be read in two ways; write numbers "
                "without thousands separators or decimal commas (1000, 2.5), with a space between them."
            )
        items += pieces
    return items


def typed(number: Fraction | int) -> str:
    """A number as a person would type it: a decimal where that is exact, and a fraction otherwise.

    >>> typed(Fraction(36, 5)), typed(Fraction(1, 3))
    ('7.2', '1/3')
    """
    with localcontext(prec=2 * MOST_DIGITS):
        decimal = Decimal(number.numerator) / number.denominator
    return f"{decimal:f}" if Fraction(decimal) == number else str(number)


def _parse(value: object, where: str) -> Fraction:
    """A decimal, or one decimal over another."""
    parts = [part.strip() for part in str(value).replace("−", "-").split("/")]
    if any(len(part) > 2 * MOST_DIGITS for part in parts):
        raise _too_long(where)
    numbers = []
    for part in parts:
        match = _DECIMAL.fullmatch(part)
        if not match or len(parts) > 2:
            raise _not_a_number(value, where)
        if int(match["exponent"] or 0) > 3 * MOST_DIGITS:
            raise _too_long(where)
        numbers.append(Fraction(Decimal(part)))
    if len(numbers) == 1:
        return numbers[0]
    if numbers[1] == 0:
        raise InputError(f"{where} is {quote(value)}, which divides by zero.")
    return numbers[0] / numbers[1]


def _not_a_number(value: object, where: str) -> InputError:
    return InputError(f"{where} is {quote(value)}, but it must be a finite number such as 12, -7.2 or 1/3.")


def _too_long(where: str) -> InputError:
    return InputError(f"{where} needs more than {MOST_DIGITS} digits, which is the limit for exact work.")
