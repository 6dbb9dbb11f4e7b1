"""Telling a column that names the rows from one that measures them.

Distinct values are not enough: incomes, dates and years are often all distinct. A column of numbers is
taken for an identifier only when its name says so too.
"""

import re

from treelib.files.fields import Field

_SURE_NAMES = {"id", "uuid", "guid", "key", "identifier"}
_LIKELY_NAMES = {
    *("#", "no", "nr", "num", "number", "code", "ref", "reference", "serial", "index", "pid", "unnamed"),
    *("row", "rownames", "obs", "record", "case", "order", "invoice", "policy", "claim", "account"),
    *("customer", "patient", "subject"),
}
_PERIODS = {"time", "hour", "day", "week", "month", "quarter", "year", "period"}


def is_named_id(field: Field) -> bool:
    """Whether the name is like id, CustomerID or store_key, so that the values are labels, not amounts."""
    words = _words(field)
    named = bool(words) and (words[-1] in _SURE_NAMES or words[0] == "id")
    return named and not _PERIODS.intersection(words) and (field.kind == "category" or _all_whole(field))


def is_identifier(field: Field) -> bool:
    share_distinct = len(field.filled) / len(field.cells)
    if is_named_id(field):
        return share_distinct > 0.5
    if share_distinct < 0.95 or field.kind == "date":
        return False
    if field.kind == "category":
        return True
    words = _words(field)
    if not words or _PERIODS.intersection(words) or not _all_whole(field):
        return False
    values = _values(field)
    one_length = len({len(f"{value:.0f}") for value in values}) == 1
    few_gaps = max(values) - min(values) < 2 * len(values)
    if words[-1] in _LIKELY_NAMES:
        return one_length or few_gaps
    return words[-1].endswith("id") and counts_rows(field)  # customerid, but not paid


def counts_rows(field: Field) -> bool:
    """Whether the column holds consecutive whole numbers, each once."""
    if len(field.numbers) < len(field.cells) or not _all_whole(field):
        return False
    values = _values(field)
    return max(values) - min(values) == len(values) - 1


def _words(field: Field) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(field.cells.name))
    return re.findall(r"[^\W\d_]+|#", spaced.casefold())


def _values(field: Field) -> list[float]:
    return [number.with_point or number.with_comma or 0.0 for number in field.numbers.values()]


def _all_whole(field: Field) -> bool:
    return field.kind == "number" and not field.unit and all(value.is_integer() for value in _values(field))
