"""A search needs only the order of a column's values, and small whole numbers sort far faster than floats."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treelib.columns import Column
from treelib.fast.batch import Batch
from treelib.tree import TIE, Floats

Ranks = NDArray[np.integer[Any]]

MISSING = 0

_FEW_VALUES = 40  # up to here, comparing with each value in turn is quicker than sorting the rows


class Ranking:
    """Each row's rank in each column: 1 for the lowest value, `highest` for the highest, MISSING for none."""

    def __init__(self, X: Floats, columns: Sequence[Column]) -> None:
        ranks = [_rank(np.ascontiguousarray(x)) for x in X.T]
        self.highest = np.array([column.max() for column in ranks], dtype=np.intp)
        self.has_missing = np.array([column.min() == MISSING for column in ranks])
        self.is_category = np.array([column.kind == "category" for column in columns])
        self.has_repeats = self.highest < len(X)
        # A row's ranks lie side by side, so that one visit to memory fetches them all.
        self._ranks = np.column_stack(ranks)

    def within(self, batch: Batch) -> Ranks:
        """A matrix like `batch.rows` for each column. Each node orders the levels of a category afresh."""
        ranks = self._ranks.take(batch.rows, axis=0).transpose(2, 0, 1)
        for feature in np.flatnonzero(self.is_category):
            ranks[feature] = _rank_levels(batch, ranks[feature], int(self.highest[feature]))
        return ranks


def _rank(x: Floats) -> Ranks:
    is_present = ~np.isnan(x)
    present = slice(None) if is_present.all() else np.flatnonzero(is_present)
    ascending = np.sort(x[present])
    is_new = np.append(True, ascending[1:] > ascending[:-1])[: len(ascending)]
    highest = np.count_nonzero(is_new)
    # One rank is kept spare, for a search that puts the missing values last.
    ranks = np.full(len(x), MISSING, dtype=np.min_scalar_type(highest + 1))
    if highest <= _FEW_VALUES:
        for value in ascending[is_new]:
            ranks += x >= value
    else:
        of_present = np.empty(len(ascending), dtype=ranks.dtype)
        of_present[np.argsort(x[present])] = is_new.cumsum(dtype=ranks.dtype)
        ranks[present] = of_present
    return ranks


def _rank_levels(batch: Batch, levels: Ranks, highest: int) -> Ranks:
    """Rank the levels in each node by their mean response, and those with equal means by name."""
    slot = _renumber(levels) if highest > batch.width else levels
    shape = len(levels), min(highest, batch.width) + 1
    cell = slot + np.arange(shape[0])[:, None] * shape[1]

    def total(term: Floats) -> Floats:
        return np.asarray(np.bincount(cell.ravel(), term.ravel(), shape[0] * shape[1]), float).reshape(shape)

    # Measured from the node's lowest response, a mean is a sum of positive terms and loses no digits.
    excess = batch.value - batch.value.min(axis=1, keepdims=True)
    mean = total(batch.weight * excess) / total(batch.weight)
    mean[:, MISSING] = np.nan  # which sorts last, as do the levels that a node lacks
    by_mean = np.argsort(mean, axis=1)
    ascending = np.take_along_axis(mean, by_mean, axis=1)
    is_higher = ~(np.diff(ascending, axis=1, prepend=-1) <= TIE * ascending)
    tier = np.empty(shape, dtype=np.intp)
    np.put_along_axis(tier, by_mean, is_higher.cumsum(axis=1), axis=1)
    rank = 1 + np.argsort(np.argsort(tier, axis=1, kind="stable"), axis=1)
    return np.where(levels == MISSING, MISSING, rank.take(cell))


def _renumber(levels: Ranks) -> Ranks:
    """Number just the levels that each node holds, in order, so that a small node needs a small table."""
    order = np.argsort(levels, axis=1)
    is_new = np.diff(np.take_along_axis(levels, order, axis=1), axis=1, prepend=MISSING) != 0
    numbers = np.empty(levels.shape, dtype=np.intp)
    np.put_along_axis(numbers, order, is_new.cumsum(axis=1), axis=1)
    return numbers
