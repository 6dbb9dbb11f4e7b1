"""The best split of every node in a batch.

First find the most that each column can gain. Then take the first column that ties with the best, and in
it the first cut that does. Missing values rank lowest, which tries them on the left of every cut; a second
search with them ranked highest tries them on the right, and alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from treelib.fast.batch import CACHE, Batch, largest
from treelib.fast.gains import Scorer
from treelib.fast.ranks import MISSING, Ranking, Ranks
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


def best_splits(batch: Batch, ranking: Ranking, min_leaf: int) -> Splits:
    scorer, ranks = Scorer(batch, min_leaf), ranking.within(batch)
    gains = _best_gain_of_each_column(scorer, ranking, ranks)
    best = gains.max(axis=0)
    # Rounding moves a gain by a multiple of √(gain × cost), and the multiple grows with the rows summed.
    slack = (TIE + batch.size * np.finfo(float).eps) * np.sqrt(best) * np.sqrt(batch.cost)
    good_enough = np.maximum(best - slack, best / 2)
    feature = (gains >= good_enough).argmax(axis=0)
    return _first_good_cut(scorer, feature, ranks[feature, np.arange(len(feature))], good_enough)


def _best_gain_of_each_column(scorer: Scorer, ranking: Ranking, ranks: Ranks) -> Floats:
    """A line for each column, with a number for each node."""
    best = np.zeros(ranks.shape[:2])
    has_few_values = 4 * ranking.highest <= scorer.batch.width
    for block in _blocks(has_few_values, step=max(1, 2 * CACHE // ranks[0].size)):
        orders, highest = [ranks[block]], int(ranking.highest[block].max())
        if ranking.has_missing[block].any():
            highest += 1
            orders.append(_missing_last(ranks[block], highest))
        for order in orders:
            if has_few_values[block.start]:
                gains = scorer.by_tally(order, highest)
            else:
                gains, _ = scorer.by_sorting(order, highest, bool(ranking.has_repeats[block].any()))
            best[block] = np.maximum(best[block], largest(gains))
    return best


def _blocks(kind: Bools, step: int) -> Iterator[slice]:
    """Neighbouring columns of one kind, at most `step` at a time."""
    edges = [0, *(np.flatnonzero(np.diff(kind)) + 1).tolist(), len(kind)]
    for first, stop in pairwise(edges):
        yield from (slice(start, min(start + step, stop)) for start in range(first, stop, step))


def _missing_last(ranks: Ranks, last: int) -> Ranks:
    return np.where(ranks == MISSING, last, ranks)


def _first_good_cut(scorer: Scorer, feature: Ints, ranks: Ranks, good_enough: Floats) -> Splits:
    """Cuts are tried from the lowest, each with the missing values on the left and then on the right."""
    batch, node, last = scorer.batch, np.arange(len(ranks)), int(ranks.max()) + 1
    n_missing = np.zeros_like(node)
    gains, order = scorer.by_sorting(ranks, last)
    if ranks.min() > MISSING:
        cut = choice = _first_reaching(gains, good_enough)
        missing_left, left_first = n_missing > 0, order
    else:
        n_missing = np.count_nonzero((ranks == MISSING) & batch.real, axis=1)
        same_cut = np.minimum(np.arange(batch.width) + n_missing[:, None], batch.width - 1)
        gains_left, order_left = np.take_along_axis(gains, same_cut, axis=1), order
        gains_right, order = scorer.by_sorting(_missing_last(ranks, last), last)
        gains = np.stack([gains_left, gains_right], axis=-1).reshape(len(node), -1)
        choice = _first_reaching(gains, good_enough)
        cut, missing_left = choice // 2, (choice % 2 == 0) & (n_missing > 0)
        left_first = np.where(missing_left[:, None], order_left, order)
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
    return (gains >= np.minimum(good_enough, largest(gains))[:, None]).argmax(axis=1)
