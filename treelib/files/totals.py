"""Rows that add up other rows. Left in, one would double the total and swamp every error."""

import re
from math import isclose

import pandas as pd

from treelib.errors import InputError, quote
from treelib.files.sheets import tidy

_MENTIONS_TOTAL = re.compile(r"\b((sub)?totals?|sum|summe|gesamt)\b", re.IGNORECASE)
_ONLY_A_SUMMARY = re.compile(r"((grand )?totals?|sum|average|mean):?", re.IGNORECASE)


def find_totals(cells: pd.DataFrame, y: pd.Series) -> list[int]:
    """The numbers of the rows that are labelled as totals, or come last, and do add up the rows above."""
    labels = cells.iloc[:, 0]
    mentions = {cell for cell in labels.unique() if isinstance(cell, str) and _MENTIONS_TOTAL.search(cell)}
    last = y.index[-1]
    last_has_gaps = not all(map(tidy, cells.loc[last]))
    totals: list[int] = []
    section = overall = 0.0
    parts = 0  # the section's rows that are not zero: one row alone may equal the next by chance
    for row, label, value in zip(y.index, labels, y):
        may_be_total = value != 0 and (label in mentions or (row == last and last_has_gaps))
        if may_be_total and (_adds_up(value, section, parts) or (totals and _adds_up(value, overall, 2))):
            totals.append(row)
            section, parts = 0.0, 0
        else:
            section, overall, parts = section + value, overall + value, parts + (value != 0)
    label = tidy(labels[last])
    if last not in totals and _ONLY_A_SUMMARY.fullmatch(label) and (labels == labels[last]).sum() == 1:
        raise InputError(
            f"Column {quote(labels.name)}, row {last}: {quote(label)} marks a summary, but the row is not "
            "the sum of those above it; delete the row, or rename it if it is data."
        )
    return totals


def _adds_up(value: float, total: float, parts: int) -> bool:
    return parts > 1 and isclose(value, total, rel_tol=2e-3)  # the rows may be shown rounded
