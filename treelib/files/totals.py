"""Rows that add up other rows. Left in, one would double the total and swamp every error."""

import re
from math import isclose

import pandas as pd

from treelib.files.sheets import refusal, tidy

_MENTIONS_TOTAL = re.compile(r"\b((sub)?totals?|sum|summe|gesamt)\b", re.IGNORECASE)
_ONLY_A_SUMMARY = re.compile(r"((grand )?totals?|sum|average|mean):?", re.IGNORECASE)
#: Among more rows than this, one that rivals the sum of all the others is unlikely to be data.
FEW_ROWS = 10


def find_totals(cells: pd.DataFrame, y: pd.Series) -> list[int]:
    """The numbers of the rows that add up the rows above them, and are labelled so or come last with gaps."""
    last = y.index[-1]

    def looks_like_total(row: int) -> bool:
        texts = [tidy(cell) for cell in cells.loc[row]]
        return any(map(_MENTIONS_TOTAL.search, texts)) or (row == last and not all(texts))

    totals: list[int] = []
    section = overall = 0.0
    parts = 0  # the section's rows that are not zero: one row alone may equal the next by chance
    for row, value in y[y != 0].items():
        adds_up = (parts > 1 and _close(value, section)) or (totals and _close(value, overall))
        if adds_up and looks_like_total(row):
            totals.append(row)
            section, parts = 0.0, 0
        else:
            section, overall, parts = section + value, overall + value, parts + 1
    if last not in totals:
        _refuse_summary(cells)
        if parts > FEW_ROWS and abs(y[last]) > abs(overall - y[last]) / 2 and looks_like_total(last):
            advice = "delete the row, or move it up the table if it is data"
            column = cells.loc[[last], y.name]
            raise refusal(
                column, column[last], f"looks like a total, but is not the sum of the rest; {advice}"
            )
    return totals


def _refuse_summary(cells: pd.DataFrame) -> None:
    """Refuse a last row with a label such as Total or Average that no other row has."""
    for _, column in cells.items():
        label = column.iloc[-1]
        if _ONLY_A_SUMMARY.fullmatch(tidy(label)) and (column == label).sum() == 1:
            advice = "delete the row, or rename it if it is data"
            raise refusal(
                column, label, f"marks a summary, but the row is not the sum of the others; {advice}"
            )


def _close(value: float, total: float) -> bool:
    return isclose(value, total, rel_tol=2e-3)  # the rows may be shown rounded
