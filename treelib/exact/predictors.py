"""Reading a table of predictors for exact work."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from treelib.columns import check_names_differ, level_name
from treelib.errors import InputError, quote
from treelib.exact.groups import check_length
from treelib.reading import is_missing, read_list, read_number

MOST_CELLS = 200_000


@dataclass(frozen=True)
class Predictor:
    """One column. Its values are all fractions or all level names, with None where one is missing."""

    name: str
    values: tuple[Any, ...]
    is_category: bool = False


def read_predictors(X: Any, responses: int) -> tuple[Predictor, ...]:
    """Text, boolean and pandas `category` columns are categories, and the others are numbers."""
    columns = named_columns(X)
    if len(columns) * responses > MOST_CELLS:
        raise InputError(
            f"Exact work takes tables of at most {MOST_CELLS:,} cells, and this one has "
            f"{len(columns) * responses:,}; use TreeRegressor for more."
        )
    predictors = tuple(read_predictor(name, column) for name, column in columns.items())
    for predictor in predictors:
        check_length(len(predictor.values), responses, f"column {quote(predictor.name)}")
    return predictors


def read_predictor(name: str, column: Any, is_category: bool | None = None) -> Predictor:
    cells = [None if is_missing(cell) else cell for cell in read_list(column, f"{quote(name)} value")]
    if is_category is None:
        is_category = str(getattr(column, "dtype", "")) == "category" or all(
            isinstance(cell, str | bool | np.bool_ | None) for cell in cells
        )

    def read(cell: Any, row: int) -> Any:
        if cell is None:
            return None
        if is_category:
            return level_name(cell)
        return read_number(cell, f"Row {row} of column {quote(name)}")

    return Predictor(name, tuple(read(cell, row) for row, cell in enumerate(cells, 1)), is_category)


def named_columns(X: Any) -> dict[str, Any]:
    """The columns of a DataFrame, a dict of lists, a list of rows, or one list."""
    if isinstance(X, Mapping) or hasattr(X, "columns"):
        pairs = [(str(name), column) for name, column in X.items()]
    elif hasattr(X, "dtype") and X.ndim == 1:
        pairs = [(str(getattr(X, "name", None) or "x"), X)]
    else:
        pairs = _columns_of_rows(read_list(X.tolist() if isinstance(X, np.ndarray) else X, "predictor row"))
    if not pairs:
        raise InputError("The table of predictors has no columns.")
    check_names_differ(name for name, _ in pairs)
    return dict(pairs)


def _columns_of_rows(rows: list[Any]) -> list[tuple[str, Any]]:
    if not all(isinstance(row, Iterable) and not isinstance(row, str) for row in rows):
        return [("x", rows)]
    rows = [read_list(row, "predictor") for row in rows]
    for position, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"Predictor row {position} has {len(row)} values, but row 1 has {len(rows[0])}.")
    return [(f"x{i}", column) for i, column in enumerate(zip(*rows))]
