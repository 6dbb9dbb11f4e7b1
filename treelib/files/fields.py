"""A column of cells, and whether it holds numbers, dates or categories."""

from collections.abc import Collection
from functools import cached_property

import pandas as pd

from treelib.files.dates import is_date, settle_dates
from treelib.files.numbers import Written, parse_number, settle_numbers
from treelib.files.sheets import Cell, refusal, tidy

# Not "None" or "-": among numbers, either might mean zero.
MISSING_MARKS = frozenset({"", "na", "n/a", "#n/a", "nan", "nat", "null"})


class Field:
    """One column of a sheet. Each distinct cell is examined once, however many rows hold it."""

    def __init__(self, cells: pd.Series, missing: Collection[str] = ()) -> None:
        self.cells = cells
        self._empty = {"", *(tidy(word).casefold() for word in missing)}
        marks = MISSING_MARKS | self._empty
        #: The distinct cells that hold something, in order of appearance.
        self.filled: list[Cell] = [cell for cell in cells.unique() if tidy(cell).casefold() not in marks]

    @cached_property
    def numbers(self) -> dict[Cell, Written]:
        return {cell: number for cell in self.filled if (number := parse_number(cell))}

    @cached_property
    def dates(self) -> list[Cell]:
        return [cell for cell in self.filled if cell not in self.numbers and is_date(cell)]

    @cached_property
    def kind(self) -> str:
        """What most of the column is. A few stray words do not make it a category: they are refused."""
        kind, members = max(("number", list(self.numbers)), ("date", self.dates), key=lambda k: len(k[1]))
        most_values = 2 * len(members) >= len(self.filled)
        if members and (most_values or 2 * self._rows_with(members) >= self._rows_with(self.filled)):
            return kind
        return "category"

    @cached_property
    def decimal_mark(self) -> str | None:
        """The mark that the column's own numbers show. If they disagree, the first to show one decides."""
        return next((number.mark for number in self.numbers.values() if number.mark), None)

    def looks_grouped_by(self, mark: str) -> bool:
        """Whether the column is like 524 and 2.607: whole, or else with just three digits after the mark."""
        texts = {cell: number for cell, number in self.numbers.items() if isinstance(cell, str)}
        has_whole = any(number.with_point == number.with_comma != 0 for number in texts.values())
        return has_whole and any(mark in text for text in texts)

    @property
    def unit(self) -> str:
        return next((number.unit for number in self.numbers.values() if number.unit), "")

    def as_numbers(self, mark: str | None, otherwise: str = "") -> pd.Series:
        self._refuse_strays(self.numbers, "a number", otherwise)
        return self.cells.map(settle_numbers(self.cells, self.numbers, mark)).astype(float)

    def as_dates(self, day_first: bool | None, otherwise: str) -> pd.Series:
        self._refuse_strays(set(self.dates), "a date", otherwise)
        return self.cells.map(settle_dates(self.cells, self.dates, day_first))

    def as_categories(self) -> pd.Series:
        """Every word is a level, even None or NA. Spreadsheets change the case of true and false."""
        texts = {cell: tidy(cell) for cell in self.cells.unique()}
        levels = {
            cell: text.lower() if text.lower() in ("true", "false") else text
            for cell, text in texts.items()
            if text.casefold() not in self._empty
        }
        return self.cells.map(levels).astype("category")

    def _rows_with(self, cells: list[Cell]) -> int:
        return int(self.cells.isin(cells).sum())

    def _refuse_strays(self, members: Collection[Cell], noun: str, otherwise: str) -> None:
        for cell in self.filled:
            if cell not in members:
                advice = f"correct it, or name it with --missing if it means no value{otherwise}"
                raise refusal(self.cells, cell, f"is not {noun}; {advice}")
