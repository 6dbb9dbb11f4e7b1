"""The best split of every node in a batch.

First find the most that each column can gain. Then take the first column that ties with the best, and in
it the first cut that does. Gains come from running totals along a column's order: over the sorted rows
or, where the column has few values, over one tally for each value.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from treelib.fast.batch import CACHE, Batch
from treelib.fast.ranks import MISSING, RankedColumn, Ranks
from treelib.tree import TIE, Bools, Floats, Ints

#: A gain below this share of a node's cost is rounding error, and no reason to split.
NO_GAIN = 1e-20


@dataclass(frozen=True)
class Splits:
    """One split a node. A gain of 0 means that the node has none."""

    feature: Ints
    gain: Floats
    #: The node's rows, with the `left_size` that go left first.
    rows: Ints
    left_size: Ints
    #: The rows on either side of the cut. The upper one is missing where the missing values go alone.
    row_below: Ints
    row_above: Ints
    saw_missing: Bools
    missing_left: Bools


def best_splits(batch: Batch, columns: Sequence[RankedColumn], min_leaf: int) -> Splits:
    gains = _best_gain_of_each_column(batch, columns, min_leaf)
    best = gains.max(axis=0)
    # Rounding moves a gain by a multiple of √(gain × cost), and the multiple grows with the rows summed.
    slack = (TIE + batch.size * np.finfo(float).eps) * np.sqrt(best) * np.sqrt(batch.cost)
    good_enough = np.maximum(best - slack, best / 2)
    feature = (gains >= good_enough).argmax(axis=0)
    ranks = np.empty(batch.rows.shape, dtype=np.uint32)
    for chosen in np.unique(feature):
        nodes = feature == chosen
        column = columns[chosen]
        ranks[nodes] = (
            column.within(batch.only(nodes)) if column.is_category else column.ranks.take(batch.rows[nodes])
        )
    return _first_good_cut(batch, feature, ranks, good_enough, min_leaf)


def _best_gain_of_each_column(batch: Batch, columns: Sequence[RankedColumn], min_leaf: int) -> Floats:
    """A line for each column, with a number for each node."""
    best = np.zeros((len(columns), len(batch.size)))
    few = np.array([4 * column.highest <= batch.width for column in columns])
    varies = np.array([column.highest + column.has_missing > 1 for column in columns])
    for by_tally in True, False:
        for block in _blocks(np.flatnonzero(varies & (few == by_tally)), batch):
            ranks = np.stack([columns[feature].within(batch) for feature in block])
            highest = max(columns[feature].highest for feature in block)
            orders = [ranks]
            if any(columns[feature].has_missing for feature in block):
                orders.append(_missing_last(ranks, highest))
            for order in orders:
                if by_tally:
                    gains = _gains_by_tally(batch, order, highest + 2, min_leaf)
                else:
                    gains = _gains_by_sorting(batch, order, min_leaf)[0]
                best[block] = np.maximum(best[block], gains.max(axis=-1))
    return best


def _blocks(features: Ints, batch: Batch) -> Iterator[Ints]:
    """As many columns at a time as fit the cache."""
    step = max(1, CACHE // batch.rows.size)
    return (features[start : start + step] for start in range(0, len(features), step))


def _missing_last(ranks: Ranks, highest: int) -> Ranks:
    return np.where(ranks == MISSING, highest + 1, ranks)


def _first_good_cut(batch: Batch, feature: Ints, ranks: Ranks, good_enough: Floats, min_leaf: int) -> Splits:
    """Cuts are tried from the lowest, each with the missing values on the left and then on the right."""
    node = np.arange(len(ranks))
    n_missing = np.count_nonzero((ranks == MISSING) & batch.real, axis=1)
    if n_missing.any():
        gains, order = _gains_by_sorting(batch, _missing_last(ranks, int(ranks.max())), min_leaf)
        gains_left, order_left = _gains_by_sorting(batch, ranks, min_leaf)
        same_cut = np.arange(batch.width - 1) + n_missing[:, None]
        gains_left = np.take_along_axis(np.pad(gains_left, [(0, 0), (0, batch.width)]), same_cut, axis=1)
        gains = np.stack([gains_left, gains], axis=-1).reshape(len(node), -1)
        choice = _first_reaching(gains, good_enough)
        cut, missing_left = choice // 2, (choice % 2 == 0) & (n_missing > 0)
        left_first = np.where(missing_left[:, None], order_left, order)
    else:
        gains, order = _gains_by_sorting(batch, ranks, min_leaf)
        cut = choice = _first_reaching(gains, good_enough)
        missing_left, left_first = np.zeros(len(node), dtype=bool), order
    gain = gains[node, choice]
    return Splits(
        feature=feature,
        gain=np.where(gain > NO_GAIN * batch.cost, gain, 0),
        rows=batch.rows.take(left_first),
        left_size=cut + 1 + n_missing * missing_left,
        row_below=batch.rows.take(order[node, cut]),
        row_above=batch.rows.take(order[node, cut + 1]),
        saw_missing=n_missing > 0,
        missing_left=missing_left,
    )


def _first_reaching(gains: Floats, good_enough: Floats) -> Ints:
    return (gains >= np.minimum(good_enough, gains.max(axis=1))[:, None]).argmax(axis=1)


def _gains_by_sorting(batch: Batch, ranks: Ranks, min_leaf: int) -> tuple[Floats, Ints]:
    """The gain of a cut after each row in order of rank, and that order as cells of the batch."""
    # A key holds the rank in its high bits and the cell in its low ones. Padding sorts last.
    bits = batch.rows.size.bit_length()
    keys = np.left_shift(ranks, bits, dtype=np.intp)
    keys |= batch.cells
    keys.sort(axis=-1)
    order = keys & (2**bits - 1)
    keys >>= bits
    gains = _gains(batch, lambda term: term.take(order), np.arange(1.0, batch.width), min_leaf)
    gains *= keys[..., 1:] != keys[..., :-1]
    return gains, order


def _gains_by_tally(batch: Batch, ranks: Ranks, n_ranks: int, min_leaf: int) -> Floats:
    """The gain of a cut after each rank."""
    shape = *ranks.shape[:-1], n_ranks
    bins = (ranks + np.arange(0, np.prod(shape), n_ranks).reshape(*shape[:-1], 1)).ravel()

    def tally(term: Floats) -> Floats:
        return np.bincount(bins, np.broadcast_to(term, ranks.shape).ravel(), np.prod(shape)).reshape(shape)  # type: ignore[return-value]

    return _gains(batch, tally, _left_of_cuts(tally(batch.count)), min_leaf)


def _gains(batch: Batch, in_order: Callable[[Floats], Floats], n_left: Floats, min_leaf: int) -> Floats:
    """The fall in cost at each cut, or 0 where it is not allowed. `in_order` lines up a term for summing."""
    size = batch.size[:, None]
    n_right = size - n_left
    allowed = np.minimum(n_left, n_right) >= min_leaf
    gaps = in_order(batch.weighted_gap)
    if not batch.weighted and not batch.loss.is_deviance:
        # The gaps on the right cancel those on the left, so the usual case needs just one running total.
        gain = _left_of_cuts(gaps)
        gain *= gain
        gain *= np.where(allowed, size / (n_left * n_right), 0)
        return gain

    weights = in_order(batch.weight) if batch.weighted else None
    values = in_order(batch.weight * batch.value) if batch.loss.is_deviance else None
    gain = np.zeros(())
    for side, n in (_left_of_cuts, n_left), (_right_of_cuts, n_right):
        weight = n if weights is None else side(weights)
        child_mean = gap = side(gaps) / weight
        if values is not None:
            child_mean = side(values) / weight
            allowed = allowed & (child_mean > 0)
        gain = gain + weight * batch.loss.of(gap, child_mean, batch.mean[:, None])
    return np.where(allowed, gain, 0)


def _left_of_cuts(terms: Floats) -> Floats:
    return terms[..., :-1].cumsum(axis=-1)


def _right_of_cuts(terms: Floats) -> Floats:
    """Summed from the right: total − left would lose a light child beside a heavy one."""
    return terms[..., :0:-1].cumsum(axis=-1)[..., ::-1]
