"""Reading a table of predictors into the float64 matrix that `Column` describes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Context, Decimal
from functools import cache
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_array

from treelib.columns import Column, check_names_differ, level_name
from treelib.errors import InputError, quote
from treelib.tree import Floats, Ints

# What a column can hold, as a refusal calls it.
NUMBERS, TEXT, BOOLEANS, DATES, DURATIONS, NOTHING = (
    "numbers", "text", "booleans", "dates", "durations", "no values",
)  # fmt: skip
_HOLDS_BY_DTYPE = {"i": NUMBERS, "u": NUMBERS, "f": NUMBERS, "b": BOOLEANS, "M": DATES, "m": DURATIONS}


class UnreadableValue(InputError, TypeError):
    """A cell of a type that no column can hold. scikit-learn expects a TypeError for that."""


@dataclass(frozen=True)
class Table:
    """Predictors as the user gave them. Without `labelled`, the names of rows and columns are our own."""

    frame: pd.DataFrame
    names: tuple[str, ...]
    labelled: bool

    def describe(self) -> tuple[Column, ...]:
        return tuple(_describe(name, values) for name, (_, values) in zip(self.names, self.frame.items()))

    def encode(self, columns: Sequence[Column]) -> Floats:
        all_numbers = all(column.kind == "number" for column in columns)
        if all_numbers and all(isinstance(t, np.dtype) and t.kind in "biuf" for t in self.frame.dtypes):
            X = self.frame.to_numpy(dtype=np.float64)
        else:
            X = np.empty(self.frame.shape, order="F")
            for j, (_, values) in enumerate(self.frame.items()):
                X[:, j] = _encode(columns[j], values)
        if np.isinf(X).any():
            row, j = np.argwhere(np.isinf(X))[0].tolist()
            raise InputError(
                f"Column {quote(columns[j].name)} is infinite in row {quote(self.frame.index[row])}; give a "
                "finite number, or NaN for a missing value."
            )
        return X

    def require_names(self, names: Sequence[str]) -> None:
        """Refuse columns other than these, in this order."""
        given, wanted = set(self.names), set(names)
        faults = [f"has no column {quote(name)}" for name in names if name not in given]
        faults += [f"has an extra column {quote(name)}" for name in self.names if name not in wanted]
        faults += [f"has {quote(a)} in place of {quote(b)}" for a, b in zip(self.names, names) if a != b]
        if faults:
            raise InputError(
                f"X {faults[0]}; give the columns that the tree was fitted on, in the same order."
            )

    def take(self, rows: Ints) -> "Table":
        return (
            self if len(rows) == len(self.frame) else Table(self.frame.iloc[rows], self.names, self.labelled)
        )


def read_table(X: Any) -> Table:
    """From a DataFrame (pandas or Polars), a dict of columns, a 2-D array or a list of rows."""
    try:
        if isinstance(X, Mapping) and not hasattr(X, "toarray"):  # one sparse matrix type is a dict too
            X = pd.DataFrame(X)
        elif hasattr(X, "columns") and not isinstance(X, pd.DataFrame):
            X = pd.DataFrame({name: X[name].to_numpy() for name in X.columns})
        labelled = isinstance(X, pd.DataFrame)
        frame = X if labelled and not X.empty else _frame_of_rows(X)
    except (TypeError, ValueError) as error:
        raise InputError(f"X is not a table of predictors. {error}") from None
    names = tuple(str(label) if labelled else f"x{label}" for label in frame.columns)
    check_names_differ(names)
    return Table(frame, names, labelled)


def _frame_of_rows(X: Any) -> pd.DataFrame:
    if isinstance(X, list | tuple) and np.asarray(X).dtype.kind == "U":
        X = np.array(X, dtype=object)  # or the numbers beside the text would become text too
    if np.ma.isMaskedArray(X):
        return pd.DataFrame(X)
    array = check_array(X, dtype=None, ensure_all_finite=False)
    return pd.DataFrame(array, copy=False, dtype=object if array.dtype.kind in "OSU" else None)


def _describe(name: str, values: pd.Series) -> Column:
    holds = TEXT if isinstance(values.dtype, pd.CategoricalDtype) else _holds(name, values)
    if holds in (TEXT, BOOLEANS, NOTHING):
        return Column(
            name, "category", tuple(sorted({level_name(value) for value in values.dropna().unique()}))
        )
    if holds == DATES:
        return Column(name, "datetime", zoned=_is_zoned(name, values))
    return Column(name, "duration" if holds == DURATIONS else "number")


def _encode(column: Column, values: pd.Series) -> Floats:
    if column.kind == "category":
        return _encode_levels(column, values)
    if isinstance(values.dtype, pd.CategoricalDtype):
        values = values.astype(object)
    holds = _holds(column.name, values)
    if holds == NOTHING:
        return np.full(len(values), np.nan)
    expected = {"number": NUMBERS, "datetime": DATES, "duration": DURATIONS}[column.kind]
    if (NUMBERS if holds == BOOLEANS else holds) != expected:
        raise _changed(column, holds, expected)
    if holds == DATES:
        if _is_zoned(column.name, values) != column.zoned:
            zones = "dates with no time zone", "dates with a time zone"
            raise _changed(column, zones[not column.zoned], zones[column.zoned])
        return _seconds(_instants(values) - np.datetime64(0, "s"))
    if holds == DURATIONS:
        return _seconds(pd.to_timedelta(values).to_numpy())
    return values.to_numpy(dtype=np.float64, na_value=np.nan)


def _encode_levels(column: Column, values: pd.Series) -> Floats:
    which, distinct = pd.factorize(values)
    names = [level_name(value) for value in distinct]
    by_name = {level: code for code, level in enumerate(column.levels)}
    codes = [by_name.get(name, -1) for name in names]
    if -1 in codes and by_name and pd.Index(list(distinct)).dtype.kind in "biuf":
        # On its way through a file or an array, "01" or True may have become 1.
        by_number = {
            number: code for level, code in by_name.items() if (number := _number(level)) is not None
        }
        if not by_number:
            raise _changed(column, NUMBERS, TEXT)
        codes = [by_name.get(name, by_number.get(_number(name), -1)) for name in names]  # type: ignore[arg-type]
    return np.array([*codes, np.nan])[which]


def _number(level: str) -> Decimal | None:
    """The number that a level's name spells, if any."""
    number = Decimal({"False": "0", "True": "1"}.get(level, level), Context(traps=[]))
    return number if number.is_finite() else None


