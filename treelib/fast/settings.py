"""Checking the estimator's settings, which scikit-learn has it store untouched until `fit`."""

import math
from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np
from sklearn.model_selection import KFold, check_cv

from treelib.errors import InputError, quote
from treelib.reading import read_whole
from treelib.tree import Ints


def row_count(name: str, value: Any, least: int, n_rows: int) -> int:
    """A number of rows, or a share of them, as in scikit-learn."""
    # A leaf of 1.0 is far more likely to mean one row than all of them, so it is refused.
    if isinstance(value, float | np.floating) and (0 < value < 1 or (value == 1 and least > 1)):
        return max(least, math.ceil(value * n_rows))
    return min(read_whole(value, name, least, also=", or a share of the rows such as 0.05"), n_rows + 1)


def amount(name: str, value: Any, also: str = "") -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) >= 0:
        raise InputError(f"{name} is {quote(value)}, but it must be a number of 0 or more{also}.")
    return float(value)


def folds(cv: Any, random_state: Any, X: Any, y: Any, groups: Any, kept: Ints) -> Iterator[tuple[Ints, Ints]]:
    """The training and held-out rows of each fold, numbered as they are once only `kept` remain."""
    is_count = isinstance(cv, str) or not (hasattr(cv, "split") or np.iterable(cv))
    if is_count:
        read_whole(cv, "cv", 2, also=", a splitter or a list of (train, test) pairs")
        if groups is not None:
            raise InputError("groups were given, but shuffled folds would ignore them; use cv=GroupKFold().")
    number = np.full(len(X), -1)
    number[kept] = np.arange(len(kept))
    try:
        if is_count:
            yield from KFold(cv, shuffle=True, random_state=random_state).split(kept)
        else:
            for fold in check_cv(cv).split(X, y, groups):
                train, test = (number[np.asarray(rows)] if len(rows) else number[:0] for rows in fold)
                yield train[train >= 0], test[test >= 0]
    except (ValueError, IndexError) as error:
        raise InputError(f"The cross-validation folds cannot be made. {error}") from None
