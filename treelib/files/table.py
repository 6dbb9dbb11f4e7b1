"""From a sheet of cells to predictors, a response and weights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from treelib.errors import InputError, quote
from treelib.files.account import Account, ColumnAccount
from treelib.files.fields import Field
from treelib.files.identifiers import counts_rows, is_identifier, is_named_id
from treelib.files.numbers import parse_number
from treelib.files.sheets import Sheet, find_column, read_sheet, refusal, tidy
from treelib.files.totals import find_totals


@dataclass(frozen=True)
class Choices:
    """What the user has said about a file. Each is the option of `treelib compare` with the same name."""

    target: str
    weight: str | None = None
    predictors: Sequence[str] = ()
    drop: Sequence[str] = ()
    keep: Sequence[str] = ()
    categories: Sequence[str] = ()
    missing: Sequence[str] = ()
    sheet: str | None = None
    decimal_mark: str | None = None
    day_first: bool | None = None


@dataclass(frozen=True)
class Table:
    """The usable rows of a file, indexed by row number."""

    X: pd.DataFrame
    y: pd.Series
    weights: pd.Series | None
    account: Account


def read_table(path: Path, choices: Choices) -> Table:
    """Read a CSV or .xlsx file. What could mean two things is refused by column, row and value."""
    reader = _Reader(read_sheet(path, choices.target, choices.sheet), choices)
    reader.leave_out_empty_rows()
    y = reader.read_response()
    weights = reader.read_weights()
    X = reader.read_predictors()
    y = y[X.index]
    return Table(X, y, weights, reader.account(tidy(path.name), pd.concat([X, y, weights], axis=1)))


class _Reader:
    """Narrows a sheet to its usable rows and columns, noting each thing that it decides."""

    def __init__(self, sheet: Sheet, choices: Choices) -> None:
        self.sheet, self.choices, self.cells = sheet, choices, sheet.cells
        self.names: list[str] = list(sheet.cells.columns)
        self.rows_left_out: dict[str, list[int]] = {}
        self.columns: dict[str, ColumnAccount] = {}

        self.target = find_column(choices.target, self.names)
        self.weight = None if choices.weight is None else find_column(choices.weight, self.names)
        chosen, dropped, kept, self.categories = (
            self._find_columns(names)
            for names in (choices.predictors, choices.drop, choices.keep, choices.categories)
        )
        #: The columns that the user has asked for by name, which are used even if they look like identifiers.
        self.wanted = chosen | kept | (self.categories - dropped)
        self._check_roles(dropped, chosen | kept)
        self.candidates = []
        for name in self.names:
            if name in dropped or (chosen and name not in chosen | kept):
                self._leave_out_column(name, "as you asked")
            elif name not in (self.target, self.weight):
                self.candidates.append(find_column(name, self.names))  # refuses a name that is used twice

    def leave_out_empty_rows(self) -> None:
        """Empty rows are passed over in silence. Lines of text at the foot are notes."""
        empty = self.cells
        for position in range(len(self.names)):
            empty = empty[[not tidy(cell) for cell in empty.iloc[:, position]]] if len(empty) else empty
        self.cells = self.cells.drop(index=empty.index)
        notes = []
        for row, first, *others in self.cells[::-1].itertuples():
            if not others or any(map(tidy, others)) or parse_number(first):
                break
            notes.append(row)
        self._leave_out_rows(notes[::-1], "only a note below the table")

    def read_response(self) -> pd.Series:
        y = self._read_amounts(self.target, "target")
        self._leave_out_rows(y.index[y.isna()], "a missing response")
        self._leave_out_rows(find_totals(self.cells, y.dropna()), "a total of other rows")
        return y

    def read_weights(self) -> pd.Series | None:
        if self.weight is None:
            return None
        weights, cells = self._read_amounts(self.weight, "weight"), self.cells[self.weight]
        if (weights < 0).any():
            raise refusal(cells, cells[weights < 0].iloc[0], "is negative, but a weight must be 0 or more")
        self._leave_out_rows(weights.index[weights.isna()], "a missing weight")
        self._leave_out_rows(weights.index[weights == 0], "a weight of 0")
        return weights[weights > 0]

    def read_predictors(self) -> pd.DataFrame:
        predictors = {}
        for name in self.candidates:
            field = self._field(name)
            if reason := self._reason_to_leave_out(name, field):
                self._leave_out_column(name, reason)
            else:
                predictors[name] = self._read_predictor(name, field)
        if not predictors:
            reasons = [f"{quote(c.name)} is left out: {c.note}" for c in self.columns.values() if not c.type]
            raise InputError(
                "; ".join([f"No column is left to predict {quote(self.target)}", *reasons[:3]]) + "."
            )
        return pd.DataFrame(predictors)

    def account(self, file: str, used: pd.DataFrame) -> Account:
        """The range of each number is there so that a misread one, or a code such as -999, stands out."""
        for name, values in used.select_dtypes("number").items():
            self.columns[name] = replace(self.columns[name], range=(float(values.min()), float(values.max())))
        columns = [self.columns[name] for name in self.names]
        layout = self.sheet.name, self.sheet.separator, self.sheet.header_row
        return Account(file, *layout, len(self.cells), self.rows_left_out, columns)

    def _find_columns(self, names: Sequence[str]) -> set[str]:
        """Commas separate names, unless the whole is the name of a column."""
        parts = [part for name in names for part in ([name] if name in self.names else name.split(","))]
        return {find_column(part, self.names) for part in parts}

    def _check_roles(self, dropped: set[str], chosen: set[str]) -> None:
        if self.weight == self.target:
            raise InputError(f"{quote(self.target)} cannot be both the target and the weight.")
        for name, role in (self.target, "target"), (self.weight, "weight"):
            if name in self.wanted | dropped:
                raise InputError(f"{quote(name)} is the {role}, so leave it out of the lists of predictors.")
        if both := dropped & chosen:
            raise InputError(f"{quote(min(both))} is both chosen and dropped; name it only once.")

    def _field(self, name: str) -> Field:
        return Field(self.cells[name], self.choices.missing)

    def _read_amounts(self, name: str, role: str) -> pd.Series:
        field = self._field(name)
        if not field.filled:
            advice = "; if it holds formulas, open and save the workbook first" if self.sheet.name else ""
            raise InputError(f"Column {quote(name)} has no values below row {self.sheet.header_row}{advice}.")
        if not field.numbers:
            raise refusal(field.cells, field.filled[0], f"is not a number, but the {role} must hold numbers")
        self.columns[name] = ColumnAccount(name, role, "number", note=_unit_note(field))
        return field.as_numbers(self._decimal_mark(field))

    def _reason_to_leave_out(self, name: str, field: Field) -> str | None:
        if not field.filled:
            return "empty"
        if name in self.wanted:
            return None
        if name in self.sheet.unnamed:
            return "it has no name (--keep uses it)"
        return "an identifier (--keep uses it)" if is_identifier(field) else None

    def _read_predictor(self, name: str, field: Field) -> pd.Series:
        are_labels = name in self.categories or (name not in self.wanted and is_named_id(field))
        kind = "category" if are_labels else field.kind
        otherwise = ", or give the column to --categories or --drop"
        if kind == "number":
            values = field.as_numbers(self._decimal_mark(field), otherwise)
            note = (
                "counts the rows (--drop it if it is an identifier)"
                if counts_rows(field)
                else _unit_note(field)
            )
        elif kind == "date":
            values = field.as_dates(self.choices.day_first, otherwise)
            note = f"{values.min().date()} to {values.max().date()}"
        else:
            values = field.as_categories()
            levels = len(values.cat.categories)
            note = f"{levels:,} level{'' if levels == 1 else 's'}"
        self.columns[name] = ColumnAccount(name, "predictor", kind, int(values.isna().sum()), note)
        return values

    def _decimal_mark(self, field: Field) -> str | None:
        """The column's own evidence, or else the user's word, the other columns or the separator."""
        if mark := field.decimal_mark or self.choices.decimal_mark:
            return mark
        if all(number.with_point == number.with_comma for number in field.numbers.values()):
            return None
        others = (Field(cells) for _, cells in self.cells.head(1000).items())
        marks = {other.decimal_mark for other in others if other.kind == "number"} - {None}
        if not marks and self.sheet.separator == ",":
            marks = {"."}
        mark = marks.pop() if len(marks) == 1 else None
        return None if mark and field.looks_grouped_by(mark) else mark

    def _leave_out_rows(self, rows: Sequence[int], reason: str) -> None:
        if len(rows):
            self.rows_left_out[reason] = [int(row) for row in rows]
            self.cells = self.cells.drop(index=rows)
            if self.cells.empty:
                raise InputError(f"No row is left after leaving out those with {reason}.")

    def _leave_out_column(self, name: str, reason: str) -> None:
        self.columns[name] = ColumnAccount(name, "left out", note=reason)


def _unit_note(field: Field) -> str:
    return {"": "", "%": "percentages read as fractions"}.get(field.unit, f"in {field.unit}")
