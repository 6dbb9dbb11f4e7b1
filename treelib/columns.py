"""Predictor columns, and how a threshold on one is written."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from treelib.errors import InputError, quote

_SECONDS_IN: dict[str, Fraction] = {
    "D": Fraction(86_400),
    "m": Fraction(60),
    "s": Fraction(1),
    "ms": Fraction(1, 10**3),
    "us": Fraction(1, 10**6),
    "ns": Fraction(1, 10**9),
}


@dataclass(frozen=True)
class Column:
    """A predictor. A tree sees every column as float64, with NaN for a missing value.

    A number is itself, a duration is its seconds, a datetime is its seconds since 1970 (UTC), and a category
    is its position in `levels`, which are sorted. A level that is not among them is -1.
    """

    name: str
    kind: Literal["number", "datetime", "duration", "category"] = "number"
    levels: tuple[str, ...] = ()
    #: Whether the datetimes carry a time zone. Their thresholds are then written in UTC.
    zoned: bool = False

    def threshold_text(self, below: float, above: float) -> str:
        """The threshold between two neighbouring values: short, yet close enough to separate them."""
        threshold = float(midpoint(below, above))
        roundings = _datetimes(threshold) if self.kind == "datetime" else _decimals(threshold)
        unit = " UTC" if self.zoned else " seconds" if self.kind == "duration" else ""
        for text, value in roundings:
            if below <= value < above and abs(value - threshold) <= above / 200 - below / 200:
                return text + unit
        return text + unit


def level_name(value: object) -> str:
    """A level's name. A whole number has the same name whether it comes as 2 or as 2.0."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return str(value)


def check_names_differ(names: Iterable[str]) -> None:
    for name, times in Counter(names).items():
        if times > 1:
            raise InputError(f"{times} columns are called {quote(name)}; give each its own name.")


def midpoint(below: Any, above: Any) -> Any:
    """Halfway between two floats, or the lower one where float64 holds no value between them."""
    middle = below / 2 + above / 2
    return np.where((below <= middle) & (middle < above), middle, below)


def decimal_text(value: float, digits: int) -> str:
    """A float to so many significant digits, with no exponent unless it is huge or tiny."""
    if value and not 1e-6 <= abs(value) < 1e16:
        return f"{value:.{digits}g}"
    whole_digits = len(f"{abs(value):.0f}") if abs(value) >= 1 else 0
    return np.format_float_positional(value + 0.0, max(digits, whole_digits), fractional=False, trim="-")


def _decimals(threshold: float) -> Iterator[tuple[str, float]]:
    for digits in range(6, 18):
        text = decimal_text(threshold, digits)
        yield text, float(text)


def _datetimes(threshold: float) -> Iterator[tuple[str, float]]:
    for unit, seconds in _SECONDS_IN.items():
        ticks = round(Fraction(threshold) / seconds)
        yield str(np.datetime64(ticks, unit)).replace("T", " "), float(ticks * seconds)  # type: ignore[call-overload]
