"""The gain of every cut in a batch, from running totals along a column's order.

The totals run over the sorted rows or, where a column has few values, over one tally for each value. Either
way there is a cut after each place in the order, and one that is not allowed has a gain of 0.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from treelib.fast.batch import SHORT, Batch
from treelib.fast.ranks import Ranks
from treelib.tree import Floats, Ints


class Scorer:
    """Its methods take ranks shaped like `batch.rows`, or a stack of them for several columns at once."""

    def __init__(self, batch: Batch, min_leaf: int) -> None:
        self.batch, self.min_leaf = batch, min_leaf
        self.gaps = batch.weight * batch.gap
        self.bits = (batch.rows.size - 1).bit_length()
        self.is_plain = not batch.weighted and not batch.loss.is_deviance

    def by_sorting(self, ranks: Ranks, highest: int, has_repeats: bool = True) -> tuple[Floats, Ints]:
        """The gain of a cut after each row in order of rank, and that order as cells of the batch."""
        # A key holds the rank in its high bits and the cell in its low ones. Padding sorts last.
        cells = self._short_cells if (highest + 2) << self.bits <= 2**32 else self._long_cells
        keys = ranks.astype(cells.dtype, order="C")
        keys <<= self.bits
        keys |= cells
        keys.sort(axis=-1)
        order = (keys & (2**self.bits - 1)).astype(np.intp, copy=False)
        if self.is_plain:
            gains = _plain_gains(self.gaps.take(order), self._factor_after_each_row)
        else:
            gains = self._gains(lambda term: term.take(order), np.arange(1.0, self.batch.width + 1))
        if has_repeats:
            in_order = keys.reshape(-1) >> self.bits
            gains.reshape(-1)[:-1] *= in_order[1:] != in_order[:-1]
        return gains, order

    def by_tally(self, ranks: Ranks, highest: int) -> Floats:
        """The gain of a cut after each rank."""
        shape = *ranks.shape[:-1], highest + 1
        n_bins = np.prod(shape)
        bins = np.add(ranks, np.arange(0, n_bins, highest + 1).reshape(*shape[:-1], 1), order="C").ravel()

        def tally(term: Floats) -> Floats:
            terms = np.broadcast_to(term, ranks.shape).ravel()
            return np.asarray(np.bincount(bins, terms, n_bins), float).reshape(shape)

        n_left = _left_of_cuts(tally(self._counts))
        if self.is_plain:
            return _plain_gains(tally(self.gaps), self._factor(n_left))
        return self._gains(tally, n_left)

    def _gains(self, in_order: Callable[[Floats], Floats], n_left: Floats) -> Floats:
        """Each child gains its weight × the loss of predicting the node's mean for its own."""
        batch = self.batch
        n_right = batch.size[:, None] - n_left
        allowed = np.minimum(n_left, n_right) >= self.min_leaf
        gaps = in_order(self.gaps)
        weights = in_order(batch.weight) if batch.weighted else None
        values = in_order(batch.weight * batch.value) if batch.loss.is_deviance else None
        gains = np.zeros(gaps.shape)
        for side, n in (_left_of_cuts, n_left), (_right_of_cuts, n_right):
            weight = n if weights is None else side(weights)
            child_mean = gap = side(gaps) / weight
            if values is not None:
                child_mean = side(values) / weight
                allowed = allowed & (child_mean > 0)
            gains += weight * batch.loss.of(gap, child_mean, batch.mean[:, None])
        return np.where(allowed, gains, 0)

    def _factor(self, n_left: Floats) -> Floats:
        """n / (n_left × n_right), or 0 where a child would be too small."""
        size = self.batch.size[:, None].astype(np.float64)
        product = (size - n_left) * n_left
        product[product < self.min_leaf * (size - self.min_leaf)] = np.inf
        return size / product

    @cached_property
    def _factor_after_each_row(self) -> Floats:
        return self._factor(np.arange(1.0, self.batch.width + 1))

    @cached_property
    def _counts(self) -> Floats:
        return self.batch.real.astype(np.float64)

    @cached_property
    def _long_cells(self) -> Ranks:
        """The number of each cell. Padding has every higher bit set as well."""
        real = self.batch.real
        return np.arange(real.size).reshape(real.shape) | ~real * (2**63 - 2**self.bits)

    @cached_property
    def _short_cells(self) -> Ranks:
        """The same in 32 bits, which sort twice as fast."""
        return self._long_cells.astype(np.uint32)


def _plain_gains(gaps: Floats, factor: Floats) -> Floats:
    """With squared error and no weights, the gain is (Σ gaps on the left)² × n / (n_left × n_right)."""
    gains = _left_of_cuts(gaps)
    gains *= gains
    gains *= factor
    return gains


def _left_of_cuts(terms: Floats) -> Floats:
    if terms.shape[-1] > SHORT:
        return terms.cumsum(axis=-1)
    totals = terms.copy()
    for place in range(1, terms.shape[-1]):
        totals[..., place] += totals[..., place - 1]
    return totals


def _right_of_cuts(terms: Floats) -> Floats:
    """Summed from the right, because total − left would lose a light child beside a heavy one."""
    totals = np.zeros(terms.shape)
    terms[..., :0:-1].cumsum(axis=-1, out=totals[..., -2::-1])
    return totals
