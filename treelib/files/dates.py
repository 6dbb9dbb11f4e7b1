"""Dates, and whether 03/04/2024 is in March or in April."""

import re

import pandas as pd

from treelib.files.sheets import Cell, refusal, tidy

_TIME = r"(?P<time>(?:,? |T)\d\d?:\d\d.*)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_CLEAR_FORMS = [
    r"\d{4}([-/.])\d\d?\1\d\d?",  # 2024-01-31
    r"(?:19|20)\d\d-(?:0[1-9]|1[0-2])",  # 2024-01
    rf"{_DAY}[ -]?{_MONTH},?[ -]?(?:\d\d){{1,2}}",  # 31 Jan 2024
    rf"{_MONTH}(?: {_DAY},?)?[ -]\d{{4}}",  # January 31, 2024
]
_CLEAR = re.compile(f"{_WEEKDAY}(?:{'|'.join(_CLEAR_FORMS)}){_TIME}", re.IGNORECASE)
_EITHER_WAY = re.compile(
    rf"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>\d\d|\d{{4}}){_TIME}"
)


def is_date(cell: Cell) -> bool:
    """Whether a cell has the shape of a date."""
    text = tidy(cell)
    return bool(_CLEAR.fullmatch(text) or _EITHER_WAY.fullmatch(text))


def settle_dates(cells: pd.Series, dates: list[Cell], day_first: bool | None) -> pd.Series:
    """The moment of each date in a column, indexed by its cell. One with a time zone is put in UTC."""
    texts = {cell: tidy(cell) for cell in dates}
    unclear = {cell: match for cell, text in texts.items() if (match := _EITHER_WAY.fullmatch(text))}
    if unclear and day_first is None:
        day_first = _day_comes_first(cells, unclear)
    for cell, match in unclear.items():
        day, month = match.group("first", "second") if day_first else match.group("second", "first")
        year = int(match["year"])
        year += 0 if year > 99 else 1900 if year > 68 else 2000
        texts[cell] = f"{year}-{month:0>2}-{day:0>2}{match['time'] or ''}" if int(month) <= 12 else ""
    moments = pd.to_datetime(pd.Series(texts), format="mixed", errors="coerce", utc=True)
    if moments.isna().any():
        raise refusal(cells, moments.isna().idxmax(), "is not a date when read like the others; correct it")
    return moments.dt.tz_localize(None)


def _day_comes_first(cells: pd.Series, unclear: dict[Cell, re.Match[str]]) -> bool:
    for match in unclear.values():
        if int(match["first"]) > 12 or int(match["second"]) > 12:
            return int(match["first"]) > 12
    for cell, match in unclear.items():
        if match["mark"] != "." and int(match["first"]) != int(match["second"]):
            advice = "say which with --dates day-first or --dates month-first"
            raise refusal(cells, cell, f"could have its day or its month first; {advice}")
    return True  # dates with dots always do
