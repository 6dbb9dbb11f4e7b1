"""A search needs only the order of a column's values, and small whole numbers sort far faster than floats."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treelib.columns import Column
from treelib.fast.batch import Batch
from treelib.tree import TIE, Floats

Ranks = NDArray[np.integer[Any]]

MISSING = 0


@dataclass(frozen=True)
class RankedColumn:
    """Each row's rank: 1 for the lowest value, `highest` for the highest, and MISSING for none."""

    ranks: Ranks
    highest: int
    has_missing: bool
    is_category: bool

    def within(self, batch: Batch) -> Ranks:
        """The ranks of a batch's rows. Each node puts the levels of a category in an order of its own."""
        ranks = self.ranks.take(batch.rows)
        return _rank_levels(batch, ranks, self.highest) if self.is_category else ranks


def rank_column(x: Floats, column: Column) -> RankedColumn:
    x = np.ascontiguousarray(x)
    missing = np.isnan(x)
    present = x[~missing] if missing.any() else x
    values = np.unique(present)
    # One rank is kept spare, for a search that puts the missing values last.
    ranks = np.full(len(x), MISSING, dtype=np.min_scalar_type(len(values) + 1))
    if len(values) <= 40:
        for value in values:
            ranks += x >= value
    else:
        ranks[~missing] = 1 + np.unique(present, return_inverse=True)[1]
    return RankedColumn(ranks, len(values), bool(missing.any()), column.kind == "category")


def _rank_levels(batch: Batch, levels: Ranks, highest: int) -> Ranks:
    """Rank the levels in each node by their mean response, and those with equal means by name."""
    slot = _renumber(levels) if highest > batch.width else levels
    shape = len(levels), min(highest, batch.width) + 1
    cell = slot + np.arange(shape[0])[:, None] * shape[1]

    def total(term: Floats) -> Floats:
        return np.bincount(cell.ravel(), term.ravel(), shape[0] * shape[1]).reshape(shape)  # type: ignore[return-value]

    # Measured from the node's lowest response, each mean is a sum of positive terms, so its error is relative.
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