def _holds(name: str, values: pd.Series) -> str:
    """The one kind of value that a column holds."""
    if values.iloc[:1].isna().all() and values.isna().all():  # the first value usually settles it
        return NOTHING
    if isinstance(values.dtype, pd.StringDtype):
        return TEXT
    if values.dtype.kind in _HOLDS_BY_DTYPE:
        return _HOLDS_BY_DTYPE[values.dtype.kind]
    values = values.dropna()
    kinds = [_kind_of(type(value)) for value in values]  # type: ignore[arg-type]

    def example(kind: str | None) -> str:
        row = kinds.index(kind)
        return f"{quote(values.iloc[row])} in row {quote(values.index[row])}"

    if None in kinds:
        raise UnreadableValue(
            f"Column {quote(name)} has {example(None)}, but each value in the X argument must be a string, "
            "a real number, a boolean or a date."
        )
    first, *others = dict.fromkeys(filter(None, kinds))
    if others:
        raise InputError(
            f"Column {quote(name)} mixes {first} ({example(first)}) with {others[0]} ({example(others[0])}); "
            "convert it to one type, or to 'category' if its values are labels."
        )
    return first


@cache
def _kind_of(cell_type: type) -> str | None:
    for kind, types in (
        (BOOLEANS, bool | np.bool_),
        (DURATIONS, timedelta | np.timedelta64),
        (NUMBERS, Real | Decimal),
        (TEXT, str | bytes | pd.Interval),
        (DATES, date | np.datetime64 | pd.Period),
    ):
        if issubclass(cell_type, types):
            return kind
    return None


def _changed(column: Column, now: str, then: str) -> InputError:
    return InputError(f"Column {quote(column.name)} holds {now}, but the tree was fitted on {then} there.")


def _is_zoned(name: str, values: pd.Series) -> bool:
    dates = values.dropna()
    zoned = {
        getattr(d, "tzinfo", None) is not None for d in (dates if dates.dtype == object else dates.iloc[:1])
    }
    if len(zoned) > 1:
        raise InputError(
            f"Column {quote(name)} mixes dates with and without a time zone; give all or none one."
        )
    return zoned.pop()


def _instants(values: pd.Series) -> Any:
    """Dates as NumPy datetimes, in UTC if they have a zone. A period is its start."""
    if values.dtype.kind != "M":
        values = values.map(lambda d: d.start_time if isinstance(d, pd.Period) else d)
    return pd.to_datetime(values, utc=True).dt.tz_localize(None).to_numpy()


def _seconds(durations: Any) -> Floats:
    """Whole seconds and the rest are converted apart, so that every unit of time gives the same float."""
    second = np.timedelta64(1, "s")
    whole = durations.astype("timedelta64[s]")
    return whole / second + (durations - whole) / second
